"""Plain text."""

from collections.abc import Iterable, Iterator

import regex

from lexapp.messages import tr
from lexapp.readers.batch import TextStart
from lexapp.readers.source import MAX_LINE, Prose, Source
from lexapp.text.lines import unwrap

_PIECE = 1 << 19
# Where a long text may be cut without parting a sentence, best first. Each is searched from the end.
_CUTS = (
    r"\n[^\S\n]*\n",
    r"[\p{Ll}\p{Lo}]{4}\p{Sentence_Terminal}\n(?=\P{Ll})",
    r"[\p{Ll}\p{Lo}]{4}\p{Sentence_Terminal} (?=[\p{Lu}\p{Lo}])|。(?=\p{Lo})",
    r"\n",
    r"\s",
)


def read_plain(source: Source, blocks: Iterable[str]) -> Iterator[Prose]:
    start: TextStart | None = source.start()
    text = ""
    for block in blocks:
        text += block
        if len(text) > _PIECE and (cut := last_cut(text)):
            yield Prose(unwrap(text[:cut]), start)
            text, start = text[cut:], None
        elif len(text) > MAX_LINE:
            raise source.error(
                tr("it runs for over {most:,} characters without a space. Is it text?", most=MAX_LINE)
            )
    yield Prose(unwrap(text), start)


def last_cut(text: str) -> int:
    for pattern in _CUTS:
        if found := regex.search(f"(?r){pattern}", text, pos=len(text) - _PIECE // 2):
            return found.end()
    return 0
