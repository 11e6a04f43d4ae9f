"""Whole jobs on real data, as a lexicographer does them."""

from functools import partial

import pytest

from lexapp import Project
from lexapp.dictionary.filters import Condition, Filter
from lexapp.dictionary.references import resolve
from lexapp.dictionary.restructuring import merge_entries
from lexapp.project.corpora.building import build
from lexapp.project.exchange.importing import Choices, import_as_project
from tests.team.copies import add_note, all_texts, copy_of
from tests.ui.driving import (
    caught_up,
    choose_file,
    click,
    column,
    dialog,
    new_entry,
    open_entry,
    part,
    run,
    settle,
    shoot,
    texts,
)
from tests.ui.keyboard import press, write


def with_corpus(show, qtbot, shared, tmp_path, language):
    with Project.create(tmp_path / "words.lexproject", language, ["en"]) as project:
        build(
            [shared / "data/raw" / language], tmp_path / "c.lexcorpus", project.dictionary.profile(language)
        )
        project.attach_corpus(tmp_path / "c.lexcorpus")
    settle(qtbot, window := show(project.path))
    return window


def draft_commonest(qtbot, window):
    run(qtbot, window, "page_coverage")
    caught_up(qtbot, window)
    before = window.workspace.dictionary.index.counts().entries
    click(window, "Draft entries")
    dialog(qtbot)
    press("Return")
    qtbot.waitUntil(lambda: window.workspace.dictionary.index.counts().entries > before, timeout=60_000)
    settle(qtbot, window)


def publish(qtbot, window, monkeypatch, path):
    choose_file(monkeypatch, path)
    press("Ctrl+Shift+B")
    dialog(qtbot)
    press("Return")
    settle(qtbot, window)
    assert path.exists()


def test_northern_sotho_from_raw_text_to_a_book(show, qtbot, shared, tmp_path, monkeypatch):
    window = with_corpus(show, qtbot, shared, tmp_path, "nso")
    for words in (
        ("fela", "adv", "only"),
        ("fela", "conj", "but"),
        ("hwetša", "v", "find"),
        ("motho", "n", "person"),
    ):
        new_entry(qtbot, window, *words)
    for turn in ("first", "corrected"):
        page = run(qtbot, window, "tagger_annotation")
        page.learn_button.click()
        caught_up(qtbot, window)
        shoot(window, "trial-annotation")
        click(page, "Tag the corpus")
        caught_up(qtbot, window)
        if turn == "first":
            # As with T. These labels are a model's: “ge fela” is “provided that”.
            corpus = window.workspace.project.corpus()
            corpus.correct(corpus.search("ge fela").ends[:5] - 1, tag="CONJ")
    window.frame.show_daily()
    found = []
    for entry in window.workspace.project.find("fela"):
        window.workspace.go_to(entry.id)
        caught_up(qtbot, window)
        found.append(set(part(window, "concordanceTable").lines.hits.starts.tolist()))
    assert len(found[0]) > len(found[1]) > 5 and not found[0] & found[1]
    press("Ctrl+F7")
    settle(qtbot, window)
    assert texts(window, "example")
    shoot(window, "trial-fela")
    draft_commonest(qtbot, window)
    shoot(window, "trial-drafts")
    publish(qtbot, window, monkeypatch, tmp_path / "book.pdf")


def test_persian_on_both_sides_in_the_dark(show, qtbot, shared, tmp_path, monkeypatch):
    window = with_corpus(show, qtbot, shared, tmp_path, "fa")
    run(qtbot, window, "theme_dark")
    for words in (("کتاب", "n", "book"), ("دادن", "v", "give"), ("کار", "n", "work")):
        new_entry(qtbot, window, *words)
        press("Ctrl+F7")
        settle(qtbot, window)
        assert texts(window, "example")
    for key, name in (
        ("F4", "linked"),
        ("Ctrl+W", "sketch"),
        ("Ctrl+H", "history"),
        ("F3", "table"),
        ("F9", "checks"),
    ):
        press(key)
        caught_up(qtbot, window)
        shoot(window, f"trial-fa-{name}")
    run(qtbot, window, "edit_style")
    shoot(window, "trial-fa-style")
    click(run(qtbot, window, "missing_translations"), "Reverse every entry")
    assert window.workspace.project.find("give", "en")
    publish(qtbot, window, monkeypatch, tmp_path / "book.pdf")
    run(qtbot, window, "theme_system")


@pytest.mark.parametrize("pattern", ["lift/Natqgu/*.lift", "mdf/teop.sfm"])
def test_an_imported_dictionary_is_reworked_in_two_copies_and_goes_back(
    show, qtbot, shared, tmp_path, monkeypatch, lexapp, pattern
):
    (source,) = (shared / "data/dictionaries").glob(pattern)
    import_as_project(source, Choices(), tmp_path / "words.lexproject")
    settle(qtbot, window := show(tmp_path / "words.lexproject"))
    workspace, dictionary = window.workspace, window.workspace.dictionary
    other = copy_of(workspace.project, "second")

    def targets():
        return [
            node.attributes["target"]
            for entry in dictionary.entries()
            for node in entry.walk()
            if "target" in node.attributes
        ]

    kept, gone = list(dict.fromkeys(resolve(dictionary, target).entry_id for target in targets()))[::7][:2]
    add_note(other, kept, "from the second copy")
    workspace.change("Merge entries", lambda project: merge_entries(project.dictionary, kept, gone))
    page = run(qtbot, window, "edit_schema")
    page.fields.setCurrentRow(column(page.fields).index("Part of speech"))
    settle(qtbot, window)
    page.choices.table.setFocus()
    press("Return")
    dialog(qtbot)
    write("renamed")
    press("Return")
    settle(qtbot, window)
    click(page, "New field")
    dialog(qtbot)
    write("House note")
    press("Return")
    settle(qtbot, window)
    click(page, "Apply")
    caught_up(qtbot, window)
    page = run(qtbot, window, "filters")
    page.editor.set_filter(Filter((Condition("headword", "begins", "ba"),)))
    caught_up(qtbot, window)
    click(page, "Bulk edit")
    form = dialog(qtbot)
    form.field.setCurrentText("House note")
    form.value.setFocus()
    write("in bulk")
    qtbot.waitUntil(form.confirm.isEnabled, timeout=60_000)
    press("Return")
    caught_up(qtbot, window)
    open_entry(qtbot, window, column(page.table)[0])
    assert "in bulk" in [node.text for node in workspace.selection.entry.walk()]
    press("Ctrl+H")
    caught_up(qtbot, window)
    press("Down")
    press("Return")
    assert "in bulk" not in [node.text for node in workspace.selection.entry.walk()]
    choose_file(monkeypatch, other.path)
    run(qtbot, window, "merge_copy")
    qtbot.waitUntil(lambda: bool(window.notices.messages), timeout=60_000)
    workspace.go_to(kept, edit=True)
    caught_up(qtbot, window)
    shoot(window, f"trial-{source.stem}")
    assert {"renamed", "from the second copy"} <= all_texts(workspace.project)
    assert all(map(partial(resolve, dictionary), targets()))
    assert not lexapp("export", dictionary.path, back := tmp_path / f"back{source.suffix}").failed
    assert "from the second copy" in back.read_text("utf-8")
