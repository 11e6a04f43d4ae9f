"""Many strings in two arrays, searched without making Python objects of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from lexapp.corpus.vectors import Array, joined, pick

# Never part of UTF-8, so it can stand between any strings.
_SEPARATOR = 0xFF
_ESCAPED_SEPARATOR = "\udcff"


class Arrays(Protocol):
    """Named arrays: a container, or a dictionary."""

    def __getitem__(self, name: str, /) -> Array: ...

    def __contains__(self, name: str, /) -> bool: ...


def encode(text: str) -> bytes:
    # A lone surrogate, as in a file name of unknown encoding, is no text.
    return text.encode(errors="replace")


@dataclass(frozen=True)
class Strings:
    """String i is `data[offsets[i] : offsets[i + 1] - 1]` in UTF-8, with a separator on each side."""

    data: Array
    offsets: Array

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Strings":
        try:
            encoded = list(map(str.encode, strings := list(strings)))
        except UnicodeEncodeError:
            encoded = list(map(encode, strings))
        data = np.frombuffer(bytes([_SEPARATOR]).join([b"", *encoded, b""]), np.uint8)
        offsets = np.flatnonzero(data == _SEPARATOR) + 1
        return cls(data, offsets.astype(np.int32) if len(data) < 1 << 31 else offsets)

    @classmethod
    def load(cls, arrays: Arrays, name: str) -> "Strings":
        return cls(arrays[f"{name}.data"], arrays[f"{name}.offsets"])

    def arrays(self, name: str) -> dict[str, Array]:
        return {f"{name}.data": self.data, f"{name}.offsets": self.offsets}

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, number: int) -> str:
        data, offsets = self._views
        return str(data[offsets[number] : offsets[number + 1] - 1], "utf-8")

    def __add__(self, other: "Strings") -> "Strings":
        offsets = np.concatenate([self.offsets, other.offsets[1:] + (len(self.data) - 1)])
        return Strings(np.concatenate([self.data, other.data[1:]]), offsets)

    def all(self) -> list[str]:
        return str(self.data.data, "utf-8", "surrogateescape").split(_ESCAPED_SEPARATOR)[1:-1]

    def some(self, numbers: Array | Sequence[int]) -> list[str]:
        wanted = np.asarray(numbers).tolist()
        return list(map(self.all().__getitem__ if len(wanted) > len(self) // 5 else self.__getitem__, wanted))

    def containing(self, text: str, *, at_start: bool = False, at_end: bool = False) -> Array:
        """The numbers, in order, of the strings that contain `text`, or start or end with it."""
        edge = bytes([_SEPARATOR])
        needle = (edge if at_start else b"") + encode(text) + (edge if at_end else b"")
        # Compare all the data with the needle's rarest bytes, and only what is left with the others.
        rarest_first = sorted(range(len(needle)), key=lambda at: self._byte_counts[needle[at]])
        places, step = [], 1 << 19
        last = len(self.data) - len(needle) + 1
        for start in range(0, last, step):
            size = min(step, last - start)
            found = np.ones(size, np.bool_)
            for at in rarest_first[:3]:
                found &= self.data[start + at : start + at + size] == needle[at]
            places.append(np.flatnonzero(found) + start)
        matches = joined(places)
        for at in rarest_first[3:]:
            matches = matches.compress(pick(self.data[at:], matches) == needle[at])
        numbers = self.offsets.searchsorted((matches + at_start).astype(self.offsets.dtype), "right") - 1
        return numbers if at_start or at_end else numbers.compress(np.diff(numbers, prepend=-1) > 0)

    @cached_property
    def _byte_counts(self) -> list[int]:
        """Estimated from a sample."""
        counts: list[int] = np.bincount(self.data[:: len(self.data) // 20_000 + 1], minlength=256).tolist()
        return counts

    @cached_property
    def _views(self) -> tuple[memoryview, memoryview]:
        # Indexing a memoryview is several times faster than indexing an array.
        return self.data.data, self.offsets.data.cast("B").cast(self.offsets.dtype.char)  # type: ignore[arg-type, return-value]
