"""Naive Bayes over a word's affixes, without context."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexapp.progress import Progress
from lexapp.tagging.hashing import Floats, Keys, combine
from lexapp.tagging.lexicon import TagLexicon, form_tag_counts
from lexapp.tagging.methods import Allowed, Guesses, by_form, softmax
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tokens import Gold, Tokens

# Adding one to every count, as the textbook does, drowns the evidence for the rarer tags.
SMOOTHING = 0.01


def _affixes(tokens: Tokens, first: int, last: int) -> list[Keys]:
    """Every prefix of up to `first` letters and suffix of up to `last`; a short word is marked as ended."""
    words = tokens.written
    return [
        combine(10 * side + n, end(n))
        for side, (end, longest) in enumerate(((words.prefix, first), (words.suffix, last)))
        for n in range(1, longest + 1)
    ]


@dataclass(frozen=True)
class Bayes:
    first: int
    last: int
    affixes: TagLexicon
    tag_counts: Floats

    @classmethod
    def train(cls, gold: Gold, settings: TrainingSettings, progress: Progress) -> Self:
        forms, tags, counts = form_tag_counts(gold)
        keys = np.stack(_affixes(gold.tokens, *settings.letters))[:, forms]
        affixes = TagLexicon.count(keys.ravel(), np.tile(tags, len(keys)), np.tile(counts, len(keys)))
        return cls(
            *settings.letters, affixes, np.bincount(tags, counts, len(gold.tag_names)).astype(np.float32)
        )

    def guess(self, tokens: Tokens, allowed: Allowed) -> Guesses:
        scores = np.tile(np.log(self.tag_counts + SMOOTHING), (len(tokens.forms), 1))
        totals = np.log(self.tag_counts * (self.first + self.last) + SMOOTHING * len(self.affixes.keys))
        for keys in _affixes(tokens, self.first, self.last):
            rows = self.affixes.find(keys)
            # An affix never seen says nothing; smoothing alone would make it favour the rarest tag.
            counts = self.affixes.table(rows[rows > 0], len(totals))
            scores[rows > 0] += np.log(counts + SMOOTHING) - totals
        return by_form(tokens, softmax(scores, allowed))
