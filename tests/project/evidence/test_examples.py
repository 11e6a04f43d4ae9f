"""Taking lines, forms and collocations into an entry."""

import pytest

from lexapp.messages import tr
from lexapp.project.evidence.drafting import add_collocation, add_forms, attested_forms, missing_forms
from lexapp.project.evidence.examples import UsedLines, add_examples, quote_lines, quote_stretch
from tests.corpus.making import corpus_of
from tests.publishing.entries import entry, node, sense, store


@pytest.fixture
def change(project):
    """Runs an operation on an entry, and gives its result and the entry as it is then."""

    def change(operation, written, *arguments):
        with project.dictionary.transaction(tr("Add example")):
            result = operation(project.dictionary, written.id, *arguments)
        return result, project.dictionary.entry(written.id)

    return change


def marked(quotation):
    return [quotation.text[start:end] for start, end in quotation.marks]


def test_a_sentence_is_quoted_once_with_each_hit_marked(corpus):
    (quotation,) = quote_lines(corpus.search("saw_NOUN|cut").lines())
    assert (quotation.text, quotation.source) == ("The saw cut the big tree.", "tale")
    assert marked(quotation) == ["saw", "cut"]


def test_a_selection_is_widened_to_whole_words(corpus):
    (line,) = corpus.search("steep")
    passage = corpus.context(line.start, line.end, 0)
    around = quote_stretch(corpus, passage, 9, 20)
    assert (around.text, marked(around)) == ("the steep river", ["steep"])
    assert corpus.resolve([around.reference]) == [(line.start, line.end)]
    assert (marked(quote_stretch(corpus, passage, 0, 5)), quote_stretch(corpus, passage, 3, 4)) == ([], None)


def test_examples_go_to_the_sense_at_the_cursor_and_only_once(project, corpus, change):
    second = sense("oewer", node("example"))
    (bank,) = store(project, entry("bank", sense("bank"), second))
    lines = corpus.search("river").lines()
    added, bank = change(add_examples, bank, second.children[0].id, quote_lines(lines))
    examples = project.dictionary.schema.below(bank.find(second.id), "example")
    assert [(each.id, each.text) for each in examples] == list(
        zip(added, (x.sentence for x in lines), strict=True)
    )
    first = bank.find(added[0])
    assert [first.text[span.start : span.end] for span in first.spans] == ["river"]
    assert first.children[0].text == "tale"
    assert change(add_examples, bank, "", quote_lines(lines)) == ([], bank)


def test_a_line_stays_used_when_its_example_is_reworded(project, corpus, change):
    (bank,) = store(project, entry("bank"))
    used, unused = corpus.search("river").lines()
    (added,), bank = change(add_examples, bank, "", quote_lines([used]))
    lines = UsedLines(project.dictionary.schema, bank.replaced(bank.find(added).with_text("She saw it.")))
    assert (lines.sense_of(used), lines.sense_of(unused)) == ("1", None)


def test_a_collocation_is_added_once_with_its_example(project, corpus, change):
    (bank,) = store(project, entry("bank"))
    quotations = quote_lines(corpus.search("river bank").lines())
    added, bank = change(add_collocation, bank, "", "river bank", quotations)
    assert [each.field for each in bank.path(added)] == ["entry", "sense", "collocation"]
    assert bank.find(added).children[0].text == "She saw the steep river bank."
    assert change(add_collocation, bank, "", "river bank", quotations) == (added, bank)


def test_the_forms_that_an_entry_lacks_are_offered_and_added(project, corpus, change):
    schema, hits = project.dictionary.schema, corpus.lemma_hits("bank")
    (bank,) = store(project, entry("bank"))
    assert missing_forms(schema, bank, hits) == [("banks", 2), ("banked", 1)]
    _, bank = change(add_forms, bank, ["Banks", "Banks"])
    assert [each.text for each in schema.having(bank, "form")] == ["Banks"]
    assert missing_forms(schema, bank, hits) == [("banked", 1)]


@pytest.mark.parametrize(
    ("headword", "text", "form"),
    [
        ("ırmak", "Irmaklar akar.", "ırmaklar"),
        ("iş", "İşler bitti.", "işler"),
        ("İzmir", "İzmirli o.", "İzmirli"),
    ],
)
def test_a_form_loses_its_capital_by_the_languages_own_rules(tmp_path, headword, text, form):
    hits = corpus_of(tmp_path, text, "tr", tagger=None).search(f"{headword}*")
    assert attested_forms(hits, headword) == [(form, 1)]
