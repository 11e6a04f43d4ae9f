"""Sentences tagged by hand, and choosing the next ones.

They are notes in the corpus's sidecar: stored at once, encrypted if it is, and kept when it is rebuilt.
"""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import accumulate

import numpy as np

from lexapp.corpus import Corpus, Correction, quote_cql
from lexapp.tagging import Example, Tagger
from lexapp.tagging.bootstrap import most_useful

# One sentence in this many is drawn at random and never learnt from, to measure the tagger.
HELD_EVERY = 5
# Lines left as they were, for each corrected line of the same word.
_UNCHALLENGED = 4
_SHORTEST, _LONGEST, _POOL = 4, 45, 1500


@dataclass(frozen=True)
class Sentence:
    reference: str
    words: list[str]
    # Empty where none has been given.
    tags: list[str]
    lemmas: list[str]
    held: bool = False

    def example(self) -> Example:
        return Example(
            self.words, [tag or None for tag in self.tags], [lemma or None for lemma in self.lemmas]
        )

    def with_words(self, start: int, end: int, words: Sequence[str]) -> "Sentence":
        """Split or joined otherwise."""
        blank = [""] * len(words)
        parts = (
            [*old[:start], *new, *old[end:]]
            for old, new in ((self.words, words), (self.tags, blank), (self.lemmas, blank))
        )
        return Sentence(self.reference, next(parts), next(parts), next(parts), self.held)

    def with_tag_renamed(self, old: str, new: str) -> "Sentence":
        return replace(self, tags=[new if tag == old else tag for tag in self.tags])


def checked_references(corpus: Corpus) -> set[str]:
    return set(corpus.notes("sentences"))


def checked(corpus: Corpus) -> list[Sentence]:
    return [
        Sentence(reference, list(data["words"]), list(data["tags"]), list(data["lemmas"]), data["held"])
        for reference, data in corpus.notes("sentences").items()
    ]


def store(corpus: Corpus, sentences: Sequence[Sentence]) -> None:
    corpus.set_notes(
        "sentences",
        {each.reference: {k: v for k, v in asdict(each).items() if k != "reference"} for each in sentences},
    )


def fix_word(corpus: Corpus, word: str, tag: str) -> None:
    """Every occurrence gets this tag."""
    corpus.set_notes("words", {corpus.profile.fold(word): tag})


def fixed_words(corpus: Corpus) -> dict[str, str]:
    return dict(corpus.notes("words"))


def record_accuracy(corpus: Corpus, tokens: int, percent: float) -> None:
    corpus.set_notes("curve", {str(tokens): percent})


def learning_curve(corpus: Corpus) -> list[tuple[int, float]]:
    """Words learnt from, and the percentage right of those held out, at each learning."""
    return sorted((int(tokens), percent) for tokens, percent in corpus.notes("curve").items())


def rename_tag(corpus: Corpus, old: str, new: str) -> None:
    store(corpus, [each.with_tag_renamed(old, new) for each in checked(corpus) if old in each.tags])
    corpus.set_notes("words", {word: new for word, tag in corpus.notes("words").items() if tag == old})
    corpus.set_corrections(
        {at: replace(each, tag=new) for at, each in corpus.corrections.items() if each.tag == old}
    )


def sentence_at(corpus: Corpus, number: int) -> Sentence:
    start, end = corpus.index.sentence_bounds[number : number + 2].tolist()
    words = _words(corpus, number)
    return Sentence(corpus.reference(start, end, plain=True), words, [""] * len(words), [""] * len(words))


def _words(corpus: Corpus, number: int) -> list[str]:
    index = corpus.index
    return index.attribute("word").lexicon.values.some(
        index.ids_at("word", np.arange(*index.sentence_bounds[number : number + 2]))
    )


def corrected_examples(corpus: Corpus) -> list[Example]:
    """The sentences with a word that was corrected from the concordance. Only such words are taught."""
    corrections, bounds = corpus.corrections, corpus.index.sentence_bounds
    examples = []
    for number in np.unique(corpus.index.sentences_at(np.array(list(corrections), np.int32))).tolist():
        own = [corrections.get(at, Correction()) for at in range(bounds[number], bounds[number + 1])]
        examples.append(
            Example(_words(corpus, number), [each.tag for each in own], [each.lemma for each in own])
        )
    return examples


def unrepeated(examples: Sequence[Example], sentences: Sequence[Sentence]) -> list[Example]:
    """Those that are none of the sentences, however their words are split."""
    texts = {"".join(each.words) for each in sentences}
    return [each for each in examples if "".join(each.words) not in texts]


def unchallenged_examples(corpus: Corpus, listed: Mapping[str, Collection[str]]) -> list[Example]:
    """Lines of a corrected word that the user left with its other listed tag.

    People correct only mistakes, so their corrections alone would teach that the rarer tag is the usual one.
    """
    index, corrections = corpus.index, corpus.corrections
    bounds = index.sentence_bounds
    corrected: dict[str, list[int]] = {}
    for at in (at for at, correction in corrections.items() if correction.tag):
        corrected.setdefault(corpus.profile.fold(corpus.line(at, at + 1, 0).node), []).append(at)
    examples = []
    for word, places in corrected.items():
        others = set(listed.get(word, ())) - {corrections[at].tag for at in places}
        for tag in sorted(others) if len(listed.get(word, ())) > 1 and corpus.has_tags else ():
            query = f"[word={quote_cql(word)}%c & tag={quote_cql(tag)}]"
            starts = corpus.search(query, "cql").sample(_UNCHALLENGED * len(places)).starts
            before = {corpus.line(at - 1, at, 0).node for at in places if at}
            for at, number in zip(starts.tolist(), index.sentences_at(starts).tolist(), strict=True):
                if at and corpus.line(at - 1, at, 0).node not in before:
                    own = [
                        tag if place == at else None for place in range(bounds[number], bounds[number + 1])
                    ]
                    examples.append(Example(_words(corpus, number), own, [None] * len(own)))
    return examples


def apply_checked(corpus: Corpus) -> None:
    """Make the tags given by hand corrections of the corpus, wherever a word was not split anew."""
    sentences, earlier = checked(corpus), corpus.corrections
    corrections = {}
    for sentence, place in zip(sentences, corpus.resolve(each.reference for each in sentences), strict=True):
        if not place:
            continue
        given = {spot: at for at, spot in enumerate(_spots(sentence.words)) if sentence.tags[at]}
        words = _words(corpus, int(corpus.index.sentences_at(np.array(place[:1]))[0]))
        for position, spot in enumerate(_spots(words), place[0]):
            if spot in given and position not in earlier:
                at = given[spot]
                corrections[position] = Correction(sentence.tags[at], sentence.lemmas[at] or None)
    if corrections:
        corpus.set_corrections(corrections)


def _spots(words: Sequence[str]) -> list[tuple[int, str]]:
    """Each word, with the number of letters before it."""
    return list(zip(accumulate(map(len, words), initial=0), words, strict=False))


def next_sentences(corpus: Corpus, tagger: Tagger | None, count: int) -> list[Sentence]:
    """The most useful ones, with some drawn at random among them. None has been checked."""
    done = checked(corpus)
    sizes = np.diff(corpus.index.sentence_bounds)
    seen = {tuple(each.words) for each in done}
    fitting = np.flatnonzero((sizes >= _SHORTEST) & (sizes <= _LONGEST))
    fitting = fitting if len(fitting) > count else np.arange(len(sizes))
    pool: dict[tuple[str, ...], int] = {}
    for at in random.Random(len(done)).sample(range(len(fitting)), min(len(fitting), max(_POOL, 3 * count))):
        if (words := tuple(_words(corpus, int(fitting[at])))) not in seen:
            pool.setdefault(words, int(fitting[at]))
    numbers = list(pool.values())
    held = min(count, len(pool)) // HELD_EVERY
    useful = (
        most_useful(tagger, list(pool)[held:], count - held)
        if tagger and len(pool) > held
        else range(max(min(count, len(pool)) - held, 0))
    )
    chosen = [sentence_at(corpus, numbers[held + at]) for at in useful]
    for place, number in enumerate(numbers[:held]):
        chosen.insert(place * HELD_EVERY + 2, replace(sentence_at(corpus, number), held=True))
    taken = {each.reference for each in done}
    return [each for each in chosen if each.reference not in taken]
