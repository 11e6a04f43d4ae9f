"""The edits in a returned sheet. A cell counts only if it differs from what was exported."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from lexapp.dictionary import Node, Schema
from lexapp.dictionary.editing import placed
from lexapp.dictionary.node_ids import new_node_id
from lexapp.dictionary.references import holder
from lexapp.dictionary.schema import HEADED
from lexapp.formats.incoming import Edit, Incoming
from lexapp.formats.sheet import layout
from lexapp.formats.sheet.cell_edits import nodes_in_cell, with_cell
from lexapp.formats.sheet.columns import ReturnedSheet, Row
from lexapp.formats.sheet.grouping import EntryRows, grouped
from lexapp.formats.sheet.layout import CellLine, lines_in, plain, values_in
from lexapp.formats.sheet.resaving import is_resaved
from lexapp.messages import tr
from lexapp.revisions.lineage import digest

_ID = re.compile("[0-9a-f]{32}")


@dataclass
class _CellEdit:
    part_id: str
    field: str
    # The nodes that the cell showed, as far as this copy of the project knows them.
    was: list[Node]
    lines: list[CellLine]


@dataclass
class _Edits:
    """Those that go to one entry."""

    cells: list[_CellEdit] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    receipts: list[str] = field(default_factory=list)


def entries_of(incoming: Incoming, header: list[str], rows: Iterable[list[str]]) -> Iterator[Node | Edit]:
    sheet = ReturnedSheet(incoming, header, rows)
    reader = _Reader(incoming, sheet)
    groups = grouped(incoming, sheet)
    for done, group in enumerate(groups):
        if done % 500 == 0:
            incoming.progress(tr("Importing"), 0.25 + 0.75 * done / len(groups))
        yield from reader.read(group)


def _same(was: list[str], now: list[str]) -> bool:
    return len(was) == len(now) and all(map(is_resaved, was, now))


def _texts(nodes: list[Node]) -> list[str]:
    return [plain(node.text) for node in nodes]


def _once_said(schema: Schema, parts: list[Node], name: str, values: list[str]) -> bool:
    return any(_same(_texts(nodes_in_cell(schema, part, name)), values) for part in parts)


class _Reader:
    def __init__(self, incoming: Incoming, sheet: ReturnedSheet) -> None:
        self._incoming = incoming
        self._sheet = sheet

    def read(self, group: EntryRows) -> Iterator[Node | Edit]:
        known = iter(self._incoming.versions(group.entry_id))
        if (latest := next(known, None)) is None:
            yield self._new_entry(group.entry_id, [*group.exported, *group.added])
            return
        if not group.added and all(self._sheet.fingerprints(row) == row.check for row in group.exported):
            yield Edit(latest, latest)
            return
        by_home = self._by_home(group, [latest, *known])
        if "" in by_home:
            yield self._new_entry("", by_home.pop("").rows, latest)
        for home, edits in by_home.items():
            yield self._edit(home, edits)
        if not by_home:
            yield Edit(latest, latest)

    # What was changed

    def _by_home(self, group: EntryRows, versions: list[Node]) -> dict[str, _Edits]:
        """Each edit that has not been taken in before, under the entry that has its part now."""
        incoming = self._incoming
        homes = (
            self._home(part_id) for part_id in (group.entry_id, *(row.part_id for row in group.exported))
        )
        # If it was merged into another entry, that has its senses.
        heir = next(filter(None, homes), "")
        cells, strays = self._cell_edits(group.exported, versions)
        by_home: dict[str, _Edits] = {}
        for cell in cells:
            receipt = digest([self._sheet.stamp, cell.part_id, cell.field, cell.lines])
            if receipt not in incoming.receipts:
                home = self._home(cell.part_id)
                if not home and heir and cell.part_id == group.entry_id:
                    home = cell.part_id = heir
                edits = by_home.setdefault(home or group.entry_id, _Edits())
                edits.cells.append(cell)
                edits.receipts.append(receipt)
        for row in (*strays, *group.added):
            content = sorted(zip(self._sheet.columns, map(values_in, row.cells), strict=True))
            own = [pair for pair in content if pair[1]]
            if (receipt := digest([self._sheet.stamp, group.entry_id, own])) not in incoming.receipts:
                edits = by_home.setdefault(heir, _Edits())
                edits.rows.append(row)
                edits.receipts.append(receipt)
        return by_home

    def _home(self, part_id: str) -> str:
        dictionary = self._incoming.dictionary
        entry = holder(dictionary, part_id) if dictionary and part_id else None
        return entry.id if entry else ""

    def _cell_edits(self, rows: list[Row], versions: list[Node]) -> tuple[list[_CellEdit], list[Row]]:
        """And the rows that have changes for a sense or phrase which the entry never had."""
        sheet = self._sheet
        columns = sheet.columns
        schema = self._incoming.schema
        unchecked = [row for row in rows if row.check is None]
        nearest = [self._nearest(unchecked, versions)] if unchecked else []
        edits: dict[tuple[str, str], _CellEdit] = {}
        strays = []
        for row in rows:
            shown = [
                layout.parts_of_row(schema, each, row.part_id)
                for each in (nearest if row.check is None else versions)
            ]
            stray = False
            for place, (level, name) in enumerate(columns):
                parts = [each[level] for each in shown if level in each]
                now = values_in(row.cells[place])
                if row.check is not None and sheet.fingerprinters[place](row.cells[place]) in row.check:
                    continue
                was = self._exported(row, place, parts)
                if _same(_texts(was), now) or not (now or self._may_empty(row, level, name)):
                    continue
                if not parts:
                    stray = True
                    continue
                lines = lines_in(row.cells[place])
                if place in sheet.unchecked_places and _once_said(schema, parts, name, now):
                    continue
                edit = edits.setdefault((parts[0].id, name), _CellEdit(parts[0].id, name, was, lines))
                # An entry's cells stand in each of its rows, and may have been changed differently in them.
                said = {"", *_texts(was), *(plain(line.text) for line in edit.lines)}
                edit.lines = [*edit.lines, *(line for line in lines if plain(line.text) not in said)]
            if stray:
                strays.append(self._only_new_parts(row, {level for parts in shown for level in parts}))
        return list(edits.values()), strays

    def _only_new_parts(self, row: Row, known: set[str]) -> Row:
        """Without the cells of the known levels, but for the headword that says which phrase is meant."""
        schema = self._incoming.schema
        cells = [
            cell if level not in known or (level, schema[name].role) == ("phrase", "headword") else ""
            for (level, name), cell in zip(self._sheet.columns, row.cells, strict=True)
        ]
        return replace(row, cells=cells)

    def _exported(self, row: Row, place: int, parts: list[Node]) -> list[Node]:
        schema = self._incoming.schema
        name = self._sheet.columns[place].field
        for part in parts:
            if nodes := nodes_in_cell(schema, part, name):
                cell = layout.cells_of(schema, part)[name]
                if row.check is None or self._sheet.fingerprinters[place](cell) in row.check:
                    return nodes
        return []

    def _may_empty(self, row: Row, level: str, name: str) -> bool:
        """A row whose headword was blanked is one in which repeats of the row above were tidied away."""
        schema = self._incoming.schema
        if row.check is None or schema[name].role == "headword":
            return False
        headed = any(own == level and schema[each].role == "headword" for own, each in self._sheet.columns)
        return not headed or bool(self._sheet.cell(row, level, "headword"))

    def _nearest(self, rows: list[Row], versions: list[Node]) -> Node:
        """For rows without a check. Of versions as near it is the oldest, so that later work stays."""
        schema = self._incoming.schema

        def differences(version: Node) -> int:
            count = 0
            for row in rows:
                parts = layout.parts_of_row(schema, version, row.part_id)
                count += bool(row.part_id) and len(parts) == 1
                for (level, name), cell in zip(self._sheet.columns, row.cells, strict=True):
                    was = _texts(nodes_in_cell(schema, parts[level], name)) if level in parts else []
                    now = values_in(cell)
                    count += 0 if _same(was, now) else len(set(was) ^ set(now)) or 1
            return count

        return min(reversed(versions), key=differences) if len(versions) > 1 else versions[0]

    # Making the changes

    def _edit(self, home: str, edits: _Edits) -> Edit:
        """Made to the latest version that still has what the cells showed."""
        schema = self._incoming.schema
        versions = list(self._incoming.versions(home))

        def says(version: Node, cell: _CellEdit) -> list[str] | None:
            part = version.find(cell.part_id)
            return _texts(nodes_in_cell(schema, part, cell.field)) if part else None

        def fits(version: Node, cell: _CellEdit) -> bool:
            if (now := says(version, cell)) is None or not cell.was:
                return now == []
            texts = {node.id: node.text for node in version.walk()}
            return all(texts.get(old.id) == old.text or plain(old.text) in now for old in cell.was)

        cells = [
            cell
            for cell in edits.cells
            if says(versions[0], cell) != [plain(line.text) for line in cell.lines if line.text]
        ]
        base = max(
            versions,
            key=lambda version: (
                sum(says(version, cell) is not None for cell in cells),
                sum(fits(version, cell) for cell in cells),
            ),
        )
        entry = base
        # Emptying a cell does not remove what has been written since.
        latest = {node.id: node for node in versions[0].walk()}
        spared = {node.id for node in base.walk() if latest.get(node.id) != node}
        for cell in sorted(cells, key=lambda cell: not {*HEADED, "sense"} & set(schema[cell.field].parents)):
            if part := entry.find(cell.part_id):
                entry = entry.replaced(
                    with_cell(self._incoming, part, cell.field, cell.was, cell.lines, spared)
                )
        for row in edits.rows:
            entry = self._with_row(entry, row, "")
        contested = not self._home(home) or not all(fits(versions[0], cell) for cell in cells)
        return Edit(base, entry, tuple(edits.receipts), contested)

    def _new_entry(self, entry_id: str, rows: list[Row], like: Node | None = None) -> Node:
        """Under the ids that it was exported with, so that a later sheet finds it."""
        entry = Node.new("entry", language=rows[0].language)
        if _ID.fullmatch(entry_id):
            entry = entry._replace(id=entry_id)
        elif entry_id:
            entry = entry.with_attributes(id=entry_id)
        if like:
            headwords = self._incoming.schema.having(like, "headword")
            entry = entry._replace(language=like.language).with_children(node.copied() for node in headwords)
        if any("entry" in row.drafts for row in rows):
            entry = entry.with_attributes(draft="import")
        for row in sorted(
            rows, key=lambda row: [int(n) for n in re.findall(r"\d{1,9}", row.number)] or [10**9]
        ):
            free = entry_id and _ID.fullmatch(row.part_id) and not entry.find(row.part_id)
            entry = self._with_row(entry, row, row.part_id if free else "")
        return entry

    def _with_row(self, entry: Node, row: Row, part_id: str) -> Node:
        """With all that the row says added. Its sense, or else its phrase, gets `part_id`."""
        schema = self._incoming.schema
        entry = head = self._filled(entry, row, "entry")
        has_sense = any(self._sheet.filled(row, "sense")) or bool(part_id and row.number)
        if any(self._sheet.filled(row, "phrase")):
            headword = next(iter(self._sheet.cell(row, "phrase", "headword")), "")
            phrases = (
                part for part in schema.below(entry, *HEADED)[1:] if plain(schema.headword(part)) == headword
            )
            head = next(phrases, None) or self._part("phrase", row, "" if has_sense else part_id)
            if not entry.find(head.id):
                entry = placed(schema, entry, entry.id, head)
            head = self._filled(head, row, "phrase")
            entry = entry.replaced(head)
        if has_sense:
            senses = dict(schema.senses(head))
            sense = self._filled(self._part("sense", row, part_id), row, "sense")
            parent = senses.get(row.number.rpartition(".")[0], head)
            entry = placed(self._incoming.schema, entry, parent.id, sense)
        return entry

    def _part(self, level: str, row: Row, part_id: str) -> Node:
        part = Node.new(level, attributes={"draft": "import"} if level in row.drafts else {})
        return part._replace(id=part_id or new_node_id())

    def _filled(self, part: Node, row: Row, level: str) -> Node:
        for name, cell in self._sheet.filled(row, level):
            part = with_cell(self._incoming, part, name, (), lines_in(cell))
        return part
