"""A sheet as it comes back: its rows, and what each of its columns stands for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from lexapp.formats.incoming import Incoming, Meaning, guess_field
from lexapp.formats.private_fields import distinct_label, is_private
from lexapp.formats.sheet import layout
from lexapp.formats.sheet.layout import LEVELS, PREFIX, PRIVATE_HEADING, SheetColumn, values_in

# Cells of a column that are held against the entries.
_COMPARED = 100


@dataclass(eq=False)
class Row:
    # One for each of the sheet's headings.
    cells: list[str]
    entry_id: str
    part_id: str
    number: str
    language: str
    drafts: list[str]
    # The fingerprints of its cells when it was exported; None if it does not say.
    check: frozenset[str] | None


class ReturnedSheet:
    def __init__(self, incoming: Incoming, header: list[str], rows: Iterable[list[str]]) -> None:
        self._incoming = incoming
        self.header = header
        table = list(rows)
        width = max(map(len, [header, *table]))
        ignored = (*layout.BOOKKEEPING, incoming.kept.get("id"))
        named = [*header, *[""] * (width - len(header))]
        places = [place for place, heading in enumerate(named) if heading not in ignored]
        self.headings = [named[place] or f"Column {place + 1}" for place in places]
        self.fingerprinters = [layout.fingerprinter(heading) for heading in self.headings]
        own = {heading: header.index(heading) for heading in layout.BOOKKEEPING if heading in header}
        self.stamp = ""
        self.rows: list[Row] = []
        for cells in table:
            cells += [""] * (width - len(cells))
            about = {heading: cells[place].strip() for heading, place in own.items()}
            stamp, check = layout.read_check(about.get(layout.CHECK, ""))
            self.stamp = self.stamp or stamp
            row = Row(
                [cells[place] for place in places],
                about.get(layout.ENTRY_ID, "").lower().removeprefix(PREFIX),
                about.get(layout.SENSE_ID, "").lower().removeprefix(PREFIX),
                about.get(layout.NUMBER, "").replace(",", "."),
                about.get(layout.LANGUAGE, ""),
                about.get(layout.DRAFTS, "").lower().split(),
                check,
            )
            if any(map(str.strip, row.cells)):
                self.rows.append(row)

    def fingerprints(self, row: Row) -> frozenset[str]:
        pairs = zip(self.fingerprinters, row.cells, strict=True)
        return frozenset(filter(None, (of(cell) for of, cell in pairs if cell)))

    @cached_property
    def unchecked_places(self) -> set[int]:
        """The columns in which no cell is as it was exported, as when the heading has been retyped."""
        return {
            place
            for place, of in enumerate(self.fingerprinters)
            if not any(of(row.cells[place]) in (row.check or ()) for row in self.rows)
        }

    @cached_property
    def columns(self) -> list[SheetColumn]:
        schema = self._incoming.schema
        names = {distinct_label(schema, name).casefold(): name for name in schema.fields}
        imported = layout.imported_headings(schema, self._incoming.kept.get("headings", {}))
        names |= {heading.casefold(): name for name, heading in imported.items()}
        columns = []
        # The columns of the entry are exported before those of its senses.
        level = "entry"
        for place, heading in enumerate(self.headings):
            said, _, label = heading.partition(": ")
            said = said.lower()
            if not label or said not in LEVELS:
                said, label = "", heading
            bare = label.removesuffix(PRIVATE_HEADING)
            name = names.get(label.casefold()) or names.get(bare.casefold(), "")
            shown = self._shown_by_entries(place, said, name)
            name = shown.field if shown else name or guess_field(bare)
            parents = schema[name].parents
            if shown or said:
                level = shown.level if shown else said
            elif level == "phrase" or self._varies(place) or (parents and not self._of_entry(name)):
                level = "sense"
            if bare != label and not is_private(schema[name]) and not shown:
                name = self._incoming.private_field(bare, level).name
            meaning = Meaning(name, bare)
            field = self._incoming.field_for(heading, "" if name else level, meaning)
            only_entry = field.parents == ("entry",) or (field.role == "headword" and said != "phrase")
            columns.append(SheetColumn("entry" if only_entry and not (shown or said) else level, field.name))
        return columns

    def cell(self, row: Row, level: str, role: str) -> list[str]:
        """The values in the first column for a role."""
        for column, cell in zip(self.columns, row.cells, strict=True):
            if column.level == level and self._incoming.schema[column.field].role == role:
                return values_in(cell)
        return []

    def filled(self, row: Row, level: str) -> Iterator[tuple[str, str]]:
        """Field and cell. Fields such as an example's translation come after those that they stand in."""
        schema = self._incoming.schema
        pairs = zip(self.columns, row.cells, strict=True)
        found = [(column.field, cell) for column, cell in pairs if column.level == level and cell.strip()]
        return iter(sorted(found, key=lambda pair: level not in schema[pair[0]].parents))

    def _of_entry(self, name: str) -> bool:
        schema = self._incoming.schema
        parents = schema[name].parents
        return "entry" in parents or not {"sense", "example"} & set(parents)

    def _varies(self, place: int) -> bool:
        """Whether the rows of one entry differ in this column more often than they agree."""
        first: dict[str, str] = {}
        balance = 0
        for row in self.rows:
            if row.entry_id in first and (row.cells[place] or first[row.entry_id]):
                balance += 1 if row.cells[place] != first[row.entry_id] else -1
            elif row.entry_id:
                first.setdefault(row.entry_id, row.cells[place])
        return balance > 0

    def _shown_by_entries(self, place: int, level: str, name: str) -> SheetColumn | None:
        """The one column of the stored entries that has this column's values.

        A heading need not say its level, and the field may have been renamed since.
        """
        schema = self._incoming.schema
        of = self.fingerprinters[place]
        for row in islice((row for row in self.rows if row.cells[place].strip()), _COMPARED):
            exported = row.check or frozenset([of(row.cells[place])] if name else [])
            for entry in self._incoming.versions(row.entry_id) if exported else ():
                fitting = [
                    SheetColumn(own, field)
                    for own, part in layout.parts_of_row(schema, entry, row.part_id).items()
                    if own == level or (not level and own != "phrase")
                    for field, cell in layout.cells_of(schema, part).items()
                    if name in ("", field) and of(cell) in exported
                ]
                if len(fitting) == 1:
                    return fitting[0]
        return None
