"""Word lists, n-grams, keywords, sketches and good examples."""

from collections import Counter, defaultdict
from itertools import groupby
from math import log, log2

import pytest

from lexapp.corpus.collocations import Collocations
from lexapp.corpus.sketch import Sketcher
from lexapp.corpus.word_lists import WordList, keywords
from lexapp.errors import LexappError
from tests.corpus.making import corpus_of, vertical
from tests.corpus.slow import TOKENS, beside, corpus_from, positions, random_tokens


@pytest.fixture
def corpus(tmp_path):
    return corpus_from(tmp_path, TOKENS)


def assert_lists(found, places, size):
    """`places` has the first token of each occurrence of each item."""
    rows = list(found)
    assert {row.item.lower(): (row.frequency, row.texts) for row in rows} == {
        item: (len(own), len({token.text for token in own})) for item, own in places.items()
    }
    assert [row.frequency for row in rows] == sorted(map(len, places.values()), reverse=True)
    assert [row.per_million for row in rows] == pytest.approx([1e6 * row.frequency / size for row in rows])
    for place, row in enumerate(rows):
        assert found.hits(place).starts.tolist() == positions(places[row.item.lower()])


@pytest.mark.parametrize(
    ("kind", "options", "passes"),
    [
        ("word", {}, lambda token: True),
        ("tag", {}, lambda token: True),
        ("lemma", {"tag": "VERB"}, lambda token: token.tag == "VERB"),
        ("word", {"pattern": "C*|?o"}, lambda token: token.lemma == "cat" or token.word == "go"),
        ("lemma", {"within": {"genre": ["tale"]}}, lambda token: token.genre == "tale"),
    ],
)
def test_word_lists(corpus, kind, options, passes):
    places = defaultdict(list)
    for token in filter(passes, TOKENS):
        places[getattr(token, kind).lower()].append(token)
    size = sum(map(passes, TOKENS)) if "within" in options else len(TOKENS)
    assert_lists(WordList(corpus, kind, **options), places, size)


def test_lists_follow_corrected_tags_and_lemmas(corpus):
    assert len(WordList(corpus)) == 8
    oxen = [token for token in TOKENS if token.word == "ox"][:5]
    corpus.correct(positions(oxen), tag="NEW", lemma="bull")
    assert_lists(WordList(corpus, tag="NEW"), {"bull": oxen}, len(TOKENS))
    in_order = [TOKENS[start].lemma for start in corpus.search("ox|cat|big").sorted("node.lemma").starts]
    assert [lemma for lemma, _ in groupby(in_order)] == ["big", "ox", "cat", "ox"]


def test_a_long_list_counts_texts_as_a_short_one_does(tmp_path):
    tokens = [token._replace(word=f"w{token.position % 520}") for token in random_tokens(2, 300)]
    found = WordList(corpus_from(tmp_path, tokens), "word")
    assert {row.item: row.texts for row in found} == Counter(w for w, _ in {(t.word, t.text) for t in tokens})


@pytest.mark.parametrize(("length", "pattern", "genres"), [(2, "", "news tale law"), (3, "dog", "tale law")])
def test_n_grams(corpus, length, pattern, genres):
    tokens, places = [token for token in TOKENS if token.genre in genres], defaultdict(list)
    for token in tokens:
        gram = [other.lemma for offset in range(length) if (other := beside(token, offset))]
        if len(gram) == length and "," not in gram and (not pattern or pattern in gram):
            places[" ".join(gram)].append(token)
    found = WordList(corpus, length=length, pattern=pattern, within={"genre": genres.split()})
    assert_lists(found, {gram: own for gram, own in places.items() if len(own) > 1}, len(tokens))


@pytest.mark.parametrize("other_corpus", [False, True])
def test_keywords(corpus, tmp_path, other_corpus):
    ours, theirs = ([token for token in TOKENS if token.genre == genre] for genre in ("news", "tale"))
    reference = WordList(corpus, within={"genre": ["tale"]})
    if other_corpus:
        theirs = [token for token in theirs if token.lemma != "cat"]
        reference = WordList(corpus_from(tmp_path / "other", theirs))
    here, there = (Counter(token.lemma for token in tokens) for tokens in (ours, theirs))
    keyness = {w: (1e6 * here[w] / len(ours) + 1) / (1e6 * there[w] / len(theirs) + 1) for w in here}
    expected = sorted((word for word in here if keyness[word] > 1 and word != ","), key=keyness.get)[::-1]
    focus = WordList(corpus, within={"genre": ["news"]})
    found = keywords(focus, reference)
    assert [(row.item, row.frequency, row.reference_frequency) for row in found] == [
        (word, here[word], there[word]) for word in expected
    ]
    for row in found:
        a, b, size = row.frequency, row.reference_frequency, len(ours) + len(theirs)
        cells = [(a, len(ours), a + b), (len(ours) - a, len(ours), size - a - b)]
        cells += [(b, len(theirs), a + b), (len(theirs) - b, len(theirs), size - a - b)]
        assert row.log_likelihood == pytest.approx(
            2 * sum(n * log(n * size / (r * c)) for n, r, c in cells if n)
        )
        assert row.keyness == pytest.approx(keyness[row.item])
        assert len(focus.hits(row.row)) == a


@pytest.mark.parametrize("measure", ["log_dice", "mi", "t_score", "log_likelihood", "frequency"])
def test_collocates_come_in_the_order_of_their_measure(corpus, measure):
    found = list(Collocations(corpus.search("{ox}"), 0, 2, attribute="word", measure=measure))
    windows = [
        {other.word.lower() for at in (1, 2) if (other := beside(t, at))} for t in TOKENS if t.word == "ox"
    ]
    counts = Counter(word for window in windows for word in window - {","})
    assert {row.word.lower(): row.frequency for row in found} == {w: n for w, n in counts.items() if n > 1}
    assert (scores := [getattr(row, measure) for row in found]) == sorted(scores, reverse=True)


def test_impossible_lists_are_refused(corpus):
    with pytest.raises(LexappError, match="6"):
        WordList(corpus, length=7)
    with pytest.raises(LexappError, match="20"):
        Collocations(corpus.search("cat"), 21)


@pytest.mark.parametrize("relation", ["object", "object of"])
def test_a_sketch_follows_its_grammar_both_ways(corpus, relation):
    grammar = (
        '= object / object of\n# A comment\n1:[pos="VERB"] [pos="ADJ"]{0,2} 2:[pos="NOUN"] [pos!="NOUN"]'
    )
    lines = defaultdict(set)
    for verb in TOKENS:
        for distance in (1, 2, 3):
            run = [beside(verb, offset) for offset in range(distance + 2)]
            tags = [token.tag for token in run if token]
            if all(run) and tags[:-1] == ["VERB", *["ADJ"] * (distance - 1), "NOUN"] and tags[-1] != "NOUN":
                head, collocate = (verb, run[-2]) if relation == "object" else (run[-2], verb)
                if head.lemma == "cat":
                    lines[collocate.lemma].add(head.position)
    rows = Sketcher(corpus, grammar).sketch(corpus.lemma_hits("cat"), least=1)[relation]
    assert {row.collocate: row.hits().starts.tolist() for row in rows} == {
        w: sorted(p) for w, p in lines.items()
    }
    counts = Counter(token.lemma for token in TOKENS)
    scores = [
        14 + log2(2 * len(lines[row.collocate]) / (counts["cat"] + counts[row.collocate])) for row in rows
    ]
    assert [row.log_dice for row in rows] == pytest.approx(sorted(scores, reverse=True))


@pytest.mark.parametrize(
    ("grammar", "complaint"),
    [
        ("1:[] 2:[]", "line 1: name the relation"),
        ("= next\n1:[] []", "line 2: put 1: before"),
        ('= next\n1:[] 2:[colour="red"]', "“next”"),
    ],
)
def test_a_wrong_grammar_is_pointed_at(corpus, grammar, complaint):
    with pytest.raises(LexappError, match=complaint):
        Sketcher(corpus, grammar)


def test_similar_words_share_collocates(tmp_path):
    pairs = ["hot tea", "sweet tea", "hot coffee", "sweet coffee", "hot sand", "red car"] * 2
    sentences = [[(word, "X", word) for word in pair.split()] for pair in pairs]
    corpus = corpus_of(tmp_path, vertical(sentences), name="text.vrt")
    ((word, share, both),) = Sketcher(corpus).similar(corpus.lemma_hits("tea"))
    assert (word, share, sorted(both)) == ("coffee", pytest.approx(1), ["hot", "sweet"])


GOOD = "The children play in the garden after school."


@pytest.mark.parametrize(
    ("worse", "reason"),
    [
        ("some old men work in the garden every day", "not a whole sentence"),
        ("Old men garden.", "too short"),
        ("Some old men work in the garden with Thabo.", "names"),
        ("Some 12 men work in the garden every day.", "numbers"),
        ("Some (old) men work in the garden every day.", "brackets"),
        ("Some old, old, old men work in the garden.", "commas"),
        ("However some old men work in the garden.", "leans"),
        ("Some old men work in the garden with him.", "pronouns"),
        ("Some zymurgists work in the garden every day.", "rare words"),
    ],
)
def test_each_fault_puts_a_line_lower_and_is_told(tmp_path, worse, reason):
    common = f"{GOOD.replace('garden', 'day')} However some old men work with him every day. " * 30
    corpus = corpus_of(tmp_path, f"{worse}\n\n{GOOD}\n\n{common}", tagger=None)
    ranking = corpus.ranker.rank(corpus.search("garden"))
    best, second = ranking.hits
    assert best.sentence == GOOD
    assert reason in ranking.why(second.start) and reason not in ranking.why(best.start)


def test_a_repeated_line_goes_below_a_poorer_one(tmp_path):
    poorer = "Some 12 men work in the garden every day."
    corpus = corpus_of(tmp_path, f"{GOOD} {GOOD.replace('after', 'before')} {poorer}", tagger=None)
    assert [line.sentence for line in corpus.ranker.rank(corpus.search("garden")).hits][:2] == [GOOD, poorer]
