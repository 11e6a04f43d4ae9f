"""The one way to parse XML: it reads no other file, uses no network and cannot be made to swell.

libxml2 refuses nesting deeper than 256, a text node over 10 MB, and entities that multiply.
Comments and processing instructions are dropped. Errors name `name`, or else the path.
"""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from lxml import etree

from lexapp.errors import LexappError
from lexapp.messages import Message, tr

Element = etree._Element

_OPTIONS: dict[str, Any] = {
    "resolve_entities": "internal",
    "load_dtd": False,
    "no_network": True,
    "huge_tree": False,
    # Real files repeat an xml:id, which is no reason to refuse them.
    "collect_ids": False,
    "remove_comments": True,
    "remove_pis": True,
}


def parse(source: Path | bytes | IO[bytes], name: str = "") -> Element:
    """The root element."""
    events = iterparse(source, ("start",), name=name)
    _, root = next(events)
    for _ in events:
        pass
    return root


def iterparse(
    source: Path | bytes | IO[bytes],
    events: Sequence[str] = ("end",),
    tag: str | Sequence[str] | None = None,
    name: str = "",
    with_root: bool = False,
) -> Iterator[tuple[str, Element]]:
    """As lxml's iterparse; `with_root` adds the root at the end. Clear the elements you have finished
    with."""
    name = name or (str(source) if isinstance(source, Path) else "XML")
    source = BytesIO(source) if isinstance(source, bytes) else source
    with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
        options: dict[str, Any] = _OPTIONS | {"events": events, "tag": tag}
        parser = etree.XMLPullParser(**options)
        try:
            # Editors leave blank lines before the declaration, which XML forbids.
            block = file.read(1 << 16).lstrip(b" \t\r\n")
            while block:
                parser.feed(block)
                _check_entities(parser, name)
                yield from parser.read_events()
                block = file.read(1 << 16)
            root = parser.close()
            yield from parser.read_events()
            if with_root:
                yield "end", root
        except etree.XMLSyntaxError as error:
            raise _unreadable(name, error.lineno or 1, error.msg) from error


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _check_entities(parser: etree.XMLParser, name: str) -> None:
    """An entity that only an outside DTD declares is a mere warning to libxml2, which drops its text."""
    for entry in parser.feed_error_log:
        if "UNDECLARED_ENTITY" in entry.type_name:
            raise _unreadable(name, entry.line, entry.message)


def _unreadable(name: str, line: int, cause: str) -> LexappError:
    problem = _problem(cause.split(", line ")[0].strip())
    return LexappError(tr("{location}, line {line}: {message}", location=name, line=line, message=problem))


def _problem(cause: str) -> Message:
    """From libxml2's own words."""
    if "amplification" in cause or "entity reference loop" in cause:
        return tr("its entities expand without bound. Save it without them.")
    if "Excessive depth" in cause:
        return tr("its elements are nested more than 256 deep. Simplify it.")
    if "XML_PARSE_HUGE" in cause:
        return tr("one of its elements holds over 10 MB of text. Divide that into paragraphs.")
    if cause.startswith("Entity"):
        return tr("{cause}, and other files are never read for it. Write the text in its place.", cause=cause)
    return tr("this is not well-formed XML ({cause}). Correct it, or export it again.", cause=cause)
