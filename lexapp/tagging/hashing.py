"""Words and their parts as 64-bit keys, so that features are computed for all forms at once."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]
Ints = NDArray[np.integer]
Floats = NDArray[np.float32]

# Stored models depend on these numbers.
BASE = 0x9E3779B97F4A7C15
MIXER = np.uint64(0xD6E8FEB86659FD93)


def combine(kind: int, *parts: Keys | Ints | NDArray[np.bool_]) -> Keys:
    """One well-spread key for each position of the parts; `kind` keeps sorts of feature apart."""
    key: Keys = np.full(1, (kind + 1) * BASE % 2**64, np.uint64)
    for part in parts:
        key = key + part.astype(np.uint64, copy=False)
        key *= MIXER
        key ^= key >> np.uint64(29)
    return key


def powers(base: int, count: int) -> Keys:
    """base⁰, base¹ and so on, modulo 2⁶⁴."""
    factors = np.full(count, base, np.uint64)
    factors[:1] = 1
    return np.cumprod(factors)


class Spellings:
    """A list of words with a polynomial hash of any part of each: h(ab) = h(a) + h(b) · BASE^len(a)."""

    def __init__(self, letters: NDArray[np.uint32], lengths: Ints) -> None:
        self.letters, self.lengths = letters, lengths
        self.starts = np.cumsum(lengths) - lengths
        self._sums = np.zeros(len(letters) + 1, np.uint64)
        np.cumsum((letters + 1) * powers(BASE, len(letters)), out=self._sums[1:])
        self._inverses = powers(pow(BASE, -1, 2**64), len(letters) + 1)
        self.whole = self.part(0, lengths)

    @classmethod
    def of(cls, words: Sequence[str]) -> Self:
        letters = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.uint32)
        return cls(letters, np.fromiter(map(len, words), np.int64, len(words)))

    def part(self, start: int | Ints, end: int | Ints, words: Ints | slice = slice(None)) -> Keys:
        """The key of word[start:end] for each of `words`; the range must lie inside the word."""
        first = self.starts[words] + start
        return (self._sums[self.starts[words] + end] - self._sums[first]) * self._inverses[first]

    def prefix(self, length: int) -> Keys:
        return self.part(0, np.minimum(self.lengths, length))

    def suffix(self, length: int) -> Keys:
        return self.part(np.maximum(self.lengths - length, 0), self.lengths)

    def shapes(self) -> Keys:
        """A key for each word's runs of capitals, letters, digits and marks: "McCoy-2" is XxXx-d."""
        present = np.flatnonzero(np.bincount(self.letters))
        table = np.zeros(present.max(initial=0) + 1, np.uint32)
        table[present] = [ord(_kind(chr(letter))) for letter in present]
        kinds = table[self.letters]
        fresh = np.ones(len(kinds) + 1, np.bool_)
        fresh[1:-1] = kinds[1:] != kinds[:-1]
        fresh[self.starts] = True
        before = np.concatenate([[0], np.cumsum(fresh)])
        return Spellings(kinds[fresh[:-1]], before[self.starts + self.lengths] - before[self.starts]).whole


def _kind(letter: str) -> str:
    return "X" if letter.isupper() else "d" if letter.isdigit() else "x" if letter.isalpha() else letter


class KeyTable:
    """Numbers sorted, distinct keys made by `combine` from 1; any other key is 0. Five times as fast
    as a binary search, since the top bits of a key say where to start."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        bits = len(keys).bit_length() + 2
        self._shift = np.uint64(64 - bits)
        self._padded = np.concatenate([np.zeros(1, np.uint64), keys, np.full(1, 2**64 - 1, np.uint64)])
        sizes = np.bincount((keys >> self._shift).view(np.int64), minlength=1 << bits)
        self._starts = (np.cumsum(sizes) - sizes + 1).astype(np.int32)

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Keys) -> NDArray[np.int32]:
        wanted = keys.ravel()
        places = self._starts.take((wanted >> self._shift).view(np.int64))
        found = self._padded.take(places)
        behind = np.flatnonzero(found < wanted)
        while len(behind):
            places[behind] += 1
            found[behind] = self._padded[places[behind]]
            behind = behind[found[behind] < wanted[behind]]
        places *= (found == wanted) & (places <= len(self.keys))
        return places.reshape(keys.shape)
