"""The entry editor and its commands."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.commands import Command
from lexapp.ui.editor.marking import Marking
from lexapp.ui.editor.restructuring import Restructuring
from lexapp.ui.editor.sheet import Gesture
from lexapp.ui.editor.view import EntryEditor
from lexapp.ui.editor.writing import Writing
from lexapp.ui.frame import Frame
from lexapp.ui.widgets import literal

# Each group of commands is set off by a line.
_PART_MENU = (
    (menus.SENSE_UP, menus.SENSE_DOWN, menus.DEMOTE, menus.PROMOTE),
    (menus.CUT_PART, menus.COPY_PART, menus.PASTE_PART),
    (menus.MOVE_TO_ENTRY, menus.SPLIT_ENTRY, menus.PROMOTE_SUBENTRY),
    (menus.DETAILS, menus.DELETE_SENSE),
)
_FIELD_MENU = (
    (menus.ADD_ANOTHER, menus.ADD_FIELD),
    (menus.FIELD_UP, menus.FIELD_DOWN),
    (menus.FOLLOW, menus.DETAILS, menus.DELETE_FIELD),
)
_TEXT_MENU = (
    menus.ITALIC,
    menus.BOLD,
    menus.MARK_HEADWORD,
    menus.MARK_LANGUAGE,
    menus.MARK_LINK,
    menus.CLEAR_MARKS,
)


def install(frame: Frame) -> None:
    editor = EntryEditor(frame.workspace)
    frame.panes.insertWidget(1, editor)
    writing = Writing(editor)
    frame.workspace.part_dropped.connect(Restructuring(editor).move_to)
    Marking(editor)
    _Mouse(editor, writing)
    frame.add_drop_target(writing.take_files)
    frame.workspace.remarks_wanted.connect(editor.set_remarks)
    editor.draft.saved_changed.connect(frame.workspace.saved_changed)
    editor.hint.setText(
        tr(
            "Choose an entry in the list, or type a word above it and press {} to make one.",
            frame.workspace.commands.keys(menus.NEW_ENTRY),
        )
    )
    for command in (menus.ADD_SENSE, menus.ADD_EXAMPLE):
        frame.add_tool(frame.workspace.commands[command])


class _Mouse(QObject):
    """Turns clicks on the editor's captions and links into commands."""

    def __init__(self, editor: EntryEditor, writing: Writing) -> None:
        super().__init__(editor)
        self._editor, self._writing, self._workspace = editor, writing, editor.workspace
        editor.wanted.connect(self._trigger)
        editor.canvas.clicked.connect(self._clicked)
        editor.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.canvas.customContextMenuRequested.connect(self._context_menu)

    def _trigger(self, command: Command) -> None:
        self._workspace.commands[command].trigger()

    def _clicked(self, action: Command | Gesture | None, node_id: str) -> None:
        workspace = self._workspace
        if action is Gesture.OPEN_ENTRY:
            workspace.go_to(node_id)
            return
        workspace.go_to(workspace.selection.cursor.entry_id, node_id, edit=not action)
        if action is Gesture.MENU:
            self._menu(QCursor.pos(), text=False)
        elif action is Gesture.OPEN_MEDIA:
            workspace.commands.run(self._writing.open_media)
        elif action:
            self._trigger(action)

    def _context_menu(self, point: QPoint) -> None:
        if self._editor.tree:
            if not (edit := self._editor.current) or not edit.geometry().contains(point):
                self._workspace.go_to(self._editor.tree.id, self._editor.canvas.node_at(point))
            self._menu(self._editor.canvas.mapToGlobal(point), text=True)

    def _menu(self, at: QPoint, text: bool) -> None:
        field = self._writing.schema[self._writing.path[-1].field]
        menu = QMenu(self._editor)
        groups: list[tuple[Command, ...]] = [
            *(_PART_MENU if field.role in ("sense", "phrase", "subentry") else _FIELD_MENU)
        ]
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if text and (edit := self._editor.current):
            for name, act in (
                (tr("Cut"), edit.cut),
                (tr("Copy"), edit.copy),
                (tr("Paste"), edit.paste),
            ):
                menu.addAction(name, act)
            groups.insert(0, _TEXT_MENU)
        for kind in field.choices if field.kind == "reference" else ():
            menu.addAction(literal(kind.capitalize()), partial(self._writing.set_reference_type, kind))
        for group in groups:
            menu.addSeparator()
            menu.addActions([self._workspace.commands[command] for command in group])
        menu.popup(at)
