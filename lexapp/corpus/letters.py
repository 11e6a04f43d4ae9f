"""Sentence hashes and letter counts that do not depend on how a sentence is split or tagged."""

from collections.abc import Sequence

import numpy as np

from lexapp.arrays import offsets_of
from lexapp.corpus.vectors import Array, pick

_BASE = 0x9E3779B97F4A7C15  # odd, so that its powers never become 0 modulo 2**64


def letters_of(words: Sequence[str]) -> list[str]:
    return ["".join(word.split()) for word in words]


def hash_words(words: Sequence[str]) -> tuple[Array, Array]:
    """The polynomial hash and the length of each word, without its spaces."""
    letters = letters_of(words)
    lengths = np.fromiter(map(len, letters), np.int64, len(letters))
    codes = np.frombuffer("".join(letters).encode("utf-32-le", "replace"), "<u4").astype(np.uint64)
    return hash_runs(codes + np.uint64(1), np.ones(len(codes), np.int64), offsets_of(lengths)), lengths


def hash_runs(hashes: Array, lengths: Array, bounds: Array) -> Array:
    """The hash of each run of pieces as one string, from the pieces' hashes and lengths."""
    offsets = offsets_of(lengths)
    within = offsets[:-1] - np.repeat(offsets[bounds[:-1]], np.diff(bounds))
    powers = np.cumprod(np.full(int(within.max(initial=0)) + 1, _BASE, np.uint64))
    powers *= np.uint64(pow(_BASE, -1, 1 << 64))
    sums = np.zeros(len(hashes) + 1, np.uint64)
    np.cumsum(hashes * pick(powers, within), out=sums[1:])
    return np.diff(sums[bounds])
