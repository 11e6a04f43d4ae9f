"""The current version of each record, and the named steps by which it is undone and redone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from lexapp.dictionary.database import Database
from lexapp.dictionary.revisions import Revisions
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.revisions.ids import COMBINED, split_id

UNDO_DEPTH = 2000


@dataclass
class Change:
    """What a transaction touched."""

    label: str
    entries: set[str] = field(default_factory=set)
    # Kinds of document, such as "schema".
    documents: set[str] = field(default_factory=set)
    # Anything may have changed: another process wrote the file.
    everything: bool = False

    def __bool__(self) -> bool:
        return bool(self.entries or self.documents or self.everything)

    def touches(self, *kinds: str) -> bool:
        return self.everything or not self.documents.isdisjoint(kinds)


@dataclass
class _Step:
    change: Change
    undoable: bool
    # Made at the first write, so that a transaction that changes nothing leaves no step.
    number: int | None = None


@dataclass(frozen=True)
class _Run:
    """A run of typing that the next transaction with the same key may continue."""

    key: str
    step: int


class Store:
    def __init__(self, database: Database, author: str, changed: Callable[[int, str, str], None]) -> None:
        """`changed(row, kind, id)` hears of each record that got a new head other than through `write`."""
        self.database = database
        self.revisions = Revisions(database)
        self.author = author
        self._changed = changed
        self._step: _Step | None = None
        self._run: _Run | None = None

    @property
    def in_transaction(self) -> bool:
        return self._step is not None

    @contextmanager
    def transaction(self, label: str, run: str | None = None, undoable: bool = True) -> Iterator[Change]:
        """One named undo step, stored whole or not at all. One inside another joins it."""
        with self.database.writing():
            if self._step is not None:
                yield self._step.change
                return
            step = self._step = _Step(Change(label), undoable)
            if run and self._run == _Run(
                run, self.database.value("SELECT max(step) FROM steps WHERE NOT undone")
            ):
                step.number = self._run.step
            earlier_run, self._run = self._run, None
            try:
                yield step.change
            finally:
                self._step = None
            if not step.change:
                self._run = earlier_run
            elif run and step.number:
                self._run = _Run(run, step.number)

    def end_run(self) -> None:
        """Call before revisions leave this file: a run of typing replaces its own last revision."""
        with self.database.lock:
            self._run = None

    def read(self, record: str) -> bytes | None:
        with self.database.lock:
            return self.revisions.body(
                self.database.value("SELECT head FROM records WHERE id = ?", (record,))
            )

    def locate(self, kind: str, record: str) -> tuple[int, int | None]:
        """The record's row, made if need be, and its head."""
        connection = self.database.connection
        found = connection.execute("SELECT row, head FROM records WHERE id = ?", (record,)).fetchone()
        if found:
            return found[0], found[1]
        return connection.execute(
            "INSERT INTO records VALUES (NULL, ?, ?, NULL)", (record, kind)
        ).lastrowid or 0, None

    def write(self, kind: str, record: str, body: bytes | None) -> int | None:
        """Give the record a new revision, and return its row; None if it already had this body."""
        step, connection = self._open_step(), self.database.connection
        row, head = self.locate(kind, record)
        if (None if head is None else self.revisions.body(head)) == body:
            return None
        parents, like, successor = "", head, None
        if head is not None:
            head_id, earlier, base = connection.execute(
                "SELECT id, parents, base FROM revisions WHERE seq = ?", (head,)
            ).fetchone()
            parents = earlier if head_id.startswith(COMBINED) else head_id
            own = "SELECT before FROM changes WHERE step = ? AND record = ? AND after = ? AND written"
            if step.number and (mine := connection.execute(own, (step.number, row, head)).fetchone()):
                # A step leaves one revision a record, however often it writes.
                stem, count = split_id(head_id)
                parents, like, successor = earlier, base or mine[0], f"{stem}.{count + 1}"
                connection.execute("DELETE FROM revisions WHERE seq = ?", (head,))
        label = step.change.label
        seq = self.revisions.add(row, body, parents, self.author, label, like=like, revision_id=successor)
        self._advance(kind, record, row, head, seq, written=True)
        return row

    def set_head(self, kind: str, record: str, seq: int | None) -> None:
        """Make a revision that is already stored, such as a colleague's, the current one."""
        row, head = self.locate(kind, record)
        if head != seq:
            self._advance(kind, record, row, head, seq, written=False)
            self._changed(row, kind, record)

    def _open_step(self) -> _Step:
        if self._step is None:
            raise RuntimeError("A project is changed only inside a transaction.")
        return self._step

    def _advance(
        self, kind: str, record: str, row: int, before: int | None, after: int | None, written: bool
    ) -> None:
        step, connection = self._open_step(), self.database.connection
        connection.execute("UPDATE records SET head = ? WHERE row = ?", (after, row))
        if kind == "entry":
            step.change.entries.add(record)
        else:
            step.change.documents.add(kind)
        if not step.undoable:
            return
        if step.number is None:
            step.number = connection.execute(
                "INSERT INTO steps VALUES (NULL, ?, 0)", (step.change.label,)
            ).lastrowid
            dropped = "SELECT step FROM steps WHERE undone OR step <= ?"
            for table in ("changes", "steps"):
                connection.execute(
                    f"DELETE FROM {table} WHERE step IN ({dropped})", ((step.number or 0) - UNDO_DEPTH,)
                )
        connection.execute(
            "INSERT INTO changes VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET after = excluded.after, written = excluded.written",
            (step.number, row, before, after, written),
        )

    def next_step(self, redo: bool = False) -> tuple[str, int] | None:
        """The label of the step that would be undone or redone, and how many records it changed."""
        if not (found := self._next(redo)):
            return None
        return found[1], self.database.value("SELECT count(*) FROM changes WHERE step = ?", (found[0],))

    @property
    def steps_done(self) -> int:
        """A number that grows with each step, and is as before once that step is undone."""
        return (self._next(redo=False) or (0,))[0]

    def _next(self, redo: bool) -> tuple[int, str] | None:
        order = "undone ORDER BY step" if redo else "NOT undone ORDER BY step DESC"
        rows = self.database.execute(f"SELECT step, label FROM steps WHERE {order} LIMIT 1")
        return (rows[0][0], rows[0][1]) if rows else None

    def travel(self, redo: bool, progress: Progress = silent) -> None:
        """Undo or redo one step, in a transaction that is not undoable.

        What colleagues have changed since stays. A merge that has gone no further than this file is set
        aside rather than reversed, so that undoing it never undoes their work in their own copies.
        """
        from lexapp.dictionary.merge import combining, heads

        if not (found := self._next(redo)):
            return
        number, label = found
        stage = tr("Redo: {label}", label=label) if redo else tr("Undo: {label}", label=label)
        self._open_step().change.label = stage
        self.database.execute("UPDATE steps SET undone = ? WHERE step = ?", (not redo, number))
        # Documents come first, since the schema and profiles decide how entries are indexed.
        rows = self.database.execute(
            "SELECT r.kind, r.id, c.before, c.after, c.written FROM changes c "
            "JOIN records r ON r.row = c.record WHERE step = ? ORDER BY r.kind = 'entry', r.row",
            (number,),
        )
        for done, (kind, record, before, after, written) in enumerate(rows):
            if done % 500 == 0:
                progress(stage, done / len(rows))
            start, end = (before, after) if redo else (after, before)
            was, now, body = self.revisions.body(start), self.read(record), self.revisions.body(end)
            if was != now:
                body = combining.combine(kind, record, was, now, body, prefer_first=True)[0]
            elif not written:
                (heads.reinstate if redo else heads.withdraw)(self, kind, record, end)
                continue
            if row := self.write(kind, record, body):
                self._changed(row, kind, record)
