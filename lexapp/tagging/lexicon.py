"""How often each word had each tag."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lexapp.arrays import numbered_ranges, offsets_of
from lexapp.tagging.hashing import Floats, Ints, Keys, KeyTable, combine
from lexapp.tagging.tokens import Gold


@dataclass(frozen=True)
class TagLexicon:
    """Row r (from 1) has `tags[starts[r]:starts[r + 1]]`, commonest first. Row 0, the unknown word,
    has none."""

    keys: Keys
    starts: Ints
    tags: Ints
    counts: Ints

    @classmethod
    def count(cls, keys: Keys, tags: Ints, times: Ints | None = None) -> Self:
        """From a key and a tag for each token, or for each `times` tokens. Ties go to the lower tag."""
        distinct, rows = np.unique(keys, return_inverse=True)
        size = int(tags.max(initial=0)) + 1
        pairs, places = np.unique((rows + 1) * size + tags, return_inverse=True)
        counts = np.bincount(places, times)
        order = np.lexsort((-counts, pairs // size))
        starts = offsets_of(np.bincount(pairs // size, minlength=len(distinct) + 1))
        return cls(
            distinct, *(part.astype(np.int32) for part in (starts, (pairs % size)[order], counts[order]))
        )

    @cached_property
    def _table(self) -> KeyTable:
        return KeyTable(self.keys)

    def find(self, keys: Keys) -> Ints:
        return self._table.find(keys)

    @cached_property
    def sizes(self) -> Ints:
        """The number of tags in each row."""
        return np.diff(self.starts)

    @cached_property
    def totals(self) -> Ints:
        return np.diff(offsets_of(self.counts)[self.starts])

    @cached_property
    def classes(self) -> Keys:
        """One key for each row's set of tags."""
        sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(combine(0, self.tags))])
        return np.diff(sums[self.starts])

    @cached_property
    def _tags_then_none(self) -> Ints:
        return np.append(self.tags, -1)

    def ranked(self, rows: Ints, rank: int = 0) -> Ints:
        """Each row's commonest tag (or second commonest, and so on), or -1."""
        return self._tags_then_none[np.where(self.sizes[rows] > rank, self.starts[rows] + rank, -1)]

    def table(self, rows: Ints, tag_count: int) -> Floats:
        """Counts, as rows × tags."""
        owners, members = numbered_ranges(self.starts[rows], self.sizes[rows])
        table = np.zeros((len(rows), tag_count), np.float32)
        table[owners, self.tags[members]] = self.counts[members]
        return table


def word_lexicon(gold: Gold, keys: Keys) -> TagLexicon:
    """Of the tokens that have one tag, by `keys`, which has a key for each form."""
    return TagLexicon.count(keys[gold.tokens.ids[gold.sure]], gold.answers[gold.sure])


def form_tag_counts(gold: Gold) -> tuple[Ints, Ints, Ints]:
    """Each distinct pair of a form and a tag, and its number of tokens."""
    size = len(gold.tag_names)
    pairs, counts = np.unique(
        (gold.tokens.ids.astype(np.int64) * size + gold.answers)[gold.sure], return_counts=True
    )
    return pairs // size, pairs % size, counts


def jackknife(gold: Gold, keys: Keys, folds: int = 10) -> Iterator[tuple[slice, TagLexicon]]:
    """Each stretch of the text, with the lexicon of the rest. A model that learns from these meets
    unknown words and unlisted tags about as often as it will in use."""
    size = len(gold.answers)
    for fold in range(folds):
        stretch = slice(size * fold // folds, size * (fold + 1) // folds)
        rest = gold.sure.copy()
        rest[stretch] = False
        if stretch.start < stretch.stop:
            yield stretch, TagLexicon.count(keys[gold.tokens.ids[rest]], gold.answers[rest])
