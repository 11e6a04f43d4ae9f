"""Merging from the window, and settling every kind of conflict on its page."""

from dataclasses import replace

import pytest

from lexapp.dictionary import marks
from lexapp.dictionary.kinds import SCHEMA
from lexapp.dictionary.restructuring import move_to_entry
from lexapp.project.storage.packing import pack
from lexapp.project.team import conflicts
from lexapp.project.team.merging import merge
from tests.corpus.making import corpus_of
from tests.publishing.entries import banks, entry, sense, store
from tests.team.conftest import separate_computers  # noqa: F401
from tests.team.copies import add_note, all_texts, copy_of, lemmas, retype
from tests.ui.driving import (
    LONG,
    caught_up,
    choose_file,
    click,
    column,
    drop_files,
    open_entry,
    part,
    run,
    settle,
    shoot,
)
from tests.ui.keyboard import press, write


@pytest.fixture
def bank(project):
    with corpus_of(project.path.parent, "The_DET bank_NOUN shut_VERB ._PUNCT") as made:
        project.attach_corpus(made.path)
    return banks(project)[0]


@pytest.fixture
def other(project, bank):
    with copy_of(project, "second") as made:
        yield made


@pytest.fixture
def merged(show, qtbot, project, other):
    """Merges the other copy, and gives the window with its Conflicts page."""

    def merged():
        merge(project, other.path)
        window = show(project.path)
        qtbot.waitUntil(part(window, "conflictCount").isVisible, timeout=LONG)
        click(window, "Conflicts to settle")
        caught_up(qtbot, window)
        return window, window.frame.currentWidget()

    return merged


def keep(qtbot, window, page, words):
    """The side that says these words."""
    (side,) = [each for each in page.sides if words in f"{each.heading.text()} {each.says.toPlainText()}"]
    click(side, "Keep the")
    caught_up(qtbot, window)
    return window.workspace.project


def merge_done(qtbot, window):
    qtbot.waitUntil(lambda: bool(window.notices.messages), timeout=LONG)
    settle(qtbot, window)
    return window.notices.messages[0]


def test_a_chosen_copy_is_merged_and_its_conflict_settled_and_reopened(
    show, qtbot, project, bank, other, monkeypatch
):
    retype(other, bank.children[2], "theirs")
    retype(project, bank.children[2], "ours")
    window = show(project.path)
    choose_file(monkeypatch, other.path)
    run(qtbot, window, "merge_copy")
    assert "Conflicts to settle: 1" in merge_done(qtbot, window)
    click(window.notices, "Conflicts")
    caught_up(qtbot, window)
    page = window.frame.currentWidget()
    assert (column(page.table), column(page.table, 1)) == (["bank › Pronunciation"], ["Written in two ways"])
    shoot(window, "conflict-text")
    assert "theirs" in all_texts(keep(qtbot, window, page, "second"))
    assert not column(page.table) and not part(window, "conflictCount").isVisible()
    assert not window.notices.messages
    shoot(window, "conflict-none")
    press("Ctrl+Z")
    caught_up(qtbot, window)
    assert len(column(page.table)) == 1


def test_a_dropped_pack_of_this_project_is_merged(show, qtbot, project, other):
    store(other, entry("reef", sense("rif")))
    other.corpus().correct([1], lemma="banking")
    pack(other, sent := other.path.with_name("sent.lexpack"), False)
    window = show(project.path)
    drop_files(window, sent)
    assert "From second: 1 new." in merge_done(qtbot, window)
    assert window.workspace.project.path == project.path
    assert "rif" in all_texts(window.workspace.project)
    assert lemmas(window.workspace.project) == {"banking"}


def test_a_deleted_entry_that_another_edited(qtbot, merged, project, bank, other):
    add_note(project, bank.id, "still wanted")
    with other.dictionary.transaction("Delete"):
        other.dictionary.delete(bank.id)
    window, page = merged()
    assert column(page.table, 1) == ["Changed by one, deleted by another"]
    shoot(window, "conflict-deleted")
    assert not keep(qtbot, window, page, "The entry is deleted").dictionary.get(bank.id)


def test_duplicates_can_stay_as_homonyms(qtbot, merged, project, other):
    store(project, entry("کتاب", sense("boek")))
    store(other, entry("کتاب", sense("skrif")))
    window, page = merged()
    shoot(window, "conflict-duplicate")
    click(page, "Keep both as homonyms")
    caught_up(qtbot, window)
    assert len(window.workspace.project.find("کتاب")) == 2 and not column(page.table)


def test_a_sense_moved_to_two_entries(qtbot, merged, project, bank, other):
    moving = bank.children[5]
    for copy, target in ((project, project.find("shore")[0]), (other, other.find("bank")[1])):
        with copy.dictionary.transaction("Move"):
            move_to_entry(copy.dictionary, bank.id, moving.id, target.id)
    window, page = merged()
    assert "stands in two entries" in column(page.table, 1)[0]
    shoot(window, "conflict-moved")
    settled = keep(qtbot, window, page, "Only in shore")
    holding = [each for each in settled.dictionary.entries() if "oewer" in {n.text for n in each.walk()}]
    assert holding == settled.find("shore")


def test_a_line_marked_for_two_senses(qtbot, merged, project, bank, other):
    line = project.corpus().reference(1, 2)
    for copy, meaning in ((project, bank.children[4]), (other, bank.children[5])):
        with copy.dictionary.transaction("Mark"):
            marks.mark(copy.dictionary, bank.id, [line], meaning.id)
    window, page = merged()
    assert column(page.table, 1) == ["1 corpus line is marked in two ways"]
    assert all("The bank shut" in side.says.toPlainText() for side in page.sides)
    shoot(window, "conflict-mark")
    settled = keep(qtbot, window, page, "second")
    assert marks.meanings(settled.dictionary, bank) == {line: bank.children[5].id}
    assert not column(page.table)


def test_settings_and_corrections_are_put_in_words(qtbot, merged, project, other):
    for copy, word in ((project, "Sound"), (other, "Speech")):
        schema = copy.dictionary.schema
        with copy.dictionary.transaction("Rename"):
            copy.dictionary.write(SCHEMA, "", schema.with_field(replace(schema["pronunciation"], label=word)))
        copy.corpus().correct([1], lemma=word.lower())
        tagged = {"words": ["The", "bank"], "tags": ["DET", word.upper()], "lemmas": ["the", "bank"]}
        copy.corpus().set_notes("sentences", {copy.corpus().reference(0, 4, plain=True): tagged})
    window, page = merged()
    run(qtbot, window, "theme_dark")
    assert column(page.table)[0] == "Fields and lists › Speech › Label"
    shoot(window, "conflict-field")
    assert keep(qtbot, window, page, "Sound").dictionary.schema["pronunciation"].label == "Sound"
    assert column(page.table, 1) == ["A word corrected in two ways", "A sentence tagged in two ways"]
    shoot(window, "conflict-correction")
    assert lemmas(keep(qtbot, window, page, "Lemma: sound")) == {"sound"}
    shoot(window, "conflict-sentence")
    (sentence,) = keep(qtbot, window, page, "bank\tSPEECH").corpus().notes("sentences").values()
    assert sentence["tags"] == ["DET", "SPEECH"] and not column(page.table)
    run(qtbot, window, "theme_system")


def test_typing_does_not_count_the_conflicts_again(qtbot, merged, project, bank, other, monkeypatch):
    retype(other, bank.children[2], "theirs")
    retype(project, bank.children[2], "ours")
    window, _ = merged()
    window.frame.show_daily()
    open_entry(qtbot, window, "bank")
    counts = []
    monkeypatch.setattr(conflicts.conflicts, "open_conflicts", lambda _: counts.append(1) or [])
    write("ing")
    window.workspace.flushing.emit()
    caught_up(qtbot, window)
    assert any("ing" in text for text in all_texts(window.workspace.project) - all_texts(other))
    assert not counts
