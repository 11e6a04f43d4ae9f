"""A tagger from word lists and raw text, improved by whatever has been tagged by hand."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.tagging.induction import Induction, Knowledge, Odds, silver_examples
from lexapp.tagging.rules import AffixRules
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tagger import Tagger
from lexapp.tagging.tokens import Example, Tokens, fingerprints
from lexapp.tagging.training import train
from lexapp.text import Profile

# The hidden Markov model reads this many tokens, and the tagger learns from this many of them.
_READ, _SILVER = 300_000, 25_000
_LEMMAS = 6000


def rule_guesses(raw: Tokens, profile: Profile, tags: Sequence[str]) -> dict[str, Odds]:
    guesses = AffixRules(profile, tags).tags(raw.plain).tolist()
    return {word: {tags[tag]: 1.0} for word, tag in zip(raw.folded, guesses, strict=True) if tag >= 0}


def bootstrap(
    raw: Tokens,
    knowledge: Knowledge,
    profile: Profile,
    checked: Sequence[Example] = (),
    lemmas: Mapping[str, str] | None = None,
    *,
    silver: int = _SILVER,
    name: str = "",
    progress: Progress = silent,
) -> Tagger:
    """`lemmas` gives folded words theirs. The more is `checked`, the less the raw text's guessed tags
    count."""
    if not knowledge.listed and not checked:
        raise LexappError(
            tr(
                "There is nothing to learn from yet. Give some entries a part of speech, or tag a few "
                "sentences."
            )
        )
    size = sum(len(example.words) for example in checked)
    text = raw.within(raw.bounds[: max(int(raw.bounds.searchsorted(_READ)), 1) + 1])[0]
    guessed: list[Example] = []
    if amount := max(silver - 6 * size, 0):
        chances = Induction(text, _taught(knowledge, checked, profile)).run(progress=progress)
        guessed = silver_examples(text, knowledge.tags, chances, amount, 1 / (1 + size / 1000))
    if lemmas and (inflected := inflected_words(lemmas, profile)):
        guessed = [
            replace(each, lemmas=[lemmas.get(word) for word in profile.fold_all(each.words)])
            for each in guessed
        ]
        # Inflected forms that the text lacks still show how forms and lemmas differ.
        guessed += lemma_examples(inflected, lemmas, knowledge)
    # Spread out, so that each part of the text holds some of both.
    examples = [*checked, *guessed]
    examples = [examples[at] for at in np.random.default_rng(0).permutation(len(examples)).tolist()]
    tagger = train(
        examples,
        profile,
        TrainingSettings(),
        raw=raw,
        dictionary=knowledge.listed,
        name=name,
        progress=progress,
    )
    return replace(tagger, studied=np.unique(fingerprints(checked)))


def inflected_words(lemmas: Mapping[str, str], profile: Profile) -> list[str]:
    return [word for word, lemma in lemmas.items() if word != profile.fold(lemma)]


def lemma_examples(words: Sequence[str], lemmas: Mapping[str, str], knowledge: Knowledge) -> list[Example]:
    """Each listed word by itself, with its likeliest tag and its lemma."""
    listed = [(word, knowledge.listed[word]) for word in words if word in knowledge.listed]
    return [
        Example([word], [max(odds, key=odds.__getitem__)], [lemmas[word]], 0.05)
        for word, odds in listed[:_LEMMAS]
    ]


def _taught(knowledge: Knowledge, checked: Sequence[Example], profile: Profile) -> Knowledge:
    """With what the checked sentences show of each word."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for example in checked:
        for word, tag in zip(profile.fold_all(example.words), example.tags, strict=True):
            if isinstance(tag, str):
                seen[word][tag] += 1
    listed = dict(knowledge.listed)
    for word, counts in seen.items():
        earlier = listed.get(word, {})
        listed[word] = {
            tag: counts[tag] + earlier.get(tag, 0) / (sum(earlier.values()) or 1)
            for tag in {*earlier, *counts}
        }
    return replace(knowledge, listed=listed)


def most_useful(tagger: Tagger, sentences: Sequence[Sequence[str]], count: int) -> list[int]:
    """Those from which the tagger would learn most: unsure words, common ones first, each word once."""
    analysed = tagger.analyse(sentences)
    frequencies = Counter(word.word.lower() for sentence in analysed for word in sentence)
    doubts = [[(word.word.lower(), 1 - word.confidence) for word in sentence] for sentence in analysed]
    met: Counter[str] = Counter()

    def worth(place: int) -> float:
        return float(
            sum(doubt * frequencies[word] ** 0.15 / (1 + met[word]) ** 0.3 for word, doubt in doubts[place])
            / (len(doubts[place]) + 3)
        )

    waiting, chosen = sorted(range(len(sentences)), key=worth, reverse=True)[: 5 * count], list[int]()
    while waiting and len(chosen) < count:
        chosen.append(best := max(waiting, key=worth))
        waiting.remove(best)
        met.update(word for word, doubt in doubts[best] if doubt > 0.3)
    return chosen
