"""Back and forward through the entries that were opened."""

from functools import partial

from PySide6.QtCore import QElapsedTimer, QObject

from lexapp.ui import menus
from lexapp.ui.frame import Frame
from lexapp.ui.selection import Cursor

_LONGEST = 200
# An entry that was left sooner than this, while running down the list, is not worth going back to.
_GLANCE_MS = 120


class Trail(QObject):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self._workspace = workspace = frame.workspace
        self._visited: list[Cursor] = []
        self._at = -1
        self._since = QElapsedTimer()
        self._since.start()
        self._back = workspace.commands.add(menus.BACK, partial(self._step, -1))
        self._forward = workspace.commands.add(menus.FORWARD, partial(self._step, 1))
        for action, sign in ((self._back, "‹"), (self._forward, "›")):
            action.setIconText(sign)
            frame.add_tool(action)
        workspace.selection.moved.connect(self._follow)
        self._enable()

    def _follow(self, cursor: Cursor) -> None:
        if not cursor.entry_id:
            return
        if self._at >= 0 and self._visited[self._at].entry_id == cursor.entry_id:
            self._visited[self._at] = cursor
            return
        glanced = self._since.restart() < _GLANCE_MS and self._at > 0 and not self._visited[self._at].node_id
        self._visited = [*self._visited[: self._at + 1 - glanced][-_LONGEST:], cursor]
        self._at = len(self._visited) - 1
        self._enable()

    def _step(self, step: int) -> None:
        while 0 <= self._at + step < len(self._visited):
            self._at += step
            cursor = self._visited[self._at]
            if self._workspace.dictionary.get(cursor.entry_id):
                self._workspace.go_to(cursor.entry_id, cursor.node_id)
                break
        self._enable()

    def _enable(self) -> None:
        self._back.setEnabled(self._at > 0)
        self._forward.setEnabled(self._at < len(self._visited) - 1)
