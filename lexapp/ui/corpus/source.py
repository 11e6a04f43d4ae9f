"""The corpus that the panel shows: that of the language being worked on, opened in the background."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from lexapp.dictionary import Change
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.corpora.links import CorpusLink
from lexapp.project.corpora.query_log import QueryLog
from lexapp.ui.workspace import Workspace

if TYPE_CHECKING:
    from lexapp.corpus import Corpus, Keys


class CorpusSource(QObject):
    # Another corpus is open, or none. Hits of the earlier one must be let go.
    changed = Signal()
    # The same corpus has other tags, metadata or subcorpora.
    edited = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace, self.corpora = workspace, workspace.project.corpora
        self.link: CorpusLink | None = None
        self.corpus: Corpus | None = None
        self.log: QueryLog | None = None
        # Why the linked corpus is not open.
        self.problem: LexappError | OSError | None = None
        self._query = workspace.query(self)
        workspace.opened.connect(self.reopen)
        workspace.selection.side_changed.connect(self.reopen)
        workspace.changed.connect(self._follow_change)
        workspace.closing.connect(self._let_go)

    @property
    def language(self) -> str:
        return self.link.language if self.link else self.workspace.selection.side

    def required(self) -> "Corpus":
        if not self.corpus:
            raise LexappError(tr("No corpus is open. Add texts, or unlock the corpus, in the panel below."))
        return self.corpus

    def _follow_change(self, change: Change) -> None:
        if change.touches("profile", "corpus"):
            self.reopen()

    def _let_go(self) -> None:
        self._query.cancel()
        self.corpus = self.log = self.problem = None
        self.changed.emit()

    def reopen(self, password: str | None = None, opened: Callable[["Corpus"], object] | None = None) -> None:
        link = self.link = self.corpora.current(self.workspace.selection.side)
        self._let_go()
        if not link:
            return

        def work(progress: Progress) -> tuple["Corpus", QueryLog]:
            corpus = self.corpora.open(link, password)
            return corpus, QueryLog(corpus, link.id)

        def done(found: tuple["Corpus", QueryLog]) -> None:
            self.corpus, self.log = found
            self.changed.emit()
            if opened:
                opened(self.corpus)

        self._query.start(work, done, self._refused)

    def _refused(self, error: LexappError | OSError) -> None:
        self.problem = error
        self.changed.emit()

    def choose(self, link: CorpusLink) -> None:
        self.corpora.choose(link)
        self.reopen()

    def attach(self, path: Path, language: str, name: str = "", keys: "Keys | None" = None) -> None:
        self.corpora.attach(path, language, name, keys)
        self.reopen()

    def release(self, link: CorpusLink) -> None:
        """Close a corpus so that its file can be replaced. `reopen` follows."""
        self._let_go()
        self.corpora.release(link)
