"""What merging has left for a person to decide, and deciding it.

A decision is a document, so it is undone and reaches colleagues like any edit. If two people decide
one conflict differently, the document comes to hold both decisions and the conflict is open again.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lexapp.dictionary import marks
from lexapp.dictionary.bodies import decode_entry, encode
from lexapp.dictionary.combining import combine, with_choice
from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.documents import Data, DocumentKind, plain_kind
from lexapp.dictionary.doubles import Double, doubles, keep_in
from lexapp.dictionary.heads import DUPLICATES
from lexapp.dictionary.kinds import DECISION, MARKS, VERDICT
from lexapp.dictionary.node_ids import family
from lexapp.dictionary.references import resolve
from lexapp.dictionary.restructuring import merge_entries
from lexapp.dictionary.summary import gloss
from lexapp.messages import Message, plural, tr
from lexapp.revisions.choices import Clash
from lexapp.revisions.lineage import Body, digest


@dataclass(frozen=True)
class Conflict:
    """Besides clashes of two edits, there are these special cases.

    A "duplicate" is one new headword in two entries, and "moved" is one part in two; their values are the
    entries' ids. A "proposal" has the record as it was and as proposed. A "mark" has two claims on the
    corpus lines that its place names.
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
    def entries(self) -> tuple[str, ...]:
        """The ids of the entries concerned."""
        if self.what in ("duplicate", "moved"):
            return self.clash.values
        if self.what == "mark":
            return tuple(claim.entry_id for claim in self.clash.values)
        return (self.record,) if self.kind == "entry" else ()

    @property
    def decision_kind(self) -> DocumentKind[Data]:
        return VERDICT if self.what == "proposal" else DECISION


def open_conflicts(dictionary: Dictionary) -> list[Conflict]:
    rows = dictionary.database.execute(
        "SELECT r.row, r.id, r.kind, c.meeting, c.found FROM conflicts c "
        "CROSS JOIN records r ON r.row = c.record WHERE c.found IS NOT NULL"
    )
    found: dict[str, Conflict] = {}
    for row, record, kind, meeting, notes in rows:
        if meeting == DUPLICATES:
            found |= {conflict.id: conflict for conflict in _duplicates(dictionary, row)}
            continue
        for data in json.loads(notes):
            clash = Clash(tuple(data["place"]), tuple(data["values"]))
            found[data["id"]] = Conflict(data["id"], record, kind, clash, tuple(map(tuple, data["authors"])))
    for conflict in (*_moved(dictionary), *_marked(dictionary)):
        found[conflict.id] = conflict
    return [conflict for conflict in found.values() if _is_open(dictionary, conflict)]


def _duplicates(dictionary: Dictionary, row: int) -> Iterator[Conflict]:
    with dictionary.database.lock:
        place = dictionary.index.place(row)
        ids = dictionary.index.at(*place) if place else []
    for other in ids[1:]:
        pair = (ids[0], other)
        authors = tuple(
            tuple(last.author for last in dictionary.store.revisions.of(each)[:1]) for each in pair
        )
        yield Conflict(digest(pair), other, "entry", Clash(("duplicate",), pair), authors)


def _moved(dictionary: Dictionary) -> Iterator[Conflict]:
    for double in doubles(dictionary):
        clash = Clash(("moved", *double.parts), double.entry_ids)
        sought = family(double.parts[0])

        def holds(body: bytes, sought: str = sought) -> bool:
            return any(family(node.id) == sought for node in decode_entry(body).walk())

        authors = tuple(_brought_by(dictionary, entry_id, holds) for entry_id in double.entry_ids)
        name = digest(["moved", double.entry_ids, sorted(double.parts)])
        yield Conflict(name, double.entry_ids[0], "entry", clash, authors)


def _marked(dictionary: Dictionary) -> Iterator[Conflict]:
    for claims, lines in marks.disputes(dictionary).items():

        def holds(body: bytes, line: str = lines[0]) -> bool:
            return line in json.loads(body)

        holders = [claim.holder for claim in claims]
        authors = tuple(_brought_by(dictionary, f"{MARKS.name}/{holder}", holds) for holder in holders)
        name = digest(["mark", holders, lines])
        yield Conflict(name, claims[0].entry_id, "entry", Clash(("mark", *lines), claims), authors)


def _brought_by(dictionary: Dictionary, record: str, holds: Callable[[bytes], bool]) -> tuple[str, ...]:
    """Who wrote the first revision of a record that holds something."""
    revisions = dictionary.store.revisions
    bodies = ((revision.author, revisions.body(revision.seq)) for revision in reversed(revisions.of(record)))
    return next(((author,) for author, body in bodies if body and holds(body)), ())


def wording(dictionary: Dictionary, conflict: Conflict) -> tuple[Message, Message, Message]:
    """Of a "moved" or a "mark": what the matter is, and what choosing either side means."""
    if conflict.what == "mark":
        question = plural(
            "{count:,} corpus line is marked in two ways",
            "{count:,} corpus lines are marked in two ways",
            len(conflict.clash.place) - 1,
        )
        first, second = (_claimed(dictionary, claim) for claim in conflict.clash.values)
        return question, first, second
    entry = dictionary.get(conflict.record)
    part = entry and entry.find(conflict.clash.place[1])
    if text := part and (part.text or dictionary.schema.headword(part) or gloss(dictionary.schema, part)):
        question = tr("“{part}” stands in two entries", part=text)
    else:
        question = tr("One part stands in two entries")
    first, second = (
        tr("Only in {entry}", entry=resolve(dictionary, entry_id) or "") for entry_id in conflict.clash.values
    )
    return question, first, second


def _claimed(dictionary: Dictionary, claim: marks.Claim) -> Message:
    name = resolve(dictionary, claim.holder) or ""
    if claim.kind == marks.REJECTED:
        return tr("Not a use of {entry}", entry=name)
    return tr("A use of {sense}", sense=name)


def _is_open(dictionary: Dictionary, conflict: Conflict) -> bool:
    if conflict.kind in (DECISION.name, VERDICT.name):
        return False
    if conflict.what in ("duplicate", "mark"):
        return True
    if conflict.kind == MARKS.name and None in conflict.clash.values:
        # The mark has stayed. If another contradicts it, that is a conflict of its own.
        return False
    if conflict.what == "added" and dictionary.schema[conflict.clash.place[2]].many:
        return False
    return len(dictionary.read(conflict.decision_kind, conflict.id) or ()) != 1


def outcome(dictionary: Dictionary, conflict: Conflict, side: int) -> Body:
    """The record as it would be if one side (0 or 1) were chosen now; of two entries, either."""
    if conflict.what in ("duplicate", "moved", "mark"):
        return dictionary.store.read(conflict.entries[side])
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
        elif conflict.what == "mark":
            claims = conflict.clash.values[::-1] if side else conflict.clash.values
            marks.uphold(dictionary, *claims, conflict.clash.place[1:])
        elif side is None:
            dictionary.write(conflict.decision_kind, conflict.id, {"as it was": True})
        elif conflict.what == "moved":
            keep_in(dictionary, Double(conflict.clash.values, conflict.clash.place[1:]), side)
        else:
            _write_body(dictionary, conflict.kind, conflict.record, outcome(dictionary, conflict, side))
            dictionary.write(conflict.decision_kind, conflict.id, {digest(conflict.clash.values[side]): True})


def _settle_duplicates(dictionary: Dictionary, ids: tuple[str, str], side: int | None) -> None:
    if side is not None:
        merge_entries(dictionary, ids[side], ids[1 - side])
        return
    entry = dictionary.entry(ids[1])
    last = max(dictionary.index.homonyms(entry.language, dictionary.schema.headword(entry)).values())
    dictionary.put(entry.with_attributes(order=str(last + 1)))


def _write_body(dictionary: Dictionary, kind: str, record: str, body: Body) -> None:
    if kind != "entry":
        dictionary.write(
            plain_kind(kind), record.removeprefix(f"{kind}/"), json.loads(body) if body else None
        )
    elif body is None:
        dictionary.delete(record)
    else:
        dictionary.put(decode_entry(body))
