"""Memory-based tagging with IGTree (Daelemans and others, 1996), from left to right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.tagging.chain import blocks
from lexapp.tagging.hashing import Floats, Ints, Keys, combine
from lexapp.tagging.lexicon import TagLexicon, word_lexicon
from lexapp.tagging.methods import Allowed, Guesses, shares
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tokens import Gold, Tokens

# Words this rare stand in for unknown ones in training.
RARE = 5
# A tag with less than this share of a word's tokens is left out of its ambiguous tag.
LEAST_SHARE = 0.05


def _entropy(values: Keys | Ints) -> float:
    share = np.unique(values, return_counts=True)[1] / len(values)
    return float(-(share * np.log2(share)).sum())


@dataclass(frozen=True)
class IgTree:
    """A trie of the cases that tests the most informative feature first. A node is the key of its path."""

    order: list[int]
    nodes: TagLexicon

    @classmethod
    def grow(cls, cases: Sequence[Keys | Ints], tags: Ints) -> Self:
        def gain_ratio(feature: int) -> float:
            own = _entropy(cases[feature])
            return (own + _entropy(tags) - _entropy(combine(0, cases[feature], tags))) / (own or 1)

        order = sorted(range(len(cases)), key=gain_ratio, reverse=True)
        open_cases, path = np.arange(len(tags)), np.zeros(len(tags), np.uint64)
        paths, answers = [path], [tags]
        for feature in order:
            # A node whose cases agree needs no children.
            level = TagLexicon.count(path, answers[-1])
            mixed = level.sizes[level.find(path)] > 1
            open_cases = open_cases[mixed]
            path = combine(1, path[mixed], cases[feature][open_cases])
            paths.append(path)
            answers.append(tags[open_cases])
        return cls(order, TagLexicon.count(np.concatenate(paths), np.concatenate(answers)))

    def counts(self, cases: Sequence[Keys | Ints], tag_count: int) -> Floats:
        """The tags at the deepest node that each case reaches."""
        path = np.zeros(len(cases[0]), np.uint64)
        rows = self.nodes.find(path)
        for feature in self.order:
            path = combine(1, path, cases[feature])
            deeper = self.nodes.find(path)
            rows = np.where(deeper > 0, deeper, rows)
        return self.nodes.table(rows, tag_count)


def _fixed_features(tokens: Tokens, lexicon: TagLexicon) -> list[Keys]:
    """For each token: its ambiguous tag (f), the next word's (a), and its last two letters (ss)."""
    rows = lexicon.find(tokens.keys)
    ambiguous = np.zeros(len(rows), np.uint64)
    for rank in range(min(lexicon.sizes.max(), round(1 / LEAST_SHARE))):
        listed = np.flatnonzero(lexicon.sizes[rows] > rank)
        listed = listed[
            lexicon.counts[lexicon.starts[rows[listed]] + rank] >= LEAST_SHARE * lexicon.totals[rows[listed]]
        ]
        ambiguous[listed] = combine(2, ambiguous[listed], lexicon.ranked(rows[listed], rank))
    words = tokens.written
    last_but_one = words.part(np.maximum(words.lengths - 2, 0), np.maximum(words.lengths - 1, 0))
    following = np.append(ambiguous, np.uint64(1))[tokens.shifted(tokens.ids, 1, -1)]
    return [ambiguous[tokens.ids], following, last_but_one[tokens.ids], words.suffix(1)[tokens.ids]]


@dataclass(frozen=True)
class Memory:
    lexicon: TagLexicon
    tag_count: int
    # ddfa and dfass, where d is a tag already decided.
    known: IgTree
    unknown: IgTree

    @classmethod
    def train(cls, gold: Gold, settings: TrainingSettings, progress: Progress) -> Self:
        tokens, lexicon = gold.tokens, word_lexicon(gold, gold.tokens.keys)
        own, following, *letters = _fixed_features(tokens, lexicon)
        second, first = (tokens.shifted(gold.answers, by, -1) for by in (-2, -1))
        counts = lexicon.totals[lexicon.find(tokens.keys)][tokens.ids]
        rare = gold.sure & (counts <= max(RARE, counts[gold.sure].min()))
        trees: list[IgTree] = []
        for cases, chosen in (
            ([second, first, own, following], gold.sure),
            ([first, following, *letters], rare),
        ):
            progress(tr("Learning the tags"), len(trees) / 2)
            trees.append(IgTree.grow([feature[chosen] for feature in cases], gold.answers[chosen]))
        return cls(lexicon, len(gold.tag_names), *trees)

    def guess(self, tokens: Tokens, allowed: Allowed) -> Guesses:
        fixed = _fixed_features(tokens, self.lexicon)
        unknown = self.lexicon.find(tokens.keys) == 0
        for steps in blocks(tokens.bounds, 2_000_000 // self.tag_count):
            first = second = np.full(steps.first.stop, -1)
            for here in steps.slices:
                positions = steps.positions[here]
                forms, first, second = (
                    tokens.ids[positions],
                    first[: len(positions)],
                    second[: len(positions)],
                )
                own, following, *letters = (feature[positions] for feature in fixed)
                counts = self.known.counts([second, first, own, following], self.tag_count)
                new = unknown[forms]
                counts[new] = self.unknown.counts(
                    [f[new] for f in (first, following, *letters)], self.tag_count
                )
                probabilities = shares(counts, allowed, forms)
                first, second = probabilities.argmax(axis=1), first
                yield positions, probabilities
