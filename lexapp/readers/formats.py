"""Recognising a file's format from its content and name."""

from collections.abc import Iterator
from io import BytesIO
from itertools import chain

from lexapp.messages import Message, tr
from lexapp.readers import conllu, inline_tags, office, pdf, plain, tei, text_tables, vertical, web_page
from lexapp.readers.archives import open_zip
from lexapp.readers.source import Piece, Source
from lexapp.text import Profile

# For a file dialog. A file with any other name is still recognised by its content.
SUFFIXES = (
    *(".txt", ".conllu", ".tsv", ".csv", ".xlsx", ".xml", ".tei", ".docx", ".odt", ".pdf", ".zip", ".gz"),
    *vertical.SUFFIXES,
    *web_page.SUFFIXES,
)
_NOT_PROSE = (".json", ".jsonl", ".css", ".js", ".svg", ".ini", ".xsd", ".xsl", ".dtd", ".rng")


def open_format(source: Source, profile: Profile) -> tuple[Message, Iterator[Piece]]:
    """The format's name, and the file's contents."""
    with source.open() as file:
        start = file.read(8)
    if start.startswith(b"%PDF-"):
        return tr("PDF"), pdf.read_pdf(source)
    if start.startswith(b"PK\3\4"):
        return _packed_format(source)
    if start.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise source.error(
            tr("this is an RTF, old Office or password-protected file. Save it as DOCX or XLSX.")
        )
    if source.suffix in _NOT_PROSE:
        raise source.error(tr("this kind of file is not read. Save its text as plain text or as a table."))
    if start and source.suffix in (".pdf", ".docx", ".odt", ".xlsx", ".zip"):
        raise source.error(
            tr(
                "this is damaged, or is not the {kind} file that its name says.",
                kind=source.suffix[1:].upper(),
            )
        )

    rest = source.blocks()
    head = next(rest, "")
    blocks = chain([head], rest)
    lines = head[:20_000].split("\n")[: -1 if len(head) > 20_000 else None][:300]
    if source.suffix == ".csv":
        return tr("Table"), text_tables.read_table(source)
    if source.suffix == ".conllu" or conllu.looks_like_conllu(lines):
        return tr("CoNLL-U"), conllu.read_conllu(source, blocks)
    if source.suffix not in vertical.SUFFIXES:
        if source.suffix in web_page.SUFFIXES:
            return tr("HTML"), web_page.read_html(source, blocks)
        if text_tables.looks_like_table(lines):
            return tr("Table"), text_tables.read_table(source)
    if vertical.looks_vertical(lines, source.suffix):
        return tr("A word a line (vertical)"), vertical.read_vertical(source, blocks)
    if separator := inline_tags.tag_separator(head):
        return tr("word{separator}TAG", separator=separator), inline_tags.read_inline_tags(source, blocks)
    if web_page.looks_like_html(head):
        return tr("HTML"), web_page.read_html(source, blocks)
    if tei.looks_like_xml(head) or (source.suffix in (".xml", ".tei") and head.lstrip().startswith("<")):
        return tr("XML"), tei.read_xml(source, profile)
    if source.suffix == ".tsv":
        return tr("Table"), text_tables.read_table(source)
    return tr("Plain text"), plain.read_plain(source, blocks)


def _packed_format(source: Source) -> tuple[Message, Iterator[Piece]]:
    with open_zip(BytesIO(source.read()), source.location) as archive:
        if office.docx_parts(archive):
            return tr("Word document"), office.read_docx(source)
        if "xl/workbook.xml" in archive.namelist():
            return tr("Table"), text_tables.read_table(source)
        if "content.xml" in archive.namelist():
            return tr("OpenDocument text"), office.read_odt(source)
    if source.suffix == ".zip":
        raise source.error(tr("this is a zip file inside a zip file. Unpack the outer one first."))
    raise source.error(tr("this kind of file is not read. Save it as DOCX, PDF or plain text."))
