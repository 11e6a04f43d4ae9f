"""Whatever the words, the index gives them back and a written query finds them."""

import re
from fnmatch import fnmatchcase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexapp.corpus import QueryError, Slot, quote_cql, quote_simple, write_cql, write_query
from tests.corpus.making import corpus_of
from tests.corpus.slow import TOKENS, Token, beside, corpus_from, positions
from tests.properties import any_text, awkward_text, quick


@pytest.fixture
def corpus(tmp_path):
    return corpus_from(tmp_path, TOKENS)


@settings(quick, max_examples=25)
@given(words=st.lists(st.text("aAbš*?|_{}\\\"'.()[]^$+%-", min_size=1, max_size=3), min_size=1, max_size=12))
def test_any_word_can_be_quoted(tmp_path_factory, words):
    tokens = [Token(word, "X", "x", place, place, 0, "news") for place, word in enumerate(words)]
    with corpus_from(tmp_path_factory.mktemp("corpus"), tokens) as corpus:
        for word in words:
            assert corpus.search(quote_cql(word), "cql").starts.tolist() == positions(
                token for token in tokens if token.word == word
            )
            assert corpus.search(quote_simple(word)).starts.tolist() == positions(
                token for token in tokens if token.word.lower() == word.lower()
            )


@settings(quick, max_examples=25)
@given(text=awkward_text, code=st.sampled_from(["en", "fa", "tr"]))
def test_the_index_gives_back_the_text_and_finds_each_word_of_it(tmp_path_factory, text, code):
    text = " ".join(f"a {text} b".split())
    with corpus_of(tmp_path_factory.mktemp("corpus"), text.encode("utf-8-sig"), code) as corpus:
        passage = corpus.context(0, corpus.token_count)
        assert passage.written.replace(" ", "") == text.replace(" ", "")
        assert [word.word for word in passage.words] == corpus.profile.words(text)
        for word in passage.words:
            if corpus.profile.fold(word.word):
                assert word.position in corpus.search(*write_query([Slot([word.word])])).starts


def some(*values):
    return st.lists(st.sampled_from(values), max_size=2)


slots = st.builds(
    Slot,
    some("CAT", "dogs", "b*", "?o", "éa", "zebra"),
    some("go", "the", "d*"),
    some("NOUN", "verb", "A*"),
    st.integers(0, 2),
    st.booleans(),
)


def fits(token, slot):
    def among(value, choices):
        same = fnmatchcase if slot.wildcards else str.__eq__
        return any(same(value.lower(), choice.lower()) for choice in choices)

    spelled = among(token.word, slot.words) or among(token.lemma, slot.lemmas)
    return (spelled or not (slot.words or slot.lemmas)) and (not slot.tags or among(token.tag, slot.tags))


@quick
@given(phrase=st.lists(slots, min_size=1, max_size=3))
def test_a_written_query_finds_what_its_slots_say(corpus, phrase):
    expected, reached = [], 0
    for first in TOKENS:
        lasts = [first] if fits(first, phrase[0]) else []
        for slot in phrase[1:]:
            following = (beside(last, 1 + gap) for last in lasts for gap in range(slot.gap + 1))
            lasts = [token for token in following if token and fits(token, slot)]
        if (end := max(positions(lasts), default=-1) + 1) > reached:
            expected.append((first.position, end))
            reached = end
    for query, mode in (write_query(phrase), (write_cql(phrase), "cql")):
        hits = corpus.search(query, mode)
        assert list(zip(hits.starts.tolist(), hits.ends.tolist(), strict=True)) == expected, query


def test_a_loose_query_ignores_accents(corpus):
    expected = positions(token for token in TOKENS if token.lemma == "éa")
    assert corpus.search(*write_query([Slot(["EA"])], loose=True)).starts.tolist() == expected
    assert corpus.search("ea", loose=True).starts.tolist() == expected
    assert not corpus.search("ea")
    assert corpus.search('"Ea"%d', "cql").starts.tolist() == positions(t for t in TOKENS if t.word == "Éa")


@pytest.mark.parametrize(
    ("query", "starts"),
    [
        ('[case="acc"]', [1, 2]),
        ('[word="a" & case!="acc"]', [0]),
        ('[word="a"] [case="nom" | word="b"]', [0, 2]),
    ],
)
def test_a_further_column_is_searched_like_any_other(tmp_path, query, starts):
    text = "word\tpos\tcase\na\tX\tnom\nb\tX\tacc\na\tX\tacc\nc\tX\tnom\n"
    assert corpus_of(tmp_path, text, name="text.vrt").search(query, "cql").starts.tolist() == starts


pieces = st.sampled_from([*"cabgost.", "[a-d]", "[^c]", ".*", ".+", "s?", "(at|og)", "g{2}", "|", "\\w", "é"])


@quick
@given(pattern=st.lists(pieces, min_size=1, max_size=4).map("".join))
def test_narrowing_the_lexicon_loses_no_match_of_a_pattern(corpus, pattern):
    for flag, option in (("", 0), ("%c", re.IGNORECASE)):
        expected = positions(token for token in TOKENS if re.fullmatch(pattern, token.word, option))
        assert corpus.search(f'"{pattern}"{flag}', "cql").starts.tolist() == expected


@quick
@given(query=any_text, mode=st.sampled_from(["simple", "regex", "cql"]))
def test_any_text_gives_hits_inside_sentences_or_an_error_inside_the_query(corpus, query, mode):
    try:
        hits = corpus.search(query, mode)
    except QueryError as error:
        assert 0 <= error.position <= len(query)
    else:
        for start, end in zip(hits.starts, hits.ends, strict=True):
            assert TOKENS[start].sentence == TOKENS[end - 1].sentence
