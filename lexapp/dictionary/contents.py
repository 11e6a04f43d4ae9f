"""The index's folded text as arrays of bytes, in which a word is found several times sooner than by SQL."""

import json
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.index import ALPHABETICAL
from lexapp.messages import tr
from lexapp.progress import Progress, silent

Places = NDArray[np.integer]

# Entries in a block, which then fits the processor's cache.
_BLOCK = 1000
_BETWEEN = "WHERE row >= ? AND row < ?"


class ContentsPage:
    """Lines "field<tab>text" of successive entries. A line is known by its number."""

    def __init__(self, data: bytes, rows: list[int]) -> None:
        self._data = data
        self._bytes = np.frombuffer(data, np.uint8)
        marks = np.flatnonzero(self._bytes <= ord("\n")).astype(np.int32)
        kinds = self._bytes[marks]
        breaks, tabs = marks[kinds == ord("\n")], marks[kinds == ord("\t")]
        starts = np.concatenate((np.zeros(1, np.int32), breaks[:-1] + 1))
        # An empty line begins each entry.
        written = starts < breaks
        self.rows = np.array(rows, np.int32)[np.cumsum(~written)[written] - 1]
        self._starts = starts[written]
        self._ends = breaks[written]
        self._tabs = tabs[np.searchsorted(tabs, self._starts)]

    def lines(self, needles: Iterable[bytes]) -> Places:
        """Those whose text holds all the needles."""
        wanted = np.ones(len(self._starts), bool)
        for needle in needles:
            places = self._find(needle)
            lines = np.searchsorted(self._ends, places)
            holding = np.zeros_like(wanted)
            holding[lines[places > self._tabs[lines]]] = True
            wanted &= holding
        return np.flatnonzero(wanted)

    def _find(self, needle: bytes) -> Places:
        text = self._bytes
        count = max(len(self._bytes) - len(needle) + 1, 0)
        # The last bytes come first: in UTF-8 they tell letters of one script apart.
        offsets = range(len(needle) - 1, -1, -1)
        fits = np.ones(count, bool)
        for offset in offsets[:3]:
            fits &= text[offset : offset + count] == needle[offset]
        places = np.flatnonzero(fits)
        for offset in offsets[3:]:
            places = places[text[places + offset] == needle[offset]]
        return places

    def labelled(self, lines: Places, labels: Iterable[bytes]) -> Places:
        found = []
        lengths = self._tabs[lines] - self._starts[lines]
        for label in labels:
            own = lines[lengths == len(label)]
            for offset, byte in enumerate(label if len(own) else b""):
                own = own[self._bytes[self._starts[own] + offset] == byte]
            found.append(own)
        return np.concatenate(found)

    def texts(self, lines: Places) -> Iterator[tuple[int, bytes]]:
        """The row and text of each line."""
        data = self._data
        columns = (self.rows[lines], self._tabs[lines] + 1, self._ends[lines])
        return ((row, data[a:b]) for row, a, b in zip(*(c.tolist() for c in columns), strict=True))


class FoldedContents:
    """With `keep`, what was read stays in memory (650 bytes an entry is usual) until its entries change."""

    def __init__(self, dictionary: Dictionary, keep: bool = False) -> None:
        self._dictionary = dictionary
        self._database = dictionary.database
        self._keep = keep
        self._blocks: dict[int, tuple[object, ContentsPage]] = {}
        self._order: tuple[Places, NDArray[np.object_]] | None = None

    def prepare(self, progress: Progress = silent) -> None:
        for _ in self.blocks(progress):
            pass
        self._order = self._order or self._read_order()

    def blocks(self, progress: Progress) -> Iterator[ContentsPage]:
        last = self._database.value("SELECT max(row) FROM records") or 0
        rules = self._dictionary.local("indexed")
        for start in range(0, last + 1, _BLOCK):
            progress(tr("Searching entries"), start / (last + 1))
            bounds = start, start + _BLOCK
            if not self._keep:
                yield self._read(bounds)
                continue
            state = rules, self._database.value(f"SELECT group_concat(head) FROM records {_BETWEEN}", bounds)
            if start not in self._blocks or self._blocks[start][0] != state:
                self._blocks[start] = (state, self._read(bounds))
                self._order = None
            yield self._blocks[start][1]

    def _read(self, bounds: tuple[int, int]) -> ContentsPage:
        joined = "json_group_array(row), CAST(group_concat(text, '') AS BLOB)"
        ((rows, data),) = self._database.execute(f"SELECT {joined} FROM contents {_BETWEEN}", bounds)
        return ContentsPage(data or b"\n", json.loads(rows))

    def alphabetical(self, rows: Places) -> list[str]:
        """The ids of the entries in these rows."""
        if self._order is None and len(rows) < 20 * _BLOCK:
            chosen = (
                f"SELECT e.id FROM entries e WHERE row IN (SELECT value FROM json_each(?)) {ALPHABETICAL}"
            )
            return self._database.column(chosen, (json.dumps(rows.tolist()),))
        order, ids = self._order or self._read_order()
        self._order = (order, ids) if self._keep else None
        return list(ids[np.isin(order, rows, kind="table")])

    def _read_order(self) -> tuple[Places, NDArray[np.object_]]:
        ((rows, ids),) = self._database.execute(
            f"SELECT json_group_array(row), json_group_array(id) FROM (SELECT row, id FROM entries e "
            f"{ALPHABETICAL})"
        )
        return np.array(json.loads(rows), np.int32), np.array(json.loads(ids), object)
