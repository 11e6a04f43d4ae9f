"""Tables as corpus input: a text a row, a token a row, or the metadata of other files."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import PurePosixPath
from unicodedata import normalize

from lexapp.messages import tr
from lexapp.readers.source import Piece, Prose, Source
from lexapp.readers.tables import read_rows, read_sheets
from lexapp.readers.vertical import header_columns, read_vertical, text_name
from lexapp.text.lines import unwrap

_TEXT_HEADINGS = ("text", "content", "body", "sentence", "sentences", "article", "paragraph", "teks", "متن")
_FILE_HEADINGS = ("file", "filename", "file name", "path", "name", "id", "text", "document")
_SAMPLE_ROWS = 200

Row = list[str]


def looks_like_table(lines: Sequence[str]) -> bool:
    """Whether tab-separated lines hold running text, under a heading that says so or beside a number."""
    rows = [line.split("\t") for line in lines if line.strip()]
    if any(len(row) > 1 and _column(row, _TEXT_HEADINGS) is not None for row in rows[:3]):
        return any(cell.count(" ") > 1 for row in rows[1:] for cell in row if len(row) > 1)
    numbered = sum(len(row) == 2 and row[0].isdigit() and row[1].count(" ") > 1 for row in rows)
    return numbered > 0.9 * len(rows) > 2


def read_table(source: Source) -> Iterator[Piece]:
    for sheet, rows in read_sheets(source):
        sample = list(islice(rows, _SAMPLE_ROWS))
        if any(map(header_columns, sample[:8])) and not _has_sentences(sample):
            yield from read_vertical(source, _as_lines(chain(sample, rows)))
        elif any(map(any, sample)):
            yield from _texts(source, sheet, sample, rows)


def _has_sentences(rows: Sequence[Row]) -> bool:
    return 2 * sum(any(cell.count(" ") > 3 for cell in row) for row in rows) > len(rows)


def _as_lines(rows: Iterator[Row]) -> Iterator[str]:
    while some := list(islice(rows, 10_000)):
        # A workbook leaves out a row's last cells when they are empty.
        width = max(map(len, some))
        yield "".join(
            "\t".join(" ".join(cell.split()) for cell in [*row, *[""] * (width - len(row))]) + "\n"
            for row in some
        )


def _texts(source: Source, sheet: str, sample: list[Row], rest: Iterator[Row]) -> Iterator[Prose]:
    header, body, column = _layout(sample)
    describes = any(heading for index, heading in enumerate(header) if index != column)
    yield Prose("", source.start())
    for number, row in enumerate(chain(sample[body:], rest), body + 1):
        if header and any(map(str.strip, row[len(header) :])):
            raise source.error(
                tr(
                    "row {number} has more cells than the header. Put its text in quotation marks.",
                    number=number,
                )
            )
        if column < len(row) and row[column].strip():
            metadata = {heading: cell for heading, cell in zip(header, row, strict=False) if heading}
            metadata.pop(header[column] if header else "", None)
            place = ", ".join(filter(None, [source.name, sheet, f"row {number}"]))
            yield Prose(
                unwrap(row[column]),
                source.start(text_name(metadata) or place, metadata) if describes else None,
            )


def _layout(sample: list[Row]) -> tuple[Row, int, int]:
    """The header if there is one, the index of the first row after it, and the text column."""
    width = max(sum(map(bool, row)) for row in sample)
    full = [index for index, row in enumerate(sample) if sum(map(bool, row)) >= min(width, 2)]
    for index in full[:8]:
        if (column := _column(sample[index], _TEXT_HEADINGS)) is not None:
            return _headings(sample[index]), index + 1, column
    first, *others = (sample[index] for index in full)
    columns = range(max(map(len, sample)))
    column = max(columns, key=lambda c: sum(len(row[c]) for row in others or [first] if c < len(row)))
    # A heading is a few words without a full stop, above cells that are much longer.
    heading = first[column].strip() if column < len(first) else ""
    lengths = [len(row[column]) for row in others if column < len(row)]
    if (
        lengths
        and heading.count(" ") < 3
        and heading[-1:] not in tuple(".!?؟")
        and 2 * len(heading) < sum(lengths) / len(lengths)
    ):
        return _headings(first), full[0] + 1, column
    return [], 0, column


def _headings(row: Row) -> Row:
    return [" ".join(cell.lower().split()) for cell in row]


def _column(row: Row, headings: Sequence[str]) -> int | None:
    cells = _headings(row)
    return next((cells.index(heading) for heading in headings if heading in cells), None)


class MetadataTable:
    """A row for each file or text, named in a column headed "file" or the like."""

    def __init__(self, source: Source) -> None:
        self._rows: dict[str, dict[str, str]] = {}
        rows = (row for row in read_rows(source) if any(map(str.strip, row)))
        for row in islice(rows, 8):
            if len(row) > 1 and (column := _column(row, _FILE_HEADINGS)) is not None:
                header = _headings(row)
                break
        else:
            raise source.error(
                tr("a table of metadata needs a column headed “file” that names each text. Add one.")
            )
        for row in rows:
            cells = {
                heading: cell.strip()
                for heading, cell in zip(header, row, strict=False)
                if heading and cell.strip()
            }
            if name := cells.pop(header[column], ""):
                self._rows[_name_key(name)] = cells

    def about(self, name: str) -> dict[str, str]:
        """The row that names this path, or the longest end of it, with or without the extension."""
        parts = PurePosixPath(_name_key(name)).parts
        for index in range(len(parts)):
            ending = "/".join(parts[index:])
            for key in (ending, ending.rpartition(".")[0]):
                if key in self._rows:
                    return self._rows[key]
        return {}


def _name_key(name: str) -> str:
    return normalize("NFC", name.replace("\\", "/").removeprefix("./").casefold())
