"""The search that the panel shows, typed or made from the open entry."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from lexapp.dictionary import Change
from lexapp.errors import LexappError
from lexapp.progress import Progress
from lexapp.project.evidence.auto_search import EntryQuery, Subject, entry_query, subject_at
from lexapp.project.evidence.searches import Named, Sample, Search
from lexapp.project.tags import chosen_tags
from lexapp.ui.corpus.source import CorpusSource

if TYPE_CHECKING:
    from lexapp.corpus import Corpus, Hits

# More hits than this are shown first in corpus order, and sorted after.
_SORTED_AT_ONCE = 200_000


@dataclass(frozen=True)
class Answer:
    search: Search
    # All that pass the filters, and those of them that are shown, in order.
    found: "Hits"
    shown: "Hits"
    texts: int
    # If the query was made from the entry.
    entry: EntryQuery | None = None
    arranged: bool = True


@dataclass(frozen=True)
class Wider:
    """How many more lines there are with any tag, and when accents are ignored."""

    tags: int = 0
    accents: int = 0


class Searcher(QObject):
    answered = Signal()
    widened = Signal()
    # A search that the user set up wants to be seen.
    shown_wanted = Signal()

    def __init__(self, source: CorpusSource) -> None:
        super().__init__(source)
        self.source, self._workspace = source, source.workspace
        settings = self._workspace.settings
        self.auto: bool = settings.get("auto_search", True)
        self.search = Search(sort=tuple(settings.get("sort", ())), sample=Sample(*settings.get("sample", ())))
        self.answer: Answer | None = None
        self.problem: LexappError | OSError | None = None
        self.wider = Wider()
        self.subject: Subject | None = None
        self.query, self._counting = self._workspace.query(self), self._workspace.query(self)
        self._workspace.selection.moved.connect(self._follow_entry)
        self._workspace.changed.connect(self._follow_change)
        source.changed.connect(self._follow_corpus)
        source.edited.connect(self.repeat)

    def set_auto(self, auto: bool) -> None:
        self.auto, self.subject = auto, None
        self._workspace.settings.set("auto_search", auto)
        self._follow_entry()

    def _follow_corpus(self) -> None:
        self._clear()
        self.subject = None
        corpus, log = self.source.corpus, self.source.log
        self.search = replace(
            self.search,
            query="",
            finder=None,
            filters=(),
            ordering=None,
            subcorpus=log.subcorpus if corpus and log and log.subcorpus in corpus.subcorpora else "",
        )
        self._follow_entry()

    def _follow_change(self, change: Change) -> None:
        if change.touches("tags"):
            self.subject = None
        self._follow_entry()

    def _follow_entry(self) -> None:
        workspace, corpus = self._workspace, self.source.corpus
        if not self.auto or not corpus:
            return
        entry, schema = workspace.selection.entry, workspace.dictionary.schema
        subject = subject_at(schema, entry, workspace.selection.stored_cursor) if entry else None
        if subject == self.subject:
            return
        self.subject = subject
        if not subject:
            self._clear()
            return
        base = replace(self.search, finder=None, filters=(), loose=False)
        tags = chosen_tags(workspace.dictionary, self.source.language)

        def work(progress: Progress) -> Answer:
            made = entry_query(corpus, subject, tags, progress)
            return _answer(corpus, replace(base, query=made.query, mode=made.mode), made, None, progress)

        self._counting.cancel()
        self.query.start(work, self._take, self.refuse)

    def find(self, query: str, mode: str, **changes: Any) -> None:
        """A new search, in the order and sample of the last."""
        fresh = replace(self.search, query=query, mode=mode, finder=None, filters=(), loose=False)
        self.run(replace(fresh, **changes))

    def change(self, **changes: Any) -> None:
        self.run(replace(self.search, **changes), self.answer.entry if self.answer else None)
        self._workspace.settings.set("sort", list(self.search.sort))
        self._workspace.settings.set("sample", list(vars(self.search.sample).values()))

    def show_hits(self, title: str, find: Callable[[], "Hits"]) -> None:
        """Lines that no query names, such as those of a row in a table. `find` runs on a thread."""
        self.find(title, "simple", finder=lambda corpus, progress: find())

    def narrow(self, step: Named) -> None:
        self.change(filters=(*self.search.filters, step))

    def repeat(self) -> None:
        if self.source.corpus and self.search.subcorpus not in self.source.corpus.subcorpora:
            self.search = replace(self.search, subcorpus="")
        self.run(self.search, self.answer.entry if self.answer else None, afresh=True)

    def run(self, search: Search, entry: EntryQuery | None = None, afresh: bool = False) -> None:
        self.search, corpus = search, self.source.corpus
        if not corpus or not (search.query.strip() or search.finder):
            self._clear()
            return
        known = (
            self.answer.found if self.answer and not afresh and search.finds_as(self.answer.search) else None
        )
        self._counting.cancel()
        self.query.start(partial(_answer, corpus, search, entry, known), self._take, self.refuse)
        if not afresh:
            self.shown_wanted.emit()

    def _clear(self) -> None:
        self.query.cancel()
        self._counting.cancel()
        self.answer, self.problem, self.wider = None, None, Wider()
        self.answered.emit()

    def refuse(self, error: LexappError | OSError) -> None:
        self.answer, self.problem, self.wider = None, error, Wider()
        self.answered.emit()

    def _take(self, answer: Answer) -> None:
        self.answer, self.search, self.problem, self.wider = answer, answer.search, None, Wider()
        self.answered.emit()
        if answer.arranged:
            self._counting.start(
                partial(_wider, self.source.required(), answer), self._take_wider, lambda error: None
            )
        else:
            self.run(answer.search, answer.entry)

    def _take_wider(self, wider: Wider) -> None:
        self.wider = wider
        self.widened.emit()

    def widen_tags(self) -> None:
        """Show the entry's lines with any tag, or go back to its own."""
        if self.answer and (made := self.answer.entry) and made.any_tag:
            query, mode = made.any_tag if self.search.query == made.query else (made.query, made.mode)
            self.change(query=query, mode=mode)


def _answer(
    corpus: "Corpus", search: Search, entry: EntryQuery | None, known: "Hits | None", progress: Progress
) -> Answer:
    found = search.find(corpus, progress) if known is None else known
    slow = (
        known is None
        and len(found) > _SORTED_AT_ONCE
        and bool(search.sort or search.ordering)
        and not search.sample.size
    )
    return Answer(
        search, found, found if slow else search.arrange(found, progress), found.text_count, entry, not slow
    )


def _wider(corpus: "Corpus", answer: Answer, progress: Progress) -> Wider:
    search, made = answer.search, answer.entry

    def more(**changes: Any) -> int:
        return max(0, len(replace(search, **changes).find(corpus, progress)) - len(answer.found))

    if search.finder or len(answer.found) > _SORTED_AT_ONCE:
        return Wider()
    tagged = made and made.any_tag if made and search.query == made.query else None
    return Wider(
        more(query=tagged[0], mode=tagged[1]) if tagged else 0, 0 if search.loose else more(loose=True)
    )
