"""Looking up millions of short strings in a dict without making a Python object for each."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

_WORDS = 4  # of eight bytes; a longer item always goes to the dict
_WIDTH = 8 * _WORDS
_ROW = np.dtype((np.void, _WIDTH))
_SLOT_BITS = 20
_STEP = 8192  # items at a time, so that the arrays stay in the processor's cache
_SMALL_TEXT = 1 << 16
_MASKS = np.tril(np.full((_WIDTH + 1, _WIDTH), 255, np.uint8), -1).view(_ROW).ravel()
_MIXERS = np.array(
    [0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0xD6E8FEB86659FD93], np.uint64
)


class Interner(dict[str, int]):
    """A dict whose subclass numbers new items in `__missing__`, behind a cache held in arrays.

    An item's bytes choose its slot and are compared in full with those stored there, so a hit is exact.
    A dict alone took 300 ns an item, mostly waiting for memory.
    """

    # The number of items that `__missing__` must see every time.
    uncached: int | None = None

    @cached_property
    def _cache(self) -> tuple[NDArray[np.void], NDArray[np.int32]]:
        return np.zeros(1 << _SLOT_BITS, _ROW), np.zeros(1 << _SLOT_BITS, np.int32)

    def numbers(self, text: str, end: str) -> NDArray[np.int32]:
        """The number of each item of `text`, in which every item is followed by the ASCII character `end`."""
        if len(text) < _SMALL_TEXT:
            return np.array(list(map(self.__getitem__, text.split(end)[:-1])), np.int32)
        data = text.encode("utf-8", "surrogatepass") + bytes(_WIDTH)
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord(end)) + 1
        starts = np.concatenate([[0], ends[:-1]])
        steps = range(0, len(ends), _STEP)
        return np.concatenate(
            [self._step(data, starts[at : at + _STEP], ends[at : at + _STEP]) for at in steps]
        )

    def _step(self, data: bytes, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.int32]:
        stored_keys, stored_numbers = self._cache
        # windows: the bytes from each offset of the data; keys: an item with its end, padded with zeros
        windows: NDArray[np.void] = np.ndarray((len(data) - _WIDTH,), _ROW, data, strides=(1,))
        lengths = ends - starts
        keys = windows[starts]
        words = keys.view(np.uint64)
        words &= _MASKS.take(lengths, mode="clip").view(np.uint64)
        slots = (words.reshape(-1, _WORDS) @ _MIXERS >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        numbers = stored_numbers.take(slots)
        differs = (stored_keys.take(slots).view(np.uint64) != words).view(np.uint32)
        missed = np.flatnonzero(differs)

        spans = zip(starts[missed].tolist(), ends[missed].tolist(), strict=True)
        numbers[missed] = [
            self[data[start : end - 1].decode("utf-8", "surrogatepass")] for start, end in spans
        ]
        kept = missed[(lengths[missed] <= _WIDTH) & (numbers[missed] != self.uncached)]
        kept = kept[np.unique(slots[kept], return_index=True)[1]]
        stored_keys[slots[kept]], stored_numbers[slots[kept]] = keys[kept], numbers[kept]
        return numbers
