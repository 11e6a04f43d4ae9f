import pytest

from lexapp.dictionary import Dictionary
from lexapp.dictionary.bodies import encode
from lexapp.dictionary.editing import demoted, dropped, moved
from lexapp.dictionary.merge.conflicts import open_conflicts, settle
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.dictionary.merge.intake import Parcel
from lexapp.dictionary.merge.outbox import Outbox
from lexapp.errors import LexappError
from lexapp.revisions.ids import new_id
from tests.dictionary.making import (
    add,
    change,
    contents,
    do,
    entry,
    exchange,
    find,
    node,
    reword,
    saying,
    sense_of,
    take_in,
    texts,
)


@pytest.fixture
def bob(desk, ann):
    add(ann, "bank", "one", "two", "three")
    return desk.copy(ann.path, "bob")


def edits(schema):
    """Pairs of edits that contradict each other."""

    def own(e, text, /, **changes):
        return e.replaced(saying(e, text)._replace(**changes))

    def under(e, text, parent):
        return dropped(schema, e, sense_of(e, text).id, sense_of(e, parent).id, 0)

    return {
        "text": lambda e, n: own(e, "one", text=("first", "1st")[n]),
        "attribute": lambda e, n: own(e, "one", attributes={"draft": str(n)}),
        "field": lambda e, n: own(e, "one", field=("note", "translation")[n]),
        "language": lambda e, n: own(e, "one", language=("af", "nso")[n]),
        "order": lambda e, n: moved(e, sense_of(e, "two").id, (-1, 1)[n]),
        "added": lambda e, n: e.inserted(e.id, node("pos", ("noun", "verb")[n])),
        "part": lambda e, n: own(e, "one", text="first") if n else e.without(sense_of(e, "one").id),
        "parent": lambda e, n: under(e, "three", ("one", "two")[n]),
        "circle": lambda e, n: under(e, "one", "two") if n else demoted(schema, e, sense_of(e, "two").id),
    }


def shape(tree):
    return (*tree[1:6], [shape(child) for child in tree.children])


@pytest.mark.parametrize("chosen", ["ann", "bob"])
@pytest.mark.parametrize(
    "what", ["text", "attribute", "field", "language", "order", "added", "part", "parent"]
)
def test_settling_gives_one_persons_version(ann, bob, what, chosen):
    edit = edits(ann.schema)[what]
    wanted = {
        "ann": change(ann, "bank", lambda e: edit(e, 0)),
        "bob": change(bob, "bank", lambda e: edit(e, 1)),
    }
    exchange(ann, bob)
    (conflict,) = open_conflicts(ann)
    assert (conflict.what, conflict.entries) == (what, (wanted["ann"].id,))
    settle(ann, conflict, conflict.authors.index((chosen,)))
    assert shape(find(ann, "bank")) == shape(wanted[chosen])
    assert not open_conflicts(ann)


@pytest.mark.parametrize("side", [0, 1])
def test_two_senses_each_put_under_the_other_both_stay(ann, bob, side):
    for number, copy in enumerate((ann, bob)):
        do(copy, Dictionary.put, edits(ann.schema)["circle"](find(copy, "bank"), number))
    exchange(ann, bob)
    settle(ann, open_conflicts(ann)[0], side)
    assert sorted(texts(find(ann, "bank"))) == ["bank", "one", "three", "two"]


def test_undoing_an_edit_on_top_of_a_conflict_leaves_it_open(ann, bob):
    reword(ann, "bank", "one", "hers")
    reword(bob, "bank", "one", "his")
    merge_copy(ann, bob.path)
    reword(ann, "bank", "two", "second")
    ann.undo()
    assert len(open_conflicts(ann)) == 1


def test_a_conflict_settled_in_two_ways_is_open_again(ann, bob):
    reword(ann, "bank", "one", "hers")
    reword(bob, "bank", "one", "his")
    exchange(ann, bob)
    for side, copy in enumerate((ann, bob)):
        settle(copy, open_conflicts(copy)[0], side)
    exchange(ann, bob)
    assert len(open_conflicts(ann)) == 1


@pytest.mark.parametrize(("side", "entries"), [(0, 2), (1, 2), (None, 3)])
def test_one_new_headword_in_two_copies(ann, bob, side, entries):
    add(ann, "reef", "rocks")
    add(bob, "reef", "coral")
    report = merge_copy(ann, bob.path)
    assert report.by_author() == {"bob": {"new": 1}}
    settle(ann, open_conflicts(ann)[0], side)
    assert ann.index.count() == entries
    assert {"rocks", "coral"} <= {text for each in contents(ann) for text in each}
    assert not open_conflicts(ann)


def test_every_copy_lists_the_same_duplicates_however_they_met(desk, ann, bob):
    copies = (ann, bob, desk.copy(ann.path, "cy"))
    for copy in copies:
        add(copy, "reef", f"by {copy.author}")
    exchange(*copies)
    assert [conflict.authors for conflict in open_conflicts(bob)] == [
        (("ann",), ("bob",)),
        (("ann",), ("cy",)),
    ]


@pytest.mark.parametrize(("side", "shown"), [(0, "one"), (1, "his")])
def test_a_proposal_counts_only_once_it_is_accepted(ann, bob, side, shown):
    outbox = Outbox(bob)
    outbox.mark_all_sent()
    reword(bob, "bank", "one", "his")
    proposals = [parcel._replace(proposal=True) for parcel in next(outbox.pages(10)).parcels]
    for copy in (ann, bob):
        take_in(copy, proposals)
        assert "one" in texts(find(copy, "bank"))
    settle(ann, open_conflicts(ann)[0], side)
    assert contents(ann) == [["bank", shown, "two", "three"]]


def test_a_malformed_entry_is_left_out(ann):
    bad = entry("bank")
    bodies = [b"[", encode(bad._replace(text=1)), encode(bad._replace(id="another"))]
    parcels = [Parcel(new_id(), bad.id, "entry", "", "bob", 0, "Edit", body, False) for body in bodies]
    assert take_in(ann, parcels).unreadable == 3
    assert not contents(ann)


def test_only_another_copy_of_the_project_can_be_merged(desk, ann, tmp_path):
    with pytest.raises(LexappError, match="this project itself"):
        merge_copy(ann, ann.path)
    with pytest.raises(LexappError, match=r"sent\.lexpack is another project"):
        merge_copy(ann, desk.new("stranger").path, known_as=tmp_path / "sent.lexpack")


def test_two_pictures_of_one_name_are_both_kept(ann, bob):
    for copy, word in ((ann, "reef"), (bob, "shore")):
        add(copy, word, node("picture", copy.media.add("photo.jpg", word.encode())))
    bob.media.add("own.jpg", b"own")
    assert merge_copy(ann, bob.path).media == 2
    for word in ("reef", "shore"):
        assert ann.media.path(find(ann, word).children[-1].text).read_bytes() == word.encode()


def test_the_outbox_starts_over_for_a_new_server(ann):
    outbox = Outbox(ann)
    outbox.note_media("photo.jpg", "stamp")
    first = next(outbox.pages(1))
    outbox.mark_all_sent()
    assert outbox.is_empty() and not outbox.confirm(first)
    assert outbox.media_stamps() == {"photo.jpg": "stamp"}
    outbox.start_over()
    assert next(outbox.pages(1)) == first
    assert outbox.media_stamps() == {}
