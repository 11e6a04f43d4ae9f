"""What hits are sorted and counted by: a place such as L1 with an attribute, or a field of their text."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lexapp.arrays import ranges
from lexapp.corpus.index import Index
from lexapp.corpus.lexicon import Level, Lexicon, alphabetical_ranks
from lexapp.corpus.spans import Spans
from lexapp.corpus.texts import Texts
from lexapp.corpus.vectors import Array, blocks, group, in_parallel, pick
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress

_PLACE = re.compile(r"(?:node|([LR])([1-9]))(?:[.:](.+))?", re.IGNORECASE)


@dataclass(frozen=True)
class SortKey:
    """`offset` is -1 for L1, 1 for R1, 0 for the node and None for a field of the text."""

    offset: int | None
    attribute: str
    ending: bool = False

    @classmethod
    def parse(cls, name: str, texts: Texts) -> "SortKey":
        """node, L1 or R2, alone or with .lemma, .tag, .ending or a column; source; text.genre or genre."""
        if place := _PLACE.fullmatch(name.strip()):
            offset = int(place[2] or 0) * (-1 if place[1] in ("L", "l") else 1)
            return (
                cls(offset, "word", ending=True) if place[3] == "ending" else cls(offset, place[3] or "word")
            )
        field = name.strip().removeprefix("text.")
        if field not in texts.fields():
            raise LexappError(
                tr(
                    "Hits cannot be sorted or counted by “{name}”. Use node, L1 to L5 or R1 to R5 (with "
                    ".lemma, .tag or .ending if you like), or one of: {join}.",
                    name=name,
                    join=", ".join(texts.fields()),
                )
            )
        return cls(None, field)


class SortKeys:
    """The values that a set of hits has. Every array has one entry for each hit, in corpus order."""

    def __init__(self, index: Index, texts: Texts, spans: Spans, progress: Progress) -> None:
        self._index, self._texts, self._spans, self._progress = index, texts, spans, progress

    def lexicon(self, sort_key: SortKey) -> Lexicon:
        if sort_key.offset is None:
            return self._texts.column(sort_key.attribute)[0]
        return self._index.attribute(sort_key.attribute).lexicon

    def is_phrase(self, sort_key: SortKey) -> bool:
        return sort_key.offset == 0 and not (
            isinstance(self._spans.lengths, int) and self._spans.lengths == 1
        )

    def ranks(self, sort_key: SortKey) -> Array:
        """Numbers that order the hits alphabetically, ignoring case."""
        lexicon = self.lexicon(sort_key)
        if sort_key.ending:
            ids = self.ids(sort_key)
            present = np.flatnonzero(np.bincount(ids, minlength=len(lexicon)))
            table = np.zeros(len(lexicon), np.int32)
            backwards = [key[::-1] for key in lexicon.keys(Level.FOLDED).some(present)]
            table[present] = alphabetical_ranks(backwards, lexicon.profile)
            return pick(table, ids)
        if self.is_phrase(sort_key):
            return self.phrases(sort_key, lambda ids: pick(lexicon.ranks, ids))
        return self.ids(sort_key, lexicon.ranks)

    def ids(self, sort_key: SortKey, table: Array | None = None) -> Array:
        """Value ids, or what `table` gives for them. Beyond the text's edge the id is 0.

        For a node of several tokens it is the last one's.
        """
        spans, bounds, offset = self._spans, self._texts.bounds, sort_key.offset
        if offset is None:
            ids = self._texts.column(sort_key.attribute)[1]
            return np.repeat(ids if table is None else pick(table, ids), spans.counts_between(bounds))
        attribute, stream = self._index.attribute(sort_key.attribute), self._index.stream
        if table is not None and attribute.by_row and len(spans) > len(attribute.ids):
            values, then = pick(table, attribute.ids), None  # one look-up for each hit instead of two
        else:
            values, then = attribute.ids, table
        found = np.empty(len(spans), np.int32)

        def fill(block: slice) -> None:
            part = spans[block]
            positions = np.add(
                part.starts, offset if offset < 0 else part.lengths + (offset - 1), dtype=np.int64
            )
            ids = pick(values, pick(stream, positions) if attribute.by_row else positions)
            found[block] = ids if then is None else pick(then, ids)

        in_parallel(fill, blocks(len(spans)), self._progress, tr("Reading the hits"))
        if offset:
            found[self._beyond_text(offset)] = 0 if table is None else table[0]
        return found

    def phrases(self, sort_key: SortKey, key: Callable[[Array], Array]) -> Array:
        """Numbers that order the nodes by the key of their first token, then their second, and so on."""
        spans = self._spans
        lengths = np.broadcast_to(spans.lengths, len(spans))
        numbers = np.zeros(len(spans), np.int32)  # 0 once a node has ended
        for offset in reversed(range(int(lengths.max(initial=0)))):
            self._progress(tr("Reading the hits"), None)
            long_enough = np.flatnonzero(lengths > offset)
            ids = self._index.ids_at(sort_key.attribute, spans.starts[long_enough] + offset)
            numbers[long_enough] = group([key(ids), numbers[long_enough]])[0] + 1
        return numbers

    def _beyond_text(self, offset: int) -> Array:
        """The hits whose token at this offset is in another text, or in none."""
        spans, bounds = self._spans, self._texts.bounds.astype(np.int32)
        if len(spans) < len(bounds):
            texts = bounds.searchsorted(spans.starts, "right")
            outside = (
                spans.starts + offset < bounds[texts - 1]
                if offset < 0
                else spans.ends + offset > bounds[texts]
            )
            return np.flatnonzero(outside)
        # Only the hits that are near an edge need a look.
        reach = -offset if offset < 0 else offset + int(np.max(spans.lengths))
        edges = spans.starts.searchsorted(bounds)
        if offset < 0:
            return ranges(edges, spans.starts.searchsorted(bounds + reach))
        firsts = spans.starts.searchsorted(bounds - reach)
        near = ranges(firsts, edges)
        beyond: Array = near[spans[near].ends + offset > np.repeat(bounds, edges - firsts)]
        return beyond
