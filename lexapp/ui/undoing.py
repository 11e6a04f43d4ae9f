"""Undo and Redo, over the project's steps and those made to a corpus."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject

from lexapp.dictionary import Change
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project import Project
from lexapp.ui import menus
from lexapp.ui.frame import Frame
from lexapp.ui.widgets import literal
from lexapp.ui.workspace import Bulk

_QUICK = 300


@dataclass(frozen=True)
class _Outside:
    label: str
    undo: Callable[[], object]
    redo: Callable[[], object]
    # The project's step that it followed.
    after: int


def _travel(redo: bool, project: Project, progress: Progress) -> None:
    project.dictionary.undo(progress, redo)


class Undoing(QObject):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        workspace = self._workspace = frame.workspace
        self._store = workspace.dictionary.store
        # Those to undo, and those to redo.
        self._outside: tuple[list[_Outside], list[_Outside]] = [], []
        self._actions = (
            workspace.commands.add(menus.UNDO, partial(self._step, False)),
            workspace.commands.add(menus.REDO, partial(self._step, True)),
        )
        for action in self._actions:
            frame.add_tool(action)
        workspace.changed.connect(self._show)
        workspace.stepped_outside.connect(self._record)
        self._show()

    def _record(self, label: str, undo: Callable[[], object], redo: Callable[[], object]) -> None:
        self._outside[0].append(_Outside(label, undo, redo, self._store.steps_done))
        self._outside[1].clear()
        self._show()

    def _next_outside(self, redo: bool) -> _Outside | None:
        steps = self._outside[redo]
        return steps[-1] if steps and steps[-1].after == self._store.steps_done else None

    def _show(self) -> None:
        for redo, name in ((False, tr("Undo")), (True, tr("Redo"))):
            outside = self._next_outside(redo)
            label = outside.label if outside else (self._store.next_step(redo) or ("",))[0]
            self._actions[redo].setText(literal(f"{name}: {label}") if label else name)
            self._actions[redo].setIconText(name)

    def _step(self, redo: bool) -> None:
        if outside := self._next_outside(redo):
            (outside.redo if redo else outside.undo)()
            self._outside[not redo].append(self._outside[redo].pop())
            label = outside.label
        elif not (step := self._store.next_step(redo)):
            self._workspace.tell(tr("There is nothing to redo.") if redo else tr("There is nothing to undo."))
            return
        elif step[1] > _QUICK:
            self._workspace.change(tr("Redo") if redo else tr("Undo"), Bulk(partial(_travel, redo)))
            return
        else:
            self._reveal(self._workspace.dictionary.undo(redo=redo))
            label = step[0]
        self._workspace.tell(tr("Redone: {}", label) if redo else tr("Undone: {}", label))
        self._show()

    def _reveal(self, change: Change) -> None:
        """What was undone should be in view."""
        workspace = self._workspace
        elsewhere = workspace.selection.cursor.entry_id not in change.entries
        workspace.announce(change)
        if elsewhere and (changed := workspace.dictionary.index.in_order(change.entries)):
            workspace.go_to(changed[0])
