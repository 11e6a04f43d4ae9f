"""Taking in revisions from anywhere: a colleague's copy, the team's server, or a cloud folder."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lexapp.dictionary import heads
from lexapp.dictionary.bodies import decode_entry
from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.documents import MALFORMED
from lexapp.dictionary.kinds import Kinds
from lexapp.dictionary.nodes import MAX_DEPTH, Node
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.revisions.ids import COMBINED

# Revisions `v` that may leave a file: written by a person, and not withdrawn.
OUTGOING = f"""SELECT v.seq, v.id, r.id, r.kind, v.parents, v.author, v.time, v.label, v.body, b.body,
    coalesce(a.proposal, 0) FROM revisions v JOIN records r ON r.row = v.record
    LEFT JOIN revisions b ON b.seq = v.base LEFT JOIN aside a ON a.seq = v.seq
    WHERE v.id NOT LIKE '{COMBINED}%' AND a.proposal IS NOT 0"""
_OUTGOING_IDS = f"""SELECT seq, id FROM revisions LEFT JOIN aside USING (seq)
    WHERE id NOT LIKE '{COMBINED}%' AND proposal IS NOT 0 AND seq > ? ORDER BY seq LIMIT ?"""
_ID = re.compile(r"[0-9a-f]{32}(\.[0-9]{1,9})?")


class Parcel(NamedTuple):
    """A revision on its way between copies."""

    id: str
    record: str
    kind: str
    parents: str
    author: str
    time: int
    label: str
    body: bytes | None
    proposal: bool


@dataclass(frozen=True)
class Arrival:
    kind: str
    # An entry's headword, or a document's key.
    name: str
    what: Literal["new", "changed", "deleted"]
    authors: frozenset[str]
    # The head that the record had.
    before: int | None


@dataclass
class Arrivals:
    """What came in, by record."""

    arrivals: dict[str, Arrival] = field(default_factory=dict)
    media: int = 0
    # Revisions left out because they are not entries or documents at all.
    unreadable: int = 0

    def by_author(self) -> dict[str, Counter[str]]:
        """How many entries each person made new, changed or deleted, and how many "other" records."""
        counts: dict[str, Counter[str]] = {}
        for arrival in self.arrivals.values():
            for author in sorted(arrival.authors):
                what = arrival.what if arrival.kind == "entry" else "other"
                counts.setdefault(author, Counter())[what] += 1
        return counts


def outgoing_ids(dictionary: Dictionary, after: int, limit: int) -> dict[str, int]:
    """The next revisions that may leave the file, each with its place in it."""
    return {name: seq for seq, name in dictionary.database.execute(_OUTGOING_IDS, (after, limit))}


def outgoing_run(dictionary: Dictionary, after: int, limit: int) -> tuple[str | None, int | None]:
    """The same ids as one text, which is quick to compare, and the place of the last."""
    query = f"SELECT group_concat(id), max(seq) FROM ({_OUTGOING_IDS})"
    ((ids, last),) = dictionary.database.execute(query, (after, limit))
    return ids, last


def parcels(dictionary: Dictionary, seqs: Sequence[int]) -> list[Parcel]:
    rows = dictionary.database.execute(
        f"{OUTGOING} AND v.seq IN (SELECT value FROM json_each(?)) ORDER BY v.seq", (json.dumps(seqs),)
    )
    unpack = dictionary.store.revisions.unpack
    return [Parcel._make((*row[1:8], row[8] and unpack(row[8], row[9]), bool(row[10]))) for row in rows]


def lacking(dictionary: Dictionary, ids: Iterable[str]) -> list[str]:
    """Those of the revisions that this copy does not have, or has withdrawn."""
    return dictionary.database.column(
        "SELECT j.value FROM json_each(?) j LEFT JOIN revisions v ON v.id = j.value "
        "LEFT JOIN aside a USING (seq) WHERE v.seq IS NULL OR a.proposal IS 0",
        (json.dumps(list(ids)),),
    )


class Intake:
    """Used inside one transaction: `add` the revisions, then `finish`."""

    def __init__(self, dictionary: Dictionary, report: Arrivals) -> None:
        self._dictionary = dictionary
        self._store = dictionary.store
        self._report = report
        # Record -> its kind, and who wrote what came for it.
        self._touched: dict[str, tuple[str, set[str]]] = {}

    def add(self, parcel: Parcel) -> None:
        store = self._store
        if not _readable(store.kinds, parcel):
            self._report.unreadable += 1
            return
        store.end_run()
        if (seq := store.revisions.place_of(parcel.id)) is None:
            row, head = store.locate(parcel.kind, parcel.record)
            like = head or store.database.value("SELECT max(seq) FROM revisions WHERE record = ?", (row,))
            seq = store.revisions.add(
                row,
                parcel.body,
                parcel.parents,
                parcel.author,
                parcel.label,
                like=like,
                revision_id=parcel.id,
                made=parcel.time,
            )
        else:
            heads.count_again(store, [seq])
        if parcel.proposal:
            store.database.execute("REPLACE INTO aside VALUES (?, 1)", (seq,))
        self._touched.setdefault(parcel.record, (parcel.kind, set()))[1].add(parcel.author)

    def mark(self, revision_id: str, proposal: bool) -> None:
        """Follow the server's word on whether a revision that is here is only a proposal."""
        rows = self._store.database.execute(
            "SELECT v.seq, r.row, r.kind, r.id, v.author, coalesce(a.proposal, 0) FROM revisions v "
            "JOIN records r ON r.row = v.record LEFT JOIN aside a USING (seq) WHERE v.id = ?",
            (revision_id,),
        )
        for seq, row, kind, record, author, was_proposal in rows:
            # The server will not offer this revision again, so no undo may set it aside.
            self._store.outlive_merges(row)
            if was_proposal == proposal:
                continue
            change = "REPLACE INTO aside VALUES (?, 1)" if proposal else "DELETE FROM aside WHERE seq = ?"
            self._store.database.execute(change, (seq,))
            self._touched.setdefault(record, (kind, set()))[1].add(author)

    def finish(self, progress: Progress = silent) -> None:
        # Documents come first, since the schema and profiles decide how entries are indexed.
        records = sorted(self._touched, key=lambda record: self._touched[record][0] == "entry")
        for done, record in enumerate(records):
            if done % 100 == 0:
                progress(tr("Merging"), done / len(records))
            self._settle(record, *self._touched[record])

    def _settle(self, record: str, kind: str, authors: set[str]) -> None:
        dictionary = self._dictionary
        store = self._store
        arrivals = self._report.arrivals
        _, before = store.locate(kind, record)
        heads.reconcile(store, kind, record)
        if earlier := arrivals.pop(record, None):
            before = earlier.before
            authors = authors | earlier.authors
        was = store.revisions.body(before)
        now = store.read(record)
        if was == now:
            return
        name = record.partition("/")[2]
        if kind == "entry":
            name = dictionary.schema.headword(decode_entry(now or was or b""))
        what: Literal["new", "changed", "deleted"] = "changed" if was and now else "new" if now else "deleted"
        arrivals[record] = Arrival(kind, name, what, frozenset(authors), before)


def _readable(kinds: Kinds, parcel: Parcel) -> bool:
    """One malformed revision on a server must not stop the whole team from syncing."""
    kind, slash, _ = parcel.record.partition("/")
    if not _ID.fullmatch(parcel.id) or parcel.kind != (kind if slash else "entry") or kind == "entry":
        return False
    if parcel.body is None:
        return parcel.kind == "entry" or not kinds[parcel.kind].essential
    try:
        if parcel.kind == "entry":
            return _is_entry(decode_entry(parcel.body), parcel.record)
        return kinds[parcel.kind].accepts(json.loads(parcel.body))
    except MALFORMED:
        return False


def _is_entry(entry: Node, record: str) -> bool:
    # Joining raises for anything but text, and encoding for half a surrogate pair.
    "".join(text for node in entry.walk() for text in (*node[:4], *node.attributes.values())).encode()
    return entry.id == record and entry.depth() <= 2 * MAX_DEPTH
