"""A corpus's words or lemmas with case ignored, which is what the statistics count."""

from functools import cached_property

import numpy as np

from lexapp.corpus.index import Index
from lexapp.corpus.lexicon import Level
from lexapp.corpus.vectors import Array, Mask, pick


class Vocabulary:
    """An *item* is the id of one chosen value among those that differ only in case."""

    def __init__(self, index: Index, attribute: str = "lemma") -> None:
        self.index, self._attribute = index, index.attribute(attribute)
        self.lexicon = self._attribute.lexicon
        self._folds = attribute in ("word", "lemma")
        # The item of each row.
        self.of_rows: Array = (
            pick(self.lexicon.first_alike, self._attribute.ids)
            if self._folds
            else self._attribute.ids.astype(np.int32)
        )

    def __len__(self) -> int:
        return len(self.lexicon)

    def at(self, positions: Array) -> Array:
        return pick(self.of_rows, pick(self.index.stream, positions))

    def count(self, row_counts: Array) -> Array:
        return np.bincount(self.of_rows, row_counts, len(self)).astype(np.int64)

    @cached_property
    def frequencies(self) -> Array:
        return self.count(self.index.row_counts)

    @cached_property
    def _spellings(self) -> Array:
        """For each item, the value of its commonest row."""
        counts, most = self.index.row_counts, np.zeros(len(self), np.int32)
        np.maximum.at(most, self.of_rows, counts)
        rows, spellings = np.flatnonzero(counts == pick(most, self.of_rows)), np.arange(len(self))
        spellings[self.of_rows[rows]] = self._attribute.ids[rows]
        return spellings

    def name(self, item: int) -> str:
        """As it is most often written."""
        return self.lexicon.values[int(self._spellings[item])]

    def find(self, text: str) -> int | None:
        found = self.lexicon.find(text, Level.FOLDED)
        return int(self.lexicon.first_alike[found[0]]) if found else None

    @cached_property
    def is_word(self) -> Mask:
        """Whether each value begins with a letter, or with a sign and a letter as 'n does."""
        values = self.lexicon.values.all()
        return np.fromiter(
            (value[:1].isalpha() or value[1:2].isalpha() for value in values), np.bool_, len(values)
        )

    def positions(self, item: int, rows: Mask | None = None) -> Array:
        chosen = self.of_rows == item
        return self.index.positions(chosen if rows is None else chosen & rows)
