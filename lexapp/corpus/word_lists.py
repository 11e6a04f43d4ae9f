"""Lists of a corpus's words, lemmas, tags and n-grams, and its keywords against another."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lexapp.corpus import association
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.hits import Hits
from lexapp.corpus.lexicon import Level
from lexapp.corpus.query.patterns import escape, matching
from lexapp.corpus.query.tree import QueryTree, Series, Token, Value
from lexapp.corpus.spans import Spans
from lexapp.corpus.texts import Selection
from lexapp.corpus.vectors import Array, Mask, changes, joined, pick
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent

KINDS = ("word", "lemma", "tag")
LONGEST_GRAM = 6
MOST_GRAMS = 200_000
# N-grams are sorted in shares of about this many, which bounds memory.
_SORTED_AT_ONCE = 20_000_000
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Listed:
    item: str
    frequency: int
    per_million: float
    texts: int


class WordList:
    """A sequence of `Listed`, the commonest first. Case is ignored. In `pattern`, * is any letters and
    ? one."""

    def __init__(
        self,
        corpus: Corpus,
        kind: str = "lemma",
        *,
        length: int = 1,
        pattern: str = "",
        tag: str = "",
        within: Selection | str | None = None,
        progress: Progress = silent,
    ) -> None:
        if kind not in KINDS or not 1 <= length <= LONGEST_GRAM:
            raise LexappError(
                tr(
                    "A list is of {join}, from 1 to {longest_gram} at a time.",
                    join=", ".join(KINDS),
                    longest_gram=LONGEST_GRAM,
                )
            )
        self.corpus, self._kind, self._length = corpus, kind, length
        self.vocabulary, index = corpus.vocabulary(kind), corpus.index
        self._rows = corpus.rows_tagged([tag]) if tag and length == 1 else None
        self._texts = (
            corpus.texts.select(corpus.subcorpus(within) if isinstance(within, str) else within)
            if within
            else None
        )
        sizes = np.diff(corpus.texts.bounds)
        self.size = int(sizes.sum() if self._texts is None else sizes[self._texts].sum())
        fitting = self._fitting(pattern, progress)
        if length > 1:
            # For n-grams, an item is the position of one occurrence.
            self.items, self.counts = self._grams(fitting, progress)
            return
        row_counts = index.row_counts
        if self._texts is not None:
            row_counts = np.zeros(len(row_counts), np.int64)
            for start, end in self._stretches(progress):
                np.add.at(row_counts, index.stream[start:end], 1)
        self.frequencies = self.vocabulary.count(
            row_counts if self._rows is None else row_counts * self._rows
        )
        items = np.flatnonzero((self.frequencies > 0) & fitting)
        self.items = items[np.lexsort((self.vocabulary.lexicon.ranks[items], -self.frequencies[items]))]
        self.counts = self.frequencies[self.items]

    def _fitting(self, pattern: str, progress: Progress) -> Mask:
        fitting = np.full(len(self.vocabulary), not pattern.strip())
        if pattern.strip():
            expression = "".join(
                {"*": ".*", "?": ".", "|": "|"}.get(sign) or escape(sign) for sign in pattern.strip()
            )
            fitting[
                matching(Value(self._kind, expression, Level.FOLDED), self.vocabulary.lexicon, progress)
            ] = True
        fitting[0] = False
        return fitting

    def _stretches(self, progress: Progress) -> Iterator[tuple[int, int]]:
        """The chosen texts, in pieces of about a million tokens that end with a sentence."""
        bounds, sentences = self.corpus.texts.bounds, self.corpus.index.sentence_bounds
        chosen = np.ones(len(bounds) - 1, np.bool_) if self._texts is None else self._texts
        for start, end in (
            bounds[np.flatnonzero(np.diff(chosen, prepend=False, append=False))].reshape(-1, 2).tolist()
        ):
            cuts = sentences[self.corpus.index.sentences_at(np.arange(start, end, 1 << 20))].tolist()
            for piece in pairwise(sorted({*cuts, end})):
                progress(tr("Counting"), piece[0] / self.corpus.token_count)
                yield piece

    def _grams(self, fitting: Mask, progress: Progress) -> tuple[Array, Array]:
        """Those that occur twice, lie in a sentence, have only words, and have a word that fits the
        pattern."""
        index, vocabulary, length = self.corpus.index, self.vocabulary, self._length
        usable = vocabulary.is_word & (vocabulary.frequencies > 1)
        shares, found = self.size // _SORTED_AT_ONCE + 1, []
        for share in range(shares):
            keys, places = [], []
            for start, end in self._stretches(progress):
                items, count = (
                    pick(vocabulary.of_rows, index.stream[start:end]),
                    max(end - start - length + 1, 0),
                )
                key, whole, wanted = (
                    np.zeros(count, np.uint64),
                    np.ones(count, np.bool_),
                    np.zeros(count, np.bool_),
                )
                for offset in range(length):
                    here = items[offset : offset + count]
                    key = (key ^ key >> np.uint64(29) ^ here.astype(np.uint64)) * _MIXER
                    whole &= pick(usable, here) & (
                        (index.marks[start + offset :][:count] & 1 == 0) | (not offset)
                    )
                    wanted |= pick(fitting, here)
                chosen = np.flatnonzero(
                    whole & wanted & ((key >> np.uint64(40)) % np.uint64(shares) == share)
                )
                keys.append(key[chosen])
                places.append((chosen + start).astype(np.int32))
            all_keys = joined(keys, np.uint64)
            order = np.argsort(all_keys)
            firsts = np.flatnonzero(changes(all_keys[order]))
            counts = np.diff(firsts, append=len(order))
            found.append((joined(places, np.int32)[order[firsts[counts > 1]]], counts[counts > 1]))
        examples, counts = (joined(part) for part in zip(*found, strict=True))
        best = np.lexsort((vocabulary.lexicon.ranks[vocabulary.at(examples)], -counts))[:MOST_GRAMS]
        return examples[best], counts[best]

    def __len__(self) -> int:
        return len(self.items)

    def name(self, row: int) -> str:
        return " ".join(map(self.vocabulary.name, self._words(row)))

    def _words(self, row: int) -> list[int]:
        return (
            [int(self.items[row])]
            if self._length == 1
            else self.vocabulary.at(self.items[row] + np.arange(self._length)).tolist()
        )

    def hits(self, row: int) -> Hits:
        if self._length == 1:
            hits = Hits(self.corpus, Spans(self.vocabulary.positions(int(self.items[row]), self._rows)))
        else:
            values = (
                Value(self._kind, escape(self.vocabulary.name(item)), Level.FOLDED)
                for item in self._words(row)
            )
            hits = self.corpus.search(QueryTree(Series(tuple(map(Token, values)))))
        return hits if self._texts is None else hits.within(self._texts)

    def __getitem__(self, row: int) -> Listed:
        return self._listed(row, self.hits(row).text_count)

    def _listed(self, row: int, texts: int) -> Listed:
        return Listed(
            self.name(row), int(self.counts[row]), self.counts[row] * 1e6 / max(self.size, 1), texts
        )

    def __iter__(self) -> Iterator[Listed]:
        """Spread is counted for all rows in one pass, where `[row]` searches for one."""
        if self._length > 1 or len(self) < 500:
            return map(self.__getitem__, range(len(self)))
        spread, stream = np.zeros(len(self.vocabulary), np.int64), self.corpus.index.stream
        of_rows = self.vocabulary.of_rows if self._rows is None else self.vocabulary.of_rows * self._rows
        for number, (start, end) in enumerate(pairwise(self.corpus.texts.bounds.tolist())):
            if self._texts is None or self._texts[number]:
                spread[pick(of_rows, stream[start:end])] += 1  # An index that is repeated counts once.
        return (self._listed(row, int(spread[item])) for row, item in enumerate(self.items.tolist()))


@dataclass(frozen=True)
class Keyword:
    item: str
    frequency: int
    reference_frequency: int
    # Kilgarriff's (2009) simple maths, adding 1 to each frequency per million.
    keyness: float
    log_likelihood: float
    row: int


def keywords(focus: WordList, reference: WordList, most: int = 2000) -> list[Keyword]:
    """The words or lemmas that are most typical of one list's texts against the other's."""
    theirs = reference.frequencies
    if focus.corpus is reference.corpus:
        others = theirs[focus.items]
    else:
        keys = reference.vocabulary.lexicon.keys(Level.FOLDED).some(reference.items)
        known = dict(zip(keys, reference.counts.tolist(), strict=True))
        others = np.array(
            [known.get(key, 0) for key in focus.vocabulary.lexicon.keys(Level.FOLDED).some(focus.items)],
            np.int64,
        )
    keyness = (focus.counts * 1e6 / max(focus.size, 1) + 1) / (others * 1e6 / max(reference.size, 1) + 1)
    likelihood = association.log_likelihood(
        focus.counts, focus.size, focus.counts + others, focus.size + reference.size
    )
    order = np.argsort(-keyness, kind="stable")
    order = order[(focus.vocabulary.is_word[focus.items] & (focus.counts > 1) & (keyness > 1))[order]][:most]
    return [
        Keyword(
            focus.name(row),
            int(focus.counts[row]),
            int(others[row]),
            float(keyness[row]),
            float(likelihood[row]),
            row,
        )
        for row in order.tolist()
    ]
