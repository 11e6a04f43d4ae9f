"""The steps of a plan, each moving many partial matches along at once.

A frontier maps a number of tokens consumed to the sorted positions from which that many match so
far. Steps also run backward, from a rare token to the places where its match may start.
"""

import heapq
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from lexapp.corpus.errors import QueryError
from lexapp.corpus.index import Index
from lexapp.corpus.query.conditions import TokenTest
from lexapp.corpus.vectors import Array, pick, union
from lexapp.messages import tr
from lexapp.progress import Progress

Frontier = dict[int, Array]

# A numpy call on a tiny array costs about as much as this many elements of a large one.
_CALL = 1500


@dataclass
class SentenceBlock:
    """Whole sentences from `start` to `end`, and how many array elements may still be spent on them."""

    start: int
    end: int
    allowance: int

    def spend(self, elements: int) -> None:
        self.allowance -= elements + _CALL
        if self.allowance < 0:
            raise QueryError(tr("this query is too much work. Use smaller repeats, or name a word in it."))

    def within(self, positions: Array, offset: int = 0) -> Array:
        """Those of the sorted positions that lie in the block once `offset` is subtracted."""
        edges = np.array([self.start + offset, self.end + offset], positions.dtype)
        first, last = positions.searchsorted(edges).tolist()
        return np.subtract(positions[first:last], offset, dtype=np.int64)

    def merged(self, parts: Sequence[Array]) -> Array:
        if len(parts) > 1:
            self.spend(3 * sum(map(len, parts)))
        return union(parts)

    def joined(self, frontiers: Iterable[Frontier]) -> Frontier:
        gathered = defaultdict(list)
        for frontier in frontiers:
            for length, origins in frontier.items():
                gathered[length].append(origins)
        return {length: self.merged(parts) for length, parts in gathered.items()}


class Step(ABC):
    optional: bool  # whether it can match no tokens
    count: int  # about how many positions `starts` gives in the whole corpus

    @abstractmethod
    def advance(self, frontier: Frontier, block: SentenceBlock, backward: bool = False) -> Frontier:
        """Going backward it may let too much through, never too little."""

    @abstractmethod
    def starts(self, block: SentenceBlock) -> Array:
        """Sorted positions that include the start of every match of one token or more."""

    def anchors(self) -> Sequence["TokenRun"]:
        """The runs that `starts` looks up."""
        return ()

    def matches(self, block: SentenceBlock) -> tuple[Array, Frontier]:
        """Possible starts, and the matches from them."""
        starts = self.starts(block)
        return starts, self.advance({0: starts}, block) if len(starts) else {}


class TokenRun(Step):
    """A fixed number of tokens, each with its test."""

    optional = False

    def __init__(self, index: Index, tests: Sequence[TokenTest]) -> None:
        self._index, self.tests = index, tests
        self._by_rarity = sorted(enumerate(tests), key=lambda placed: placed[1].count)
        rarest = self._by_rarity[0][1]
        self.count = rarest.count
        # Scanning the tags is so cheap that only a very rare tag is worth looking up.
        self.scans = self.count * (4 if rarest.tags is None else 200) > index.size
        self.postings = np.empty(0, np.int32)

    def look_up(self, progress: Progress) -> None:
        if not self.scans:
            progress(tr("Searching"), 0)
            self.postings = self._index.positions(self._by_rarity[0][1].rows)

    def anchors(self) -> Sequence["TokenRun"]:
        return (self,)

    def starts(self, block: SentenceBlock) -> Array:
        offset, rarest = self._by_rarity[0]
        rest = self._by_rarity[1:]
        marks, size = self._index.marks, max(0, block.end - block.start - len(self.tests) + 1)
        if self.scans and (tagged := [(at, test) for at, test in self._by_rarity if test.tags is not None]):
            found = (test.of_marks(marks[block.start + at :][:size], at) for at, test in tagged)
            origins = np.flatnonzero(reduce(np.logical_and, found))
            origins += block.start
            rest = [(at, test) for at, test in self._by_rarity if test.tags is None]
        elif self.scans:
            origins = np.flatnonzero(pick(rarest.rows, self._index.stream[block.start + offset :][:size]))
            origins = rarest.keep(origins + block.start, offset, rows_known=True)
        else:
            origins = self._kept(block.within(self.postings, offset), 0, rest, block)
            return rarest.keep(origins, offset, rows_known=True)
        return self._kept(origins, 0, rest, block)

    def matches(self, block: SentenceBlock) -> tuple[Array, Frontier]:
        starts = self.starts(block)
        return starts, {len(self.tests): starts} if len(starts) else {}

    def advance(self, frontier: Frontier, block: SentenceBlock, backward: bool = False) -> Frontier:
        width, moved = len(self.tests), {}
        for length, origins in frontier.items():
            if backward:
                back = length + width
                origins = origins.compress(pick(self._index.marks, origins - length) & 1 == 0) - back
                origins = self._kept(origins[origins.searchsorted(0) :], 0, self._by_rarity, block) + back
            else:
                origins = self._kept(origins, length, self._by_rarity, block)
            if len(origins):
                moved[length + width] = origins
        return moved

    @staticmethod
    def _kept(
        origins: Array, offset: int, tests: Sequence[tuple[int, TokenTest]], block: SentenceBlock
    ) -> Array:
        for at, test in tests:
            if len(origins):
                block.spend(len(origins))
                origins = test.keep(origins, offset + at)
        return origins


class Wholes(Step):
    """Any of these stretches, which are sorted and do not overlap."""

    optional = False

    def __init__(self, index: Index, starts: Array, ends: Array) -> None:
        self._marks, self._starts, self._ends = index.marks, starts.astype(np.int64), ends.astype(np.int64)
        self.count = len(starts)

    def starts(self, block: SentenceBlock) -> Array:
        return block.within(self._starts)

    def advance(self, frontier: Frontier, block: SentenceBlock, backward: bool = False) -> Frontier:
        return block.joined(
            self._advance(length, origins, block, backward) for length, origins in frontier.items()
        )

    def _advance(self, length: int, origins: Array, block: SentenceBlock, backward: bool) -> Frontier:
        block.spend(4 * len(origins))
        edges, positions = (self._ends, origins - length) if backward else (self._starts, origins + length)
        which = edges.searchsorted(positions)
        found = pick(edges, which) == positions
        if length or backward:
            found &= pick(self._marks, positions) & 1 == 0
        origins, which = origins[found], which[found]
        widths = self._ends[which] - self._starts[which]
        return {length + width: origins[widths == width] for width in np.unique(widths).tolist()}


class SentenceEdge(Step):
    optional, count = True, 0

    def __init__(self, index: Index, start: bool) -> None:
        self._marks, self._start = index.marks, start

    def starts(self, block: SentenceBlock) -> Array:
        return np.empty(0, np.int64)

    def advance(self, frontier: Frontier, block: SentenceBlock, backward: bool = False) -> Frontier:
        if backward and not self._start:
            return frontier
        block.spend(sum(map(len, frontier.values())))
        moved = {
            length: origins.compress(pick(self._marks, origins + (-length if backward else length)) & 1 == 1)
            for length, origins in frontier.items()
            if backward or (length == 0) == self._start
        }
        return {length: origins for length, origins in moved.items() if len(origins)}


class Alternatives(Step):
    def __init__(self, options: Sequence[Step]) -> None:
        self._options = options
        self.optional = any(option.optional for option in options)
        self.count = sum(option.count for option in options)

    def anchors(self) -> Sequence[TokenRun]:
        return [run for option in self._options for run in option.anchors()]

    def starts(self, block: SentenceBlock) -> Array:
        return block.merged([option.starts(block) for option in self._options])

    def matches(self, block: SentenceBlock) -> tuple[Array, Frontier]:
        starts, frontiers = zip(*(option.matches(block) for option in self._options), strict=True)
        return block.merged(starts), block.joined(frontiers)

    def advance(self, frontier: Frontier, block: SentenceBlock, backward: bool = False) -> Frontier:
        return block.joined(option.advance(frontier, block, backward) for option in self._options)


class Chain(Step):
    """Steps one after another. With none, it matches no tokens."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps = steps
        required = [place for place, step in enumerate(steps) if not step.optional]
        self.optional = not required
        # Starting in the middle means matching the beginning twice.
        self._anchor = min(required, key=lambda place: steps[place].count * (2 if place else 1), default=None)
        self._source = Alternatives(steps) if self._anchor is None else steps[self._anchor]
        self.count = self._source.count

    def anchors(self) -> Sequence[TokenRun]:
        return self._source.anchors()

    def starts(self, block: SentenceBlock) -> Array:
        starts = self._source.starts(block)
        if not self._anchor:
            return starts
        reached = _through(self.steps[self._anchor - 1 :: -1], {0: starts}, block, backward=True)
        return block.merged([origins - length for length, origins in reached.items()])

    def matches(self, block: SentenceBlock) -> tuple[Array, Frontier]:
        if self._anchor != 0:
            return super().matches(block)
        starts, frontier = self._source.matches(block)
        return starts, _through(self.steps[1:], frontier, block, backward=False)

    def advance(self, frontier: Frontier, block: SentenceBlock, backward: bool = False) -> Frontier:
        return _through(self.steps[::-1] if backward else self.steps, frontier, block, backward)


def _through(steps: Sequence[Step], frontier: Frontier, block: SentenceBlock, backward: bool) -> Frontier:
    block.spend(0)
    for step in steps:
        frontier = frontier and step.advance(frontier, block, backward)
    return frontier


class Loop(Step):
    def __init__(self, body: Step, least: int, most: int | None) -> None:
        self.body, self.least, self.most = body, least, most
        self.optional, self.count = body.optional or not least, body.count

    def anchors(self) -> Sequence[TokenRun]:
        return self.body.anchors()

    def starts(self, block: SentenceBlock) -> Array:
        return self.body.starts(block)

    def advance(self, frontier: Frontier, block: SentenceBlock, backward: bool = False) -> Frontier:
        frontier = _through([self.body] * self.least, frontier, block, backward)
        if self.most is None:
            return self._sweep(frontier, block, backward)
        reached = [frontier]
        while reached[-1] and len(reached) <= self.most - self.least:
            block.spend(0)
            reached.append(self.body.advance(reached[-1], block, backward))
        return block.joined(reached)

    def _sweep(self, frontier: Frontier, block: SentenceBlock, backward: bool) -> Frontier:
        """Any number of times. Shortest first, so that each length is complete when it moves on."""
        waiting = {length: [origins] for length, origins in frontier.items()}
        lengths, reached = sorted(waiting), {}
        while lengths:
            length = heapq.heappop(lengths)
            reached[length] = block.merged(waiting.pop(length))
            for longer, origins in self.body.advance({length: reached[length]}, block, backward).items():
                if longer > length:
                    if longer not in waiting:
                        heapq.heappush(lengths, longer)
                    waiting.setdefault(longer, []).append(origins)
        return reached
