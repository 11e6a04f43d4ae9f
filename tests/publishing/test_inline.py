from lexapp.dictionary import Span
from lexapp.publishing.blocks import BOLD, ITALIC, TURN
from lexapp.publishing.inline import text_runs
from tests.publishing.entries import node


def runs(text, *spans, tilde_for=""):
    return text_runs(node("example", text, language="en", spans=spans), "example", "here".__eq__, tilde_for)


def test_overlapping_emphasis_is_cut_into_runs():
    found = runs("abcd", Span(0, 3, "bold"), Span(2, 4, "italic"))
    assert [(run.text, run.marks) for run in found] == [("ab", BOLD), ("c", BOLD | ITALIC), ("d", ITALIC)]


def test_the_tilde_stands_for_whole_words_and_for_the_stem_of_a_marked_form():
    found = runs("bank, banker, banks", Span(14, 19, "headword"), tilde_for="bank")
    assert "".join(run.text for run in found) == "~, banker, ~s"


def test_only_what_is_published_is_linked():
    found = runs("a b", Span(0, 1, "link", "here"), Span(2, 3, "link", "gone"))
    assert [run.link for run in found] == ["here", "", ""]


def test_a_quotation_in_the_other_direction_is_set_apart():
    found = runs("from کتاب, which means a book", Span(5, 9, "language", "fa"))
    at = next(at for at, run in enumerate(found) if run.language == "fa")
    assert found[at - 1].marks & TURN and found[at + 1].marks & TURN
