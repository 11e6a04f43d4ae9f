import pytest

from lexapp.dictionary import Dictionary, history
from lexapp.dictionary.bodies import encode
from lexapp.dictionary.merge.concurrent import edit_from
from lexapp.dictionary.merge.conflicts import open_conflicts, outcome, settle, wording
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.dictionary.merge.intake import Parcel
from lexapp.dictionary.node_ids import derived_ids, family, fingerprints, new_node_id, overlapping
from lexapp.dictionary.references import resolve
from lexapp.dictionary.restructuring import merge_entries, move_to_entry, promote_subentry
from lexapp.revisions.ids import new_id
from tests.dictionary.making import (
    Relay,
    add,
    change,
    contents,
    do,
    entry,
    exchange,
    find,
    has_unique_ids,
    illustrate,
    node,
    reword,
    saying,
    sense,
    sense_of,
    state,
    take_in,
    texts,
)


def move(dictionary, source, definition, target):
    old = find(dictionary, source)
    do(dictionary, move_to_entry, old.id, sense_of(old, definition).id, find(dictionary, target).id)


def join(dictionary, kept, other):
    do(dictionary, merge_entries, find(dictionary, kept).id, find(dictionary, other).id)


def doubled(dictionary):
    return [conflict for conflict in open_conflicts(dictionary) if conflict.what == "moved"]


def as_released(dictionary, tree, parent=None):
    """Take in a revision from a version that lets ids repeat."""
    parent = parent or history.revisions_of(dictionary, tree.id)[0].id
    parcel = Parcel(new_id(), tree.id, "entry", parent, "old", 0, "Edit", encode(tree), False)
    assert not take_in(dictionary, [parcel]).unreadable


def test_ids_made_together_are_written_down_as_one_range():
    ids = [new_node_id() for _ in range(1000)]
    assert len(set(ids)) == 1000
    assert len("".join(fingerprints(ids))) < 150


@pytest.mark.parametrize("make", [new_node_id, new_id, lambda: f"any text {new_id()}"])
def test_fingerprints_overlap_wherever_ids_are_of_one_family(make):
    original = make()
    copy = next(derived_ids(original, "somewhere"))
    assert copy != original and family(copy) == family(original)
    held = [(1, key) for key in fingerprints([original, make()])] + [(2, *fingerprints([copy]))]
    assert overlapping(held) == {1, 2}
    assert not overlapping([(1, "0123456789ab0001-0005"), (2, "0123456789ab00060000")])


def test_a_node_put_twice_into_an_entry_is_two_nodes(ann):
    twice = sense("edge")
    stored = add(ann, "bank", twice, twice, twice)
    assert stored == find(ann, "bank")
    assert texts(stored) == ["bank", "edge", "edge", "edge"]
    assert has_unique_ids(ann)


def test_a_node_put_into_a_second_entry_is_a_copy(ann):
    part = sense("edge")
    bank = add(ann, "bank", part)
    add(ann, "shore", part, node("reference", "see", target=part.id))
    assert has_unique_ids(ann)
    assert ann.entry(bank.id) == bank
    shore = find(ann, "shore")
    assert saying(shore, "see").attributes["target"] == sense_of(shore, "edge").id
    assert not open_conflicts(ann)
    assert len(history.revisions_of(ann, shore.id)) == 1


def test_of_new_entries_that_share_a_node_one_keeps_its_id(ann):
    part = sense("edge")
    with ann.transaction("Import"):
        for word in "abc":
            ann.put(entry(word, part))
    assert has_unique_ids(ann)
    assert resolve(ann, part.id)
    assert contents(ann) == [[word, "edge"] for word in "abc"]


def test_a_part_keeps_its_id_if_it_is_added_before_it_is_taken_away(ann):
    bank, shore = add(ann, "bank", "edge"), add(ann, "shore")
    part = sense_of(bank, "edge")
    with ann.transaction("Move"):
        ann.put(shore.inserted(shore.id, part))
        ann.put(bank.without(part.id))
    assert resolve(ann, part.id).headword == "shore"


@pytest.fixture
def moved_apart(desk, ann):
    """Ann has moved a sense to "b" and illustrated it. Bob has moved it to "c" and reworded it."""
    part = sense("wanders")
    add(ann, "a", "stays", part)
    add(ann, "b")
    add(ann, "c")
    bob = desk.copy(ann.path, "bob")
    move(ann, "a", "wanders", "b")
    illustrate(ann, "b", "wanders", "Ann's example")
    move(bob, "a", "wanders", "c")
    reword(bob, "c", "wanders", "roams")
    return ann, bob, part


def test_a_sense_moved_to_two_entries_stands_in_both_as_a_conflict(moved_apart):
    ann, bob, _ = moved_apart
    exchange(ann, bob)
    assert contents(ann) == [["a", "stays"], ["b", "wanders", "Ann's example"], ["c", "roams"]]
    (conflict,) = open_conflicts(ann)
    assert conflict.authors == (("ann",), ("bob",))
    assert wording(ann, conflict) == ("“wanders” stands in two entries", "Only in b", "Only in c")
    assert outcome(ann, conflict, 1) == encode(find(ann, "c"))


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("edited_since", [False, True])
def test_settling_a_double_move_keeps_what_both_wrote_and_all_references(moved_apart, side, edited_since):
    ann, bob, part = moved_apart
    exchange(ann, bob)
    if edited_since:
        change(ann, "c", lambda e: e.with_attributes(seen="yes"))
    add(ann, "d", node("reference", "see", target=sense_of(find(ann, "c"), "roams").id))
    (conflict,) = open_conflicts(ann)
    settle(ann, conflict, side)
    exchange(ann, bob)
    assert texts(find(bob, "bc"[side])) == ["bc"[side], "roams", "Ann's example"]
    assert texts(find(bob, "cb"[side])) == ["cb"[side]]
    assert resolve(bob, part.id).headword == "bc"[side]
    assert saying(find(bob, "d"), "see").attributes["target"] == part.id
    assert not open_conflicts(bob)


def test_settling_keeps_two_rewordings_side_by_side(moved_apart):
    ann, bob, _ = moved_apart
    reword(ann, "b", "wanders", "strays")
    exchange(ann, bob)
    settle(ann, open_conflicts(ann)[0], 0)
    assert texts(find(ann, "b")) == ["b", "strays", "roams", "Ann's example"]


def test_both_places_can_be_kept(moved_apart):
    ann, bob, _ = moved_apart
    exchange(ann, bob)
    before = contents(ann)
    settle(ann, open_conflicts(ann)[0], None)
    exchange(ann, bob)
    assert contents(bob) == before
    assert not open_conflicts(bob)


def test_a_repair_goes_with_its_cause(moved_apart):
    ann, bob, part = moved_apart
    before = state(bob)
    merge_copy(bob, ann.path)
    assert not bob.undo().notice
    assert state(bob) == before
    bob.redo()
    assert has_unique_ids(bob) and doubled(bob)
    do(ann, Dictionary.delete, find(ann, "b").id)
    exchange(ann, bob)
    assert resolve(bob, part.id).headword == "c"


def test_two_people_edit_a_repaired_entry_without_conflict(moved_apart):
    ann, bob, _ = moved_apart
    exchange(ann, bob)
    reword(ann, "c", "roams", "roves")
    illustrate(bob, "c", "roams", "Bob's example")
    exchange(ann, bob)
    assert texts(find(ann, "c")) == ["c", "roves", "Bob's example"]
    assert open_conflicts(ann) == doubled(ann)


def test_typing_goes_on_in_an_entry_that_is_repaired_meanwhile(moved_apart):
    ann, bob, _ = moved_apart
    base = find(bob, "c")
    merge_copy(bob, ann.path)
    do(bob, edit_from, base, base.replaced(saying(base, "roams").with_text("roams far")))
    assert texts(find(bob, "c")) == ["c", "roams far"]
    assert open_conflicts(bob) == doubled(bob)


def test_a_move_that_arrives_in_halves_leaves_no_trace(desk, ann):
    add(ann, "z")
    part = sense_of(add(ann, "a", "wanders"), "wanders")
    bob, relay = desk.copy(ann.path, "bob"), Relay(page=1)
    with ann.transaction("Move"):
        ann.edit(find(ann, "z").id, lambda e: e.inserted(e.id, part))
        ann.edit(find(ann, "a").id, lambda e: e.without(part.id))
    relay.sync(ann, bob)
    assert state(bob) == state(ann)


@pytest.mark.parametrize("order", [("bank", "banc"), ("banc", "bank")])
def test_an_entry_merged_again_after_it_came_back_has_each_sense_once(desk, ann, order):
    for word in order:
        add(ann, word, {"bank": "money", "banc": "river"}[word])
    bob = desk.copy(ann.path, "bob")
    join(ann, "bank", "banc")
    illustrate(bob, "banc", "river", "Bob's example")
    exchange(ann, bob)
    join(ann, "bank", "banc")
    exchange(ann, bob)
    reword(ann, "bank", "river", "riverside")
    illustrate(bob, "bank", "money", "another")
    exchange(ann, bob)
    assert contents(bob) == [["bank", "banc", "money", "another", "riverside", "Bob's example"]]


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_part_moved_by_one_and_edited_by_another_can_be_settled_as_gone(desk, ann, order):
    for word in order:
        add(ann, word, f"of {word}")
    bob = desk.copy(ann.path, "bob")
    move(ann, "a", "of a", "b")
    reword(bob, "a", "of a", "reworded")
    exchange(ann, bob)
    (part,) = (conflict for conflict in open_conflicts(ann) if conflict.what == "part")
    settle(ann, part, part.clash.values.index(None))
    assert contents(ann) == [["a"], ["b", "of b", "of a"]]
    assert not open_conflicts(ann)


@pytest.mark.parametrize("side", [0, 1])
def test_a_phrase_made_an_entry_while_a_colleague_edits_it(desk, ann, side):
    phrase = node("phrase", "", node("headword", "break even"), sense("lose nothing"))
    whole = add(ann, "break", phrase)
    bob = desk.copy(ann.path, "bob")
    do(ann, promote_subentry, whole.id, phrase.id)
    illustrate(bob, "break", "lose nothing", "We broke even.")
    exchange(ann, bob)
    settle(ann, doubled(ann)[0], side)
    assert resolve(ann, phrase.id).entry_id == (phrase.id, whole.id)[side]
    assert sum(each.count("We broke even.") for each in contents(ann)) == 1
    assert has_unique_ids(ann)


def test_undoing_a_move_that_a_colleague_has_built_on_keeps_both_places(desk, ann):
    add(ann, "a", "wanders")
    add(ann, "b")
    move(ann, "a", "wanders", "b")
    bob, relay = desk.copy(ann.path, "bob"), Relay()
    illustrate(bob, "b", "wanders", "Bob's example")
    relay.sync(bob, ann)
    assert ann.undo().notice
    assert contents(ann) == [["a", "wanders"], ["b", "wanders", "Bob's example"]]
    assert has_unique_ids(ann) and doubled(ann)
    ann.redo()
    assert contents(ann) == [["a"], ["b", "wanders", "Bob's example"]]


def test_repeated_ids_from_a_released_colleague_lose_no_text(ann):
    bank = add(ann, "bank", "money")
    part = sense_of(bank, "money")
    twice = bank.inserted(bank.id, part)
    as_released(ann, twice)
    assert has_unique_ids(ann)
    fork = history.revisions_of(ann, bank.id)[1].id
    reword(ann, "bank", "money", "cash")
    second = part.with_children([*part.children, node("example", "theirs")])
    as_released(ann, twice.with_children([*twice.children[:-1], second]), fork)
    assert contents(ann) == [["bank", "cash", "money", "theirs"]]
    assert has_unique_ids(ann)
