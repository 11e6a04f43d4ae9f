import pytest

from lexapp.dictionary import marks
from lexapp.dictionary.kinds import MARKS
from lexapp.dictionary.merge.conflicts import open_conflicts, settle, wording
from lexapp.dictionary.restructuring import merge_entries
from tests.dictionary.making import add, do, exchange, sense_of


@pytest.fixture
def banks(ann):
    """Two homonyms, and the meanings that a line of the first can be given."""
    noun, verb = add(ann, "bank", "money", "river"), add(ann, "bank", "to tilt")
    named = {text: sense_of(noun, text).id for text in ("money", "river")}
    return noun, verb, named | {"to tilt": sense_of(verb, "to tilt").id, "rejected": marks.REJECTED}


def test_a_new_mark_takes_the_place_of_the_last(ann, banks):
    noun, _, named = banks
    for meaning in named.values():
        do(ann, marks.mark, noun.id, ["line"], meaning)
        assert marks.meanings(ann, noun) == {"line": meaning}
    assert [marks.labels(ann, noun)[meaning] for meaning in named.values()] == ["1", "2", "→²", "✕"]
    do(ann, marks.mark, noun.id, ["line"], None)
    assert marks.meanings(ann, noun) == {}


def test_one_homonyms_rejection_stands_until_the_line_is_given_to_it(ann, banks):
    noun, verb, named = banks
    do(ann, marks.mark, verb.id, ["line"], marks.REJECTED)
    assert marks.meanings(ann, noun) == {}
    do(ann, marks.mark, noun.id, ["line"], named["money"])
    assert ann.read(MARKS, verb.id) == {"line": marks.REJECTED}
    assert not open_conflicts(ann)
    do(ann, marks.mark, noun.id, ["line"], named["to tilt"])
    assert marks.meanings(ann, verb) == {"line": named["to tilt"]}
    assert not open_conflicts(ann)


@pytest.mark.parametrize("side", [0, 1, None])
@pytest.mark.parametrize("his", ["river", "to tilt", "rejected"])
def test_two_peoples_marks_on_one_line_are_one_mark_and_a_conflict(desk, ann, banks, his, side):
    noun, verb, named = banks
    bob = desk.copy(ann.path, "bob")
    do(ann, marks.mark, noun.id, ["line", "hers"], named["money"])
    do(bob, marks.mark, noun.id, ["line"], named[his])
    exchange(ann, bob)
    shown = marks.meanings(ann, noun)
    assert shown == marks.meanings(bob, noun) == marks.meanings(bob, verb)
    (conflict,) = open_conflicts(bob)
    question, *sides = wording(bob, conflict)
    assert question == "1 corpus line is marked in two ways"
    assert sides[conflict.authors.index(("ann",))] == "A use of bank¹ 1"
    settle(bob, conflict, side)
    exchange(ann, bob)
    chosen = {("ann",): named["money"], ("bob",): named[his]}[conflict.authors[side or 0]]
    assert marks.meanings(ann, noun) == {"line": chosen, "hers": named["money"]}
    assert side or shown["line"] == chosen
    assert sum("line" in lines for lines in ann.read_all(MARKS).values()) == 1
    assert not open_conflicts(ann)


def test_two_people_who_settle_a_mark_differently_do_not_lose_it(desk, ann, banks):
    noun, _, named = banks
    bob = desk.copy(ann.path, "bob")
    do(ann, marks.mark, noun.id, ["line"], named["money"])
    do(bob, marks.mark, noun.id, ["line"], named["river"])
    exchange(ann, bob)
    for side, copy in enumerate((ann, bob)):
        settle(copy, open_conflicts(copy)[0], side)
    exchange(ann, bob)
    assert "line" in marks.meanings(ann, noun)
    assert [conflict.what for conflict in open_conflicts(ann)] == ["mark"]


def test_two_words_of_one_sentence_do_not_dispute_a_line(ann):
    for word in ("take", "take off"):
        made = add(ann, word, "meaning")
        do(ann, marks.mark, made.id, ["line"], sense_of(made, "meaning").id)
    assert not open_conflicts(ann)


def test_an_entrys_own_lines_go_with_it_into_another(ann, banks):
    noun, verb, _ = banks
    do(ann, marks.mark, verb.id, ["line"], verb.id)
    do(ann, merge_entries, noun.id, verb.id)
    assert marks.meanings(ann, ann.entry(noun.id)) == {"line": noun.id}
