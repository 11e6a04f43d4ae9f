"""The link in the status bar that says how many conflicts are open."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPushButton

from lexapp.dictionary import Change
from lexapp.messages import Message, tr
from lexapp.project.corpora.links import CorpusEvent
from lexapp.ui.workspace import Workspace

if TYPE_CHECKING:
    from lexapp.project.team.conflicts import Dispute

# Counting opens the corpora, which must not hold up the window or a run of corrections.
_PAUSE_MS = 1000


class ConflictCount(QPushButton):
    # The disputes have been looked for again.
    counted = Signal()
    # From any thread: a corpus has been opened, replaced or edited.
    _corpus_changed = Signal()

    def __init__(self, workspace: Workspace, clicked: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("conflictCount")
        self.setProperty("link", True)
        self.clicked.connect(lambda: clicked())
        self.found: list[Dispute] = []
        self._told: tuple[Message, int] | None = None
        self._notices = workspace.notices
        self._project = workspace.project
        self._query = workspace.query(self)
        pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        pause.timeout.connect(self.recount)
        workspace.opened.connect(pause.start)
        self._corpus_changed.connect(pause.start)
        workspace.changed.connect(self._follow)
        self._project.corpora.watchers.append(self._hear)
        self._project.corpora.on_open.append(lambda *_: self._corpus_changed.emit())

    def recount(self) -> None:
        from lexapp.project.team.conflicts import disputes

        self._query.start(lambda _: disputes(self._project), self._show)

    def dismiss_when_fewer(self, notice: Message, count: int) -> None:
        """Take away a notice that names a number of conflicts, once that is no longer true."""
        self._told = notice, count

    def _follow(self, change: Change) -> None:
        from lexapp.project.team.conflicts import may_alter

        if may_alter(self.found, change):
            self.recount()

    def _hear(self, event: CorpusEvent) -> None:
        if event.what in ("changed", "edited"):
            self._corpus_changed.emit()

    def _show(self, found: list["Dispute"]) -> None:
        self.found = found
        self.setText(tr("Conflicts to settle: {0:,}", len(found)))
        self.setVisible(bool(found))
        if self._told and len(found) < self._told[1]:
            self._notices.dismiss(self._told[0])
            self._told = None
        self.counted.emit()
