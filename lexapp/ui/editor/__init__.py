"""The entry editor and its commands."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from lexapp.ui.editor.marking import Marking
from lexapp.ui.editor.restructuring import Restructuring
from lexapp.ui.editor.view import EntryEditor
from lexapp.ui.editor.writing import Writing
from lexapp.ui.frame import Frame
from lexapp.ui.widgets import literal

_PART_MENU = (
    "sense_up sense_down demote promote - cut_part copy_part paste_part - "
    "move_to_entry split_entry promote_subentry - details delete_sense"
)
_FIELD_MENU = "add_another add_field - field_up field_down - follow details delete_field"
_TEXT_MENU = "- italic bold mark_headword mark_language mark_link clear_marks -"


def install(frame: Frame) -> None:
    editor = EntryEditor(frame.workspace)
    frame.panes.insertWidget(1, editor)
    writing = Writing(editor)
    frame.workspace.part_dropped.connect(Restructuring(editor).move_to)
    Marking(editor)
    _Mouse(editor, writing)
    frame.drop_targets.append(writing.take_files)
    frame.workspace.remarks_wanted.connect(editor.set_remarks)
    editor.draft.saved_changed.connect(frame.workspace.saved_changed)
    editor.hint.setText(
        frame.tr("Choose an entry in the list, or type a word above it and press {} to make one.").format(
            frame.workspace.commands.keys("new_entry")
        )
    )
    for name in ("add_sense", "add_example"):
        frame.add_tool(frame.workspace.commands.actions[name])


class _Mouse(QObject):
    """Turns clicks on the editor's captions and links into commands."""

    def __init__(self, editor: EntryEditor, writing: Writing) -> None:
        super().__init__(editor)
        self._editor, self._writing, self._workspace = editor, writing, editor.workspace
        editor.wanted.connect(self._trigger)
        editor.canvas.clicked.connect(self._clicked)
        editor.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.canvas.customContextMenuRequested.connect(self._context_menu)

    def _trigger(self, name: str) -> None:
        self._workspace.commands.actions[name].trigger()

    def _clicked(self, action: str, node_id: str) -> None:
        workspace = self._workspace
        if action == "open":
            workspace.go_to(node_id)
            return
        workspace.go_to(workspace.cursor.entry_id, node_id, edit=not action)
        if action == "menu":
            self._menu(QCursor.pos(), text=False)
        elif action == "open_media":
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
        menu, names = (
            QMenu(self._editor),
            _PART_MENU if field.role in ("sense", "phrase", "subentry") else _FIELD_MENU,
        )
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if text and (edit := self._editor.current):
            for name, act in (
                (self.tr("Cut"), edit.cut),
                (self.tr("Copy"), edit.copy),
                (self.tr("Paste"), edit.paste),
            ):
                menu.addAction(name, act)
            names = f"{_TEXT_MENU} {names}"
        for kind in field.choices if field.kind == "reference" else ():
            menu.addAction(literal(kind.capitalize()), partial(self._writing.set_reference_type, kind))
        for name in f"- {names}".split():
            if name == "-":
                menu.addSeparator()
            else:
                menu.addAction(self._workspace.commands.actions[name])
        menu.popup(at)
