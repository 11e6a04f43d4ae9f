"""Tags for raw text from what is known of words alone.

A hidden Markov model whose words may have only their listed tags. Words with one tag teach it which tags
follow which, and that decides the others. An unlisted word is judged by listed ones spelt like it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.tagging.chain import Posterior, blocks
from lexapp.tagging.hashing import Floats, Ints
from lexapp.tagging.learning import one_thread
from lexapp.tagging.tokens import Example, Tokens, number

# Tag -> weight.
Odds = Mapping[str, float]
ROUNDS = 4
# What is known of a word counts as much as this many of its tokens, or this share of them.
_LEAST_TRUST, _TRUST = 2.0, 1.0
_OPEN = ("NOUN", "VERB", "ADJ", "ADV", "PROPN")


def ranked_odds(tags: Sequence[str]) -> dict[str, float]:
    """For tags in order of likelihood, as a dictionary tends to give them."""
    return {tag: 1 / (1 + 4 * rank) for rank, tag in enumerate(dict.fromkeys(tags))}


@dataclass(frozen=True)
class Knowledge:
    tags: Sequence[str]
    # Tag -> universal tag, by which names, numbers and punctuation are found.
    universal: Mapping[str, str]
    # By folded word: the only tags it can have; and guesses at those of other words.
    listed: Mapping[str, Odds]
    guessed: Mapping[str, Odds] = field(default_factory=dict)
    # Tags × tags: how often each follows each in some other text.
    sequences: Floats | None = None


class Induction:
    def __init__(self, tokens: Tokens, knowledge: Knowledge) -> None:
        self._tokens, self._knowledge = tokens, knowledge
        size, places = len(knowledge.tags), {tag: place for place, tag in enumerate(knowledge.tags)}
        # A *word* is a folded form, but for one with a capital inside a sentence, which may be a name.
        inside = tokens.shifted(np.ones(len(tokens.ids), np.int8), -1, 0) > 0
        capital = np.array([form[:1].isupper() for form in tokens.forms])
        spellings, folded = number(tokens.folded)
        ever_small = np.bincount(folded, ~capital) > 0
        named = capital[tokens.ids] & (inside | ~ever_small[folded[tokens.ids]])
        distinct, self._words = np.unique(folded[tokens.ids] * 2 + named, return_inverse=True)
        self._spellings, self._named = [spellings[word // 2] for word in distinct.tolist()], distinct % 2 == 1
        self._counts = np.bincount(self._words)
        self._prior, self._guesses = np.zeros((2, len(distinct), size), np.float32)
        self._classes = {
            name: np.array([knowledge.universal.get(tag) == name for tag in knowledge.tags])
            for name in (*_OPEN, "NUM", "PUNCT", "SYM")
        }
        for word, spelling in enumerate(self._spellings):
            for table, known in ((self._prior, knowledge.listed), (self._guesses, knowledge.guessed)):
                for tag, weight in known.get(spelling, {}).items():
                    if tag in places:
                        table[word, places[tag]] = weight
            if not self._prior[word].any() and not any(map(str.isalpha, spelling)):
                self._prior[word] = self._classes[
                    "NUM"
                    if any(map(str.isdigit, spelling))
                    else "SYM"
                    if spelling in "$%+=€£" and self._classes["SYM"].any()
                    else "PUNCT"
                ]
        self._favour_names()
        self._listed = self._prior.sum(axis=1) > 0
        self._prior = _shares(self._prior)

    def _favour_names(self) -> None:
        name, is_open = self._classes["PROPN"], np.logical_or.reduce([self._classes[each] for each in _OPEN])
        self._open = is_open if is_open.any() else ~is_open
        if name.any():
            may_be = self._named & (self._prior[:, name].sum(axis=1) > 0)
            self._prior[np.ix_(may_be, name)] = 4 * self._prior[may_be].sum(axis=1, keepdims=True)
            self._prior[np.ix_(~self._named & self._prior[:, ~name].any(axis=1), name)] *= (
                0.05 if self._named.any() else 1
            )

    def _by_spelling(self, beliefs: Floats) -> Floats:
        """Each word's odds by its beginning and ending, as those of the rarer listed words suggest."""
        rare = (
            self._counts <= max(np.quantile(self._counts[self._listed], 0.9), 10)
            if self._listed.any()
            else self._listed
        )
        teaching = beliefs * (self._open * (rare & (self._listed | self._guesses.any(axis=1)))[:, None])
        usual = _shares(teaching[~self._named].sum(axis=0, keepdims=True) + 0.5 * self._open)
        odds = np.repeat(usual, len(beliefs), axis=0)
        for from_end, longest, weight in ((True, 4, 1.0), (False, 3, 0.5)):
            believed = usual
            for size in range(1, longest + 1):
                _, groups = number(word[-size:] if from_end else word[:size] for word in self._spellings)
                sums = np.zeros((groups.max() + 1, beliefs.shape[1]), np.float32)
                np.add.at(sums, groups, teaching * ~self._named[:, None])
                believed = _shares(sums[groups] + 4 * believed)
            odds *= ((believed + 1e-6) / (usual + 1e-6)) ** weight
        odds = _shares(_shares(odds) + 3 * _shares(self._guesses))
        return _shares(odds + 6 * self._named[:, None] * self._classes["PROPN"])

    def run(self, rounds: int = ROUNDS, progress: Progress = silent) -> Floats:
        """Tokens × tags."""
        tokens, size = self._tokens, len(self._knowledge.tags)
        first = np.where(self._listed[:, None], self._prior, _shares(self._guesses))
        prior = beliefs = np.where(self._listed[:, None], self._prior, self._by_spelling(first))
        chances = beliefs[self._words]
        pairs = self._knowledge.sequences
        if pairs is None:
            follows = np.flatnonzero(tokens.shifted(np.ones(len(tokens.ids), np.int8), -1, 0))
            pairs = chances[follows - 1].T @ chances[follows]
        trust = (_LEAST_TRUST + _TRUST * self._counts * self._listed)[:, None]
        with one_thread(len(tokens.ids)):
            for done in range(rounds + 1):
                progress(tr("Learning the contexts"), done / (rounds + 1))
                pairs = (
                    pairs + 0.1 + 0.02 * np.outer(pairs.sum(axis=1), pairs.sum(axis=0)) / max(pairs.sum(), 1)
                )
                moves = (pairs * pairs.sum() / np.outer(pairs.sum(axis=1), pairs.sum(axis=0))).astype(
                    np.float32
                )
                pairs = np.zeros((size, size), np.float32)
                for steps in blocks(tokens.bounds, 50_000):
                    posterior = Posterior(
                        beliefs[self._words[steps.positions]] + np.float32(1e-12), moves, steps
                    )
                    chances[steps.positions] = posterior.tags
                    pairs += posterior.pairs(np.ones((len(steps.positions), 1), np.float32))
                seen = np.stack([np.bincount(self._words, chances[:, tag]) for tag in range(size)], axis=1)
                prior = np.where(self._listed[:, None], prior, self._by_spelling(_shares(seen)))
                beliefs = _shares(seen + trust * prior)
        return chances


def _shares(weights: np.ndarray) -> Floats:
    return (weights / weights.sum(axis=1, keepdims=True).clip(1e-30)).astype(np.float32)


def silver_examples(
    tokens: Tokens, tags: Sequence[str], chances: Floats, most: int, weight: float = 1
) -> list[Example]:
    """About `most` tokens' worth of sentences, from all over the text, with their likeliest tags."""
    best: Ints = chances.argmax(axis=1)
    examples, step = [], max(len(tokens.ids) / max(most, 1), 1)
    for sentence in np.unique(np.arange(0, len(tokens.bounds) - 1, step).astype(np.int64)).tolist():
        start, end = tokens.bounds[sentence : sentence + 2].tolist()
        examples.append(
            Example(
                [tokens.forms[form] for form in tokens.ids[start:end].tolist()],
                [tags[tag] for tag in best[start:end].tolist()],
                weight=weight,
            )
        )
    return examples
