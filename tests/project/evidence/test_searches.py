"""A search with its filters, order and sample; and completing what is typed."""

from dataclasses import replace

import pytest

from lexapp.project.evidence.completion import completions
from lexapp.project.evidence.searches import (
    Counted,
    InStretch,
    InTexts,
    Named,
    Near,
    Sample,
    Search,
    guess_mode,
    without_duplicates,
)
from tests.project.evidence.making import nodes

BANK = Search("{bank}")


@pytest.mark.parametrize(
    ("steps", "starts"),
    [
        ([], [2, 7, 12, 17, 22, 35, 52]),
        ([Near("money", 1, 2)], [2, 7, 12]),
        ([Near('[lemma="river"]', -3, -1, exclude=True)], [2, 7, 12, 17, 22]),
        ([InTexts({"genre": ["tale"]})], [35, 52]),
        ([Counted("node", frozenset(["banks", "banked"]), True)], [7, 17, 22]),
        ([Counted("node", frozenset(["gone"]), False)], []),
        ([InStretch(7, 17)], [7, 12]),
        ([without_duplicates, Near("money", 1, 2), Near("big", -1, -1)], [2, 7]),
    ],
)
def test_filters(corpus, steps, starts):
    search = replace(BANK, filters=tuple(Named("step", step) for step in steps))
    assert search.find(corpus).starts.tolist() == starts


def test_a_subcorpus_that_is_gone_no_longer_narrows(corpus):
    search = replace(BANK, subcorpus="tales")
    assert len(search.find(corpus)) == 7
    corpus.set_subcorpus("tales", {"genre": ["tale"]})
    assert len(search.find(corpus)) == 2


def test_every_nth_line_is_taken_after_sorting(corpus):
    hits = BANK.find(corpus)
    search = replace(BANK, sort=("node",), sample=Sample(nth=2))
    assert nodes(search.arrange(hits)) == ["bank", "bank", "banked", "Banks"]
    assert len(replace(search, sample=Sample(size=3)).arrange(hits)) == 3
    backwards = Named("backwards", lambda hits, progress: hits.reordered(list(range(7))[::-1]))
    assert replace(search, ordering=backwards).arrange(hits).starts.tolist() == [52, 22, 12, 2]
    assert search.finds_as(BANK) and not search.finds_as(replace(BANK, loose=True))


@pytest.mark.parametrize(("query", "mode"), [("a b", "simple"), ('("a"|"b")', "cql"), (" <s> []", "cql")])
def test_the_mode_is_guessed(query, mode):
    assert guess_mode(query) == mode


@pytest.mark.parametrize(
    ("typed", "mode", "begun", "choices"),
    [
        ("big bank_n", "simple", 9, ["NOUN", "N_10"]),
        ("_N_", "simple", 1, ["N_10"]),
        ("bank_NOUN", "simple", 5, []),
        ("a\\_", "simple", 0, []),
        ("_P", "regex", 1, ["PRP\\$"]),
        ('[pos="NOUN|V', "cql", 11, ["VERB"]),
        ('[word="N', "cql", 7, []),
        ('[word="a" & t', "cql", 12, ['tag="']),
        ('[word="a"] ', "cql", 0, []),
    ],
)
def test_completions(typed, mode, begun, choices):
    assert completions(typed, mode, {"word": (), "tag": ["NOUN", "N_10", "PRP$", "VERB"]}) == (begun, choices)
