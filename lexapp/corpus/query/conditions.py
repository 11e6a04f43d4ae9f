"""A condition on one token, evaluated over the row table and ready to test positions."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, reduce

import numpy as np

from lexapp.corpus.errors import QueryError
from lexapp.corpus.index import Index
from lexapp.corpus.lexicon import Level, Lexicon
from lexapp.corpus.query.patterns import matching
from lexapp.corpus.query.tree import AllOf, Condition, Not, Value
from lexapp.corpus.texts import Texts
from lexapp.corpus.vectors import Array, Mask, among, pick
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress

_FEW_TAGS = 4


class TokenTest:
    """Decided by `tags` if it has them, else by `rows`, and by `further` for columns outside the rows."""

    def __init__(
        self,
        index: Index,
        tags: Mask | None = None,
        rows: Mask | None = None,
        further: Callable[[Array], Mask] | None = None,
    ) -> None:
        self._index, self.tags, self._rows, self.further = index, tags, rows, further

    @cached_property
    def rows(self) -> Mask:
        if self._rows is not None:
            return self._rows
        assert self.tags is not None
        return among(self._index.attribute("tag").ids, np.flatnonzero(self.tags), len(self.tags))

    @cached_property
    def count(self) -> int:
        """How many tokens pass, at most."""
        if self.tags is not None:
            return int(self._index.tag_counts.compress(self.tags).sum())
        return int(self._index.row_counts.compress(self.rows).sum())

    def passes(self, positions: Array) -> Mask:
        found = pick(self.rows, pick(self._index.stream, positions))
        return found & self.further(positions) if self.further else found

    def keep(self, origins: Array, offset: int, *, rows_known: bool = False) -> Array:
        """The origins whose token at `offset` passes and, if the offset is not 0, starts no sentence."""
        index = self._index
        at = min(offset, index.size)
        if self.tags is not None and not rows_known:
            return origins.compress(self.of_marks(pick(index.marks[at:], origins), offset))
        if not rows_known:
            origins = origins.compress(pick(self.rows, pick(index.stream[at:], origins)))
        if self.further:
            origins = origins.compress(self.further(origins + offset))
        return origins.compress(pick(index.marks[at:], origins) & 1 == 0) if offset else origins

    def of_marks(self, marks: Array, offset: int) -> Mask:
        """The same test of a tag, on marks. A few comparisons are much faster than a table."""
        assert self.tags is not None
        chosen, others = self._tag_ids
        if not 0 < len(chosen) <= _FEW_TAGS and len(others) > _FEW_TAGS:
            return pick(np.stack([self.tags, self.tags & (not offset)], axis=1).ravel(), marks)
        if 0 < len(chosen) <= _FEW_TAGS:
            plain, first = (marks, 0) if offset else (marks | 1, 1)
            return reduce(np.logical_or, (plain == 2 * tag + first for tag in chosen))
        found: Mask = marks & 1 == 0 if offset else np.ones(len(marks), np.bool_)
        for tag in others:
            found &= marks | 1 != 2 * tag + 1
        return found

    @cached_property
    def _tag_ids(self) -> tuple[list[int], list[int]]:
        assert self.tags is not None
        return np.flatnonzero(self.tags).tolist(), np.flatnonzero(~self.tags).tolist()


class Conditions:
    """Evaluates the conditions of one query. `loose` makes its words and lemmas ignore accents."""

    def __init__(self, index: Index, loose: bool, progress: Progress) -> None:
        self._index, self._loose, self._progress = index, loose, progress
        self._matches: dict[tuple[Value, int], Array] = {}

    def test(self, condition: Condition | None, *, negated: bool = False) -> TokenTest:
        index = self._index
        if condition is None:
            return TokenTest(index, tags=np.ones(len(index.attribute("tag").lexicon), np.bool_))
        if isinstance(condition, Value):
            return self._value(condition, negated)
        if isinstance(condition, Not):
            return self.test(condition.condition, negated=not negated)
        tests = [self.test(part, negated=negated) for part in condition.conditions]
        return self.combined(tests, every=isinstance(condition, AllOf) != negated)

    def combined(self, tests: Sequence[TokenTest], *, every: bool) -> TokenTest:
        if len(tests) == 1:
            return tests[0]
        combine = np.logical_and if every else np.logical_or
        tags = [test.tags for test in tests if test.tags is not None]
        if len(tags) == len(tests):
            return TokenTest(self._index, tags=reduce(combine, tags))

        def further(positions: Array) -> Mask:
            return reduce(combine, (test.passes(positions) for test in tests))

        rows = reduce(combine, (test.rows for test in tests))
        return TokenTest(self._index, rows=rows, further=further if any(t.further for t in tests) else None)

    def ids(self, value: Value, lexicon: Lexicon, *, negated: bool = False) -> Array:
        # Loosening what is excluded would find less, not more.
        if self._loose and not negated and value.attribute in ("word", "lemma"):
            ignores_case = value.level in (Level.FOLDED, Level.LOOSE)
            value = replace(value, level=Level.ignoring(case=ignores_case, accents=True))
        key = value, id(lexicon)
        if key not in self._matches:
            self._progress(tr("Searching"), None)
            self._matches[key] = matching(value, lexicon, self._progress)
        return self._matches[key]

    def of_texts(self, condition: Condition, texts: Texts) -> Mask:
        if isinstance(condition, Value):
            try:
                lexicon, ids = texts.column(condition.attribute)
            except LexappError as error:
                raise _unknown(condition, error) from error
            return among(ids, self.ids(condition, lexicon), len(lexicon))
        if isinstance(condition, Not):
            return ~self.of_texts(condition.condition, texts)
        combine = np.logical_and if isinstance(condition, AllOf) else np.logical_or
        return reduce(combine, (self.of_texts(part, texts) for part in condition.conditions))

    def _value(self, value: Value, negated: bool) -> TokenTest:
        index = self._index
        try:
            attribute = index.attribute(value.attribute)
        except LexappError as error:
            raise _unknown(value, error) from error
        tag, size = index.attribute("tag"), len(attribute.lexicon)
        if attribute is tag and size == 1:
            raise QueryError(
                tr("this corpus has no tags. Tag it first, or write \\_ for an underscore."), value.position
            )
        wanted = self.ids(value, attribute.lexicon, negated=negated)

        def chosen(ids: Array) -> Mask:
            found = among(ids, wanted, size)
            return ~found if negated else found

        if attribute is tag:
            return TokenTest(index, tags=chosen(np.arange(size)))
        if attribute.of_tags is not None:
            return TokenTest(index, tags=chosen(attribute.of_tags))
        if attribute.by_row:
            return TokenTest(index, rows=chosen(attribute.ids))
        table, every_row = chosen(np.arange(size)), np.ones(len(tag.ids), np.bool_)
        return TokenTest(index, rows=every_row, further=lambda at: pick(table, pick(attribute.ids, at)))


def _unknown(value: Value, error: LexappError) -> QueryError:
    return QueryError(error.message, value.attribute_position or value.position)
