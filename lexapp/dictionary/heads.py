"""Working out a record's current version, and its conflicts, from the revisions that count."""

import json
from collections.abc import Iterable
from functools import partial
from typing import Any

from lexapp.dictionary.combining import combine
from lexapp.dictionary.store import Store
from lexapp.revisions.lineage import Lineage, Stored, combined_id

# Meetings in the conflicts table, besides those of revisions.
PROPOSALS, DUPLICATES = "proposals", "duplicates"
# The local fact that says up to which revision the team's server has heard from this copy.
SENT = "sent"


def _lineage(store: Store, kind: str, record: str, row: int) -> Lineage:
    rows = store.database.execute(
        "SELECT id, seq, parents, author, proposal FROM revisions LEFT JOIN aside USING (seq) "
        "WHERE record = ?",
        (row,),
    )
    stored = {r[0]: Stored(r[1], tuple(sorted(r[2].split())), r[3], r[4]) for r in rows}
    return Lineage(record, stored, store.revisions.body, partial(combine, store.kinds, kind, record))


def reconcile(store: Store, kind: str, record: str) -> None:
    row, head = store.locate(kind, record)
    lineage = _lineage(store, kind, record, row)
    counted = lineage.counted()
    tips = lineage.tips(counted)

    # A conflict outlives the edits made on top of it, since they name all of its sides as parents.
    written = [lineage.written[name].parents for name in lineage.members(counted)][::-1]
    whole = [met for met in (*written, tips) if len(met) > 1 and set(met) <= lineage.written.keys()]
    meetings = {combined_id(met): met for met in whole}
    known = set(store.database.column("SELECT meeting FROM conflicts WHERE record = ?", (row,)))
    for stale in known - meetings.keys() - {DUPLICATES}:
        store.database.execute("DELETE FROM conflicts WHERE record = ? AND meeting = ?", (row, stale))
    for meeting, met in meetings.items():
        if meeting not in known:
            note(store, row, meeting, lineage.meet(met))
    if proposals := _proposals(lineage, counted):
        note(store, row, PROPOSALS, proposals)

    if not tips:
        head = None
    elif stored := lineage.stored.get(tips[0] if len(tips) == 1 else combined_id(tips)):
        head = stored.seq
    else:
        authors = ", ".join(sorted({lineage.written[tip].author for tip in tips}))
        head = store.revisions.add(
            row,
            lineage.body(tips),
            " ".join(tips),
            authors,
            "Merge",
            like=head,
            revision_id=combined_id(tips),
        )
    store.set_head(kind, record, head)


def note(store: Store, row: int, meeting: str, found: list[dict[str, Any]]) -> None:
    store.database.execute(
        "REPLACE INTO conflicts VALUES (?, ?, ?)", (row, meeting, json.dumps(found) if found else None)
    )


def _proposals(lineage: Lineage, counted: int) -> list[dict[str, Any]]:
    proposed = lineage.reach(name for name, revision in lineage.written.items() if revision.proposal)
    found = []
    for tip in lineage.tips(proposed & ~counted):
        own = lineage.reach([tip])
        bodies = lineage.body(lineage.tips(own & counted)), lineage.body((tip,))
        if bodies[0] != bodies[1]:
            values = [body and json.loads(body) for body in bodies]
            authors = [[], lineage.authors(own & ~counted)]
            found.append({"id": tip, "place": ["proposal"], "values": values, "authors": authors})
    return found


def withdraw(store: Store, kind: str, record: str, head: int | None) -> None:
    """Go back to an earlier head as if nothing had come since."""
    lineage = _lineage(store, kind, record, store.locate(kind, record)[0])
    for name in lineage.members(lineage.counted() & ~lineage.leading_to(head)):
        store.database.execute("INSERT OR IGNORE INTO aside VALUES (?, 0)", (lineage.written[name].seq,))
    reconcile(store, kind, record)


def reinstate(store: Store, kind: str, record: str, head: int | None) -> None:
    """The reverse of `withdraw`."""
    lineage = _lineage(store, kind, record, store.locate(kind, record)[0])
    revisions = [lineage.written[name] for name in lineage.members(lineage.leading_to(head))]
    count_again(store, [r.seq for r in revisions if r.proposal is not None and not r.proposal])
    reconcile(store, kind, record)


def count_again(store: Store, seqs: Iterable[int]) -> None:
    for seq in seqs:
        store.database.execute("DELETE FROM aside WHERE seq = ?", (seq,))
        store.database.execute(
            "UPDATE local SET value = min(CAST(value AS INTEGER), ?) WHERE name = ?", (seq - 1, SENT)
        )
