import pytest

from lexapp.dictionary import Dictionary
from lexapp.dictionary.merge.concurrent import edit_from
from lexapp.dictionary.merge.conflicts import open_conflicts, outcome, settle
from tests.dictionary.making import (
    add,
    change,
    contents,
    do,
    exchange,
    find,
    node,
    reword,
    saying,
    sense_of,
    texts,
)


@pytest.fixture
def other(desk, ann):
    """A second window on Ann's file."""
    add(ann, "bank", "money", "river")
    return desk.open(ann.path, "other")


def typed(dictionary, base, old, new):
    with dictionary.transaction("Typing", "run"):
        return edit_from(dictionary, base, base.replaced(saying(base, old).with_text(new)))


def test_changes_to_different_fields_are_both_kept(ann, other):
    base = typed(ann, find(ann, "bank"), "money", "cash")
    reword(other, "bank", "river", "shore")
    assert texts(typed(ann, base, "cash", "cash box")) == ["bank", "cash box", "shore"]
    assert not open_conflicts(ann)


def test_two_texts_in_one_field_are_a_conflict_that_further_typing_keeps(desk, ann, other):
    bob = desk.copy(ann.path, "bob")
    base = find(ann, "bank")
    reword(other, "bank", "money", "zeal")
    stored = typed(ann, typed(ann, base, "money", "money a"), "money a", "money at")
    assert texts(stored) == ["bank", "money at", "river"]
    exchange(ann, bob)
    (conflict,) = open_conflicts(bob)
    settle(bob, conflict, conflict.authors.index(("other",)))
    assert contents(bob) == [["bank", "zeal", "river"]]


def test_undoing_the_typing_shows_the_other_text_again(ann, other):
    base = find(ann, "bank")
    reword(other, "bank", "money", "cash")
    typed(ann, base, "money", "mine")
    ann.undo()
    assert contents(ann) == [["bank", "cash", "river"]]
    assert not open_conflicts(ann)
    ann.redo()
    reword(ann, "bank", "river", "shore")
    ann.undo()
    assert contents(ann) == [["bank", "mine", "river"]]
    assert len(open_conflicts(ann)) == 1


def test_the_version_typed_over_may_have_been_replaced_by_a_run_of_typing(ann, other):
    base = typed(other, find(other, "bank"), "money", "ca")
    typed(other, base, "ca", "cash")
    assert texts(typed(ann, base, "ca", "cat")) == ["bank", "cat", "river"]
    (conflict,) = open_conflicts(ann)
    assert sorted(value[0] for value in conflict.clash.values) == ["cash", "cat"]


def test_typing_in_a_part_deleted_meanwhile_brings_it_back(ann, other):
    base = find(ann, "bank")
    change(other, "bank", lambda e: e.without(sense_of(e, "money").id))
    assert texts(typed(ann, base, "money", "cash")) == ["bank", "cash", "river"]
    assert [conflict.what for conflict in open_conflicts(ann)] == ["part"]


def test_typing_in_an_entry_deleted_meanwhile_brings_it_back(ann, other):
    base = find(ann, "bank")
    do(other, Dictionary.delete, base.id)
    assert do(ann, edit_from, base, base) == base and not contents(ann)
    typed(ann, base, "money", "cash")
    assert contents(ann) == [["bank", "cash", "river"]]
    (conflict,) = open_conflicts(ann)
    assert outcome(ann, conflict, conflict.authors.index(("other",))) is None


def test_a_typed_reference_is_returned(ann, other):
    shore, base = add(ann, "shore"), find(ann, "bank")
    reword(other, "bank", "money", "cash")
    do(
        ann,
        edit_from,
        base,
        base.inserted(base.id, node("reference", "shore", target=shore.id, type="synonym")),
    )
    assert texts(find(ann, "shore")) == ["shore", "bank"]
