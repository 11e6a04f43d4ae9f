"""What is not published stays so, whichever format it goes through."""

import random
import re
import tempfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from lexapp import Project
from lexapp.dictionary import Field, Node
from lexapp.formats.private_fields import is_private
from lexapp.formats.registry import FORMATS
from lexapp.project.exchange.importing import Choices, import_as_project
from tests.formats.exchanging import Table, exported, imported, published_text, replace_in, state, texts
from tests.formats.test_real_files import validator
from tests.publishing.entries import entry, node, sense, store

WAYS = [(name, None) for name in FORMATS] + [("dmlex", ".json"), ("lift", ".zip")]
OWN_FIELDS = (
    Field("informant", "Informant", parents=("entry", "sense", "example"), private=True),
    Field("remarks", "Remarks", parents=("sense",), private=True),
    Field("working", "Working gloss", parents=("sense",), role="translation", private=True),
    Field("session", "Session", "group", ("entry", "sense"), private=True),
    Field("place", "Place", parents=("session", "sense")),
)


def fill(project, rng):
    """Text that must never be published begins with "secret"."""
    schema = project.dictionary.schema
    for field in OWN_FIELDS:
        schema = schema.with_field(field)
    schema = schema.changing(rng.choice(["note", "etymology", "source", "example", "label"]), private=True)
    schema = schema.changing(rng.choice(["comment", "assignee"]), label="Vir ons")
    numbers = count()
    targets = []

    def made(name, hidden, depth):
        field = schema[name]
        draft = name != "headword" and rng.random() < 0.2
        hidden = hidden or draft or is_private(field)
        text = "" if field.kind == "group" else f"{'secret' if hidden else 'open'}{next(numbers)}x"
        attributes = {"draft": "corpus"} if draft else {}
        if field.kind == "reference" and targets:
            target = rng.choice(targets)
            return Node.new(name, schema.headword(target), attributes={**attributes, "target": target.id})
        names = [
            each.name for each in schema.offered_in(name) if each.kind != "media" and each.name != "headword"
        ]
        names = rng.choices(names, k=rng.randrange(6 - depth)) if names and depth < 4 else []
        if name in ("entry", "subentry", "phrase"):
            names = ["headword", *names, *(["sense"] if depth < 4 else [])]
        children = [made(child, hidden, depth + 1) for child in names]
        return Node.new(
            name, text, language="en" if name == "entry" else "", attributes=attributes, children=children
        )

    with project.dictionary.transaction("Fill"):
        project.dictionary.put_schema(schema)
        for _ in range(6):
            targets.append(project.dictionary.put(made("entry", False, 0)))


def secrets(text):
    return set(re.findall(r"secret\d*", text))


def all_text(project):
    return " ".join(node.text for each in project.dictionary.entries() for node in each.walk())


@pytest.mark.parametrize(("name", "ending"), WAYS)
@settings(max_examples=5, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
@given(rng=st.randoms(use_true_random=True))
def test_nothing_private_or_unaccepted_is_published_after_a_round_trip(name, ending, rng):
    with tempfile.TemporaryDirectory() as folder:
        with Project.create(Path(folder, "own.lexproject"), "en", ["af"]) as own:
            fill(own, rng)
            assert not secrets(published_text(own))
            before = state(own)
            written = secrets(all_text(own))
            path = exported(own, name, ending)
            imported(own, path)
            assert state(own) == before
        with Project.create(Path(folder, "other.lexproject"), "en", ["af"]) as other:
            store(other, entry("river", sense("rivier")))
            imported(other, path)
            assert not secrets(published_text(other))
        import_as_project(path, Choices(), Path(folder, "new.lexproject"))
        with Project.open(Path(folder, "new.lexproject")) as new:
            assert not secrets(published_text(new))
            assert secrets(all_text(new)) == written
            again = exported(new, rng.choice(list(FORMATS)))
        import_as_project(again, Choices(), Path(folder, "third.lexproject"))
        with Project.open(Path(folder, "third.lexproject")) as third:
            assert not secrets(published_text(third))


@pytest.mark.parametrize(
    ("name", "ending"), [("lift", None), ("tei", None), ("dmlex", None), ("dmlex", ".json")]
)
def test_the_official_schemas_accept_the_marks(project, shared, name, ending):
    for seed in range(4):
        fill(project, random.Random(seed))
    validator("json" if ending else name)(exported(project, name, ending))


def bank(project):
    draft = entry("secret1", sense("secret2"), draft="corpus")
    example = node("example", "secret3", node("example_translation", "secret4"), draft="corpus")
    parts = sense("oewer", example), node("comment", "secret5"), node("reference", "secret1", target=draft.id)
    store(project, draft, entry("bank", node("status", "Checked"), *parts))


@pytest.mark.parametrize("name", FORMATS)
def test_they_come_back_as_what_they_were_and_the_rest_is_published(project, tmp_path, name):
    bank(project)
    import_as_project(exported(project, name), Choices(language="en"), tmp_path / "new.lexproject")
    with Project.open(tmp_path / "new.lexproject") as new:
        assert published_text(new).split() == ["bank", "oewer"]
        assert texts(new, "bank", "comment") == ["secret5"]
        assert texts(new, "bank", "status") == ["Checked"]
        assert texts(new, "bank", "example") == ["secret3"]
        assert "draft" in new.find("secret1")[0].attributes
        assert not secrets(str(new.dictionary.schema))


@pytest.mark.parametrize("name", ["xml", "lift", "tei", "dmlex", "tlex", "mdf", "csv"])
def test_they_stay_unpublished_when_their_text_is_edited_in_the_file(project, name):
    bank(project)
    path = exported(project, name)
    for number in range(2, 6):
        replace_in(path, f"secret{number}", f"secret{number}0")
    imported(project, path)
    assert published_text(project).split() == ["bank", "oewer"]
    assert {"secret20", "secret30", "secret40", "secret50"} <= secrets(all_text(project))


def test_a_draft_does_not_change_or_hide_an_accepted_entry_of_another_project(project, tmp_path):
    store(project, entry("bank", node("pos", "secret1"), sense("secret2"), draft="reversal"))
    with Project.create(tmp_path / "other.lexproject", "en", ["af"]) as other:
        store(other, entry("bank", sense("oewer")))
        assert imported(other, exported(project, "lift")) == {"updated": 1}
        assert published_text(other).split() == ["bank", "oewer"]


def test_a_sheet_without_its_own_columns_still_says_what_is_private(project, tmp_path):
    with project.dictionary.transaction("Fields"):
        project.dictionary.put_schema(project.dictionary.schema.changing("note", private=True))
    parts = sense("oewer", node("example", "secret1", draft="corpus"), node("note", "secret2"))
    store(project, entry("bank", parts, node("comment", "secret3"), node("assignee", "secret4")))
    table = Table(exported(project, "csv"))
    table.header = table.header[: table.header.index("Sense number")]
    import_as_project(table.save(), Choices(language="en"), tmp_path / "new.lexproject")
    with Project.open(tmp_path / "new.lexproject") as new:
        assert published_text(new).split() == ["bank", "oewer"]


LIFT = """<lift version="0.13">
<entry id="a"><lexical-unit><form lang="en"><text>bank</text></form></lexical-unit>
<trait name="speaker" value="secret1"/></entry>
<entry id="b"><lexical-unit><form lang="en"><text>secret2</text></form></lexical-unit>
<trait name="do-not-publish-in" value="Main Dictionary"/></entry></lift>"""


@pytest.mark.parametrize("name", FORMATS)
def test_what_fieldworks_withheld_or_the_user_made_private_stays_so(project, tmp_path, name):
    (source := tmp_path / "in.lift").write_text(LIFT)
    imported(project, source)
    with project.dictionary.transaction("Fields"):
        project.dictionary.put_schema(project.dictionary.schema.changing("speaker", private=True))
    path = exported(project, name)
    if name == "lift":
        assert '<trait name="speaker" value="secret1"/>' in path.read_text()
    import_as_project(path, Choices(language="en"), tmp_path / "new.lexproject")
    with Project.open(tmp_path / "new.lexproject") as new:
        assert published_text(new).split() == ["bank"]


def test_another_dictionarys_note_on_status_is_published(project, tmp_path):
    (path := tmp_path / "a.sfm").write_text("\\lx thou\n\\nt Status: obsolete\n")
    imported(project, path)
    assert "Status: obsolete" in published_text(project)


def test_our_xml_keeps_private_a_field_that_the_importing_project_publishes(project, tmp_path):
    with project.dictionary.transaction("Fields"):
        project.dictionary.put_schema(project.dictionary.schema.changing("note", private=True))
    store(project, entry("bank", sense("oewer", node("note", "secret"))))
    with Project.create(tmp_path / "other.lexproject", "en", ["af"]) as other:
        store(other, entry("river", node("note", "open")))
        imported(other, exported(project, "xml"))
        assert published_text(other).split() == ["bank", "oewer", "river", "open"]
        assert "secret" in texts(other, "bank")
