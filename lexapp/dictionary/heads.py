"""Working out a record's current version, and its conflicts, from the revisions that count."""

import json
from collections.abc import Iterable
from functools import partial
from typing import Any

from lexapp.dictionary.combining import combine
from lexapp.dictionary.store import Store
from lexapp.messages import tr
from lexapp.revisions.ids import COMBINED
from lexapp.revisions.lineage import Lineage, Stored, combined_id, digest

# Begins the id of a head that gives an entry's nodes other ids than its revisions do.
_REPAIR = f"{COMBINED}ids-"
# Meetings in the conflicts table, besides those of revisions.
PROPOSALS = "proposals"
DUPLICATES = "duplicates"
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
            _note(store, row, meeting, lineage.meet(met))
    if proposals := _proposals(lineage, counted):
        _note(store, row, PROPOSALS, proposals)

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
            tr("Merge"),
            like=head,
            revision_id=combined_id(tips),
        )
    store.set_head(kind, record, head)


def written_head(store: Store, row: int) -> int | None:
    """The head that a record has by its own revisions."""
    return unrepaired(store, store.database.value("SELECT head FROM records WHERE row = ?", (row,)))


def unrepaired(store: Store, seq: int | None) -> int | None:
    """The revision, or what it repairs."""
    rows = store.database.execute("SELECT id, parents FROM revisions WHERE seq = ?", (seq,))
    if not rows:
        return None
    name, parents = rows[0]
    if not name.startswith(_REPAIR):
        return seq
    tips = tuple(parents.split())
    return store.revisions.place_of(tips[0] if len(tips) == 1 else combined_id(tips))


def show(store: Store, row: int, entry_id: str, repaired: bytes | None) -> None:
    """Make a repair an entry's head, or with None what its revisions say."""
    seq = written_head(store, row)
    if repaired:
        ((name, parents, author),) = store.database.execute(
            "SELECT id, parents, author FROM revisions WHERE seq = ?", (seq,)
        )
        tips = parents if name.startswith(COMBINED) else name
        name = _REPAIR + digest([tips, repaired.decode()])
        # It is stored whole, since a run of typing may replace the revision that it repairs.
        seq = store.revisions.place_of(name) or store.revisions.add(
            row, repaired, tips, author, tr("Merge"), revision_id=name
        )
    if seq and seq != store.locate("entry", entry_id)[1]:
        store.show(row, entry_id, seq)


def with_combinations(store: Store) -> list[tuple[int, str]]:
    """The row and id of each entry whose revisions have ever been combined."""
    return store.database.execute(
        "SELECT DISTINCT r.row, r.id FROM revisions v CROSS JOIN records r ON r.row = v.record "
        "WHERE v.id > ? AND v.id < ? AND r.kind = 'entry'",
        (COMBINED, f"{COMBINED}~"),
    )


def combine_afresh(store: Store, entry_id: str) -> None:
    """Work out an entry's head and conflicts again, trusting no earlier combination."""
    row, _ = store.locate("entry", entry_id)
    # Steps and other revisions may rest on the old ones, so these only lose their names.
    store.database.execute(
        "UPDATE revisions SET id = ? || seq WHERE record = ? AND id LIKE ?",
        (f"{COMBINED}old-", row, f"{COMBINED}%"),
    )
    store.database.execute("DELETE FROM conflicts WHERE record = ? AND meeting != ?", (row, DUPLICATES))
    reconcile(store, "entry", entry_id)


def note_crowded(store: Store, row: int) -> None:
    """The entry has come to another's place, which is where to look for duplicates from now on."""
    store.database.execute("REPLACE INTO conflicts VALUES (?, ?, '[]')", (row, DUPLICATES))


def _note(store: Store, row: int, meeting: str, found: list[dict[str, Any]]) -> None:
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


def records_in_conflict(store: Store) -> set[str]:
    query = "SELECT r.id FROM conflicts c CROSS JOIN records r ON r.row = c.record WHERE c.found IS NOT NULL"
    return set(store.database.column(query))


def conflicts_between(
    store: Store, kind: str, record: str, before: int | None, after: int | None
) -> list[str]:
    """The ids of the conflicts that arose on the way from one head to a later one."""
    row, _ = store.locate(kind, record)
    lineage = _lineage(store, kind, record, row)
    earlier = lineage.leading_to(before)
    met = {lineage.written[name].parents for name in lineage.members(lineage.leading_to(after) & ~earlier)}
    query = "SELECT found FROM conflicts WHERE record = ? AND meeting = ?"
    return [
        conflict["id"]
        for tips in met
        if lineage.reach(tips) & ~earlier
        for conflict in json.loads(store.database.value(query, (row, combined_id(tips))) or "[]")
    ]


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
