"""Tagged text as a stream of items (lines, or word_TAG pairs). Each distinct item is parsed once."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from lexapp.readers.assembly import BATCH_TOKENS, Numbering, conventional_spaces, sentence_bounds, texts_at
from lexapp.readers.batch import Batch, Column, TextStart
from lexapp.readers.source import Source
from lexapp.text.sentences import ENDS_SENTENCE

# The table is emptied when it holds this many items, which bounds memory.
_MOST_REMEMBERED = 500_000


class Mark(IntEnum):
    """An item that is no token. Tokens are numbered from 0."""

    NOTHING = -1
    BREAK = -2  # between sentences
    GLUE = -3  # no space between the tokens around it
    TEXT = -4


class BadItemError(Exception):
    """Raised by a parser with what is wrong. The stream adds the file and line."""


@dataclass(frozen=True)
class Syntax:
    columns: Sequence[str]
    items: Callable[[str], list[str]]
    # Gives a token's columns, a mark, or the start of a text; the same for the same item.
    parse: Callable[[str], Sequence[str] | Mark | TextStart]
    # The number of line ends before an item of a block.
    lines_before: Callable[[list[str], int], int]
    ends_at_punctuation: bool
    has_glue: bool = False


class _Table(dict[str, int]):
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
    table = _Table(syntax)
    table.texts.append(source.start())
    codes = [np.array([Mark.TEXT], np.int32)]
    waiting = 0
    for block in blocks:
        items = syntax.items(block)
        if waiting >= BATCH_TOKENS:
            # The items up to the first sentence break still belong to this batch.
            cut = _first_break(items, syntax)
            codes.append(_codes(source, table, items[:cut], syntax, line))
            yield from _batch(table, np.concatenate(codes), syntax)
            line += syntax.lines_before(items, cut)
            codes, waiting, items = [], 0, items[cut:]
            if len(table) > _MOST_REMEMBERED:
                table = _Table(syntax)
        codes.append(_codes(source, table, items, syntax, line))
        waiting += len(items)
        line += syntax.lines_before(items, len(items))
    yield from _batch(table, np.concatenate(codes), syntax)


def _first_break(items: list[str], syntax: Syntax) -> int:
    """The index at which a sentence ends; 0 if none does."""
    word = syntax.columns.index("word")
    for index, item in enumerate(items):
        try:
            parsed = syntax.parse(item)
        except BadItemError:
            return index
        if parsed is Mark.BREAK or isinstance(parsed, TextStart):
            return index
        if (
            syntax.ends_at_punctuation
            and not isinstance(parsed, Mark)
            and ENDS_SENTENCE.fullmatch(parsed[word])
        ):
            return index + 1
    return 0


def _codes(source: Source, table: _Table, items: list[str], syntax: Syntax, line: int) -> NDArray[np.int32]:
    try:
        return np.fromiter(map(table.__getitem__, items), np.int32, len(items))
    except BadItemError as error:
        raise source.error(
            str(error), line + syntax.lines_before(items, items.index(table.latest))
        ) from error


def _batch(table: _Table, codes: NDArray[np.int32], syntax: Syntax) -> Iterator[Batch]:
    marks = np.flatnonzero(codes < 0)
    tokens = codes[codes >= 0]
    if not len(tokens):
        return
    # positions: of the token after each mark
    kinds, positions = codes[marks], marks - np.arange(len(marks))
    used = np.zeros(table.tokens, np.bool_)
    used[tokens] = True
    rows = np.array(table.rows, np.int32).reshape(table.tokens, -1)[used]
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
    closers = np.array([word in ("”", "»", "’", ")", "]", "''") for word in words.values])[words.ids]
    for _ in range(3):
        stops[1:] |= stops[:-1] & closers[1:]
    ends: NDArray[np.bool_] = stops & ~np.append(stops[1:], False)
    return ends
