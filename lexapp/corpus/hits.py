"""The result of a search. Every operation gives new hits and leaves these as they are."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from lexapp.corpus.contents import CONTEXT_TOKENS, Contents
from lexapp.corpus.frequencies import FrequencyTable
from lexapp.corpus.lines import Line
from lexapp.corpus.query.tree import QueryTree
from lexapp.corpus.sort_keys import SortKey, SortKeys
from lexapp.corpus.spans import Spans
from lexapp.corpus.texts import Selection
from lexapp.corpus.vectors import Array, Mask, changes, pick, stable_order
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent


class Hits:
    """A *row* is a hit's place in the present order.

    `spans` always stay in corpus order, where reading the streams is fastest; `order` lists them as
    they are shown. `scope` marks the texts that were searched, if not all.
    """

    def __init__(
        self, corpus: Contents, spans: Spans, order: Array | None = None, scope: Mask | None = None
    ) -> None:
        self.corpus, self.spans, self._order, self._scope = corpus, spans, order, scope

    @classmethod
    def of_query(
        cls, corpus: Contents, query: str | QueryTree, mode: str, loose: bool, progress: Progress
    ) -> "Hits":
        spans, scopes = corpus.matches(query, mode, loose, progress)
        hits = Hits(corpus, spans)
        for scope in scopes:
            hits = hits.within(scope)
        return hits

    @classmethod
    def of_lemma(cls, corpus: Contents, lemma: str, tags: Iterable[str] = ()) -> "Hits":
        """Case is ignored. With no tags, any will do."""
        vocabulary, tags = corpus.vocabulary(), list(tags)
        if (item := vocabulary.find(lemma)) is None:
            return cls(corpus, Spans.concatenate([]))
        return cls(corpus, Spans(vocabulary.positions(item, corpus.rows_tagged(tags) if tags else None)))

    def __len__(self) -> int:
        return len(self.spans)

    def __iter__(self) -> Iterator[Line]:
        return self._lines(range(len(self)), CONTEXT_TOKENS)

    def __repr__(self) -> str:
        return f"<{len(self)} hits>"

    @cached_property
    def starts(self) -> Array:
        """The token position at which each row's hit starts."""
        return self._shown(self.spans.starts).astype(np.int64)

    @cached_property
    def ends(self) -> Array:
        """Exclusive."""
        lengths = self.spans.lengths
        return self.starts + (lengths if isinstance(lengths, int) else self._shown(lengths))

    # Lines

    def lines(self, start: int = 0, stop: int | None = None, *, width: int = CONTEXT_TOKENS) -> list[Line]:
        """Rows `start` to `stop`, as in a slice, with `width` tokens on each side."""
        return list(self._lines(range(len(self))[start:stop], width))

    def lines_at(self, rows: Iterable[int], *, width: int = CONTEXT_TOKENS) -> list[Line]:
        return list(self._lines(rows, width))

    def rows_of(self, references: Iterable[str]) -> list[int | None]:
        """For each reference, the row of the hit that starts with it, else of the first that overlaps it."""
        rows = np.arange(len(self)) if self._order is None else self._rows
        starts, ends = self.spans.starts, self.spans.ends
        found: list[int | None] = []
        for place in self.corpus.resolve(references):
            start, end = place or (self.corpus.token_count, 0)
            hit = int(starts.searchsorted(np.int32(start)))
            if hit == len(self) or starts[hit] != start:
                hit = int(ends.searchsorted(np.int32(start), "right"))
            found.append(int(rows[hit]) if hit < len(self) and starts[hit] < end else None)
        return found

    def export(self, path: Path, progress: Progress = silent) -> None:
        """All lines as .txt, .tsv, .csv or .xlsx. Refused to a reader of an encrypted corpus."""
        from lexapp.readers.tables import write_table

        def rows() -> Iterator[list[str]]:
            for done, line in enumerate(self):
                if done % 200 == 0:
                    progress(tr("Exporting"), done / len(self))
                yield [line.before, line.node, line.after, line.sentence, line.source]

        self.corpus.require_owner("export")
        write_table(path, ["before", "node", "after", "sentence", "source"], rows())

    # Order

    def sorted(self, *keys: str, progress: Progress = silent) -> "Hits":
        """In the language's order, ignoring case; ties stay in corpus order, as everything does with no keys.

        A key is node, L1-L5 or R1-R5, alone or followed by .lemma, .tag, .ending or a further column;
        or source, or a metadata field.
        """
        sort_keys = self._sort_keys(progress)
        ranks = [sort_keys.ranks(SortKey.parse(key, self.corpus.texts)) for key in keys]
        return Hits(self.corpus, self.spans, stable_order(ranks, progress) if keys else None, self._scope)

    def reordered(self, order: Array) -> "Hits":
        """With the rows in an order of the caller's, given as a permutation of the present rows."""
        return Hits(self.corpus, self.spans, self._shown(np.arange(len(self)))[order], self._scope)

    # Thinning and filtering. The order of what is left does not change.

    def sample(self, size: int, seed: int = 1) -> "Hits":
        """The same lines for the same seed, however the hits are sorted."""
        if size >= len(self):
            return self
        if size > 10_000:
            chosen = np.random.RandomState(seed % (1 << 32)).permutation(len(self))[:size]
        else:
            chosen = np.array(random.Random(seed).sample(range(len(self)), max(size, 0)), np.int64)
        return self._only(np.sort(chosen))

    def every(self, nth: int) -> "Hits":
        """The first row, and every nth after it."""
        if nth < 1:
            raise LexappError(tr("To take every nth line, n must be 1 or more."))
        return self.at(np.arange(0, len(self), nth))

    def at(self, rows: Iterable[int] | Array) -> "Hits":
        """Only these rows."""
        chosen = rows if isinstance(rows, np.ndarray) else np.fromiter(rows, np.int64)
        places = np.sort(chosen if self._order is None else self._order[chosen])
        return self._only(places.compress(changes(places)))

    def keeping(self, kept: Mask) -> "Hits":
        """`kept` has an entry for each of `spans`."""
        return self._only(np.flatnonzero(kept))

    def near(
        self,
        query: str | QueryTree,
        first: int = -5,
        last: int = 5,
        *,
        mode: str = "simple",
        exclude: bool = False,
        progress: Progress = silent,
    ) -> "Hits":
        """Hits with (or without) a match of `query` nearby in their sentence.

        `first` and `last` are places: -1 is L1, 1 is R1. Only (0, 0) looks inside the node itself.
        """
        first, last = sorted((first, last))
        others = Hits.of_query(self.corpus, query, mode, False, progress).spans
        index = self.corpus.index
        starts, ends = self.spans.starts, self.spans.ends
        sentences = index.sentences_at(starts)
        low, high = index.sentence_bounds[sentences], index.sentence_bounds[sentences + 1]

        def any_between(positions: Array, lowest: Array, highest: Array) -> Mask:
            progress(tr("Filtering"), None)
            following = pick(np.append(positions, np.int32(index.size)), positions.searchsorted(lowest))
            return np.less_equal(following, highest)

        found = np.zeros(len(self), np.bool_)
        if first < 0:
            found |= any_between(others.ends - 1, np.maximum(starts + first, low), starts + min(last, -1))
        if last > 0:
            found |= any_between(others.starts, ends + max(first, 1) - 1, np.minimum(ends + last, high) - 1)
        if first == last == 0:
            found = any_between(others.starts, starts, ends - 1)
        return self.keeping(found != exclude)

    def within(self, selection: Selection | str | Mask, *, exclude: bool = False) -> "Hits":
        """Hits in (or outside) some texts: `{"genre": ["news"]}`, a subcorpus's name, or a mask of texts."""
        texts = self.corpus.texts
        if isinstance(selection, str):
            selection = self.corpus.subcorpus(selection)
        chosen = (selection if isinstance(selection, np.ndarray) else texts.select(selection)) != exclude
        kept = self.keeping(np.repeat(chosen, self.spread()))
        return Hits(
            self.corpus, kept.spans, kept._order, chosen if self._scope is None else chosen & self._scope
        )

    def without_duplicates(self) -> "Hits":
        """Without the hits in a sentence that repeats an earlier hit's sentence."""
        index = self.corpus.index
        sentences = index.sentences_at(self.spans.starts)
        new = changes(sentences)
        hashes = index.sentence_hashes[sentences[new]]
        original = np.zeros(len(hashes), np.bool_)
        original[np.unique(hashes, return_index=True)[1]] = True
        return self.keeping(original[np.cumsum(new) - 1])

    # Counting

    def frequencies(
        self, key: str = "node", *, ignore_case: bool = False, progress: Progress = silent
    ) -> "Frequencies":
        """`key` is as for `sorted`."""
        sort_key = SortKey.parse(key, self.corpus.texts)
        return Frequencies(self, self._sort_keys(progress), sort_key, ignore_case)

    @property
    def per_million(self) -> float:
        """Of the tokens in the texts that were searched."""
        sizes = np.diff(self.corpus.texts.bounds)
        return len(self) * 1e6 / max(1, int(sizes.sum() if self._scope is None else sizes[self._scope].sum()))

    @property
    def text_count(self) -> int:
        """How many texts have a hit."""
        return int(np.count_nonzero(self.spread()))

    def spread(self, parts: int | None = None) -> Array:
        """The number of hits in each text, or in each of so many equal parts of the corpus."""
        size = self.corpus.index.size
        bounds = np.arange(parts + 1) * size // parts if parts else self.corpus.texts.bounds
        return self.spans.counts_between(bounds)

    def _sort_keys(self, progress: Progress) -> SortKeys:
        return SortKeys(self.corpus.index, self.corpus.texts, self.spans, progress)

    def _shown(self, values: Array) -> Array:
        return values if self._order is None else pick(values, self._order)

    @cached_property
    def _rows(self) -> Array:
        """The row of each of `spans`."""
        rows = np.empty(len(self), np.int32)
        rows[self._order] = np.arange(len(self))
        return rows

    def _only(self, places: Array) -> "Hits":
        order = None if self._order is None else stable_order([pick(self._rows, places)])
        return Hits(self.corpus, self.spans[places], order, self._scope)

    def _lines(self, rows: Iterable[int], width: int) -> Iterator[Line]:
        starts, lengths = self.spans.starts, self.spans.lengths
        for row in rows:
            hit = row if self._order is None else self._order[row]
            start, length = int(starts[hit]), lengths if isinstance(lengths, int) else int(lengths[hit])
            yield self.corpus.line(start, start + length, width)


class Frequencies(FrequencyTable):
    """A frequency table whose rows lead back to their lines."""

    def __init__(self, hits: Hits, sort_keys: SortKeys, sort_key: SortKey, ignore_case: bool) -> None:
        super().__init__(hits.corpus, hits.spans, sort_keys, sort_key, ignore_case)
        self._hits = hits

    def hits(self, *rows: int) -> Hits:
        """The hits that these rows count."""
        return self._hits.keeping(self.counted_in(rows))
