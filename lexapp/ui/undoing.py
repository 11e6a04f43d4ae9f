"""The Undo and Redo commands."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from lexapp.messages import tr
from lexapp.project import undo
from lexapp.project.corpora.links import CorpusEvent
from lexapp.ui import menus
from lexapp.ui.frame import Frame
from lexapp.ui.widgets import literal
from lexapp.ui.workspace import Bulk, Workflow


class Undoing(QObject):
    # Brings news of a corpus to the window's thread.
    _heard = Signal()

    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        workspace = self._workspace = frame.workspace
        self._undo = workspace.commands.add(menus.UNDO, partial(self._step, False))
        self._redo = workspace.commands.add(menus.REDO, partial(self._step, True))
        for action in (self._undo, self._redo):
            action.setIconText(action.text())
            frame.add_tool(action)
        self._heard.connect(self._show)
        workspace.project.corpora.watchers.append(self._hear)
        workspace.closing.connect(lambda: self._heard.disconnect(self._show))
        workspace.changed.connect(self._show)
        self._show()

    def _hear(self, event: CorpusEvent) -> None:
        if event.what == "edited":
            self._heard.emit()

    def _show(self) -> None:
        last, undone = (undo.next_step(self._workspace.project, redo) for redo in (False, True))
        self._undo.setText(literal(tr("Undo: {label}", label=last.label) if last else tr("Undo")))
        self._redo.setText(literal(tr("Redo: {label}", label=undone.label) if undone else tr("Redo")))

    def _step(self, redo: bool) -> None:
        workspace = self._workspace
        work, title = (undo.redo, tr("Redo")) if redo else (undo.undo, tr("Undo"))
        step = undo.next_step(workspace.project, redo)
        if step and undo.must_open_corpus(workspace.project, step):
            workspace.change(title, Workflow(work), self._tell)
        elif step and (bulk := Bulk(work, step.size)).is_long:
            workspace.change(title, bulk, self._tell)
        else:
            stepped = work(workspace.project)
            elsewhere = workspace.selection.cursor.entry_id not in stepped.change.entries
            workspace.announce(stepped.change)
            # What was undone should be in view.
            if elsewhere and (changed := workspace.dictionary.index.in_order(stepped.change.entries)):
                workspace.go_to(changed[0])
            self._tell(stepped)

    def _tell(self, stepped: undo.Stepped) -> None:
        self._workspace.tell(stepped.message)
        self._show()
