"""A search as the user has set it up: the query, its filters, its order and its sample."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.evidence.marks import Marks, suggest

if TYPE_CHECKING:
    from lexapp.corpus import Corpus, Hits


class Refinement(Protocol):
    """Anything that filters or reorders hits. It runs on a thread."""

    def __call__(self, hits: "Hits", progress: Progress, /) -> "Hits": ...


@dataclass(frozen=True)
class Named:
    """A step, and what the user is told of it."""

    name: str
    step: Refinement


@dataclass(frozen=True)
class Near:
    query: str
    first: int
    last: int
    exclude: bool = False

    def __call__(self, hits: "Hits", progress: Progress) -> "Hits":
        mode = guess_mode(self.query)
        return hits.near(
            self.query, self.first, self.last, mode=mode, exclude=self.exclude, progress=progress
        )


@dataclass(frozen=True)
class InTexts:
    selection: Mapping[str, Sequence[str]]

    def __call__(self, hits: "Hits", progress: Progress) -> "Hits":
        return hits.within(self.selection)


@dataclass(frozen=True)
class Counted:
    """The hits of some rows of a frequency table."""

    key: str
    values: frozenset[str]
    ignore_case: bool

    def __call__(self, hits: "Hits", progress: Progress) -> "Hits":
        table = hits.frequencies(self.key, ignore_case=self.ignore_case, progress=progress)
        rows = []
        for row in range(len(table)):
            if row % 2000 == 0:
                progress(tr("Filtering"), row / len(table))
            if table[row][0] in self.values:
                rows.append(row)
                if len(rows) == len(self.values):
                    break
        return table.hits(*rows)


@dataclass(frozen=True)
class InStretch:
    """The hits that start between two token positions."""

    start: int
    end: int

    def __call__(self, hits: "Hits", progress: Progress) -> "Hits":
        return hits.keeping((hits.spans.starts >= self.start) & (hits.spans.starts < self.end))


@dataclass(frozen=True)
class Unaccounted:
    """The hits that are neither marked nor like the lines of a mark."""

    marks: Marks

    def __call__(self, hits: "Hits", progress: Progress) -> "Hits":
        import numpy as np

        accounted = [*self.marks.at, *suggest(hits, self.marks, progress)]
        return hits.keeping(~np.isin(hits.spans.starts, accounted))


def without_duplicates(hits: "Hits", progress: Progress) -> "Hits":
    return hits.without_duplicates()


@dataclass(frozen=True)
class Sample:
    """So many lines at random, or every nth; all of them if both are 0."""

    size: int = 0
    nth: int = 0
    seed: int = 1


@dataclass(frozen=True)
class Search:
    query: str = ""
    mode: str = "simple"
    loose: bool = False
    subcorpus: str = ""
    # Finds the hits in the query's place. `query` is then only their title.
    finder: Callable[["Corpus", Progress], "Hits"] | None = None
    filters: tuple[Named, ...] = ()
    sort: tuple[str, ...] = ()
    # Takes the place of `sort`.
    ordering: Named | None = None
    sample: Sample = Sample()

    def finds_as(self, other: "Search") -> bool:
        """Whether the two differ at most in order and sample."""
        return replace(self, sort=other.sort, ordering=other.ordering, sample=other.sample) == other

    def find(self, corpus: "Corpus", progress: Progress = silent) -> "Hits":
        """The hits that pass the filters, in corpus order."""
        within = self.subcorpus if self.subcorpus in corpus.subcorpora else None
        if self.finder:
            hits = self.finder(corpus, progress)
        else:
            hits = corpus.search(self.query, self.mode, loose=self.loose, within=within, progress=progress)
        for each in self.filters:
            hits = each.step(hits, progress)
        return hits

    def arrange(self, hits: "Hits", progress: Progress = silent) -> "Hits":
        if self.sample.size:
            hits = hits.sample(self.sample.size, self.sample.seed)
        if self.ordering:
            hits = self.ordering.step(hits, progress)
        elif self.sort:
            hits = hits.sorted(*self.sort, progress=progress)
        return hits.every(self.sample.nth) if self.sample.nth else hits


def guess_mode(query: str) -> str:
    """For a query that was typed where there is no choice of mode."""
    return "cql" if query.lstrip("( ").startswith(("[", '"', "<s>")) else "simple"
