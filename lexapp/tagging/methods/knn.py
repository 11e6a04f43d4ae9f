"""The k nearest training tokens vote, by Euclidean distance over a word's affixes.

Each affix is a dimension, so the more first and last letters two words share, the nearer they are. The
tokens within a distance are therefore counted by look-up, with no comparison of words.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexapp.progress import Progress
from lexapp.tagging.hashing import Floats, Ints, Keys, combine
from lexapp.tagging.lexicon import TagLexicon, form_tag_counts
from lexapp.tagging.methods import Allowed, Guesses, by_form, shares
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tokens import Gold, Tokens


def _ends(tokens: Tokens, first: int, last: int) -> Keys:
    return combine(10 * first + last, tokens.written.prefix(first), tokens.written.suffix(last))


@dataclass(frozen=True)
class Knn:
    first: int
    last: int
    neighbours: int
    tag_count: int
    # The tokens that have each pair of a prefix and a suffix, of every length from 0.
    ends: TagLexicon

    @classmethod
    def train(cls, gold: Gold, settings: TrainingSettings, progress: Progress) -> Self:
        first, last = settings.letters
        forms, tags, counts = form_tag_counts(gold)
        keys = [_ends(gold.tokens, a, b)[forms] for a in range(first + 1) for b in range(last + 1)]
        ends = TagLexicon.count(np.concatenate(keys), np.tile(tags, len(keys)), np.tile(counts, len(keys)))
        return cls(first, last, settings.neighbours, len(gold.tag_names), ends)

    def _sharing(self, tokens: Tokens, forms: Ints, letters: int) -> Floats:
        """The tags of tokens that share at least this many letters, by inclusion and exclusion."""

        def counts(first: int, last: int) -> Floats:
            return self.ends.table(self.ends.find(_ends(tokens, first, last)[forms]), self.tag_count)

        least = max(0, letters - self.last)
        total = counts(least, letters - least)
        for first in range(least + 1, min(self.first, letters) + 1):
            total += counts(first, letters - first) - counts(first, letters - first + 1)
        return total

    def guess(self, tokens: Tokens, allowed: Allowed) -> Guesses:
        votes = np.zeros((len(tokens.forms), self.tag_count), np.float32)
        forms = np.arange(len(votes))
        for letters in range(self.first + self.last, -1, -1):
            ring = self._sharing(tokens, forms, letters) - votes[forms]
            missing, found = self.neighbours - votes[forms].sum(axis=1), ring.sum(axis=1)
            # Tokens tied for the last places share those places' votes.
            votes[forms] += ring * np.minimum(missing / found.clip(1), 1)[:, None]
            forms = forms[found < missing]
        return by_form(tokens, shares(votes, allowed))
