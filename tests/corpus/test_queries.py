import json
import random
from contextlib import suppress

import pytest

from lexapp import Corpus
from lexapp.corpus.errors import QueryError
from lexapp.project.corpora.building import build
from lexapp.text import Profile
from tests.corpus.making import corpus_of, random_sentences, vertical


def cases(shared, name):
    return map(json.loads, (shared / "cases" / name).read_text("utf-8").splitlines())


def test_the_hits_are_those_of_cqp(shared, tmp_path):
    build([shared / "data/gold/en_ewt/train.conllu"], tmp_path / "c.lexcorpus", Profile.for_language("en"))
    corpus = Corpus.open(tmp_path / "c.lexcorpus")
    for case in cases(shared, "queries.jsonl"):
        hits = corpus.search(case["query"], "cql")
        assert (len(hits), hits.starts.sum(), hits.ends.sum()) == (
            case["hits"],
            case["sum_of_starts"],
            case["sum_of_ends"],
        ), case["query"]


def test_texts_that_break_concordancers(shared, tmp_path):
    for case in cases(shared, "text.jsonl"):
        hits = corpus_of(
            tmp_path, case["text"], case["language"], case["file"], case["encoding"], tagger=""
        ).search(case["query"])
        assert len(hits) == case["hits"], case["kind"]
        assert "sentence" not in case or hits.lines(0, 1)[0].sentence == case["sentence"], case["kind"]


def random_query(rng, depth=0):
    """CQL, and a function from a sentence and a set of starts to the set of ends."""
    chance = rng.random()
    if depth > 2 or chance < 0.4:
        word, tag = rng.choice("abcdez"), rng.choice(["NOUN", "VERB"])
        text, passes = rng.choice(
            [
                (f'"{word}"', lambda t: t[0] == word),
                ("[]", lambda t: True),
                (f'[pos!="{tag}"]', lambda t: t[1] != tag),
                (f'[lemma="{word}.|ax"]', lambda t: t[0] in (word, "a")),
                (f'[word="{word}" & !(pos="{tag}")]', lambda t: t[0] == word and t[1] != tag),
                (f'[word="{word.upper()}"%c | tag="{tag}"]', lambda t: t[0] == word or t[1] == tag),
            ]
        )
        return text, lambda tokens, starts: {
            at + 1 for at in starts if at < len(tokens) and passes(tokens[at])
        }
    (one, first), (other, second) = random_query(rng, depth + 1), random_query(rng, depth + 1)
    if chance < 0.7:
        return f"{one} {other}", lambda tokens, starts: second(tokens, first(tokens, starts))
    if chance < 0.8:
        return f"({one} | {other})", lambda tokens, starts: first(tokens, starts) | second(tokens, starts)
    sign, least, most = rng.choice([("?", 0, 1), ("*", 0, 10), ("+", 1, 10), ("{2,3}", 2, 3)])

    def repeated(tokens, starts):
        ends = set()
        for times in range(most + 1):
            ends |= starts if times >= least else set()
            starts = first(tokens, starts)
        return ends

    return f"({one}){sign}", repeated


@pytest.mark.parametrize("seed", range(6))
def test_random_queries_agree_with_a_slow_matcher(tmp_path, seed):
    rng = random.Random(seed)
    sentences = random_sentences(rng)
    corpus = corpus_of(tmp_path, vertical(sentences), name="text.vrt")
    for _ in range(60):
        query, ends_of = random_query(rng)
        if 0 in ends_of([], {0}):
            continue  # It matches no words at all.
        expected, offset = [], 0
        for tokens in sentences:
            reached = 0
            for start in range(len(tokens)):
                if (end := max(ends_of(tokens, {start}), default=0)) > reached:
                    expected.append((offset + start, offset + (reached := end)))
            offset += len(tokens)
        hits = corpus.search(query, "cql")
        assert list(zip(hits.starts.tolist(), hits.ends.tolist(), strict=True)) == expected, query


@pytest.fixture
def small(tmp_path):
    return corpus_of(
        tmp_path,
        "She_PRON took_VERB care_NOUN of_ADP it_PRON ?_PUNCT\nTake_VERB the_DET bat_NOUN ._PUNCT\nA_DET "
        "bit_NOUN unable_ADJ " + "a" * 40 + "_X\n",
    )


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("take", ["Take"]),
        ("b?t", ["bat", "bit"]),
        ("un*able", ["unable"]),
        ("took * of", ["took care of"]),
        ("it|care_NOUN", ["care"]),
        ("_DET", ["the", "A"]),
        ("it\\?", ["it ?"]),
    ],
)
def test_simple_queries(small, query, found):
    assert [
        line.node.replace("it?", "it ?") for line in small.search(query).lines() if line.node != "it"
    ] == found


def test_sorting_and_frequencies(small):
    hits = small.search("_NOUN")
    assert [line.node for line in hits.sorted("node").lines()] == ["bat", "bit", "care"]
    assert list(hits.frequencies("node.tag")) == [("NOUN", 3)]


@pytest.mark.parametrize(
    "query", ['[word="a"', '[colour="a"]', '"(a"', "(" * 5000 + '"a"' + ")" * 5000, '"a"{1,999999999}{9}']
)
def test_a_bad_query_is_refused(small, query):
    with pytest.raises(QueryError):
        small.search(query, "cql")


@pytest.mark.parametrize("mode", ["simple", "regex", "cql"])
def test_any_typing_gives_hits_or_a_message(small, mode):
    rng, answered = random.Random(mode), 0
    pieces = [
        *'[]()"{}|&!=*+?\\_ ,.<>/^$-',
        "word",
        "pos",
        "%c",
        "<s>",
        "within",
        "a",
        "1",
        '"a"',
        "(?i)",
        "\0",
        "š",
        "۳",
        "[]",
        "<text ",
    ]
    for _ in range(1500):
        with suppress(QueryError):
            answered += len(small.search("".join(rng.choices(pieces, k=rng.randint(1, 7))), mode)) >= 0
    assert answered
