"""A view that follows the project while it is seen, and does nothing while it is hidden."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lexapp.errors import LexappError, explain
from lexapp.messages import Message
from lexapp.ui.widgets import label
from lexapp.ui.workspace import Workspace


class LiveView(QWidget):
    def __init__(self, workspace: Workspace, follows_entry: bool = False) -> None:
        super().__init__()
        self.workspace, self.dictionary = workspace, workspace.dictionary
        self.status = label(role="muted", wrap=True)
        self.query = workspace.query(self)
        self.query.progressed.connect(self._progressed)
        self._stale, self._entry_id = True, ""
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._catch_up)
        workspace.changed.connect(self.outdate)
        workspace.selection.side_changed.connect(self.outdate)
        workspace.closing.connect(self._pause.stop)
        if follows_entry:
            workspace.selection.moved.connect(self._moved)

    def refresh(self) -> None:
        raise NotImplementedError

    def outdate(self) -> None:
        """Refresh after a pause."""
        self._stale = True
        self._pause.start()

    def complain(self, error: LexappError | OSError) -> None:
        self.status.setText(explain(error))

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _moved(self) -> None:
        if self._entry_id != self.workspace.selection.cursor.entry_id:
            self._entry_id = self.workspace.selection.cursor.entry_id
            self.outdate()

    def _progressed(self, stage: Message, share: float | None) -> None:
        if self.query.elapsed > 0.5:
            self.status.setText(f"{stage} {share:.0%}" if share else stage)

    def _catch_up(self) -> None:
        if self.workspace.changing:
            self._pause.start()
        elif self._stale and self.isVisible():
            self._stale = False
            self.refresh()
