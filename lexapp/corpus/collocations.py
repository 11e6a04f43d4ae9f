"""The words in a window around the hits. Each is counted once a line, so its count is that of its lines."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexapp.corpus import association
from lexapp.corpus.hits import Hits
from lexapp.corpus.index import Index
from lexapp.corpus.spans import Spans
from lexapp.corpus.vectors import Array, blocks, in_parallel, joined, pick
from lexapp.corpus.vocabulary import Vocabulary
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent

MEASURES = ("log_dice", "mi", "t_score", "log_likelihood", "frequency")
WIDEST = 20


def window(
    index: Index, vocabulary: Vocabulary, spans: Spans, before: int, after: int
) -> Iterator[tuple[int, Array]]:
    """Each offset, and the item that every hit has there; 0 beyond its sentence."""
    for step, reach, edge in (
        (-1, before, spans.starts.astype(np.int64)),
        (1, after, spans.ends.astype(np.int64) - 1),
    ):
        inside = np.ones(len(spans), np.bool_)
        for distance in range(1, reach + 1):
            positions = edge + step * distance
            inside &= pick(index.marks, positions + (step < 0)) & 1 == 0
            yield step * distance, vocabulary.at(positions) * inside


@dataclass(frozen=True)
class Collocate:
    word: str
    frequency: int
    corpus_frequency: int
    log_dice: float
    mi: float
    t_score: float
    log_likelihood: float


class Collocations:
    """A sequence of `Collocate`, the strongest first."""

    def __init__(
        self,
        hits: Hits,
        before: int = 5,
        after: int = 5,
        *,
        attribute: str = "lemma",
        measure: str = "log_dice",
        least: int = 2,
        progress: Progress = silent,
    ) -> None:
        if measure not in MEASURES or not (0 <= before <= WIDEST and 0 <= after <= WIDEST):
            raise LexappError(
                tr(
                    "A window has up to {widest} words a side, and the measures are: {join}.",
                    widest=WIDEST,
                    join=", ".join(MEASURES),
                )
            )
        self._hits, self._reach, index = hits, (before, after), hits.corpus.index
        vocabulary = self._vocabulary = hits.corpus.vocabulary(attribute)
        found = in_parallel(self._distinct, blocks(len(hits)), progress, tr("Counting"))
        counts = np.bincount(joined(found, np.int32), minlength=len(vocabulary))
        items = np.flatnonzero((counts >= max(least, 1)) & vocabulary.is_word)
        both, other, node = counts[items], vocabulary.frequencies[items], len(hits)
        self._columns = {
            "frequency": both,
            "corpus_frequency": other,
            "log_dice": association.log_dice(both, node, other),
            "mi": association.mutual_information(both, node, other, index.size),
            "t_score": association.t_score(both, node, other, index.size),
            "log_likelihood": association.log_likelihood(both, node, other, index.size),
        }
        order = np.lexsort((vocabulary.lexicon.ranks[items], -self._columns[measure]))
        self.items: Array = items[order]
        self._columns = {name: values[order] for name, values in self._columns.items()}

    def _distinct(self, block: slice) -> Array:
        earlier: list[Array] = []
        for _, items in window(
            self._hits.corpus.index, self._vocabulary, self._hits.spans[block], *self._reach
        ):
            for other in earlier:
                items[items == other] = 0
            earlier.append(items)
        return joined(earlier, np.int32)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, row: int) -> Collocate:
        return Collocate(
            self._vocabulary.name(self.items[row]),
            **{name: values[row].item() for name, values in self._columns.items()},
        )

    def __iter__(self) -> Iterator[Collocate]:
        return map(self.__getitem__, range(len(self)))

    def scores(self, measure: str) -> Array:
        return self._columns[measure]

    def hits(self, row: int) -> Hits:
        found = np.zeros(len(self._hits), np.bool_)
        for _, items in window(self._hits.corpus.index, self._vocabulary, self._hits.spans, *self._reach):
            found |= items == self.items[row]
        return self._hits.keeping(found)
