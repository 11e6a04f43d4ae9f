"""Gradient descent for the models that have weights."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from lexapp.arrays import numbered_ranges
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.tagging.hashing import Floats, Ints, Keys, KeyTable

# The most weights in one table. Past it the rarest features are left out, which bounds memory.
MOST_WEIGHTS = 40_000_000


def one_thread(size: int) -> AbstractContextManager[object]:
    """Our matrices are small: threads in BLAS gain nothing, and on a busy machine wait for one another."""
    if size < 2000:
        return nullcontext()
    from threadpoolctl import threadpool_limits

    limit: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limit


def lessons(
    count: int, batches: int, passes: int, random: np.random.Generator, progress: Progress
) -> Iterator[tuple[Ints, float]]:
    """Shuffled batches of the numbers below `count`, each with a rate that falls from 1 to 0."""
    batches = min(max(batches, 1), count)
    for done in range(passes):
        for step, batch in enumerate(np.array_split(random.permutation(count), batches)):
            share = (done + step / batches) / passes
            if step % 20 == 0:
                progress(tr("Learning the tags"), share)
            yield batch, min(1, 2 * (1 - share))


def feature_table(keys: Keys, width: int) -> KeyTable:
    """The features (all keys but 0) that get a row of `width` weights."""
    distinct, counts = np.unique(keys[keys != 0], return_counts=True)
    return KeyTable(distinct[np.sort(np.argsort(-counts, kind="stable")[: MOST_WEIGHTS // width])])


class SparseWeights:
    """A row of weights for each feature, learnt by AdaGrad. Row 0 stays zero."""

    def __init__(self, features: KeyTable, *parts: tuple[int, float], caution: float) -> None:
        """parts: the width and learning rate of each group of columns. With `caution` a feature's
        first steps are in proportion to its error, so rare features stay small."""
        self.features = features
        edges = np.cumsum([0, *(width for width, _ in parts)]).tolist()
        self.values = np.zeros((len(features) + 1, edges[-1]), np.float32)
        self._parts = [(slice(edges[i], edges[i + 1]), rate) for i, (_, rate) in enumerate(parts)]
        self._squares = np.full((len(parts), len(self.values)), caution, np.float32)

    def sums(self, rows: Ints) -> Floats:
        """rows: tokens × features."""
        return self.values.take(rows.T, axis=0).sum(axis=0)

    def learn(self, rows: Ints, errors: Floats, rate: float) -> None:
        """Step against `errors`, the gradient of each token's sum."""
        tokens, slots = np.nonzero(rows)
        features = rows[tokens, slots]
        order = np.argsort(features)
        features, tokens = features[order], tokens[order]
        starts = np.flatnonzero(np.diff(features, prepend=0))
        counts = np.diff(starts, append=len(features))
        features = features[starts]
        # Most features occur once or twice in a batch. A matrix product sums the rest, faster than add.at.
        steps = errors.take(tokens[starts], axis=0)
        twice, often = np.flatnonzero(counts == 2), np.flatnonzero(counts > 2)
        steps[twice] += errors.take(tokens[starts[twice] + 1], axis=0)
        owners, members = numbered_ranges(starts[often], counts[often])
        holds = np.zeros((len(often), len(errors)), np.float32)
        holds[owners, tokens[members]] = 1
        steps[often] = holds @ errors
        for squares, (columns, own_rate) in zip(self._squares, self._parts, strict=True):
            part = steps[:, columns]
            squares[features] = seen = squares[features] + np.einsum("ij,ij->i", part, part)
            part *= (rate * own_rate / np.sqrt(seen))[:, None]
        self.values[features] -= steps


class DenseWeights:
    """An array of weights learnt by Adam."""

    def __init__(self, values: np.ndarray, rate: float) -> None:
        self.values: Floats = values.astype(np.float32)
        self._mean, self._square = np.zeros_like(self.values), np.zeros_like(self.values)
        self._rate, self._steps = rate, 0

    def learn(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient * gradient - self._square)
        rate *= self._rate * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        self.values -= rate * self._mean / (np.sqrt(self._square) + 1e-6)


@dataclass(frozen=True)
class Table:
    """Rows of weights found by key, a byte a weight. An unlisted key has a row of zeros."""

    keys: Keys
    rows: np.ndarray
    # What one step of a byte is worth, for each column.
    scale: Floats

    @classmethod
    def of(cls, keys: Keys, values: Floats, least: float = 0) -> Self:
        """From sorted keys and their rows, without the rows whose weights are all below `least`."""
        kept = np.maximum(values.max(axis=1), -values.min(axis=1)) >= least
        scale = np.maximum(values.max(axis=0, initial=1e-6), -values.min(axis=0, initial=0)) / 127
        scaled = values[kept]
        scaled /= scale
        rows = np.zeros((len(scaled) + 1, values.shape[1]), np.int8)
        rows[1:] = np.rint(scaled, out=scaled)
        return cls(keys[kept], rows, scale.astype(np.float32))

    @cached_property
    def _index(self) -> KeyTable:
        return KeyTable(self.keys)

    def sums(self, keys: Keys) -> Floats:
        """For keys as features × items, the sum of each item's rows."""
        total = np.zeros((keys.shape[1], len(self.scale)), np.int16)
        for feature in keys:
            total += self.rows.take(self._index.find(feature), axis=0)
        return total * self.scale
