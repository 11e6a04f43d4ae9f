"""Text as it was written, put together only for the lines that are asked for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate

import numpy as np

from lexapp.corpus.index import Index
from lexapp.corpus.references import References
from lexapp.corpus.texts import Text, Texts

# From and to, in code points.
Span = tuple[int, int]


@dataclass(frozen=True)
class Line:
    """A hit with its context, which may run into other sentences of its text.

    `before_spans[0]` is where L1 stands in `before`, `after_spans[0]` where R1 stands in `after`,
    and `node_span` where the node stands in `sentence`. `written` is all three with their spacing.
    """

    before: str
    node: str
    after: str
    sentence: str
    source: str
    written: str = field(repr=False)
    node_span: Span = field(repr=False)
    before_spans: tuple[Span, ...] = field(repr=False)
    after_spans: tuple[Span, ...] = field(repr=False)
    start: int
    end: int
    text: Text = field(repr=False, compare=False)
    _reference: Callable[[], str] = field(repr=False, compare=False)

    @property
    def reference(self) -> str:
        """What a dictionary stores to find this line again. See `Corpus.resolve`."""
        return self._reference()


@dataclass(frozen=True)
class Word:
    """A token of a passage. `columns` holds the source's further columns."""

    position: int
    word: str
    lemma: str
    tag: str
    span: Span
    columns: Mapping[str, str]


@dataclass(frozen=True)
class Passage:
    """Whole sentences around a hit. The spans are places in `written`."""

    written: str
    words: tuple[Word, ...]
    node_span: Span
    sentence_span: Span
    text: Text

    def positions(self, first: int, last: int) -> Span | None:
        """The start and end of the tokens that a selection of `written` touches."""
        touched = [word.position for word in self.words if word.span[0] < last and first < word.span[1]]
        return (touched[0], touched[-1] + 1) if touched else None


class _Stretch:
    """Tokens from `start` to `end` as written, and the span of each."""

    def __init__(self, index: Index, start: int, end: int) -> None:
        self._start = start
        word = index.attribute("word")
        forms = word.lexicon.values
        words = forms.some(word.ids[index.rows_between(start, end)])
        spaced = index.spaces(start, end) | (index.marks[start + 1 : end + 1] & 1 == 1)
        gaps = [" " if space else "" for space in spaced.tolist()]
        edges = np.array([start, end], np.int32)
        positions, gap_ids, gap_texts = index.gaps
        for at in range(*positions.searchsorted(edges).tolist()):
            gaps[positions[at] - start] = gap_texts[gap_ids[at]]
        starts, ends, whole_forms = index.wholes
        uncut = []
        for at in range(*starts.searchsorted(edges).tolist()):
            first, last, written = int(starts[at]) - start, int(ends[at]) - start, forms[whole_forms[at]]
            gaps[first : last - 1] = [""] * (last - first - 1)
            # Letters of Arabic script change shape if a word is cut in two.
            if "".join(words[first:last]) != written or index.profile.right_to_left:
                words[first:last] = [written] + [""] * (last - first - 1)
                uncut.append((first, last))
        pieces = [piece for pair in zip(words, gaps, strict=True) for piece in pair]
        self.written = "".join(pieces[:-1])
        cuts = [0, *accumulate(map(len, pieces))]
        self._spans = list(zip(cuts[:-1:2], cuts[1::2], strict=True))
        for first, last in uncut:
            self._spans[first:last] = [self._spans[first]] * (last - first)

    def span(self, start: int, end: int) -> Span:
        return self._spans[start - self._start][0], self._spans[end - 1 - self._start][1]

    def spans(self, start: int, end: int, origin: int = 0) -> list[Span]:
        return [(a - origin, b - origin) for a, b in self._spans[start - self._start : end - self._start]]


class LineWriter:
    def __init__(self, index: Index, texts: Texts, references: References) -> None:
        self._index, self._texts, self._references = index, texts, references

    def line(self, start: int, end: int, width: int) -> Line:
        """`width` is the number of tokens on each side."""
        text = self._texts[self._texts.number_at(start)]
        low, high = self._texts.bounds[text.number : text.number + 2].tolist()
        low, high = max(low, start - width), min(high, end + width)
        stretch = _Stretch(self._index, *self._sentences(low, high))
        written = stretch.written
        first, last = stretch.span(low, high)
        node, node_end = stretch.span(start, end)
        sentence, sentence_end = stretch.span(*self._sentences(start, end))
        before, after = written[first:node].rstrip(), written[node_end:last].lstrip()
        return Line(
            before,
            written[node:node_end],
            after,
            written[sentence:sentence_end],
            text.source,
            written[first:last],
            (node - sentence, node_end - sentence),
            _clipped(stretch.spans(low, start, first)[:-6:-1], before),
            _clipped(stretch.spans(end, high, last - len(after))[:5], after),
            start,
            end,
            text,
            partial(self._references.name, start, end),
        )

    def passage(self, start: int, end: int, sentences: int) -> Passage:
        index, text = self._index, self._texts[self._texts.number_at(start)]
        low, high = self._sentences(start, end, sentences)
        text_start, text_end = self._texts.bounds[text.number : text.number + 2].tolist()
        low, high = max(low, text_start), min(high, text_end)
        stretch, positions = _Stretch(index, low, high), np.arange(low, high)
        further = index.arrays.info["columns"]
        word, lemma, tag, *columns = (
            index.attribute(name).lexicon.values.some(index.ids_at(name, positions))
            for name in ("word", "lemma", "tag", *further)
        )
        words = tuple(
            Word(low + at, word[at], lemma[at], tag[at], span, dict(zip(further, values, strict=True)))
            for at, (span, *values) in enumerate(zip(stretch.spans(low, high), *columns, strict=True))
        )
        sentence = stretch.span(*self._sentences(start, end))
        return Passage(stretch.written, words, stretch.span(start, end), sentence, text)

    def _sentences(self, start: int, end: int, more: int = 0) -> Span:
        """The whole sentences that hold a stretch, and `more` on each side."""
        bounds = self._index.sentence_bounds
        first, last = self._index.sentences_at(np.array([start, end - 1], np.int32)).tolist()
        return int(bounds[max(0, first - more)]), int(bounds[min(len(bounds) - 1, last + 1 + more)])


def _clipped(spans: list[Span], text: str) -> tuple[Span, ...]:
    """A part of the node's own written word has an empty span."""
    return tuple((min(max(a, 0), len(text)), min(max(b, 0), len(text))) for a, b in spans)
