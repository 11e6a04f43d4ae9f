"""Sentences tagged by hand, and the tagger that learns from them.

They are notes in the corpus's sidecar: stored at once, encrypted if it is, and kept when it is rebuilt.
"""

import random
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from lexapp.corpus import Corpus, Correction, Keys, quote_cql
from lexapp.dictionary import Dictionary
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.taggers.tag_sets import knowledge_of
from lexapp.project.taggers.training import corpus_tokens
from lexapp.tagging import Example, Tagger
from lexapp.tagging.bootstrap import bootstrap, most_useful, rule_guesses
from lexapp.tagging.evaluation import evaluate

# One sentence in this many is drawn at random and never learnt from, to measure the tagger.
HELD_EVERY = 5
# Lines left as they were, for each corrected line of the same word.
_UNCHALLENGED = 4
_SHORTEST, _LONGEST, _POOL = 4, 45, 1500
_RAW_TOKENS = 500_000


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


def checked(corpus: Corpus) -> list[Sentence]:
    return [Sentence(reference, **data) for reference, data in corpus.notes("sentences").items()]


def store(corpus: Corpus, sentences: Sequence[Sentence]) -> None:
    corpus.set_notes(
        "sentences",
        {each.reference: {k: v for k, v in asdict(each).items() if k != "reference"} for each in sentences},
    )


def fix_word(corpus: Corpus, word: str, tag: str) -> None:
    """Every occurrence gets this tag."""
    corpus.set_notes("words", {corpus.profile.fold(word): tag})


def rename_tag(corpus: Corpus, old: str, new: str) -> None:
    store(
        corpus,
        [
            replace(each, tags=[new if tag == old else tag for tag in each.tags])
            for each in checked(corpus)
            if old in each.tags
        ],
    )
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
    sentences, corrections, earlier = checked(corpus), dict[int, Correction](), corpus.corrections
    for sentence, place in zip(sentences, corpus.resolve(each.reference for each in sentences), strict=True):
        given = {(len("".join(sentence.words[:at])), word): at for at, word in enumerate(sentence.words)}
        words = _words(corpus, int(corpus.index.sentences_at(np.array(place[:1]))[0])) if place else []
        for offset, word in enumerate(words):
            if (
                place
                and (at := given.get((len("".join(words[:offset])), word))) is not None
                and sentence.tags[at]
            ):
                corrections[place[0] + offset] = earlier.get(place[0] + offset) or Correction(
                    sentence.tags[at], sentence.lemmas[at] or None
                )
    corpus.set_corrections(corrections)


def next_sentences(
    corpus: Corpus, tagger: Tagger | None, count: int, without: Collection[str] = ()
) -> list[Sentence]:
    """The most useful ones, with some drawn at random among them. None has been checked."""
    done = checked(corpus)
    sizes, seen = np.diff(corpus.index.sentence_bounds), {tuple(each.words) for each in done}
    fitting = np.flatnonzero((sizes >= _SHORTEST) & (sizes <= _LONGEST))
    fitting = fitting if len(fitting) > count else np.arange(len(sizes))
    pool: dict[tuple[str, ...], int] = {}
    for at in random.Random(len(done)).sample(range(len(fitting)), min(len(fitting), max(_POOL, 3 * count))):
        if (words := tuple(_words(corpus, int(fitting[at])))) not in seen:
            pool.setdefault(words, int(fitting[at]))
    numbers, held = list(pool.values()), count // HELD_EVERY
    useful = (
        most_useful(tagger, list(pool)[held:], count - held)
        if tagger and len(pool) > held
        else range(max(min(count, len(pool)) - held, 0))
    )
    chosen = [sentence_at(corpus, numbers[held + at]) for at in useful]
    for place, number in enumerate(numbers[:held]):
        chosen.insert(place * HELD_EVERY + 2, replace(sentence_at(corpus, number), held=True))
    taken = {*without, *(each.reference for each in done)}
    return [each for each in chosen if each.reference not in taken]


@dataclass(frozen=True)
class Learnt:
    model: bytes
    # Checked tokens learnt from, and the percentage right of those held out, if there are enough.
    tokens: int
    accuracy: float | None
    upcoming: list[Sentence]


def learn(
    project: Path, corpus_path: Path, keys: Keys | None, language: str, progress: Progress = silent
) -> Learnt:
    """From the dictionary, the profile's starter list and affix rules, and all that has been tagged by
    hand."""
    with (
        closing(Dictionary(project)) as dictionary,
        Corpus.open(corpus_path, keys=keys, profile=dictionary.profile(language)) as corpus,
    ):
        progress(tr("Reading the dictionary"), None)
        knowledge, lemmas = knowledge_of(dictionary, language)
        fixed: Mapping[str, str] = corpus.notes("words")
        raw, sentences = corpus_tokens(corpus, _RAW_TOKENS), checked(corpus)
        tags = list(
            dict.fromkeys(
                [*knowledge.tags, *fixed.values(), *(tag for each in sentences for tag in each.tags if tag)]
            )
        )
        listed = {**knowledge.listed, **{word: {tag: 1.0} for word, tag in fixed.items()}}
        knowledge = replace(
            knowledge, tags=tags, listed=listed, guessed=rule_guesses(raw, corpus.profile, tags)
        )
        taught, held = ([each.example() for each in sentences if each.held == kind] for kind in (False, True))
        kept_back = {tuple(each.words) for each in held}
        corrected = [
            each
            for each in (*corrected_examples(corpus), *unchallenged_examples(corpus, listed))
            if tuple(each.words) not in kept_back | {tuple(one.words) for one in taught}
        ]
        tagger = bootstrap(
            raw,
            knowledge,
            corpus.profile,
            [*taught, *corrected],
            lemmas,
            name=f"{corpus.profile.name} (own)",
            progress=progress,
        )
        tagger = tagger.corrected({word: [tag] for word, tag in fixed.items() if tag in tagger.tags})
        score = evaluate(tagger, held) if held else None
        if score and score.overall.total:
            tagger = replace(
                tagger,
                about=replace(
                    tagger.about,
                    accuracy=score.summary(),
                    measured_on=f"{score.overall.total:,} words that you tagged and it never learnt from",
                ),
            )
        return Learnt(
            tagger.to_bytes(),
            sum(len(each.words) for each in taught),
            score.overall.percent if score else None,
            next_sentences(corpus, tagger, 40),
        )
