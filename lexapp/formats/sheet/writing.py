"""A sheet's headings and rows."""

from collections.abc import Iterator

from lexapp.dictionary import Node
from lexapp.dictionary.standard import standard_schema
from lexapp.formats.kinds import RECEIPT
from lexapp.formats.marking import DRAFT, PARTS, PRIVATE
from lexapp.formats.outgoing import Outgoing
from lexapp.formats.private_fields import is_private
from lexapp.formats.sheet import layout
from lexapp.formats.sheet.layout import LEVELS, PREFIX, SheetColumn
from lexapp.revisions.lineage import digest


def table_of(outgoing: Outgoing) -> tuple[list[str], Iterator[list[str]]]:
    schema = outgoing.schema
    columns, has_drafts = _survey(outgoing)
    headings = _headings(outgoing, columns)
    fingerprinters = [layout.fingerprinter(heading) for heading in headings]
    private = {name for name, field in schema.fields.items() if is_private(field)}
    # An edit is taken in once. The same edit in a sheet exported after that is another.
    stamp = digest(sorted(outgoing.dictionary.read_all(RECEIPT)))[:6]
    id_heading = outgoing.kept.get("id")
    extra = [id_heading] if id_heading else []
    if has_drafts:
        extra.append(layout.DRAFTS)

    def rows() -> Iterator[list[str]]:
        for entry in outgoing.entries():
            marks = dict(_marks(outgoing, private, entry, ""))
            own = layout.cells_of(schema, entry, marks)
            for number, parts in layout.rows_in(schema, entry):
                cells = {
                    level: own if part is entry else layout.cells_of(schema, part, marks)
                    for level, part in parts.items()
                }
                row = [cells[level].get(name, "") if level in cells else "" for level, name in columns]
                prints = [of(cell) for of, cell in zip(fingerprinters, row, strict=True) if cell]
                if id_heading:
                    row.append(entry.attributes.get("id", ""))
                if has_drafts:
                    row.append(" ".join(level for level, part in parts.items() if part.id in marks))
                innermost = parts.get("sense") or parts.get("phrase")
                part_id = PREFIX + innermost.id if innermost else ""
                yield [
                    *row,
                    number,
                    entry.language,
                    PREFIX + entry.id,
                    part_id,
                    layout.check_cell(stamp, prints),
                ]

    ending = (layout.NUMBER, layout.LANGUAGE, layout.ENTRY_ID, layout.SENSE_ID, layout.CHECK)
    return [*headings, *extra, *ending], rows()


def _survey(outgoing: Outgoing) -> tuple[list[SheetColumn], bool]:
    """The columns that have anything in them, and whether any row is a draft."""
    schema = outgoing.schema
    used = {("entry", "headword")}
    has_drafts = False
    for entry in outgoing.entries():
        for part in schema.below(entry, *PARTS):
            level = "entry" if part is entry else "sense" if schema.role(part) == "sense" else "phrase"
            has_drafts = has_drafts or DRAFT in part.attributes
            used.update((level, node.field) for node in layout.own_nodes(schema, part) if node.text)
    order = {name: place for place, name in enumerate(schema.fields)}
    columns = sorted(used, key=lambda pair: (LEVELS.index(pair[0]), order.get(pair[1], len(order)), pair[1]))
    private_groups = any(field.kind == "group" and is_private(field) for field in schema.fields.values())
    return [SheetColumn(*pair) for pair in columns], has_drafts or private_groups


def _headings(outgoing: Outgoing, columns: list[SheetColumn]) -> list[str]:
    schema = outgoing.schema
    imported = layout.imported_headings(schema, outgoing.kept.get("headings", {}))
    # Every project knows these to be private.
    usual = {field.label for field in standard_schema().fields.values() if field.private}
    headings = []
    for column in columns:
        twice = (
            SheetColumn("entry", column.field) in columns and SheetColumn("sense", column.field) in columns
        )
        with_level = twice or column.level == "phrase"
        heading = layout.heading_of(schema, column, with_level)
        if not with_level:
            heading = imported.get(column.field, heading)
        if is_private(schema[column.field]) and heading.rpartition(": ")[2] not in usual:
            heading = heading.removesuffix(layout.PRIVATE_HEADING) + layout.PRIVATE_HEADING
        headings.append(heading)
    return headings


def _marks(outgoing: Outgoing, private: set[str], node: Node, mark: str) -> Iterator[tuple[str, str]]:
    """The ids of what is not published although its column's heading does not say so, each with why."""
    is_part = outgoing.schema.role(node) in PARTS
    if mark != PRIVATE and (DRAFT in node.attributes or outgoing.leads_to_unpublished(node)):
        mark = DRAFT
    if mark and (is_part or node.field not in private):
        yield node.id, mark
    for child in node.children:
        if node.field in private:
            yield from _marks(outgoing, private, child, PRIVATE)
        elif is_part and mark == DRAFT and outgoing.schema.role(child) not in PARTS:
            # The row says that its part is a draft.
            yield from _marks(outgoing, private, child, "")
        elif mark or child.attributes or child.children:
            yield from _marks(outgoing, private, child, mark)
