"""Tables in and out: CSV with any usual separator, TSV and XLSX."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from io import BytesIO, StringIO
from itertools import chain, islice
from pathlib import Path
from zipfile import ZipFile

from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.readers.archives import MAX_PART_BYTES, open_member, open_zip, too_large
from lexapp.readers.source import MAX_LINE, Source

SUFFIXES = (".txt", ".tsv", ".csv", ".xlsx")
_SHEET_ROWS = 1_048_576
_CELL_LENGTH = 32_767
# A spreadsheet would run a cell that starts so as a formula. An apostrophe before it prevents that.
_FORMULA = re.compile(r"'*[\t\r ]*[=+@-]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

Cell = str | int | float | None


def read_rows(file: Path | Source) -> Iterator[list[str]]:
    """Every row, empty ones too, so that the nth is row n. Of a workbook, the first sheet with any."""
    for _, rows in read_sheets(file):
        yield from rows
        return


def read_sheets(file: Path | Source) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """The name and rows of each sheet that has any. A text file is one sheet without a name."""
    source = Source.of(file) if isinstance(file, Path) else file
    with source.open() as opened:
        start = opened.read(4)
    if start == b"\xd0\xcf\x11\xe0":
        raise source.error(
            tr("this is an old or password-protected Excel file. Save it as plain XLSX or CSV.")
        )
    if start == b"PK\3\4":
        yield from _workbook(source)
    else:
        yield "", _separated(source)


def _separated(source: Source) -> Iterator[list[str]]:
    blocks = source.whole_lines(source.blocks())
    head = next(blocks, "")
    if declared := re.match(r'"?sep=(.)"?\n', head):
        separator, head = declared[1], head[declared.end() :]
    else:
        separator = _separator(head, source.suffix)
    csv.field_size_limit(MAX_LINE)
    lines = (line for block in chain([head], blocks) for line in StringIO(block))
    quoted = separator != "\t" or _quotes_cells(head)
    reader = csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,
        skipinitialspace=_pads_cells(head),
    )
    line = 1
    try:
        for row in reader:
            yield [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row]
            line = reader.line_num + 1
    except csv.Error as error:
        problem = tr('a cell opens with " and is not closed properly. Close it, or double any " inside it.')
        raise source.error(problem, line) from error


def _quotes_cells(head: str) -> bool:
    """Spreadsheets quote cells in tab-separated files. Other programs mean a quotation mark as text."""
    rest = re.sub(r'(?<![^\t\n])"(?:[^"]|"")*+"(?![^\t\n])', "", head)
    return '"' not in (rest if len(head) < 100_000 else rest[: len(rest) // 2])


def _pads_cells(head: str) -> bool:
    """Whether a space stands before quoted cells, as people type them. Inside a cell, `, "` says nothing."""
    outside = re.sub(r'(?m)^"(?:[^"]|"")*+"', "", head)
    return ', "' in outside[:2000] and ',"' not in outside


def _separator(head: str, suffix: str) -> str:
    """The one that gives most rows the same number of cells. If none parts them, the file's name decides."""

    def regularity(separator: str) -> tuple[float, bool, int]:
        rows = list(islice(filter(any, csv.reader(StringIO(head[:100_000]), delimiter=separator)), 200))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = max(widths.items(), key=lambda item: item[1], default=(1, 0))
        # Rows may leave out their last cells, but none has more than the header.
        headed = bool(rows) and len(rows[0]) == max(widths, default=0)
        share = (max(count, 0.9 * widths.total()) if headed else count) / max(len(rows), 1)
        return share if share >= 0.4 else 0, separator == "\t", width

    if suffix == ".tsv" and "\t" in head:
        return "\t"
    best = max("\t,;|", key=regularity)
    return best if regularity(best)[0] else "," if suffix == ".csv" else "\t"


def _workbook(source: Source) -> Iterator[tuple[str, Iterator[list[str]]]]:
    from openpyxl import load_workbook

    file = BytesIO(source.read())
    with open_zip(file, source.location) as archive:
        _check_workbook(archive, source)
    unreadable = source.error(tr("this is not a readable XLSX workbook. Save it again as XLSX or CSV."))

    def rows(cells: Iterator[Sequence[object]]) -> Iterator[list[str]]:
        try:
            for row in islice(cells, _SHEET_ROWS):
                yield list(map(_cell_text, row))
        except Exception as error:  # openpyxl lets through whatever its parsers raise
            raise unreadable from error

    try:
        with warnings.catch_warnings(action="ignore"):
            workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    except Exception as error:
        raise unreadable from error
    for sheet in sorted(workbook.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
        # Some programs record a sheet's size wrongly.
        sheet.reset_dimensions()
        if any(map(any, rows(sheet.iter_rows(values_only=True)))):
            yield sheet.title, rows(sheet.iter_rows(values_only=True))


def _check_workbook(archive: ZipFile, source: Source) -> None:
    """openpyxl parses the XML itself, so see first that no part is huge or declares entities."""
    for member in archive.infolist():
        if member.file_size > 4 * MAX_PART_BYTES:
            raise too_large(source.location)
        with open_member(archive, member.filename, source.location) as part:
            if b"<!DOCTYPE" in part.read(4096).replace(b"\0", b"") and member.filename.endswith(
                (".xml", ".rels")
            ):
                raise source.error(tr("this workbook holds XML that no spreadsheet writes. Save it again."))


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        return re.sub("_x(00[0-9A-F]{2}|FFF[EF])_", lambda found: chr(int(found[1], 16)), value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Writes the format that the name ends in, whole or not at all. Numbers stay numbers, and text text."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise LexappError(
            tr("{path}: a table's name must end in one of {endings}.", path=path, endings=", ".join(SUFFIXES))
        )
    table: Iterable[Sequence[Cell]] = chain([header] if header else [], rows)
    with replacing(path) as draft:
        if suffix == ".xlsx":
            _write_workbook(draft, table, path)
            return
        # Excel reads a file as UTF-8 only if it has a byte-order mark.
        with draft.open("w", encoding="utf-8" if suffix == ".txt" else "utf-8-sig", newline="") as file:
            if suffix == ".txt":
                for row in table:
                    file.write("\t".join(re.sub(r"[\t\r\n]+", " ", _cell_text(cell)) for cell in row) + "\n")
            else:
                writer = csv.writer(file, delimiter="," if suffix == ".csv" else "\t")
                writer.writerows(map(_disarmed, row) for row in table)


def _disarmed(cell: Cell) -> Cell:
    return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _write_workbook(draft: Path, table: Iterable[Sequence[Cell]], path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def as_text(text: str, number: int) -> object:
        text = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
        if len(text) > _CELL_LENGTH:
            raise LexappError(
                tr(
                    "{path}: row {number} has more text than an Excel cell holds. Save as CSV.",
                    path=path,
                    number=number,
                )
            )
        if text[:1] not in ("=", "#"):
            return text
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        return cell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    try:
        for number, row in enumerate(table, 1):
            if number > _SHEET_ROWS:
                raise LexappError(
                    tr(
                        "{path}: Excel holds at most {sheet_rows:,} rows. Save as CSV.",
                        path=path,
                        sheet_rows=_SHEET_ROWS,
                    )
                )
            sheet.append([as_text(cell, number) if isinstance(cell, str) else cell for cell in row])
    finally:
        # Saving is also what removes openpyxl's temporary copy of the rows.
        workbook.save(draft)
