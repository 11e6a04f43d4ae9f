"""The corpus that the panel shows: that of the language being worked on, opened in the background."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from lexapp.corpus.edits_file import edits_files
from lexapp.corpus.errors import PasswordError
from lexapp.corpus.header import header_at
from lexapp.corpus.stamps import stamp_at
from lexapp.dictionary import Change
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.corpora.links import CorpusEvent, CorpusLink
from lexapp.project.corpora.query_log import QueryLog
from lexapp.ui.workspace import Workspace

if TYPE_CHECKING:
    from lexapp.corpus import Corpus


class CorpusSource(QObject):
    # Another corpus is open, or none. Hits of the earlier one must be let go.
    changed = Signal()
    # The same corpus has other tags, metadata or subcorpora.
    edited = Signal()
    # Brings the project's news to the window's thread.
    _heard = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.corpora = workspace.project.corpora
        self.link: CorpusLink | None = None
        self.corpus: Corpus | None = None
        self.log: QueryLog | None = None
        # Why the linked corpus is not open, and what its files were like then.
        self.problem: LexappError | OSError | None = None
        self._tried: object = None
        self._generation = 0
        self._query = workspace.query(self)
        self._watch = QTimer(self, interval=1500)
        self._watch.timeout.connect(self.look_at_files)
        self._watch.start()
        self._heard.connect(self._follow_event)
        self.corpora.watchers.append(self._hear)
        self.edited.connect(self._note_generation)
        workspace.opened.connect(self.reopen)
        workspace.selection.side_changed.connect(self.reopen)
        workspace.changed.connect(self._follow_change)
        workspace.closing.connect(self._close)

    @property
    def language(self) -> str:
        return self.link.language if self.link else self.workspace.selection.side

    def required(self) -> "Corpus":
        if not self.corpus:
            raise LexappError(tr("No corpus is open. Add texts, or unlock the corpus, in the panel below."))
        return self.corpus

    def required_link(self) -> CorpusLink:
        """That of the open corpus."""
        self.required()
        assert self.link
        return self.link

    def reopen(self, password: str | None = None, opened: Callable[["Corpus"], object] | None = None) -> None:
        link = self.link = self.corpora.current(self.workspace.selection.side)
        self._let_go()
        if not link:
            return
        self._tried = self._files()

        def work(progress: Progress) -> tuple["Corpus", QueryLog]:
            corpus = self.corpora.open(link, password)
            return corpus, QueryLog(corpus.secrets, link.id)

        def done(found: tuple["Corpus", QueryLog]) -> None:
            self.corpus, self.log = found
            self._note_generation()
            self.changed.emit()
            if opened:
                opened(self.corpus)

        self._query.start(work, done, self._refused)

    def look_at_files(self) -> None:
        """Follow what another program, or a cloud folder, has done to the corpus or its corrections."""
        if not self.link or self._query.busy or self.workspace.changing:
            return
        if not (corpus := self.corpus):
            # While it is locked, a changing file must not take away the box that is being typed in.
            locked = (
                isinstance(self.problem, PasswordError)
                and (header := header_at(self.link.path))
                and header.lock
            )
            if not self.problem or (not locked and self._files() != self._tried):
                self.reopen()
        elif corpus.superseded:
            self.reopen()
        elif corpus.edits.outdated:
            self._tried = self._files()
            self._query.start(lambda _: corpus.edits.refresh(), lambda _: self._follow_edits(), self._refused)
        else:
            self._follow_edits()

    def _files(self) -> object:
        """Differs when the corpus may open where it did not, such as once a copy has arrived whole."""
        link = self.corpora.current(self.workspace.selection.side)
        return link and (link, [stamp_at(file) for file in (link.path, *edits_files(link.path))])

    def _hear(self, event: CorpusEvent) -> None:
        self._heard.emit(event)

    def _follow_event(self, event: CorpusEvent) -> None:
        shown = self.link is not None and self.link.id == event.link.id
        if not self._watch.isActive():
            return
        if event.what == "edited":
            self._follow_edits()
        elif event.what == "closing":
            if shown and self.corpus and self.corpus is event.corpus:
                self._let_go()
        elif shown or event.what == "chosen":
            self.reopen()

    def _follow_change(self, change: Change) -> None:
        if change.touches("profile", "corpus"):
            self.reopen()
        else:
            self._follow_edits()

    def _follow_edits(self) -> None:
        if self.corpus and self.corpus.generation != self._generation:
            self.edited.emit()

    def _note_generation(self) -> None:
        self._generation = self.corpus.generation if self.corpus else 0

    def _let_go(self) -> None:
        self._query.cancel()
        self.corpus = self.log = self.problem = None
        self.changed.emit()

    def _close(self) -> None:
        self._watch.stop()
        self.corpora.watchers.remove(self._hear)
        self._let_go()

    def _refused(self, error: LexappError | OSError) -> None:
        self.corpus = self.log = None
        self.problem = error
        self.changed.emit()
