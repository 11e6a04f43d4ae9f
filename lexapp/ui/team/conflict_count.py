"""The link in the status bar that says how many conflicts are open."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPushButton

from lexapp.dictionary import Change
from lexapp.messages import tr
from lexapp.project.team.conflicts import Dispute, disputes, may_alter
from lexapp.ui.workspace import Workspace

# Counting opens the corpora, which must not hold up the opening of the window.
_AFTER_OPENING_MS = 1000


class ConflictCount(QPushButton):
    # The disputes have been looked for again.
    counted = Signal()

    def __init__(self, workspace: Workspace, clicked: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("conflictCount")
        self.setProperty("link", True)
        self.clicked.connect(lambda: clicked())
        self.found: list[Dispute] = []
        self._project = workspace.project
        self._query = workspace.query(self)
        first = QTimer(self, singleShot=True, interval=_AFTER_OPENING_MS)
        first.timeout.connect(self.recount)
        workspace.opened.connect(first.start)
        workspace.changed.connect(self._follow)

    def recount(self) -> None:
        self._query.start(lambda _: disputes(self._project), self._show)

    def _follow(self, change: Change) -> None:
        if may_alter(self.found, change):
            self.recount()

    def _show(self, found: list[Dispute]) -> None:
        self.found = found
        self.setText(tr("Conflicts to settle: {0:,}", len(found)))
        self.setVisible(bool(found))
        self.counted.emit()
