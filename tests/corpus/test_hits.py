"""Sorting, thinning, filtering and counting hits, each against the slow way."""

from collections import Counter

import pytest

from lexapp import Corpus
from lexapp.errors import LexappError
from lexapp.readers.tables import read_rows
from tests.corpus.making import corpus_of
from tests.corpus.slow import TOKENS, beside, corpus_from, positions

NOUNS = [token for token in TOKENS if token.tag == "NOUN"]


@pytest.fixture
def corpus(tmp_path):
    return corpus_from(tmp_path, TOKENS)


def value_of(token, key):
    if key in ("genre", "source"):
        return token.genre if key == "genre" else f"t{token.text}"
    place, _, aspect = key.partition(".")
    other = beside(token, 0 if place == "node" else int(place.replace("L", "-").lstrip("R")), "text")
    if not other:
        return ""
    return other.word[::-1] if aspect == "ending" else getattr(other, aspect or "word")


def alphabetical(value):
    return value.lower().replace("é", "e")


# One query has more hits than the corpus has texts, and the other fewer: they take different paths.
@pytest.mark.parametrize("most", [len(NOUNS), 4])
def test_sorting(corpus, most):
    hits = corpus.search("_NOUN").at(range(most))
    for keys in ("node", "L1 L2 L3", "R1 R2", "R5.lemma L5", "L1.tag node.ending", "genre R1", "source", ""):
        keys = keys.split()
        expected = sorted(
            NOUNS[:most], key=lambda token: [alphabetical(value_of(token, key)) for key in keys]
        )
        assert hits.sorted(*keys).starts.tolist() == positions(expected), keys


@pytest.mark.parametrize("ignore_case", [False, True])
def test_frequencies_and_the_lines_of_each_row(corpus, ignore_case):
    for key in ("node", "L2", "R1.lemma", "genre"):
        values = [value_of(token, key) for token in NOUNS]
        values = [value.lower() for value in values] if ignore_case else values
        table = corpus.search("_NOUN").frequencies(key, ignore_case=ignore_case)
        assert dict(table) == Counter(values)
        assert [count for _, count in table] == sorted(Counter(values).values(), reverse=True)
        for row, (value, _) in enumerate(table):
            own = [token for token, its in zip(NOUNS, values, strict=True) if its == value]
            assert table.hits(row).starts.tolist() == positions(own)


def test_phrases_of_any_length_are_sorted_and_counted_whole(corpus):
    hits = corpus.search('[pos="ADJ"]+ [pos="NOUN"]', "cql")
    phrases = {start: TOKENS[start:end] for start, end in zip(hits.starts, hits.ends, strict=True)}
    in_order = sorted(phrases, key=lambda start: [alphabetical(token.word) for token in phrases[start]])
    assert hits.sorted("node").starts.tolist() == in_order
    lemmas = Counter(" ".join(token.lemma for token in phrase) for phrase in phrases.values())
    assert dict(hits.frequencies("node.lemma")) == lemmas
    following = (beside(phrase[-1], 1, "text") for phrase in phrases.values())
    assert dict(hits.frequencies("R1")) == Counter(token.word if token else "" for token in following)


def test_no_hits_can_be_sorted_filtered_and_counted(corpus):
    none = corpus.search("zebra").sorted("L1", "node.ending").near("cat").within({"genre": ["news"]})
    assert (list(none.without_duplicates()), list(none.frequencies("R1")), none.text_count) == ([], [], 0)


def test_an_unknown_key_is_refused_with_the_known_ones(corpus):
    with pytest.raises(LexappError, match=r"“colour”.*genre"):
        corpus.search("cat").sorted("colour")


def test_a_sample_is_the_same_lines_in_any_order(corpus):
    hits = corpus.search("_NOUN")
    chosen, by_next = set(hits.sample(20, seed=5).starts), hits.sorted("R1")
    assert len(chosen) == 20 and chosen != set(hits.sample(20, seed=6).starts)
    assert by_next.sample(20, seed=5).starts.tolist() == [
        start for start in by_next.starts if start in chosen
    ]
    assert by_next.every(7).starts.tolist() == by_next.starts.tolist()[::7]


@pytest.mark.parametrize(("first", "last"), [(-1, -1), (-3, 2), (2, 4), (-4, -2), (0, 0)])
def test_filtering_by_a_word_nearby(corpus, first, last):
    offsets = [offset for offset in range(first, last + 1) if offset or first == last]
    near = [t for t in NOUNS if any((other := beside(t, at)) and other.lemma == "dog" for at in offsets)]
    hits = corpus.search("_NOUN")
    assert hits.near("{dog}", first, last).starts.tolist() == positions(near)
    assert hits.near("{dog}", first, last, exclude=True).starts.tolist() == positions(
        token for token in NOUNS if token not in near
    )


def test_a_subcorpus_is_kept_searched_and_forgotten(corpus):
    inside = [token for token in NOUNS if token.genre in ("news", "law")]
    corpus.set_subcorpus("facts", {"genre": ["news", "law"]})
    with Corpus.open(corpus.path) as again:
        hits = again.search("_NOUN", within="facts")
        assert hits.starts.tolist() == positions(inside)
        assert hits.per_million == pytest.approx(1e6 * len(inside) / sum(t.genre != "tale" for t in TOKENS))
        assert hits.spread().tolist() == [sum(token.text == text for token in inside) for text in range(6)]
        assert hits.text_count == 4
        assert len(again.search("_NOUN").within("facts", exclude=True)) == len(NOUNS) - len(inside)
        by_query = again.search('[pos="NOUN"] within <text genre="news|law"/>', "cql")
        assert by_query.starts.tolist() == positions(inside)
    corpus.set_subcorpus("facts", None)
    with pytest.raises(LexappError, match="no subcorpus “facts”"):
        corpus.search("cat", within="facts")


def test_a_subcorpus_follows_edited_metadata(corpus):
    corpus.set_subcorpus("law", {"genre": ["law"]})
    corpus.edit_texts({corpus.texts[0].id: {"genre": "law"}})
    assert corpus.texts.values("genre") == [("law", 2), ("news", 2), ("tale", 2)]
    assert corpus.search("_NOUN", within="law").starts.tolist() == positions(
        t for t in NOUNS if t.text in (0, 3)
    )
    with pytest.raises(LexappError, match="no field “year”"):
        corpus.set_subcorpus("old", {"year": ["1900"]})
    assert list(corpus.subcorpora) == ["law"]


def test_repeated_sentences_are_hidden(tmp_path):
    corpus = corpus_of(tmp_path, "A cat saw a cat. The cat left. A cat saw a cat.")
    assert corpus.search("cat").without_duplicates().starts.tolist() == [1, 4, 7]


def test_lines_and_frequencies_are_exported(tmp_path):
    hits = corpus_of(tmp_path, "Cats, they say, purr. Dogs bark.").search("purr|bark").sorted("node")
    hits.export(tmp_path / "lines.csv")
    assert list(read_rows(tmp_path / "lines.csv"))[1:] == [
        ["Cats, they say, purr. Dogs", "bark", ".", "Dogs bark.", "text.txt"],
        ["Cats, they say,", "purr", ". Dogs bark.", "Cats, they say, purr.", "text.txt"],
    ]
    hits.frequencies("R1").export(tmp_path / "counts.csv")
    assert list(read_rows(tmp_path / "counts.csv"))[1:] == [[".", "2"]]


def test_a_reference_leads_back_to_its_stretch_and_its_row(corpus):
    hits = corpus.search("_NOUN _VERB").sorted("R1")
    references = [line.reference for line in hits]
    assert corpus.resolve(references) == list(zip(hits.starts, hits.ends, strict=True))
    assert hits.rows_of([*references, "nonsense"]) == [*range(len(hits)), None]
    assert corpus.hits_of([*references, "1:0.0.0.0.1"]).starts.tolist() == sorted(hits.starts)


def test_a_reference_outlasts_new_sentences_new_splitting_and_a_new_name(tmp_path):
    old = corpus_of(tmp_path, "We don't go. We don't go. Gone for good.")
    references = [old.search("go").lines()[1].reference, old.search("good").lines()[0].reference]
    old.close()
    new = corpus_of(tmp_path, "New words. We don't go. We don't go.", language="xx", name="renamed.txt")
    assert new.resolve(references) == [(9, 10), None]


def test_hits_and_frequencies_read_well_in_a_script(tmp_path):
    hits = corpus_of(tmp_path, "A cat saw a cat.").search("cat")
    assert hits.frequencies() == [("cat", 2)]
    assert (repr(hits), repr(hits.frequencies())) == ("<2 hits>", "<1 frequencies: [('cat', 2)]>")
