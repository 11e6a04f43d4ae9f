import pytest

from lexapp.dictionary import Dictionary, history
from lexapp.dictionary.references import resolve
from lexapp.dictionary.reshaping import Reshaping, reshape
from lexapp.dictionary.restructuring import edit_with_inverses, merge_entries, move_to_entry
from lexapp.errors import LexappError
from tests.dictionary.making import (
    LABEL,
    add,
    change,
    contents,
    do,
    find,
    has_unique_ids,
    node,
    reword,
    saying,
    sense,
    sense_of,
    texts,
)


def restore_first(dictionary, entry_id):
    return do(dictionary, history.restore, history.revisions_of(dictionary, entry_id)[-1].seq)


def test_changes_are_listed_by_author_and_by_deletion(ann):
    bank, reef = add(ann, "bank", "money"), add(ann, "reef")
    ann.author = "Bob"
    with ann.transaction("Typing"):
        reword(ann, "bank", "money", "cash")
    do(ann, Dictionary.delete, reef.id)
    deletion, rewording = (history.version(ann, seq) for seq in history.recent(ann, "Bob"))
    assert (texts(rewording.before), texts(rewording.after)) == (["bank", "money"], ["bank", "cash"])
    assert (deletion.after, deletion.entry) == (None, reef)
    assert history.recent(ann, deleted=True) == [history.latest(ann).seq] == [deletion.revision.seq]
    assert history.authors(ann) == ["ann", "Bob"]
    assert list(history.superseded(ann)) == [bank, reef]
    assert history.edit_times(ann) == {bank.id: rewording.revision.time}
    with pytest.raises(LexappError, match="nothing to restore"):
        do(ann, history.restore, 10_000)


def test_a_restored_entry_is_referred_to_again(ann):
    big, large = add(ann, "big"), add(ann, "large")
    reference = node("reference", "large", target=large.id, type="synonym")
    do(ann, edit_with_inverses, big.id, lambda e: e.inserted(e.id, reference))
    do(ann, edit_with_inverses, big.id, lambda _: None)
    do(ann, history.restore, history.recent(ann, deleted=True)[0])
    assert contents(ann) == [["big", "large"], ["large", "big"]]


def test_a_sense_that_has_moved_away_is_restored_as_a_copy(ann):
    bank, shore = add(ann, "bank", "river"), add(ann, "shore")
    part = sense_of(bank, "river")
    do(ann, move_to_entry, bank.id, part.id, shore.id)
    assert texts(restore_first(ann, bank.id)) == ["bank", "river"]
    assert resolve(ann, part.id).entry_id == shore.id
    assert has_unique_ids(ann)


def test_a_reference_to_a_sense_that_the_old_version_lacks_goes_to_the_entry(ann):
    bank, later = add(ann, "bank"), sense("river")
    change(ann, "bank", lambda e: e.inserted(e.id, later))
    add(ann, "shore", node("reference", "bank", target=later.id))
    restore_first(ann, bank.id)
    assert saying(find(ann, "shore"), "bank").attributes["target"] == bank.id


def test_an_old_version_gets_todays_values_and_targets(ann):
    kept, gone = add(ann, "bank"), add(ann, "banc")
    shore = add(ann, "shore", node("pos", "noun"), node("reference", "banc", target=gone.id))
    do(ann, merge_entries, kept.id, gone.id)
    for old, new in (("noun", "name"), ("name", "nominal")):
        reshape(ann, Reshaping(ann.schema).renaming("pos", old, new), LABEL)
    restored = restore_first(ann, shore.id)
    assert texts(restored) == ["shore", "nominal", "banc"]
    assert saying(restored, "banc").attributes["target"] == kept.id
