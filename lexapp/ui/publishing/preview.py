"""The open entry as it will be printed, beside the editor."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent

from lexapp.ui.publishing.view import EntryView
from lexapp.ui.workspace import Workspace

# An entry that has more characters than this takes some milliseconds to draw, so it waits for a pause.
_SHORT = 1000
_PAUSE_MS = 400


class EntryPreview(EntryView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setObjectName("entryPreview")
        self._entry_id = ""
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._update)
        workspace.selection.moved.connect(self._moved)
        workspace.changed.connect(self._changed)
        workspace.closing.connect(self._timer.stop)

    def _moved(self) -> None:
        if self.workspace.selection.cursor.entry_id != self._entry_id:
            self._update()

    def _changed(self) -> None:
        if self.document().characterCount() > _SHORT:
            self._timer.start()
        else:
            self._update()

    def _update(self) -> None:
        self._timer.stop()
        if self.isVisible():
            self._entry_id = self.workspace.selection.cursor.entry_id
            self.show_entry(self.workspace.selection.entry)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._update()
