"""The lists of steps to undo and to redo. They belong to this copy alone."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from lexapp.dictionary.database import Database

UNDO_DEPTH = 2000
# With a step's number, the name of the local fact that says what it stands for outside the file.
_OUTSIDE = "outside step "


@dataclass(frozen=True)
class UndoStep:
    number: int
    label: str
    # How many records it changed.
    size: int
    # What it stands for outside the project file, in its maker's terms.
    outside: dict[str, Any] | None

    @property
    def is_shared_merge(self) -> bool:
        """A merge that others may have built on. Only its name is left, to say that it stays."""
        return not self.size and self.outside is None


class Move(NamedTuple):
    """What a step did to the head of one record."""

    kind: str
    record: str
    before: int | None
    after: int | None
    # Whether the step wrote `after` itself, rather than taking it in from another copy.
    written: bool


class UndoSteps:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, label: str) -> int:
        """The number of a new step, after which nothing can be redone."""
        number = self._database.connection.execute(
            "INSERT INTO steps VALUES (NULL, ?, 0)", (label,)
        ).lastrowid
        assert number
        for old in self._database.column(
            "SELECT step FROM steps WHERE undone OR step <= ?", (number - UNDO_DEPTH,)
        ):
            self.drop(old)
        return number

    def drop(self, number: int) -> None:
        self._database.execute("DELETE FROM changes WHERE step = ?", (number,))
        self._database.execute("DELETE FROM steps WHERE step = ?", (number,))
        self._database.execute("DELETE FROM local WHERE name = ?", (f"{_OUTSIDE}{number}",))

    def note(self, number: int, row: int, before: int | None, after: int | None, written: bool) -> None:
        self._database.connection.execute(
            "INSERT INTO changes VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET after = excluded.after, written = min(written, excluded.written)",
            (number, row, before, after, written),
        )

    def set_before(self, number: int, row: int, before: int | None) -> None:
        self._database.execute(
            "UPDATE changes SET before = ? WHERE step = ? AND record = ?", (before, number, row)
        )

    def wrote(self, number: int, row: int, seq: int) -> tuple[int | None] | None:
        """If the step wrote this revision, the head that the record had before the step."""
        found: tuple[int | None] | None = self._database.connection.execute(
            "SELECT before FROM changes WHERE step = ? AND record = ? AND after = ? AND written",
            (number, row, seq),
        ).fetchone()
        return found

    def set_outside(self, number: int, payload: Mapping[str, Any]) -> None:
        self._database.execute(
            "REPLACE INTO local VALUES (?, ?)", (f"{_OUTSIDE}{number}", json.dumps(dict(payload)))
        )

    def last_done(self) -> int | None:
        number: int | None = self._database.value("SELECT max(step) FROM steps WHERE NOT undone")
        return number

    def next(self, redo: bool) -> UndoStep | None:
        order = "undone ORDER BY step" if redo else "NOT undone ORDER BY step DESC"
        rows = self._database.execute(
            "SELECT step, label, (SELECT count(*) FROM changes c WHERE c.step = s.step), "
            "(SELECT value FROM local WHERE name = ? || s.step) "
            f"FROM (SELECT step, label FROM steps WHERE {order} LIMIT 1) s",
            (_OUTSIDE,),
        )
        if not rows:
            return None
        number, label, size, outside = rows[0]
        return UndoStep(number, label, size, outside and json.loads(outside))

    def turn(self, number: int) -> None:
        """Move a step from either list to the other."""
        self._database.execute("UPDATE steps SET undone = NOT undone WHERE step = ?", (number,))

    def moves(self, number: int) -> list[Move]:
        """Documents come first, since the schema and profiles decide how entries are indexed."""
        rows = self._database.execute(
            "SELECT r.kind, r.id, c.before, c.after, c.written FROM changes c "
            "JOIN records r ON r.row = c.record WHERE step = ? ORDER BY r.kind = 'entry', r.row",
            (number,),
        )
        return list(map(Move._make, rows))

    def merges(self) -> list[int]:
        """The steps that took in another copy's revisions, and can still set them aside."""
        return self._database.column("SELECT DISTINCT step FROM changes INDEXED BY merged WHERE NOT written")

    def touches(self, number: int, row: int) -> bool:
        return bool(
            self._database.value("SELECT 1 FROM changes WHERE step = ? AND record = ?", (number, row))
        )

    def is_undone(self, number: int) -> bool:
        return bool(self._database.value("SELECT undone FROM steps WHERE step = ?", (number,)))

    def finish_sent_merges(self) -> None:
        """Version 1 made a merge that it had sent look like the user's own step, but for the labels."""
        for number in self._database.column(
            "SELECT step FROM steps s WHERE label LIKE 'Merge %' AND EXISTS (SELECT 1 FROM changes c "
            "JOIN revisions v ON v.seq = c.after WHERE c.step = s.step AND c.written AND v.label != s.label)"
        ):
            self.make_final(number)

    def make_final(self, number: int) -> None:
        """A merge that is in force keeps its place, so that Undo can say why it stays."""
        if self.is_undone(number):
            self.drop(number)
        else:
            self._database.execute("DELETE FROM changes WHERE step = ?", (number,))
