"""Every message can be translated, and the log holds none of the user's text."""

import ast
import gettext
import io
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo

import lexapp
from lexapp.corpus import QueryError
from lexapp.errors import LexappError, explain
from lexapp.log import describe_failure, log_path
from lexapp.messages import isolated, plural, together, tr, verbatim

SOURCE = Path(lexapp.__file__).parent


def message_calls():
    for file in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("tr", "plural"):
                yield f"{file.relative_to(SOURCE)}:{call.lineno}", call


def fills_its_template(call):
    is_plural = call.func.id == "plural"
    templates = call.args[: 2 if is_plural else 1]
    if not all(isinstance(each, ast.Constant) for each in templates):
        return False
    names = {keyword.arg for keyword in call.keywords}
    if None in names or any(isinstance(each, ast.Starred) for each in call.args):
        return True
    values = 0 if is_plural else len(call.args) - 1
    if not (is_plural or names or values):
        return True  # It is shown as it is, braces and all.
    fields = [name for _, name, _, _ in Formatter().parse(templates[-1].value) if name is not None]
    placed = {name.split(".")[0] for name in fields if name and not name.isdigit()}
    numbered = fields.count("") + len({name for name in fields if name.isdigit()})
    return numbered == values and placed - {"count"} == names - {"count"}


def test_every_template_is_a_literal_that_fits_its_arguments():
    assert [place for place, call in message_calls() if not fills_its_template(call)] == []


def test_nothing_is_left_to_qts_own_catalogue():
    assert [
        file.name
        for file in SOURCE.rglob("*.py")
        if re.search(r"\.tr\b|Application\.translate", file.read_text("utf-8"))
    ] == []


@pytest.fixture
def bracketed(monkeypatch):
    """A language that puts each collected message in brackets, and has three plural forms."""
    catalogue = Catalog(locale="pl")
    for _, _, message, _, _ in extract_from_dir(SOURCE, keywords={"tr": None, "plural": (1, 2)}):
        if isinstance(message, tuple):
            catalogue.add(message, tuple(f"[{form} {message[1]}]" for form in ("one", "few", "many")))
        else:
            catalogue.add(message, f"[{message}]")
    write_mo(compiled := io.BytesIO(), catalogue)
    translations = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    monkeypatch.setattr("lexapp.messages.catalogue", lambda: translations)


def test_the_core_speaks_the_language_of_the_catalogue(bracketed, lexapp, tmp_path):
    said = lexapp("new", tmp_path / "p.lexproject", "--language", "not a code").err
    assert said.startswith("[“not a code” is not a language code.")
    counted = [plural("{count:,} entry", "{count:,} entries", count) for count in (1, 3, 5000)]
    assert counted == ["[one 1 entries]", "[few 3 entries]", "[many 5,000 entries]"]


def test_braces_in_the_users_text_stay_text():
    assert together(tr("No entry “{word}”.", word="{0}{x}"), verbatim("{")) == "No entry “{0}{x}”.\n{"


def test_an_error_comes_back_from_a_child_process_whatever_its_arguments():
    error = pickle.loads(pickle.dumps(LexappError(tr("{what} failed.", what=(x for x in "a")))))
    assert explain(error).endswith("failed.")
    assert error.message.template == "{what} failed."


def test_the_log_says_what_failed_but_not_on_what(lexapp, tmp_path):
    lexapp("new", tmp_path / "zorgblat.lexproject", "--language", "zorgblat words")
    lexapp("info", tmp_path / "zorgblat.lexproject")
    log = log_path().read_text("utf-8")
    assert "is not a language code" in log
    assert "FileNotFoundError" in log
    assert "zorgblat" not in log


def test_the_report_of_a_crash_holds_places_but_no_text():
    with pytest.raises(KeyError) as caught:
        {}["zorg" + "blat"]
    report = describe_failure(caught.value)
    assert "KeyError" in report
    assert "test_messages.py" in report
    assert "zorg" not in report


def test_a_right_to_left_name_keeps_to_itself():
    assert isolated("editor") == "editor"
    assert isolated("ویراستار") == "\u2068ویراستار\u2069"


def test_a_querys_error_comes_back_from_a_child_process():
    error = QueryError(tr("There is nothing to undo."), 2, "a query")
    arrived = pickle.loads(pickle.dumps(error))
    assert (str(arrived), arrived.position) == (str(error), 2)
