"""Runs of items laid end to end in one array, as corpora and taggers both keep them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def offsets_of(lengths: NDArray[Any] | Sequence[int]) -> NDArray[np.int64]:
    """Where each of several runs starts when they are laid end to end, closed by the total."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(starts: NDArray[Any], ends: NDArray[Any]) -> NDArray[Any]:
    """All of `range(start, end)` for each pair, in one array."""
    lengths = ends - starts
    offsets = offsets_of(lengths)
    places: NDArray[Any] = np.repeat(starts - offsets[:-1], lengths)
    places += np.arange(offsets[-1])
    return places


def numbered_ranges(starts: NDArray[Any], counts: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """For every member of the ranges [start, start + count): the number of its range, and the member."""
    return np.repeat(np.arange(len(counts)), counts), ranges(starts, starts + counts)
