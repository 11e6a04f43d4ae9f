import pytest

from lexapp.dictionary import Span
from lexapp.dictionary.patterns import Pattern
from lexapp.dictionary.replacing import (
    AcceptDrafts,
    MoveField,
    RemoveField,
    Replace,
    SetField,
    affected,
    apply,
)
from lexapp.errors import LexappError
from tests.dictionary.making import LABEL, add, contents, find, node, saying, sense


def applied(dictionary, edit):
    ids = dictionary.index.ids()
    previewed = affected(dictionary, edit, ids)
    assert apply(dictionary, edit, ids, LABEL) == len(previewed)
    return contents(dictionary)


@pytest.mark.parametrize(
    ("pattern", "replacement", "text", "result"),
    [
        (Pattern("colour"), "color", "Colour, colours", "Color, colors"),
        (Pattern("Colour", exact=True), "Hue", "Colour, colour", "Hue, colour"),
        (Pattern("in", "words"), "at", "in inn", "at inn"),
        (Pattern("*ise", "wildcards"), r"\1ize", "realise it", "realize it"),
        (Pattern(r"(\w+) (\w+)", "regex"), r"\2\\\1", "one two", "two\\one"),
        (Pattern("strasse"), "road", "a Stra\xadsse here", "a Road here"),
        (Pattern("é"), "e", "cafe\u0301 au lait", "cafe au lait"),
    ],
)
def test_replacing(ann, pattern, replacement, text, result):
    made = add(ann, "x", text)
    edit = Replace(pattern, replacement)
    assert edit.candidates(ann) == [made.id]
    assert applied(ann, edit) == [["x", result]]


def test_replacing_moves_marked_text_along_and_leaves_lists_alone(ann):
    italic = node("note", "a noun in italics")._replace(spans=(Span(10, 17, "italic"),))
    add(ann, "x", node("pos", "noun"), italic)
    assert applied(ann, Replace(Pattern("noun"), "nominal")) == [["x", "noun", "a nominal in italics"]]
    assert find(ann, "x").children[-1].spans == (Span(13, 20, "italic"),)


@pytest.mark.parametrize(
    ("pattern", "replacement", "said"),
    [(Pattern("(a)", "regex"), r"\2", "no such bracket"), (Pattern("a" * 3000), "", "longer"),
     (Pattern("(a{999}){999}", "regex"), "", "too many times")],
)  # fmt: skip
def test_a_replacement_that_cannot_work_says_why(ann, pattern, replacement, said):
    with pytest.raises(LexappError, match=said):
        Replace(pattern, replacement).candidates(ann)


def test_a_search_that_runs_away_is_stopped(ann, monkeypatch):
    monkeypatch.setattr("lexapp.dictionary.patterns.TIMEOUT", 0.001)
    add(ann, "x", "a" * 60 + "!")
    with pytest.raises(LexappError, match="too long"):
        applied(ann, Replace(Pattern("(a|aa)+$", "regex"), ""))


@pytest.mark.parametrize(
    ("mode", "labelled"), [("set", ["rare"]), ("fill", ["formal"]), ("add", ["formal", "rare"])]
)
def test_setting_a_field(ann, mode, labelled):
    add(ann, "a", node("label", "formal"))
    add(ann, "b")
    assert applied(ann, SetField("label", "rare", mode=mode)) == [["a", *labelled], ["b", "rare"]]
    assert "rare" in ann.schema["label"].choices


def test_removing_a_field_with_one_text(ann):
    add(ann, "a", node("label", "formal"), sense("one", node("label", "rare")))
    assert applied(ann, RemoveField("label", "rare")) == [["a", "formal", "one"]]


def test_a_converted_field_goes_where_the_schema_allows(ann):
    add(ann, "a", sense("one", node("note", "from Latin")))
    applied(ann, MoveField("note", "etymology"))
    assert ann.schema.text(find(ann, "a"), "etymology") == "from Latin"


def test_accepting_drafts(ann):
    add(ann, "a", sense("one", node("example", "An a.", draft="corpus", line="7")))
    applied(ann, AcceptDrafts())
    assert saying(find(ann, "a"), "An a.").attributes == {"line": "7"}
