"""HTML: the text that a browser shows."""

import re
from collections.abc import Iterable, Iterator, Mapping

from lxml import etree

from lexapp.readers.archives import MAX_PART_BYTES, too_large
from lexapp.readers.source import Prose, Source
from lexapp.text.lines import unwrap

SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
_UNSEEN = frozenset(
    ("script", "style", "noscript", "template", "svg", "select", "title", "rt", "rp", "iframe", "del")
)
_BLOCKS = frozenset(
    """address article aside blockquote body button caption center dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol p pre section summary
    table td textarea th tr ul""".split()  # noqa: SIM905
)
_METADATA = {
    "author": "author",
    "dc.creator": "author",
    "date": "date",
    "dc.date": "date",
    "article:published_time": "date",
}
_LAYOUT_SPACE = re.compile(r"[ \t\r\n\f]+")
_KEPT_LINE_END = "\u2028"


def looks_like_html(head: str) -> bool:
    start = head[:2000].lstrip()
    return start.startswith("<") and bool(
        re.search(r"(?i)<(?:!doctype html|html)[\s>]|^<(?:head|body|p|div|h1|meta)[\s>]", start)
    )


def read_html(source: Source, blocks: Iterable[str]) -> Iterator[Prose]:
    if source.size > MAX_PART_BYTES:
        raise too_large(source.location)
    page = _Page()
    # Events instead of a tree, since real pages leave thousands of elements unclosed.
    parser = etree.HTMLParser(target=page, no_network=True, huge_tree=True, encoding="utf-8")  # type: ignore[call-overload]
    etree.fromstring("".join(blocks).encode("utf-8", "replace") or b" ", parser)
    text = _LAYOUT_SPACE.sub(" ", "".join(page.pieces)).replace(_KEPT_LINE_END, "\n")
    yield Prose(unwrap(text), source.start(metadata=page.metadata))


class _Page:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.metadata: dict[str, str] = {}
        self._open: list[str] = []
        # The depth of the outermost open element that is not shown; 0 if there is none.
        self._hidden_from = 0
        self._preformatted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._open.append(tag)
        self._preformatted += tag == "pre"
        if tag == "meta" and (
            name := _METADATA.get((attributes.get("name") or attributes.get("property", "")).lower())
        ):
            self.metadata[name] = attributes.get("content", "")
        if not self._hidden_from and (tag in _UNSEEN or "hidden" in attributes):
            self._hidden_from = len(self._open)
        if not self._hidden_from:
            self.pieces.append(_KEPT_LINE_END * (2 if tag in _BLOCKS else tag == "br"))

    def end(self, tag: str) -> None:
        self._preformatted -= tag == "pre"
        if not self._hidden_from and tag in _BLOCKS:
            self.pieces.append(_KEPT_LINE_END * 2)
        if self._hidden_from == len(self._open):
            self._hidden_from = 0
        del self._open[-1:]

    def data(self, text: str) -> None:
        if self._open[-2:] == ["head", "title"]:
            self.metadata["title"] = self.metadata.get("title", "") + text
        if not self._hidden_from:
            self.pieces.append(text.replace("\n", _KEPT_LINE_END) if self._preformatted else text)

    def close(self) -> None:
        """lxml requires it."""
