import random
from math import log, log2, sqrt

import pytest

from lexapp.corpus.collocations import Collocations
from lexapp.corpus.sketch import Sketcher
from lexapp.corpus.word_lists import WordList
from lexapp.dictionary.marks import mark
from lexapp.project.evidence.marks import marks_of
from tests.corpus.making import corpus_of, random_sentences, vertical
from tests.publishing.entries import entry, sense, store

SENTENCES = random_sentences(random.Random(3), 300, "abcdefghijklmnop")


@pytest.fixture
def corpus(tmp_path):
    return corpus_of(tmp_path, vertical(SENTENCES), name="text.vrt")


def test_collocations_match_their_formulas(corpus):
    lemmas = [[token[2] for token in sentence] for sentence in SENTENCES]
    flat = [lemma for sentence in lemmas for lemma in sentence]
    windows = [
        s[max(at - 2, 0) : at] + s[at + 1 : at + 2]
        for s in lemmas
        for at, lemma in enumerate(s)
        if lemma == "ax"
    ]
    found, size, node = Collocations(corpus.lemma_hits("ax"), 2, 1), len(flat), len(windows)
    assert len(found) > 10
    for place, row in enumerate(found):
        both, other = sum(row.word in window for window in windows), flat.count(row.word)
        cells = [
            (both, node, other),
            (node - both, node, size - other),
            (other - both, size - node, other),
            (size - node - other + both, size - node, size - other),
        ]
        assert row.frequency == both == len(found.hits(place))
        assert row.log_dice == pytest.approx(14 + log2(2 * both / (node + other)))
        assert row.mi == pytest.approx(log2(both * size / (node * other)))
        assert row.t_score == pytest.approx((both - node * other / size) / sqrt(both))
        assert abs(row.log_likelihood) == pytest.approx(
            2 * sum(n * log(n * size / (r * c)) for n, r, c in cells if n)
        )


def test_every_count_is_the_number_of_its_lines(corpus):
    rows = [
        row for rows in Sketcher(corpus).sketch(corpus.lemma_hits("ax", ["NOUN"])).values() for row in rows
    ]
    assert rows and all(row.frequency == len(row.hits()) for row in rows)
    for listed in (WordList(corpus), WordList(corpus, "tag"), WordList(corpus, "word", length=2)):
        assert listed and all(row.frequency == len(listed.hits(place)) for place, row in enumerate(listed))


def test_a_whole_plain_sentence_ranks_first(tmp_path):
    good = "The children play in the garden after school."
    corpus = corpus_of(
        tmp_path,
        f"garden (see 12, 14) \n\nHowever, they saw it in Tzaneen's garden in 1987.\n\n{good}\n\nThe "
        f"children play after school.",
        tagger="",
    )
    assert corpus.ranker.rank(corpus.search("garden")).hits.lines(0, 1)[0].sentence == good


def test_marks_survive_a_rebuilt_corpus(project, tmp_path):
    (bank,) = store(project, entry("bank", sense("oewer")))
    corpus = corpus_of(tmp_path, "We sat on the bank. The bank lent money.")
    with project.dictionary.transaction("Mark"):
        mark(project.dictionary, bank.id, [corpus.reference(4, 5)], bank.children[1].id)
    rebuilt = corpus_of(tmp_path, "It rained. We sat on the bank. The bank lent money.")
    assert marks_of(project.dictionary, bank, rebuilt).at == {7: bank.children[1].id}
