"""A dictionary file as it is found: how it begins, and the files that come with it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from lexapp.readers import safe_xml
from lexapp.readers.source import Source

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Package:
    main: Source
    format: str
    # Files beside it, by their path from its folder, with forward slashes.
    beside: Callable[[], dict[str, Source]]


class Tag(NamedTuple):
    name: str
    with_namespace: str
    attributes: tuple[str, ...]


@dataclass(frozen=True)
class Opening:
    """What a format is recognised by. A file has members, tags or text, but only one of them."""

    source: Source
    start: bytes
    # Of a zip.
    members: Mapping[str, Source]

    @property
    def is_old_office(self) -> bool:
        return self.start.startswith(_OLD_OFFICE)

    @property
    def is_named_as_table(self) -> bool:
        """Its first cell may look like the start of any other format."""
        return self.source.suffix in (".csv", ".tsv")

    @cached_property
    def tags(self) -> list[Tag]:
        """The first elements of XML."""
        marked_up = re.match(rb"[\s\xef\xbb\xbf\xfe\xff]*<[?!\w]", self.start.replace(b"\0", b""))
        if not marked_up or self.is_named_as_table:
            return []
        with self.source.open() as file:
            events = islice(safe_xml.iterparse(file, ("start",), name=self.source.location), 500)
            return [Tag(safe_xml.local_name(each), str(each.tag), tuple(each.keys())) for _, each in events]

    @property
    def root(self) -> Tag:
        return self.tags[0] if self.tags else Tag("", "", ())

    @cached_property
    def text(self) -> str:
        if self.members or self.is_old_office or self.tags:
            return ""
        return next(self.source.blocks(), "")[:20_000].lstrip()
