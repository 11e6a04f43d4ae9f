import pytest

from lexapp.dictionary import Dictionary, marks
from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.dictionary.merge.outbox import Outbox
from lexapp.errors import LexappError
from tests.dictionary.making import Relay, add, contents, do, find, reword, sense_of, texts

BOBS_WORK = [["bank", "cash"], ["reef", "rocks"]]


@pytest.fixture
def relay():
    return Relay()


@pytest.fixture
def bob(desk, ann, relay):
    """He has worked on his copy since it was last synced."""
    add(ann, "bank", "money")
    relay.sync(ann)
    bob = desk.copy(ann.path, "bob")
    add(bob, "reef", "rocks")
    reword(bob, "bank", "money", "cash")
    return bob


def test_an_undone_merge_reaches_nobody_and_can_be_made_again(ann, bob, relay):
    merge_copy(ann, bob.path)
    assert not ann.undo().notice
    assert contents(ann) == [["bank", "money"]]
    relay.sync(ann)
    merge_copy(bob, ann.path)
    assert contents(bob) == BOBS_WORK
    merge_copy(ann, bob.path)
    assert contents(ann) == BOBS_WORK
    assert not Outbox(ann).is_empty()


def test_a_synced_merge_stays_and_says_so_once(ann, bob, relay):
    merge_copy(ann, bob.path)
    relay.sync(ann)
    assert ann.next_step().label == "Merge bob.lexproject"
    refused = ann.undo()
    assert not refused and "can no longer be undone" in refused.notice
    relay.sync(ann, bob)
    assert contents(ann) == contents(bob) == BOBS_WORK
    assert ann.next_step().label == "Edit"


def test_a_reader_keeps_a_merge_once_the_server_has_offered_the_same(ann, bob, relay):
    merge_copy(ann, bob.path)
    relay.sync(bob)
    relay.sync(ann, send=False)
    assert ann.undo().notice
    assert contents(ann) == BOBS_WORK


def test_a_merge_under_own_edits_is_undone_after_them(ann, bob, relay):
    merge_copy(ann, bob.path)
    reword(ann, "reef", "rocks", "coral")
    ann.undo()
    ann.undo()
    assert contents(ann) == [["bank", "money"]]
    relay.sync(ann, bob)
    assert contents(bob) == BOBS_WORK


def test_a_merge_and_an_edit_in_one_step_are_set_aside_together(ann, bob, relay):
    with ann.transaction("Merge and tidy"):
        merge_copy(ann, bob.path)
        reword(ann, "reef", "rocks", "coral")
    ann.undo()
    relay.sync(ann, bob)
    assert contents(bob) == BOBS_WORK


def test_a_redone_merge_is_sent(desk, ann, bob, relay):
    cy = desk.copy(ann.path, "cy")
    merge_copy(ann, bob.path)
    ann.undo()
    relay.sync(ann)
    ann.redo()
    relay.sync(ann, cy)
    assert contents(cy) == BOBS_WORK


def test_an_undone_merge_whose_work_came_by_sync_has_nothing_to_redo(ann, bob, relay):
    merge_copy(ann, bob.path)
    ann.undo()
    relay.sync(bob, ann)
    assert contents(ann) == BOBS_WORK
    assert ann.next_step(redo=True) is None


def test_undoing_a_new_entry_keeps_it_if_a_colleague_has_worked_on_it(ann, bob, relay):
    relay.sync(bob, ann)
    assert "except in 1 place" in ann.undo().notice
    assert "was redone, except" in ann.redo().notice
    relay.sync(ann, bob)
    assert contents(bob) == BOBS_WORK


def test_undoing_an_edit_leaves_a_colleagues_edit_of_the_same_entry(ann, bob, relay):
    reword(ann, "bank", "bank", "banque")
    relay.sync(bob, ann)
    assert not ann.undo().notice
    assert contents(ann) == BOBS_WORK
    assert not ann.redo().notice
    assert texts(find(ann, "banque")) == ["banque", "cash"]


def test_an_undo_that_crosses_a_colleagues_edit_is_a_conflict(ann, bob, relay):
    ann.undo()
    relay.sync(ann, bob, ann)
    assert contents(ann) == BOBS_WORK
    assert [conflict.what for conflict in open_conflicts(bob)] == ["whole"]


def test_undoing_a_senses_first_mark_leaves_a_colleagues(ann, bob, relay):
    bank = find(ann, "bank")
    part = sense_of(bank, "money").id
    do(ann, marks.mark, bank.id, ["hers"], part)
    do(bob, marks.mark, bank.id, ["his"], part)
    relay.sync(bob, ann)
    assert not ann.undo().notice
    assert marks.meanings(ann, bank) == {"his": part}


def test_an_outside_step_takes_its_turn_among_the_others(desk, ann):
    add(ann, "bank")
    ann.add_outside_step("Correct tag", {"revision": 1})
    add(ann, "reef")
    ann.undo()
    step = desk.open(ann.path, "ann").next_step()
    assert (step.label, step.outside) == ("Correct tag", {"revision": 1})
    with pytest.raises(LexappError, match="Correct tag"):
        ann.undo()
    ann.pass_outside_step(step, {"revision": 2})
    assert ann.next_step().outside is None
    assert ann.next_step(redo=True).outside == {"revision": 2}
    ann.drop_step(step)
    ann.redo()
    assert contents(ann) == [["bank"], ["reef"]]


def test_an_outside_step_ends_a_run_of_typing_and_the_redo_list(ann):
    bank = add(ann, "b")
    do(ann, Dictionary.delete, bank.id)
    ann.undo()
    ann.add_outside_step("Correct tag", {})
    assert ann.next_step(redo=True) is None
    for old, new in (("b", "ba"), ("ba", "bank")):
        with ann.transaction("Typing", "run"):
            reword(ann, old, old, new)
        ann.add_outside_step("Correct tag", {})
    ann.pass_outside_step(ann.next_step())
    ann.undo()
    assert contents(ann) == [["ba"]]
