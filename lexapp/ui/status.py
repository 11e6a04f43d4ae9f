"""Whether the work is saved, and how many entries there are."""

from PySide6.QtWidgets import QLabel

from lexapp.messages import plural, tr
from lexapp.ui.workspace import Workspace


class Status(QLabel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("role", "muted")
        self.setContentsMargins(6, 0, 6, 0)
        self._workspace, self._query = workspace, workspace.query(self)
        self._saved, self._entries = True, 0
        workspace.saved_changed.connect(self._set_saved)
        workspace.changed.connect(self._count)
        workspace.opened.connect(self._count)
        workspace.window.statusBar().messageChanged.connect(self._make_room)

    def _make_room(self, message: str) -> None:
        """Qt hides this under a passing message, but shows it again whenever the bar gains a widget."""
        self.setMaximumWidth(0 if message else self._workspace.window.maximumWidth())

    def _count(self) -> None:
        index = self._workspace.dictionary.index
        self._query.start(lambda _: index.count(), self._set_entries)

    def _set_entries(self, entries: int) -> None:
        self._entries = entries
        self._set_saved(self._saved)

    def _set_saved(self, saved: bool) -> None:
        self._saved = saved
        entries = plural("{count:,} entry", "{count:,} entries", self._entries)
        self.setText(f"{tr('Saved') if saved else tr('NOT SAVED')}  ·  {entries}")
