"""An export comes back to its own project."""

import pytest

from lexapp import Project
from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.dictionary.restructuring import merge_entries, move_to_entry, promote_subentry
from lexapp.formats.registry import FORMATS
from tests.formats.exchanging import change, exported, imported, replace_in, retype, state, texts
from tests.publishing.entries import banks, entry, node, sense, store

TEXT_FORMATS = [name for name in FORMATS if name != "xlsx"]


@pytest.fixture
def words(project):
    banks(project)
    phrase = node("phrase", "", node("headword", "run out", language="en"), sense("opraak"))
    notes = node("note", "first remark"), node("note", "second remark")
    moving = sense("hardloop", node("collocation", "run fast", language="en"), sense("draf"), *notes)
    store(
        project,
        entry("run", node("pos", "verb"), moving, sense("bestuur"), phrase),
        entry("lake", sense("meer")),
    )
    return project


@pytest.mark.parametrize("name", FORMATS)
def test_untouched_it_changes_nothing(words, name):
    before = state(words), words.dictionary.next_step()
    assert list(imported(words, exported(words, name))) == ["unchanged"]
    assert (state(words), words.dictionary.next_step()) == before


@pytest.mark.parametrize("name", FORMATS)
def test_stale_it_undoes_nothing(words, name):
    path = exported(words, name)
    dictionary = words.dictionary
    run = retype(words, "run", "hardloop", "hol")
    retype(words, "bank", "a business that lends money", "a lender")
    change(words, "bank", lambda old: old.without(old.children[-2].id))
    retype(words, "shore", "shore", "coast")
    with dictionary.transaction("Rearrange"):
        promote_subentry(dictionary, run.id, run.children[4].id)
        move_to_entry(dictionary, run.id, run.children[3].id, words.find("coast")[0].id)
        merge_entries(dictionary, *(each.id for each in words.find("bank")))
        dictionary.delete(words.find("lake")[0].id)
    before = state(words)
    assert imported(words, path)["gone"] == 2
    assert state(words) == before


@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_edited_and_stale_it_brings_only_the_edit(words, name):
    path = exported(words, name)
    retype(words, "run", "bestuur", "lei")
    expected = sorted(texts(words, "run"))
    replace_in(path, "hardloop", "hardlope")
    assert imported(words, path)["updated"] == 1
    after = texts(words, "run")
    assert "hardlope" in after
    assert sorted({*after, "hardloop"} - {"hardlope"}) == expected and len(after) <= len(expected) + 1
    once = state(words)
    imported(words, path)
    assert state(words) == once and not open_conflicts(words.dictionary)


@pytest.mark.parametrize("name", ["xml", "lift", "tei", "dmlex"])
@pytest.mark.parametrize("old", ["draf", "opraak"])
def test_an_edit_finds_a_part_that_the_format_took_out_of_its_place(words, name, old):
    expected = [text.replace(old, f"{old}x") for text in texts(words, "run")]
    replace_in(path := exported(words, name), f">{old}<", f">{old}x<")
    imported(words, path)
    assert texts(words, "run") == expected and not words.find("run out")[1:]


@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_text_changed_in_both_places_is_kept_from_both(words, name):
    replace_in(path := exported(words, name), "lends money", "lends cash")
    retype(words, "bank", "a business that lends money", "a business that keeps money")
    imported(words, path)
    kept = str([texts(words, "bank"), open_conflicts(words.dictionary)])
    assert "lends cash" in kept and "keeps money" in kept


@pytest.mark.parametrize("name", ["xml", "lift", "tei", "dmlex"])
def test_a_file_that_is_edited_further_still_does_not_undo_later_work(words, name):
    path = exported(words, name)
    retype(words, "run", "bestuur", "lei")
    for old in ("hardloop", "draf", "first remark"):
        replace_in(path, old, f"{old}s")
        imported(words, path)
    assert {"lei", "hardloops", "drafs"} <= set(texts(words, "run")) and "bestuur" not in texts(words, "run")


def test_later_versions_of_one_file_follow_each_other_without_conflict(words):
    path = exported(words, "lift")
    for old, new in (("meer", "dam"), ("dam", "pan")):
        replace_in(path, f">{old}<", f">{new}<")
        imported(words, path)
    assert texts(words, "lake") == ["lake", "pan"] and not open_conflicts(words.dictionary)


@pytest.mark.parametrize("name", ["xml", "lift", "mdf", "csv"])
def test_an_import_that_was_undone_can_be_made_again(words, tmp_path, name):
    path = exported(words, name)
    with Project.create(tmp_path / "other.lexproject", "en", ["af"]) as other:
        store(other, entry("lake", sense("dam")))
        first = imported(other, path)
        other.dictionary.undo()
        other.dictionary.redo()
        other.dictionary.undo()
        assert imported(other, path) == first


def test_what_was_deleted_comes_back_if_entries_are_to_be_added(words):
    path = exported(words, "xml")
    with words.dictionary.transaction("Delete"):
        words.dictionary.delete(words.find("lake")[0].id)
    assert imported(words, path, mode="add") == {"added": 1, "unchanged": 4}
    assert texts(words, "lake") == ["lake", "meer"]


def test_a_file_that_repeats_ids_loses_nothing_and_leaves_every_id_unique(project, tmp_path):
    meaning = f'<sense id="{"b" * 32}"><note>n</note></sense>'
    one = f'<entry id="{"a" * 32}" lang="en"><headword>%s</headword>{meaning}</entry>'
    (path := tmp_path / "a.xml").write_text(f'<dictionary lexapp="1">{one % "ant"}{one % "bee"}</dictionary>')
    assert imported(project, path) == {"added": 2}
    path.write_text(path.read_text().replace("a" * 32, "c" * 32).replace("ant", "cat").replace("bee", "dog"))
    assert imported(project, path) == {"added": 2}
    ids = [part.id for each in project.dictionary.entries() for part in each.walk()]
    assert len(ids) == len(set(ids)) == 16


def test_an_entry_that_a_file_deleted_and_that_was_restored_is_not_deleted_again(project, tmp_path):
    word = '<lexical-unit><form lang="en"><text>ant</text></form></lexical-unit>'
    (path := tmp_path / "a.lift").write_text(f'<lift><entry guid="g">{word}</entry></lift>')
    imported(project, path)
    (ant,) = project.find("ant")
    path.write_text('<lift><entry guid="g" dateDeleted="2020-01-01"/></lift>')
    assert imported(project, path) == {"deleted": 1} and not project.find("ant")
    store(project, ant)
    assert not imported(project, path) and project.find("ant")


@pytest.mark.parametrize("name", ["tlex", "mdf", "dmlex"])
def test_entries_are_known_in_a_format_that_joins_headwords_or_names_no_language(project, name):
    twice = entry("colour", node("headword", "color", language="en-US"), sense("kleur"))
    store(project, twice, entry("meer", sense(node("translation", "lake", language="en")), language="af"))
    assert imported(project, exported(project, name)) == {"unchanged": 2}
