"""Files that version 1 exported from exports/words.lexproject. The text is model-written."""

import shutil
from pathlib import Path

import pytest

from lexapp import Project
from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.project.exchange.importing import Choices, import_as_project
from tests.formats.exchanging import Table, change, imported, published_text, retype, state, texts
from tests.publishing.entries import sense

FILES = [f"words.{ending}" for ending in ("xml", "lift", "tei", "dmlex", "tlex", "sfm", "csv", "xlsx")]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parent / "1/exports", tmp_path / "exports")


@pytest.fixture
def words(folder):
    with Project.open(folder / "words.lexproject") as project:
        yield project


@pytest.mark.parametrize("name", FILES)
def test_untouched_or_stale_it_changes_nothing(words, folder, name):
    before = state(words)
    assert imported(words, folder / name) == {"unchanged": 3}
    assert state(words) == before
    retype(words, "bank", "oewer", "wal")
    change(words, "river", lambda old: old.inserted(old.id, sense("stroom")))
    with words.dictionary.transaction("Reject"):
        words.dictionary.delete(words.find("unaccepted")[0].id)
    before = state(words)
    imported(words, folder / name)
    assert state(words) == before


@pytest.mark.parametrize("name", FILES)
def test_the_standard_private_fields_are_private_in_a_new_project(folder, name):
    import_as_project(folder / name, Choices(language="en"), folder / "new.lexproject")
    with Project.open(folder / "new.lexproject") as new:
        published = published_text(new)
        assert "oewer" in published and "secret" not in published and "Checked" not in published
        assert texts(new, "bank").count("secret") == 5


@pytest.mark.parametrize("name", ["words.csv", "words.xlsx"])
def test_an_edited_sheet_brings_its_edits_and_undoes_nothing(words, folder, name):
    retype(words, "bank", "oewer", "wal")
    retype(words, "river", "rivier", "stroom")
    table = Table(folder / name)
    table.row("kantel")["Part of speech"] = "adverb"
    table.row("rivier")["Translation"] = "spruit"
    imported(words, table.save())
    assert texts(words, "bank", "pos") == ["noun", "adverb"]
    assert texts(words, "bank", "translation") == ["wal", "kantel"]
    (conflict,) = open_conflicts(words.dictionary)
    assert {text for text, _ in conflict.clash.values} == {"stroom", "spruit"}
    once = state(words)
    imported(words, table.path)
    assert state(words) == once
