"""How entries stand in a sheet: a row a sense, a column a field, and in a cell a value a line."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from lexapp.dictionary import Node, Schema
from lexapp.dictionary.schema import HEADED
from lexapp.formats.marking import DRAFT, PARTS, PRIVATE
from lexapp.formats.private_fields import distinct_label

ENTRY_ID = "lexapp entry"
SENSE_ID = "lexapp sense"
# A fingerprint of each cell of the row as it was exported.
CHECK = "lexapp check"
# The levels of the row that are drafts.
DRAFTS = "lexapp draft"
LANGUAGE = "Headword language"
NUMBER = "Sense number"
BOOKKEEPING = (ENTRY_ID, SENSE_ID, CHECK, DRAFTS, LANGUAGE, NUMBER)
LEVELS = ("entry", "phrase", "sense")
# It keeps a spreadsheet from taking an id for a number.
PREFIX = "lx-"
PRIVATE_HEADING = f" ({PRIVATE})"
# Stands for a line break within a value.
_BREAK = "\u2028"
_LINE_END = re.compile(r"\r\n?|\n")
_MARK = re.compile(rf"\s*\[({DRAFT}|{PRIVATE})]$", re.IGNORECASE)


class SheetColumn(NamedTuple):
    level: str
    field: str


class CellLine(NamedTuple):
    text: str
    # "draft", "private" or nothing.
    mark: str = ""


def own_nodes(schema: Schema, part: Node) -> Iterator[Node]:
    """All that stands in a part, but not in the senses and phrases below it."""
    for child in part.children:
        if schema.role(child) not in PARTS:
            yield child
            if child.children:
                yield from own_nodes(schema, child)


def cells_of(schema: Schema, part: Node, marks: Mapping[str, str] | None = None) -> dict[str, str]:
    """Field -> its values. Those of an example's own fields stand on the same line as the example.

    `marks` says by id which nodes are drafts or private.
    """
    lines: dict[str, list[str]] = {}
    examples = 0
    in_example: set[str] = set()
    for node in own_nodes(schema, part):
        if is_example := schema.role(node) == "example":
            examples += 1
            in_example = {child.id for child in node.children}
        if node.text or is_example:
            values = lines.setdefault(node.field, [])
            if node.id in in_example:
                values += [""] * (examples - 1 - len(values))
            text = node.text if node.text.isprintable() else _LINE_END.sub(_BREAK, node.text)
            values.append(f"{text} [{marks[node.id]}]" if marks and text and node.id in marks else text)
    return {name: "\n".join(values) for name, values in lines.items()}


def rows_in(schema: Schema, entry: Node) -> Iterator[tuple[str, dict[str, Node]]]:
    """The sense number of each row, and its parts by level, the innermost last."""
    for head in schema.below(entry, *HEADED) or [entry]:
        parts = {"entry": entry} if head is entry else {"entry": entry, "phrase": head}
        senses = list(schema.senses(head))
        for number, sense in senses:
            yield number, {**parts, "sense": sense}
        if not senses:
            yield "", parts


def parts_of_row(schema: Schema, entry: Node, part_id: str) -> dict[str, Node]:
    """By level. Only the entry, if it does not have the sense or phrase."""
    parts = {"entry": entry}
    for node in entry.path(part_id)[1:]:
        if schema.role(node) == "sense":
            parts["sense"] = node
        elif schema.role(node) in HEADED:
            parts = {"entry": entry, "phrase": node}
    return parts


def heading_of(schema: Schema, column: SheetColumn, with_level: bool) -> str:
    label = distinct_label(schema, column.field)
    return f"{column.level.capitalize()}: {label}" if with_level else label


def imported_headings(schema: Schema, kept: Mapping[str, str]) -> dict[str, str]:
    """Field -> what an imported word list called it, unless that is another field's heading."""
    owners = {distinct_label(schema, name): name for name in schema.fields}
    return {name: heading for name, heading in kept.items() if owners.get(heading, name) == name}


def plain(text: str) -> str:
    """A value without what saving a sheet again may change."""
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "")
    return _LINE_END.sub("\n", text).replace(_BREAK, "\n").strip()


def lines_in(cell: str) -> list[CellLine]:
    """Empty ones too, since a line's place says which example it belongs to."""
    lines = []
    for line in _LINE_END.split(cell.rstrip()):
        text = line.replace(_BREAK, "\n").strip()
        found = _MARK.search(text) if text.endswith("]") else None
        lines.append(CellLine(text[: found.start()], found[1].lower()) if found else CellLine(text))
    return lines


def values_in(cell: str) -> list[str]:
    return [plain(line.text) for line in lines_in(cell) if line.text]


def fingerprinter(heading: str) -> Callable[[str], str]:
    """For the cells of one column. An empty cell has no fingerprint."""
    start = zlib.crc32(" ".join(heading.casefold().split()).encode())

    def fingerprint(cell: str) -> str:
        simple = cell.isascii() and cell.isprintable() and "]" not in cell
        text = cell.strip() if simple else "\0".join(values_in(cell))
        return f"{zlib.crc32(text.encode(errors='replace'), start):08x}" if text else ""

    return fingerprint


def check_cell(stamp: str, fingerprints: Sequence[str]) -> str:
    return f"{PREFIX}{stamp}-{''.join(fingerprints)}"


def read_check(cell: str) -> tuple[str, frozenset[str] | None]:
    """The stamp and the fingerprints; None if the row has no check."""
    if not (found := re.fullmatch(rf"{PREFIX}([0-9a-f]+)-((?:[0-9a-f]{{8}})*)", cell.strip().lower())):
        return "", None
    return found[1], frozenset(re.findall(".{8}", found[2]))
