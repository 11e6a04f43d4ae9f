"""A second opinion on another tagger, learnt from a few sentences.

It sees only that tagger's probabilities, so it suits every method. It adds scores of its own to their
logarithms, and those start at zero: where the sentences have taught it nothing, it agrees.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexapp.progress import Progress
from lexapp.tagging.crf import features
from lexapp.tagging.hashing import Floats, Ints, Keys, Spellings, combine
from lexapp.tagging.learning import DenseWeights, SparseWeights, Table, feature_table, lessons
from lexapp.tagging.lexicon import TagLexicon
from lexapp.tagging.methods import softmax
from lexapp.tagging.tokens import Tokens

# Chosen on training sets. Stored models depend on FLOOR, the probability of a tag that the base rules out.
FLOOR = 0.001
RATE, DENSE_RATE, CAUTION, DROPOUT = 1.5, 0.04, 100.0, 0.1
PASSES, BATCH_TOKENS = 8, 200
# Features whose weights all stay below this are not stored.
NEGLIGIBLE = 0.01


def listed_tags(listed: Mapping[str, Collection[str]], tags: list[str]) -> TagLexicon:
    """From folded words and their tags, the likeliest first."""
    places = {tag: place for place, tag in enumerate(tags)}
    pairs = [
        (word, places[tag], 1 if rank else 2)
        for word, own in listed.items()
        for rank, tag in enumerate(own)
        if tag in places
    ]
    keys = combine(0, Spellings.of([word for word, _, _ in pairs]).whole)
    return TagLexicon.count(keys, *(np.array([pair[at] for pair in pairs], np.int64) for at in (1, 2)))


def _token_features(tokens: Tokens, opinion: Floats) -> Keys:
    """Features × tokens: the base's tags around each, and the words."""
    best = opinion.argmax(axis=1)
    sureness = np.digitize(opinion[np.arange(len(best)), best], (0.6, 0.9))
    tag_before, tag_after = (tokens.shifted(best, by, opinion.shape[1]) for by in (-1, 1))
    words = tokens.folded_keys[tokens.ids]
    before, after = (tokens.shifted(words, by, 1) for by in (-1, 1))
    described = [
        (best,),
        (best, sureness),
        (best, words),
        (best, tokens.shapes[tokens.ids]),
        (best, tokens.plain.suffix(2)[tokens.ids]),
        (best, tokens.plain.prefix(2)[tokens.ids]),
        (best, tag_before),
        (best, tag_after),
        (words, tag_before),
        (words, tag_after),
        (tag_before,),
        (tag_after,),
        (before,),
        (after,),
        (words, before),
        (words, after),
    ]
    return np.stack([combine(110 + kind, *parts) for kind, parts in enumerate(described)])


def _votes(tokens: Tokens, opinion: Floats, dictionary: TagLexicon) -> list[Floats]:
    """Each is tokens × tags, and has one weight whatever the tag: the base's, and the dictionary's."""
    listed = dictionary.table(dictionary.find(tokens.folded_keys), opinion.shape[1])
    ranks = [(listed >= rank).astype(np.float32).take(tokens.ids, axis=0) for rank in (1, 2)]
    return [np.log(opinion + np.float32(FLOOR)), *ranks]


@dataclass(frozen=True)
class Adapter:
    # The base's tags × this tagger's: the share of each that passes to each.
    carry: Floats
    dictionary: TagLexicon
    # The weight of each of the votes.
    trust: Floats
    weights: Table
    # If given, the only words that it revises.
    only: TagLexicon | None = None

    def revise(self, tokens: Tokens, probabilities: Floats) -> Floats:
        """Scores as tokens × tags, from the base's probabilities of its own tags."""
        opinion = probabilities @ self.carry
        scores = self.weights.sums(_token_features(tokens, opinion))
        scores += self.weights.sums(features.spelling(tokens))[tokens.ids]
        votes = _votes(tokens, opinion, self.dictionary)
        for trust, vote in zip(self.trust, votes, strict=True):
            scores += trust * vote
        if self.only:
            others = (self.only.find(tokens.folded_keys) == 0)[tokens.ids]
            scores[others] = votes[0][others]
        return scores

    @classmethod
    def blank(cls, carry: Floats) -> Self:
        """One that only gives the base's tags their new names."""
        nothing = Table.of(np.zeros(0, np.uint64), np.zeros((0, carry.shape[1]), np.float32))
        return cls(carry, listed_tags({}, []), np.array([1, 0, 0], np.float32), nothing)


class Lessons:
    """Tagged tokens, described once so that adapters can be learnt from several parts of them."""

    def __init__(
        self, tokens: Tokens, answers: Ints, probabilities: Floats, carry: Floats, dictionary: TagLexicon
    ) -> None:
        self._answers, self._carry, self._dictionary = answers, carry, dictionary
        opinion = probabilities @ carry
        self._keys = np.vstack([features.spelling(tokens)[:, tokens.ids], _token_features(tokens, opinion)])
        # Tokens × tags × votes.
        self._votes = np.stack(_votes(tokens, opinion, dictionary), axis=2)

    def learn(self, positions: Ints, progress: Progress) -> Adapter:
        """From the tokens at these positions."""
        keys, tags = self._keys[:, positions], self._carry.shape[1]
        weights = SparseWeights(feature_table(keys, tags), (tags, RATE), caution=CAUTION)
        trust = DenseWeights(np.array([1, 0, 0]), DENSE_RATE)
        all_rows = np.ascontiguousarray(weights.features.find(keys).T)
        random = np.random.default_rng(0)
        batches = max(len(positions) // BATCH_TOKENS, 4)
        for batch, rate in lessons(len(positions), batches, PASSES, random, progress):
            rows = all_rows[batch] * (random.random((len(batch), len(keys)), np.float32) >= DROPOUT)
            votes = self._votes[positions[batch]]
            errors = softmax(weights.sums(rows) + votes @ trust.values)
            errors[np.arange(len(batch)), self._answers[positions[batch]]] -= 1
            weights.learn(rows, errors, rate)
            trust.learn(np.tensordot(errors, votes), rate)
        table = Table.of(weights.features.keys, weights.values[1:] * np.float32(1 - DROPOUT), NEGLIGIBLE)
        return Adapter(self._carry, self._dictionary, trust.values, table)

    def tags(self, adapter: Adapter, positions: Ints) -> Ints:
        """Those that an adapter gives the tokens at these positions."""
        scores = adapter.weights.sums(self._keys[:, positions]) + self._votes[positions] @ adapter.trust
        return scores.argmax(axis=1)
