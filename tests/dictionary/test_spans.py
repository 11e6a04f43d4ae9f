import pytest

from lexapp.dictionary import Span
from lexapp.dictionary.spans import excerpt, marked, retyped, toggled
from tests.dictionary.making import node


def stretches(text):
    return [text.text[span.start : span.end] for span in text.spans]


@pytest.mark.parametrize(
    ("kind", "typed", "cursor", "expected"),
    [
        ("italic", "one twos three", 8, ["twos"]),
        ("link", "one twos three", 8, ["two"]),
        ("italic", "one xtwo three", 5, ["two"]),
        ("italic", "one to three", 5, ["to"]),
        ("italic", "one  three", 4, []),
    ],
)
def test_a_marked_stretch_follows_typing(kind, typed, cursor, expected):
    after, _ = retyped(marked(node("note", "one two three"), 4, 7, kind), typed, cursor)
    assert (after.text, stretches(after)) == (typed, expected)


def test_toggling_splits_and_joins():
    whole = toggled(node("note", "one two three"), 0, 13, "bold")
    split = toggled(whole, 3, 8, "bold")
    assert stretches(split) == ["one", "three"]
    assert toggled(split, 3, 8, "bold") == whole
    assert excerpt(split, 1, 9).spans == (Span(0, 2, "bold"), Span(7, 8, "bold"))
