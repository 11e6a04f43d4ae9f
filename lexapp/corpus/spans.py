"""Stretches of tokens in corpus order, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexapp.corpus.vectors import Array, joined


@dataclass(frozen=True)
class Spans:
    """`starts` are sorted 32-bit positions. `lengths` is one number if it is the same for all."""

    starts: Array
    lengths: Array | int = 1

    @classmethod
    def concatenate(cls, parts: Sequence["Spans"]) -> "Spans":
        parts = [part for part in parts if len(part)]
        starts = joined([part.starts for part in parts], np.int32)
        lengths = {part.lengths if isinstance(part.lengths, int) else 0 for part in parts}
        if len(lengths) <= 1 and 0 not in lengths:
            return cls(starts, max(lengths, default=1))
        return cls(starts, joined([np.broadcast_to(part.lengths, len(part)) for part in parts], np.int32))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: Array | slice) -> "Spans":
        return Spans(
            self.starts[chosen], self.lengths if isinstance(self.lengths, int) else self.lengths[chosen]
        )

    @property
    def ends(self) -> Array:
        return self.starts + self.lengths

    def counts_between(self, bounds: Array) -> Array:
        """How many start between each bound and the next."""
        return np.diff(self.starts.searchsorted(bounds.astype(self.starts.dtype, copy=False)))
