"""Word (DOCX) and OpenDocument (ODT) text, with tracked changes accepted and without comments."""

from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

from lexapp.readers.archives import open_zip, read_member
from lexapp.readers.flow import Role, flow
from lexapp.readers.safe_xml import Element, local_name, parse
from lexapp.readers.source import Prose, Source
from lexapp.text.lines import unwrap

_DOCX: dict[str, Role | str] = {
    "p": Role.BLOCK, "txbxContent": Role.ASIDE, "tab": "\t", "br": "\u2028", "cr": "\u2028",
    "noBreakHyphen": "-",
    **dict.fromkeys(("del", "moveFrom", "Fallback", "pPr", "rPr", "rt"), Role.SKIP),
}  # fmt: skip
_ODT: dict[str, Role | str] = {
    "p": Role.BLOCK, "h": Role.BLOCK, "note-body": Role.ASIDE, "text-box": Role.ASIDE,
    "tab": "\t", "line-break": "\u2028",
    **dict.fromkeys(("annotation", "tracked-changes", "note-citation"), Role.SKIP),
    **dict.fromkeys(("binary-data", "desc", "ruby-text"), Role.SKIP),
}  # fmt: skip
_PROPERTIES = {"title": "title", "creator": "author", "initial-creator": "author", "subject": "subject"}


def docx_parts(archive: ZipFile) -> list[str]:
    """The document and then its notes; none if this is no Word file."""
    names = archive.namelist()
    main: list[str] = [name for name in ("word/document.xml", "word/document2.xml") if name in names]
    return main and main + [name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in names]


def read_docx(source: Source) -> Iterator[Prose]:
    with open_zip(BytesIO(source.read()), source.location) as archive:
        yield Prose("", source.start(metadata=_properties(source, archive, "docProps/core.xml")))
        for part in docx_parts(archive):
            root = _part(source, archive, part)
            text = flow(root, lambda e: _DOCX.get(local_name(e), Role.INLINE), lambda e: local_name(e) == "t")
            yield _prose(text)


def read_odt(source: Source) -> Iterator[Prose]:
    with open_zip(BytesIO(source.read()), source.location) as archive:
        yield Prose("", source.start(metadata=_properties(source, archive, "meta.xml")))
        for body in _part(source, archive, "content.xml").iterfind("{*}body"):
            yield _prose(flow(body, _odt_role).replace("\0", " "))


def _odt_role(element: Element) -> Role | str:
    if local_name(element) == "s":
        # Spaces that count, kept apart from those of layout until the end.
        count = str(next(iter(element.attrib.values()), "1"))
        return "\0" * min(int(count[:4]) if count.isdecimal() else 1, 100)
    return _ODT.get(local_name(element), Role.INLINE)


def _prose(text: str) -> Prose:
    """A paragraph always ends a sentence; a line break within one may be mere wrapping."""
    return Prose(unwrap(text.replace("\n", "\n\n")))


def _part(source: Source, archive: ZipFile, part: str) -> Element:
    return parse(read_member(archive, part, source.location), source.location)


def _properties(source: Source, archive: ZipFile, part: str) -> dict[str, str]:
    if part not in archive.namelist():
        return {}
    found = ((local_name(element), element.text) for element in _part(source, archive, part).iter())
    return {_PROPERTIES[name]: text for name, text in found if name in _PROPERTIES and text}
