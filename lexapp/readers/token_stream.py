"""Tagged text as a stream of items (lines, or word_TAG pairs). Each distinct item is parsed once."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from lexapp.errors import LexappError
from lexapp.readers.assembly import BATCH_TOKENS, Numbering, conventional_spaces, sentence_bounds, texts_at
from lexapp.readers.batch import Batch, Column, TextStart
from lexapp.readers.interning import Interner
from lexapp.readers.source import Source
from lexapp.text.sentences import ENDS_SENTENCE

# The table is emptied when it holds this many items, which bounds memory.
_MOST_REMEMBERED = 600_000
_BATCH_ITEMS = BATCH_TOKENS - 50_000
_CLOSERS = ("”", "»", "’", ")", "]", "''")


class Mark(IntEnum):
    """An item that is no token. Tokens are numbered from 0."""

    NOTHING = -1
    BREAK = -2  # between sentences
    GLUE = -3  # no space between the tokens around it
    TEXT = -4


class BadItemError(LexappError):
    """Raised by a parser with what is wrong. The stream adds the file and line."""


@dataclass(frozen=True)
class Syntax:
    columns: Sequence[str]
    # Rewrites a block with each item on a line of its own.
    one_a_line: Callable[[str], str]
    # Gives a token's columns, a mark, or the start of a text; the same for the same item.
    parse: Callable[[str], Sequence[str] | Mark | TextStart]
    ends_at_punctuation: bool
    has_glue: bool = False
    # The item that stands for a line end of the file, if its lines are not the items.
    line_end: str = ""


class _Table(Interner):
    uncached = Mark.TEXT.value

    def __init__(self, syntax: Syntax) -> None:
        self._parse = syntax.parse
        self.numberings = [Numbering() for _ in syntax.columns]
        # For each token in turn, the number of its value in each column.
        self.rows = array("i")
        self.tokens = 0
        self.texts: list[TextStart] = []
        self.latest = ""

    def __missing__(self, item: str) -> int:
        self.latest = item
        parsed = self._parse(item)
        if isinstance(parsed, TextStart):
            self.texts.append(parsed)
            return Mark.TEXT
        if isinstance(parsed, Mark):
            self[item] = parsed.value
            return parsed
        self.rows.extend(map(Numbering.__getitem__, self.numberings, parsed))
        number = self[item] = self.tokens
        self.tokens += 1
        return number


def read_stream(source: Source, blocks: Iterable[str], syntax: Syntax, line: int = 1) -> Iterator[Batch]:
    def look_up(items: str) -> NDArray[np.int32]:
        nonlocal line
        try:
            found = table.numbers(items, "\n")
        except BadItemError as error:
            before = items[: f"\n{items}".index(f"\n{table.latest}\n")]
            raise source.error(error.message, line + before.count(syntax.line_end + "\n")) from error
        line += items.count(syntax.line_end + "\n") if syntax.line_end else len(found)
        return found

    table = _Table(syntax)
    table.texts.append(source.start())
    codes = [np.array([Mark.TEXT], np.int32)]
    for items in map(syntax.one_a_line, blocks):
        if sum(map(len, codes)) >= _BATCH_ITEMS:
            # The items up to the next end of a sentence still belong to this batch.
            cut = _sentence_end(items, syntax)
            yield from _batch(table, np.concatenate([*codes, look_up(items[:cut])]), syntax)
            codes, items = [], items[cut:]
            if len(table) > _MOST_REMEMBERED:
                table = _Table(syntax)
        codes.append(look_up(items))
    yield from _batch(table, np.concatenate(codes), syntax)


def _sentence_end(items: str, syntax: Syntax) -> int:
    """The offset of the first item after the end of a sentence; 0 if none ends."""
    word = syntax.columns.index("word")
    stopped = False
    for item in re.finditer(r"([^\n]*)\n", items):
        try:
            parsed = syntax.parse(item[1])
        except BadItemError:
            return item.start()
        if parsed is Mark.BREAK or isinstance(parsed, TextStart):
            return item.start()
        if syntax.ends_at_punctuation and not isinstance(parsed, Mark):
            if ENDS_SENTENCE.fullmatch(parsed[word]):
                stopped = True
            elif stopped and parsed[word] not in _CLOSERS:
                return item.start()
    return 0


def _batch(table: _Table, codes: NDArray[np.int32], syntax: Syntax) -> Iterator[Batch]:
    marks = np.flatnonzero(codes < 0)
    tokens = codes[codes >= 0]
    if not len(tokens):
        table.texts = []
        return
    # positions: of the token after each mark
    kinds, positions = codes[marks], marks - np.arange(len(marks))
    used = np.zeros(table.tokens, np.bool_)
    used[tokens] = True
    rows = np.frombuffer(table.rows, np.int32).reshape(table.tokens, -1)[used]
    row_of_token = (np.cumsum(used, dtype=np.int32) - 1).take(tokens)
    columns = {}
    for index, name in enumerate(syntax.columns):
        by_row = table.numberings[index].column(rows[:, index])
        columns[name] = Column(by_row.values, by_row.ids.take(row_of_token))

    starts = np.zeros(len(tokens) + 1, np.bool_)
    starts[positions[(kinds == Mark.BREAK) | (kinds == Mark.TEXT)]] = True
    if syntax.ends_at_punctuation:
        starts[1:] |= _sentence_ends(columns["word"])
    bounds = sentence_bounds(starts[:-1])
    spaces = np.ones(len(tokens), np.bool_) if syntax.has_glue else conventional_spaces(columns["word"])
    spaces[positions[kinds == Mark.GLUE] - 1] = False
    spaces[bounds[1:] - 1] = True
    texts = list(zip(positions[kinds == Mark.TEXT].tolist(), table.texts, strict=True))
    table.texts = []
    yield Batch(columns, bounds, spaces, texts_at(texts, bounds))


def _sentence_ends(words: Column) -> NDArray[np.bool_]:
    """After a full stop or its like, and any closing signs that follow it."""
    stops = np.array([bool(ENDS_SENTENCE.fullmatch(word)) for word in words.values])[words.ids]
    closers = np.array([word in _CLOSERS for word in words.values])[words.ids]
    for _ in range(3):
        stops[1:] |= stops[:-1] & closers[1:]
    ends: NDArray[np.bool_] = stops & ~np.append(stops[1:], False)
    return ends
