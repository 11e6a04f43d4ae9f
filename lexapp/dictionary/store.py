"""The current version of each record, changed in transactions that are named steps."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from lexapp.dictionary.database import Database
from lexapp.dictionary.kinds import Kinds
from lexapp.dictionary.revisions import Revisions
from lexapp.dictionary.steps import UndoSteps
from lexapp.messages import Message
from lexapp.revisions.ids import COMBINED, new_id, split_id


@dataclass
class Change:
    """What a transaction touched."""

    label: str
    entries: set[str] = field(default_factory=set)
    # Kinds of document, such as "schema".
    documents: set[str] = field(default_factory=set)
    # Anything may have changed: another process wrote the file.
    everything: bool = False
    # Of an undo or redo that could not do all that its label says: what to tell the user instead.
    notice: Message | None = None

    def __bool__(self) -> bool:
        return bool(self.entries or self.documents or self.everything)

    def touches(self, *kinds: str) -> bool:
        return self.everything or not self.documents.isdisjoint(kinds)


@dataclass
class _Transaction:
    change: Change
    undoable: bool
    # Made at the first write, so that a transaction that changes nothing leaves no step.
    step: int | None = None
    # The merges that can still be undone; None until that has been asked.
    merges: list[int] | None = None


@dataclass(frozen=True)
class _Run:
    """A run of typing that the next transaction with the same key may continue."""

    key: str
    step: int | None


class Store:
    def __init__(self, database: Database, author: str, changed: Callable[[int, str, str], None]) -> None:
        """`changed(row, kind, id)` hears of each record that got a new head other than through `write`."""
        self.database = database
        self.revisions = Revisions(database)
        self.steps = UndoSteps(database)
        self.kinds = Kinds()
        self.author = author
        self.changed = changed
        self._transaction: _Transaction | None = None
        self._run: _Run | None = None

    @property
    def in_transaction(self) -> bool:
        return self._transaction is not None

    @contextmanager
    def transaction(self, label: str, run: str | None = None, undoable: bool = True) -> Iterator[Change]:
        """One named undo step, stored whole or not at all. One inside another joins it."""
        with self.database.writing():
            if self._transaction is not None:
                yield self._transaction.change
                return
            this = self._transaction = _Transaction(Change(label), undoable)
            if run and self._run == _Run(run, self.steps.last_done()):
                this.step = self._run.step
            earlier_run = self._run
            self._run = None
            try:
                yield this.change
            finally:
                self._transaction = None
            if not this.change:
                self._run = earlier_run
            elif run and this.step:
                self._run = _Run(run, this.step)

    def end_run(self) -> None:
        """Call before revisions leave this file: a run of typing replaces its own last revision."""
        with self.database.lock:
            self._run = None

    def spare_merges(self) -> Change:
        """Let the open transaction, such as an undo, leave earlier merges undoable though it is no step."""
        this = self._open()
        this.merges = []
        return this.change

    def read(self, record: str) -> bytes | None:
        with self.database.lock:
            return self.revisions.body(
                self.database.value("SELECT head FROM records WHERE id = ?", (record,))
            )

    def read_many(self, records: list[str]) -> Iterator[bytes]:
        """The bodies of those that exist, in the same order."""
        rows = self.database.execute(
            "SELECT v.body, b.body FROM json_each(?) j CROSS JOIN records r ON r.id = j.value "
            "CROSS JOIN revisions v ON v.seq = r.head LEFT JOIN revisions b ON b.seq = v.base "
            "WHERE v.body IS NOT NULL ORDER BY j.key",
            (json.dumps(records),),
        )
        return (self.revisions.unpack(*row) for row in rows)

    def read_documents(self, kind: str = "") -> dict[tuple[str, str], bytes]:
        """The bodies of those of one kind, or of all, by kind and key."""
        rows = self.database.execute(
            "SELECT r.kind, r.id, v.body, b.body FROM records r INDEXED BY documents "
            "CROSS JOIN revisions v ON v.seq = r.head LEFT JOIN revisions b ON b.seq = v.base "
            "WHERE r.kind != 'entry' AND r.kind BETWEEN ? AND ? AND v.body IS NOT NULL ORDER BY r.kind, r.id",
            (kind, kind or "\U0010ffff"),
        )
        return {
            (its, record.removeprefix(f"{its}/")): self.revisions.unpack(packed, base)
            for its, record, packed, base in rows
        }

    def locate(self, kind: str, record: str) -> tuple[int, int | None]:
        """The record's row, made if need be, and its head."""
        connection = self.database.connection
        found = connection.execute("SELECT row, head FROM records WHERE id = ?", (record,)).fetchone()
        if found:
            return found[0], found[1]
        made = connection.execute("INSERT INTO records VALUES (NULL, ?, ?, NULL)", (record, kind))
        return made.lastrowid or 0, None

    def write(self, kind: str, record: str, body: bytes | None) -> int | None:
        """Give the record a new revision, and return its row; None if it already had this body."""
        this = self._open()
        connection = self.database.connection
        row, head = self.locate(kind, record)
        if (None if head is None else self.revisions.body(head)) == body:
            return None
        parents = ""
        like = head
        successor = None
        if head is not None:
            head_id, earlier, base = connection.execute(
                "SELECT id, parents, base FROM revisions WHERE seq = ?", (head,)
            ).fetchone()
            parents = earlier if head_id.startswith(COMBINED) else head_id
            if this.step and (before := self.steps.wrote(this.step, row, head)):
                # A step leaves one revision a record, however often it writes.
                stem, count = split_id(head_id)
                successor = f"{stem}.{count + 1}"
                parents = earlier
                like = base or before[0]
                connection.execute("DELETE FROM revisions WHERE seq = ?", (head,))
        label = this.change.label
        seq = self.revisions.add(row, body, parents, self.author, label, like=like, revision_id=successor)
        self._advance(kind, record, row, head, seq, written=True)
        return row

    def write_branch(self, kind: str, record: str, parent: str, branch: bytes, joined: bytes) -> int:
        """Write one revision that follows an earlier one than the head, and another that joins the two."""
        label = self._open().change.label
        row, head = self.locate(kind, record)
        ((head_id, earlier),) = self.database.execute(
            "SELECT id, parents FROM revisions WHERE seq = ?", (head,)
        )
        name = new_id()
        self.revisions.add(row, branch, parent, self.author, label, revision_id=name)
        tips = earlier.split() if head_id.startswith(COMBINED) else [head_id]
        seq = self.revisions.add(row, joined, " ".join([name, *tips]), self.author, label)
        self._advance(kind, record, row, head, seq, written=True)
        return row

    def show(self, row: int, entry_id: str, seq: int) -> None:
        """Give an entry a head that only follows from other records, and so belongs to no step."""
        self.database.execute("UPDATE records SET head = ? WHERE row = ?", (seq, row))
        self._open().change.entries.add(entry_id)
        self.changed(row, "entry", entry_id)

    def set_head(self, kind: str, record: str, seq: int | None) -> None:
        """Make a revision that is already stored, such as a colleague's, the current one."""
        row, head = self.locate(kind, record)
        if head != seq:
            self._advance(kind, record, row, head, seq, written=False)
            self.changed(row, kind, record)

    def outlive_merges(self, row: int) -> None:
        """Something that no undo takes back has reached the record, so the merges under it must stay."""
        this = self._open()
        if this.undoable:
            return
        if this.merges is None:
            this.merges = self.steps.merges()
        for number in [number for number in this.merges if self.steps.touches(number, row)]:
            self.steps.make_final(number)
            this.merges.remove(number)

    def _open(self) -> _Transaction:
        if self._transaction is None:
            raise RuntimeError("A project is changed only inside a transaction.")
        return self._transaction

    def _advance(
        self, kind: str, record: str, row: int, before: int | None, after: int | None, written: bool
    ) -> None:
        this = self._open()
        self.database.connection.execute("UPDATE records SET head = ? WHERE row = ?", (after, row))
        if kind == "entry":
            this.change.entries.add(record)
        else:
            this.change.documents.add(kind)
        if not this.undoable:
            self.outlive_merges(row)
            return
        if this.step is None:
            this.step = self.steps.begin(this.change.label)
        self.steps.note(this.step, row, before, after, written)
