"""Running text with a tag on each word: word_TAG and word/TAG."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from lexapp.messages import tr
from lexapp.readers.batch import Batch
from lexapp.readers.source import Source
from lexapp.readers.token_stream import BadItemError, Mark, Syntax, read_stream
from lexapp.readers.vertical import looks_like_tag
from lexapp.text.sentences import ENDS_SENTENCE

_MARKUP = re.compile(r"</?[A-Za-z][\w:]*(?: [^<>\n]{0,500})?/?>(?![_/])")
_BLANK_LINE = re.compile(r"\n(?=[^\S\n]*\n)")

# Items that stand for the breaks in a text.
_LINE_END, _PARAGRAPH = "\r", "\f"


def tag_separator(head: str) -> str:
    """The sign between word and tag, or nothing if this is not such a text."""
    items = _MARKUP.sub(" ", head[:20_000]).split()
    for separator in "_/":
        tags = [pair[1] for item in items if (pair := _split(item, separator)) and "://" not in item]
        if len(tags) > 0.7 * len(items):
            capitals = sum(map(looks_like_tag, tags)) > 0.5 * len(tags)
            # Tags in small letters, as Brown's, show themselves by recurring.
            recurring = len(set(tags)) < 0.8 * len(tags) and not any(tag.isdigit() for tag in tags[:20])
            if capitals or recurring:
                return separator
    return ""


def read_inline_tags(source: Source, blocks: Iterable[str]) -> Iterator[Batch]:
    blocks = source.whole_lines(blocks, "\n ")
    first = next(blocks, "")
    separator = tag_separator(first) or "_"
    lines = [words for line in first[:50_000].split("\n") if (words := _MARKUP.sub(" ", line).split())]
    stops = [[bool(ENDS_SENTENCE.fullmatch(item.partition(separator)[0])) for item in line] for line in lines]
    closed = sum(line[-1] for line in stops)
    # With more stops inside lines than at their ends, the lines are paragraphs or are wrapped.
    by_punctuation = sum(sum(line[:-2]) for line in stops) >= max(closed, 1)
    line_end = Mark.NOTHING if by_punctuation and 2 * closed < len(lines) else Mark.BREAK
    if all(len(line) == 1 for line in lines):
        by_punctuation, line_end = True, Mark.NOTHING
    marks = {"": Mark.NOTHING, _LINE_END: line_end, _PARAGRAPH: Mark.BREAK}

    def parse(item: str) -> Sequence[str] | Mark:
        if item in marks:
            return marks[item]
        if pair := _split(item, separator):
            return pair
        raise BadItemError(
            tr(
                "“{item}” has no tag, and the other words do. Write it as word{separator}TAG.",
                item=item[:40],
                separator=separator,
            )
        )

    syntax = Syntax(("word", "tag"), _one_a_line, parse, by_punctuation, line_end=_LINE_END)
    return read_stream(source, chain([first], blocks), syntax)


def _one_a_line(block: str) -> str:
    block = _BLANK_LINE.sub(f"\n{_PARAGRAPH} ", block.replace("\t", " ").replace(_PARAGRAPH, " "))
    if "<" in block:
        block = _MARKUP.sub(f" {_PARAGRAPH} ", block)
    return block.replace("\n", f" {_LINE_END} ").replace(" ", "\n")


def _split(item: str, separator: str) -> tuple[str, str] | None:
    """Words hold slashes (1/2/NUM) and tags hold underscores (nyaka_AUX_V), but see New_York_NNP."""
    cuts = [
        index for index in range(1, min(len(item) - 1, 500)) if item[index] == separator != item[index + 1]
    ]
    if not cuts:
        return None
    if separator == "/":
        cut = cuts[-1]
    else:
        cut = next((cut for cut in cuts if looks_like_tag(item[cut + 1 :])), cuts[0])
    return item[:cut], item[cut + 1 :]
