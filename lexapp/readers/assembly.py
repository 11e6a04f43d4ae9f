"""Putting batches together."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from lexapp.readers.batch import Batch, Column, TextStart

BATCH_TOKENS = 1_000_000
# Text without punctuation or line ends is cut into sentences of this length.
MAX_SENTENCE = 2000
_OPENING = frozenset("([{“«")
_CLOSING = frozenset([*".,;:!?)]}”»…،؛؟۔।", "...", "n't", "'s", "'m", "'re", "'ve", "'ll", "'d"])


class Numbering(dict[str, int]):
    """Gives each distinct string the next number."""

    def __init__(self) -> None:
        self.strings: list[str] = []

    def __missing__(self, string: str) -> int:
        number = self[string] = len(self.strings)
        self.strings.append(string)
        return number

    def ids(self, strings: Sequence[str]) -> NDArray[np.int32]:
        return np.fromiter(map(self.__getitem__, strings), np.int32, len(strings))

    def column(self, ids: NDArray[np.int32]) -> Column:
        """With only the strings that `ids` uses."""
        used = np.zeros(len(self.strings), np.bool_)
        used[ids] = True
        values = list(map(self.strings.__getitem__, np.flatnonzero(used).tolist()))
        return Column(values, (np.cumsum(used, dtype=np.int32) - 1)[ids])


def column_of(strings: Sequence[str]) -> Column:
    numbering = Numbering()
    return Column(numbering.strings, numbering.ids(strings))


def sentence_bounds(starts: NDArray[np.bool_]) -> NDArray[np.int64]:
    """From whether each token starts a sentence. The first always does."""
    bounds = np.concatenate([[0], np.flatnonzero(starts[1:]) + 1, [len(starts)]]).astype(np.int64)
    long = np.flatnonzero(np.diff(bounds) > MAX_SENTENCE)
    cuts = [np.arange(bounds[index] + MAX_SENTENCE, bounds[index + 1], MAX_SENTENCE) for index in long]
    return np.sort(np.concatenate([bounds, *cuts])) if cuts else bounds


def texts_at(starts: Sequence[tuple[int, TextStart]], bounds: NDArray[np.int64]) -> list[TextStart]:
    """From the position of each text's first token. Texts with no tokens are left out."""
    latest = {position: start for position, start in starts if position < bounds[-1]}
    sentences = np.searchsorted(bounds, list(latest)).tolist()
    return [
        replace(start, sentence=sentence) for start, sentence in zip(latest.values(), sentences, strict=True)
    ]


def join_batches(batches: Sequence[Batch]) -> Batch:
    """Batches with the same columns, end to end."""
    if len(batches) == 1:
        return batches[0]
    columns = {}
    for name in batches[0].columns:
        numbering = Numbering()
        ids = [numbering.ids(batch.columns[name].values)[batch.columns[name].ids] for batch in batches]
        columns[name] = Column(numbering.strings, np.concatenate(ids))
    bounds, texts, gaps, wholes = [np.zeros(1, np.int64)], list[TextStart](), {}, {}
    tokens = sentences = 0
    for batch in batches:
        bounds.append(batch.bounds[1:] + tokens)
        texts += (replace(text, sentence=text.sentence + sentences) for text in batch.texts)
        gaps.update({position + tokens: gap for position, gap in batch.gaps.items()})
        wholes.update({start + tokens: (end + tokens, form) for start, (end, form) in batch.wholes.items()})
        tokens += len(batch.space_after)
        sentences += len(batch.bounds) - 1
    spaces = np.concatenate([batch.space_after for batch in batches])
    return Batch(columns, np.concatenate(bounds), spaces, texts, gaps, wholes)


def conventional_spaces(words: Column) -> NDArray[np.bool_]:
    """Spacing for tokens whose source records none: a space, except inside punctuation and before clitics."""
    leans_back = np.fromiter(map(_CLOSING.__contains__, words.values), np.bool_)
    leans_on = np.fromiter(map(_OPENING.__contains__, words.values), np.bool_)
    return ~(leans_on.take(words.ids) | np.append(leans_back.take(words.ids[1:]), False))


class SentenceCollector:
    """Makes batches from sentences given one by one."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._clear()

    def _clear(self) -> None:
        self.rows: list[Sequence[str]] = []
        self._after: list[str] = []
        self._starts: list[int] = []
        self._texts: list[tuple[int, TextStart]] = []
        self._wholes: dict[int, tuple[int, str]] = {}

    def start_text(self, start: TextStart) -> None:
        self._texts.append((len(self.rows), start))

    def add(
        self, rows: Sequence[Sequence[str]], after: Sequence[str], wholes: Mapping[int, tuple[int, str]]
    ) -> None:
        """A sentence: each token's columns, what stands after it, and the tokens written as one word."""
        if rows:
            offset = len(self.rows)
            self._starts.append(offset)
            self._wholes.update(
                {start + offset: (end + offset, form) for start, (end, form) in wholes.items()}
            )
            self.rows += rows
            self._after += chain(after[:-1], " ")

    def take(self) -> Iterator[Batch]:
        """The batch so far, if it has tokens. A column in which every value is _ or empty is left out."""
        if not self.rows:
            return
        columns = dict(zip(self._names, map(column_of, zip(*self.rows, strict=True)), strict=True))
        columns = {name: c for name, c in columns.items() if name == "word" or set(c.values) - {"_", ""}}
        after = column_of(self._after)
        spaces = np.array([any(map(str.isspace, gap)) for gap in after.values])[after.ids]
        unusual = np.flatnonzero(np.array([gap not in ("", " ") for gap in after.values])[after.ids])
        bounds = np.array([*self._starts, len(self.rows)], np.int64)
        gaps = {position: self._after[position] for position in unusual.tolist()}
        batch = Batch(columns, bounds, spaces, texts_at(self._texts, bounds), gaps, self._wholes)
        self._clear()
        yield batch


def written_sentences(batch: Batch) -> Iterator[str]:
    """Each sentence exactly as it was written."""
    written, after = written_tokens(batch)
    for start, end in pairwise(batch.bounds.tolist()):
        yield "".join(chain(*zip(written[start:end], [*after[start : end - 1], ""], strict=True)))


def written_tokens(batch: Batch) -> tuple[list[str], list[str]]:
    """What is written for each token, and after it. The first token of a whole stands for all of it."""
    written = strings_of(batch.columns["word"])
    after = [" " if space else "" for space in batch.space_after.tolist()]
    for position, gap in batch.gaps.items():
        after[position] = gap
    for start, (end, form) in batch.wholes.items():
        written[start:end] = [form, *[""] * (end - start - 1)]
        after[start : end - 1] = [""] * (end - start - 1)
    return written, after


def strings_of(column: Column) -> list[str]:
    return list(map(column.values.__getitem__, column.ids.tolist()))
