import pytest

from lexapp.dictionary import Dictionary, Span
from lexapp.dictionary.editing import dropped, enclosing
from lexapp.dictionary.references import resolve
from lexapp.dictionary.restructuring import (
    edit_with_inverses,
    merge_entries,
    move_homonym,
    move_to_entry,
    paste,
    promote_subentry,
    split_entry,
)
from lexapp.errors import LexappError
from tests.dictionary.making import (
    add,
    change,
    contents,
    do,
    entry,
    find,
    node,
    saying,
    sense,
    sense_of,
    texts,
)
from tests.publishing import entries


def test_a_two_way_reference_is_returned_and_withdrawn(ann):
    tree, oak = add(ann, "tree"), add(ann, "oak")
    reference = node("reference", "tree", target=tree.id, type="kind of")
    do(ann, edit_with_inverses, oak.id, lambda e: e.inserted(e.id, reference))
    assert saying(find(ann, "tree"), "oak").attributes == {"target": oak.id, "type": "includes"}
    do(ann, edit_with_inverses, oak.id, lambda _: None)
    assert contents(ann) == [["tree"]]


def test_a_moved_sense_keeps_its_id(ann):
    bank, shore = add(ann, "bank", "money", "river"), add(ann, "shore", "coast")
    part = sense_of(bank, "river")
    do(ann, move_to_entry, bank.id, part.id, shore.id)
    assert contents(ann) == [["bank", "money"], ["shore", "coast", "river"]]
    assert str(resolve(ann, part.id)) == "shore 2"


def test_a_part_with_no_place_in_the_other_entry_stays(ann):
    bank, bare = add(ann, "bank", sense("money", node("example", "A bank."))), add(ann, "bare")
    with pytest.raises(LexappError, match="Add a sense first"):
        do(ann, move_to_entry, bank.id, saying(bank, "A bank.").id, bare.id)
    assert ann.entry(bank.id) == bank


def test_a_cut_sense_keeps_its_id_only_the_first_time_it_is_pasted(ann):
    bank, shore = add(ann, "bank", "river"), add(ann, "shore")
    part = sense_of(bank, "river")
    change(ann, "bank", lambda e: e.without(part.id))
    pasted = [do(ann, paste, shore.id, shore.id, part) for _ in range(2)]
    assert pasted[0].id == part.id != pasted[1].id
    assert find(ann, "shore").children[1:] == tuple(pasted)


def test_splitting_makes_a_homonym_of_the_later_senses(ann):
    bank = add(ann, "bank", node("pos", "noun"), "money", "river", "row")
    with pytest.raises(LexappError, match="after the first"):
        do(ann, split_entry, bank.id, sense_of(bank, "money").id)
    second = do(ann, split_entry, bank.id, saying(bank, "river").id)
    assert contents(ann) == [["bank", "noun", "money"], ["bank", "noun", "river", "row"]]
    assert str(resolve(ann, sense_of(bank, "row").id)) == "bank² 2"
    do(ann, move_homonym, second.id, -1)
    do(ann, move_homonym, second.id, -1)
    assert str(resolve(ann, sense_of(bank, "row").id)) == "bank¹ 2"


def test_a_promoted_phrase_leaves_a_reference(ann):
    phrase = node("phrase", "", node("headword", "break even"), sense("lose nothing"))
    whole = add(ann, "break", phrase)
    assert do(ann, promote_subentry, whole.id, phrase.id).id == phrase.id
    assert contents(ann) == [["break", "break even"], ["break even", "lose nothing"]]
    assert saying(find(ann, "break"), "break even").attributes == {"target": phrase.id}


def test_merging_keeps_all_that_both_say_and_turns_references(ann):
    bank = add(ann, "bank", node("pos", "noun"), node("status", "New"), "money")
    banc = add(ann, "banc", node("pos", "verb"), node("status", "Checked"), node("note"), "to tilt")
    linked = node("note", "see banc")._replace(spans=(Span(4, 8, "link", banc.id),))
    add(ann, "tilt", node("reference", "banc", target=banc.id), linked)
    with pytest.raises(LexappError, match="another entry"):
        do(ann, merge_entries, bank.id, bank.id)
    do(ann, merge_entries, bank.id, banc.id)
    merged, tilt = ann.entries()
    assert [texts(part) for _, part in ann.schema.senses(merged)] == [["noun", "money"], ["verb", "to tilt"]]
    assert (saying(merged, "banc").field, ann.schema.text(merged, "status")) == ("variant", "New")
    assert saying(tilt, "banc").attributes["target"] == saying(tilt, "see banc").spans[0].value == bank.id


@pytest.mark.parametrize(("side", "numbers"), [(-1, ["1", "2"]), (0, ["1.1", "1"]), (1, ["2", "1"])])
def test_a_dragged_sense_goes_before_into_or_after_another(ann, side, numbers):
    bank = entry("bank", "target", "dragged")
    parts = [sense_of(bank, text).id for text in ("dragged", "target")]
    result = dropped(ann.schema, bank, *parts, side)
    numbered = {part.id: number for number, part in ann.schema.senses(result)}
    assert [numbered[part] for part in parts] == numbers
    assert enclosing(ann.schema, result, saying(bank, "dragged").id, "sense").id == parts[0]


def test_a_deleted_entry_cannot_be_edited(ann):
    bank = add(ann, "bank")
    do(ann, Dictionary.delete, bank.id)
    with pytest.raises(LexappError, match="deleted"):
        do(ann, Dictionary.edit, bank.id, lambda e: e)


def test_an_entry_made_out_of_a_draft_is_a_draft(project):
    phrase = entries.node("phrase", "", entries.node("headword", "bank on"))
    (draft,) = entries.store(
        project, entries.entry("bank", entries.sense("wal"), entries.sense("oewer"), phrase, draft="yes")
    )
    with project.dictionary.transaction("Restructure"):
        split_entry(project.dictionary, draft.id, draft.children[2].id)
        promote_subentry(project.dictionary, draft.id, phrase.id)
    assert [each.attributes.get("draft") for each in project.entries()] == ["yes"] * 3
