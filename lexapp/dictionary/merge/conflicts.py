"""What merging has left for a person to decide, and deciding it.

A decision is a document, so it is undone and reaches colleagues like any edit. If two people decide
one conflict differently, the document comes to hold both decisions and the conflict is open again.
"""

import json
from dataclasses import dataclass

from lexapp.dictionary.bodies import decode_entry, encode
from lexapp.dictionary.combining import combine, with_choice
from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.documents import Data, DocumentKind, plain_kind
from lexapp.dictionary.index import homonym_order
from lexapp.dictionary.kinds import DECISION, VERDICT
from lexapp.dictionary.restructuring import merge_entries
from lexapp.messages import tr
from lexapp.revisions.choices import Clash
from lexapp.revisions.lineage import Body, digest


@dataclass(frozen=True)
class Conflict:
    """Besides clashes of two edits, there are two special cases.

    A "duplicate" has the ids of two entries as its values. A "proposal" has the record as it was and
    as proposed.
    """

    id: str
    record: str
    kind: str
    clash: Clash
    # Who wrote each of the two values.
    authors: tuple[tuple[str, ...], ...]

    @property
    def what(self) -> str:
        return self.clash.place[0]

    @property
    def decision_kind(self) -> DocumentKind[Data]:
        return VERDICT if self.what == "proposal" else DECISION


def open_conflicts(dictionary: Dictionary) -> list[Conflict]:
    rows = dictionary.database.execute(
        "SELECT r.id, r.kind, c.found FROM conflicts c CROSS JOIN records r ON r.row = c.record "
        "WHERE c.found IS NOT NULL"
    )
    found = {}
    for record, kind, notes in rows:
        for data in json.loads(notes):
            clash = Clash(tuple(data["place"]), tuple(data["values"]))
            found[data["id"]] = Conflict(data["id"], record, kind, clash, tuple(map(tuple, data["authors"])))
    return [conflict for conflict in found.values() if _is_open(dictionary, conflict)]


def _is_open(dictionary: Dictionary, conflict: Conflict) -> bool:
    if conflict.kind in ("decision", "verdict"):
        return False
    if conflict.what == "duplicate":
        entries = dictionary.entries(conflict.clash.values)
        places = [(e.language, dictionary.schema.headword(e), homonym_order(e)) for e in entries]
        return len(places) == 2 and places[0] == places[1]
    if conflict.what == "added" and dictionary.schema[conflict.clash.place[2]].many:
        return False
    return len(dictionary.read(conflict.decision_kind, conflict.id) or ()) != 1


def outcome(dictionary: Dictionary, conflict: Conflict, side: int) -> Body:
    """The record as it would be if one side (0 or 1) were chosen now; of duplicates, either entry."""
    if conflict.what == "duplicate":
        return dictionary.store.read(conflict.clash.values[side])
    now = dictionary.store.read(conflict.record)
    if conflict.what != "proposal":
        return with_choice(conflict.kind, now, conflict.clash, side)
    was, proposed = (None if value is None else encode(value) for value in conflict.clash.values)
    return (
        combine(dictionary.kinds, conflict.kind, conflict.record, was, proposed, now, prefer_first=True)[0]
        if side
        else now
    )


def settle(dictionary: Dictionary, conflict: Conflict, side: int | None) -> None:
    """Choose a side, or with None leave things as they are now, which keeps duplicates as homonyms."""
    with dictionary.transaction(tr("Settle conflict")):
        if conflict.what == "duplicate":
            _settle_duplicates(dictionary, conflict.clash.values, side)
            return
        if side is not None:
            write_body(dictionary, conflict.kind, conflict.record, outcome(dictionary, conflict, side))
        choice = "as it was" if side is None else digest(conflict.clash.values[side])
        dictionary.write(conflict.decision_kind, conflict.id, {choice: True})


def _settle_duplicates(dictionary: Dictionary, ids: tuple[str, str], side: int | None) -> None:
    if side is not None:
        merge_entries(dictionary, ids[side], ids[1 - side])
        return
    entry = dictionary.entry(ids[1])
    last = max(dictionary.index.homonyms(entry.language, dictionary.schema.headword(entry)).values())
    dictionary.put(entry.with_attributes(order=str(last + 1)))


def write_body(dictionary: Dictionary, kind: str, record: str, body: Body) -> None:
    if kind != "entry":
        dictionary.write(
            plain_kind(kind), record.removeprefix(f"{kind}/"), json.loads(body) if body else None
        )
    elif body is None:
        dictionary.delete(record)
    else:
        dictionary.put(decode_entry(body))
