"""Which entry each row of a returned sheet belongs to, and which rows were added."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lexapp.dictionary.references import holder
from lexapp.formats.incoming import Incoming
from lexapp.formats.sheet import layout
from lexapp.formats.sheet.columns import ReturnedSheet, Row


@dataclass
class EntryRows:
    # Empty for an entry that was typed into the sheet.
    entry_id: str
    exported: list[Row] = field(default_factory=list)
    added: list[Row] = field(default_factory=list)


def grouped(incoming: Incoming, sheet: ReturnedSheet) -> list[EntryRows]:
    if layout.ENTRY_ID not in sheet.header or layout.SENSE_ID not in sheet.header:
        for row in sheet.rows:
            _identify(incoming, sheet, row)
    originals = _originals(sheet)
    groups: dict[str, EntryRows] = {}
    for row in sheet.rows:
        if row in originals:
            groups.setdefault(row.entry_id, EntryRows(row.entry_id)).exported.append(row)
    if len(originals) == len(sheet.rows):
        return list(groups.values())
    by_headword: dict[tuple[str, ...], list[EntryRows]] = {}
    for group in groups.values():
        by_headword.setdefault(tuple(sheet.cell(group.exported[0], "entry", "headword")), []).append(group)
    typed = []
    above = None
    for row in sheet.rows:
        near = groups.get(row.entry_id) or above
        if row not in originals:
            if near and any(row.cells == other.cells for other in near.exported):
                continue
            headword = tuple(sheet.cell(row, "entry", "headword"))
            if headword or not near:
                alike = sorted(by_headword.get(headword, []), key=lambda group: group is not near)
                near = next((group for group in alike if _same_class(sheet, group, row)), None)
            if not near:
                typed.append(near := EntryRows(""))
                by_headword.setdefault(headword, []).append(near)
            near.added.append(row)
        above = near
    return [*groups.values(), *typed]


def _same_class(sheet: ReturnedSheet, group: EntryRows, row: Row) -> bool:
    own = sheet.cell(row, "entry", "pos")
    theirs = sheet.cell((group.exported or group.added)[0], "entry", "pos")
    return not own or not theirs or own == theirs


def _originals(sheet: ReturnedSheet) -> set[Row]:
    """A row that was copied to make another has the ids of the first, which is the one least changed."""
    by_entry: dict[str, dict[str, list[Row]]] = {}
    for row in sheet.rows:
        if row.entry_id:
            by_entry.setdefault(row.entry_id, {}).setdefault(row.part_id, []).append(row)
    originals: set[Row] = set()
    for by_part in by_entry.values():
        for part_id, rows in by_part.items():
            if layout.SENSE_ID not in sheet.header and not part_id:
                originals.update(rows[: 1 if len(by_part) == 1 else 0])
            elif len(rows) > 1 and part_id:
                originals.add(max(rows, key=lambda row: len(sheet.fingerprints(row) & (row.check or set()))))
            elif part_id or len(by_part) == 1 or not any(sheet.filled(rows[0], "sense")):
                originals.add(rows[0])
    return originals


def _identify(incoming: Incoming, sheet: ReturnedSheet, row: Row) -> None:
    """Where a column of ids was deleted, a row is that of the stored sense with which it agrees most."""
    best = max(_candidates(incoming, sheet, row), default=None, key=lambda found: found[0])
    if best and best[0][0]:
        _, row.entry_id, row.part_id = best


def _candidates(
    incoming: Incoming, sheet: ReturnedSheet, row: Row
) -> Iterator[tuple[tuple[int, int], str, str]]:
    if not (dictionary := incoming.dictionary):
        return
    schema = incoming.schema
    if row.entry_id:
        ids = [row.entry_id]
    elif row.part_id:
        ids = [home.id] if (home := holder(dictionary, row.part_id)) else []
    else:
        headword = next(iter(sheet.cell(row, "entry", "headword")), "")
        ids = list(dictionary.index.homonyms(row.language or dictionary.languages[0], headword))
    for entry in (version for entry_id in ids for version in incoming.versions(entry_id)):
        for number, parts in layout.rows_in(schema, entry):
            innermost = list(parts.values())[-1]
            part_id = "" if innermost is entry else innermost.id
            if row.part_id not in ("", part_id):
                continue
            agreeing = dict.fromkeys(layout.LEVELS, 0)
            cells = {level: layout.cells_of(schema, part) for level, part in parts.items()}
            for (level, name), of, cell in zip(sheet.columns, sheet.fingerprinters, row.cells, strict=True):
                stored = of(cells.get(level, {}).get(name, ""))
                agreeing[level] += bool(stored) and (stored == of(cell) or stored in (row.check or ()))
            same_place = bool(row.part_id) or (
                number == row.number and (row.check is not None or bool(number))
            )
            score = 2 * (agreeing["sense"] + agreeing["phrase"]) + same_place
            yield (score, agreeing["entry"]), entry.id, part_id
