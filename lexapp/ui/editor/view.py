"""The entry editor. Only fields that come into view get a widget, so a long entry opens as fast as a
short one."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from lexapp.dictionary import Change, Node
from lexapp.dictionary.editing import enclosing
from lexapp.dictionary.references import Target, describe, resolve
from lexapp.dictionary.schema import HEADED
from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.commands import Command
from lexapp.ui.editor.canvas import Canvas
from lexapp.ui.editor.draft import Draft
from lexapp.ui.editor.field_edit import FieldEdit
from lexapp.ui.editor.sheet import Box, Notes, Sheet
from lexapp.ui.editor.suggestions import Suggestions, choices_for, targets_for
from lexapp.ui.editor.typesetting import FieldLooks
from lexapp.ui.selection import Cursor
from lexapp.ui.widgets import column, label, on_page
from lexapp.ui.workspace import Workspace


class EntryEditor(QScrollArea):
    # A command that a key or click in the editor asks for.
    wanted = Signal(Command)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("entryEditor")
        self.setAccessibleName(tr("Entry"))
        self.workspace = workspace
        self.draft = Draft(workspace)
        # The entry as shown, with its empty boxes.
        self.tree: Node | None = None
        self._edits: dict[str, FieldEdit] = {}
        self._spare: list[FieldEdit] = []
        self._remarks: Mapping[str, str] = {}
        self._names: dict[str, str] = {}
        self._homonym = 0
        self._arranging = False

        self.canvas = Canvas(workspace.dictionary.media, FieldLooks(workspace))
        self.setWidget(self.canvas)
        on_page(self.canvas)
        on_page(self.viewport())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.hint = label("", "muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.canvas.setLayout(column(self.hint, margin=30))
        self._suggestions = Suggestions(workspace.window)
        self._suggestions.chosen.connect(self._choose)

        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        workspace.selection.moved.connect(self._follow_cursor)
        workspace.changed.connect(self._follow_change)
        workspace.editing_wanted.connect(self.take_keyboard)
        workspace.fonts.changed.connect(self._restyle)
        workspace.closing.connect(self._suggestions.deleteLater)

    @property
    def current(self) -> FieldEdit | None:
        """The box at the cursor."""
        return self._edits.get(self.workspace.selection.cursor.node_id)

    def set_remarks(self, remarks: Mapping[str, str]) -> None:
        """A few words at the corner of each sense, by its id. A click on them asks for show_sense_lines."""
        if remarks != self._remarks:
            self._remarks = remarks
            self.arrange()

    # Showing

    def _follow_cursor(self, cursor: Cursor) -> None:
        if cursor.entry_id != (self.tree.id if self.tree else ""):
            editing = self.current_has_keyboard()
            self.draft.reset(keep_blanks=False)
            self._look_up()
            self.verticalScrollBar().setValue(0)
            self.arrange()
            if editing:
                self.take_keyboard()
        self._show_cursor()

    def _follow_change(self, change: Change) -> None:
        if change.touches("profile"):
            self.canvas.setter = FieldLooks(self.workspace)
        editing = self.current_has_keyboard()
        self.draft.reset(keep_blanks=True)
        self._look_up()
        self.arrange()
        if editing and not self.current_has_keyboard():
            self.take_keyboard()

    def current_has_keyboard(self) -> bool:
        return any(edit.hasFocus() for edit in self._edits.values())

    def _look_up(self) -> None:
        dictionary, entry = self.workspace.dictionary, self.workspace.selection.entry
        ids = (
            [node.attributes["target"] for node in entry.walk() if "target" in node.attributes]
            if entry
            else []
        )
        self._names = {target: str(found) for target in ids if (found := resolve(dictionary, target))}
        self._homonym = dictionary.homonym_number(entry) if entry else 0

    def _alike(self, tree: Node) -> list[Target]:
        """While the headword is being typed, the entries that already have it."""
        dictionary, edit = self.workspace.dictionary, self.current
        typing = (
            edit
            and edit.document().isModified()
            and edit.node in dictionary.schema.having(tree, "headword")[:1]
        )
        ids = (
            dictionary.index.spelled(tree.language, edit.node.text)
            if edit and typing and edit.node.text
            else []
        )
        return [describe(dictionary, other) for other in dictionary.entries(ids[:9]) if other.id != tree.id]

    def arrange(self) -> None:
        tree = self.tree = self.draft.tree()
        width, sheet = self.viewport().width(), None
        if tree:
            notes = Notes(
                self._homonym,
                self._alike(tree),
                self._remarks,
                self._names,
                len(self.workspace.dictionary.languages) > 2,
            )
            mirrored = self.workspace.fonts.right_to_left(tree.language)
            sheet = Sheet(tree, self.workspace.dictionary.schema, notes, self.canvas.setter, width, mirrored)
            self.canvas.setLayoutDirection(self.workspace.fonts.direction(tree.language))
        self.canvas.sheet = sheet
        self.hint.setVisible(not tree)
        self.verticalScrollBar().setEnabled(bool(sheet and sheet.height > self.viewport().height()))
        self.canvas.resize(width, max(sheet.height if sheet else 0, self.viewport().height()))
        self._place_edits()
        self.canvas.update()

    def _boxes(self) -> list[Box]:
        return self.canvas.sheet.boxes if self.canvas.sheet else []

    def _place_edits(self, also: str = "") -> None:
        top = self.verticalScrollBar().value()
        bottom, kept = top + self.viewport().height(), (also, self.workspace.selection.cursor.node_id)
        boxes = {
            b.node.id: b
            for b in self._boxes()
            if (b.rect.bottom() >= top and b.rect.top() <= bottom) or b.node.id in kept
        }
        # Hiding a widget passes the keyboard on, which is not the user moving the cursor.
        self._arranging = True
        freed = [self._edits.pop(node_id) for node_id in list(self._edits) if node_id not in boxes]
        for edit in freed:
            edit.clearFocus()
        self._spare += freed
        for node_id, box in boxes.items():
            edit = self._edits.get(node_id) or (self._spare.pop() if self._spare else self._new_edit())
            self._edits[node_id] = edit
            edit.setGeometry(box.rect)
            edit.show_node(box.node, box.look)
            edit.prompt = box.prompt
            edit.setAccessibleName(box.name)
            edit.show()
        for edit in self._spare:
            edit.hide()
        self._arranging = False

    def _new_edit(self) -> FieldEdit:
        edit = FieldEdit(self.canvas, self._take_key)
        edit.typed.connect(self._typed)
        edit.entered.connect(self._entered)
        edit.left.connect(self._left)
        edit.follow_wanted.connect(lambda: self.wanted.emit(menus.FOLLOW))
        return edit

    def _scrolled(self) -> None:
        self._suggestions.hide()
        self._place_edits()

    def _restyle(self) -> None:
        self.canvas.setter = FieldLooks(self.workspace)
        self.arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.arrange()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.isVisible():
            self._restyle()

    # The cursor

    def _box_at_cursor(self) -> Box | None:
        """The cursor's own box, or the first in the part that it is on."""
        part = self.tree and (self.tree.find(self.workspace.selection.cursor.node_id) or self.tree)
        inside = {node.id for node in part.walk()} if part else set()
        return next((box for box in self._boxes() if box.node.id in inside), next(iter(self._boxes()), None))

    def _show_cursor(self) -> None:
        cursor, schema = self.workspace.selection.cursor, self.workspace.dictionary.schema
        card = self.tree and enclosing(schema, self.tree, cursor.node_id, "sense", *HEADED)
        self.canvas.current_card = card.id if card else ""
        self.canvas.current_box = cursor.node_id if self.current_has_keyboard() else ""
        self.canvas.update()
        if cursor.node_id and (box := self._box_at_cursor()):
            self.ensureVisible(
                0, box.rect.center().y(), 0, box.rect.height() // 2 + 2 * self.canvas.setter.unit
            )

    def take_keyboard(self) -> None:
        if box := self._box_at_cursor():
            self._focus(box)

    def _focus(self, box: Box, reason: Qt.FocusReason = Qt.FocusReason.OtherFocusReason) -> None:
        self._place_edits(also=box.node.id)
        edit = self._edits[box.node.id]
        edit.setFocus(reason)
        self._entered(edit, reason)  # It may have had the keyboard already, or the window may not be active.

    def _entered(self, edit: FieldEdit, reason: Qt.FocusReason) -> None:
        # A menu that closes hands the keyboard back before its command runs, on the part that it was for.
        if self._arranging or not self.tree or reason == Qt.FocusReason.PopupFocusReason:
            return
        field = self.workspace.dictionary.schema[edit.node.field]
        above = self.tree.path(edit.node.id)[:-1]
        self.workspace.go_to(self.tree.id, edit.node.id, part_id=above[-1].id if above else "")
        self._show_cursor()
        if field.kind == "choice" and reason in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.MouseFocusReason,
        ):
            edit.selectAll()
            if not edit.node.text or reason == Qt.FocusReason.MouseFocusReason:
                self._suggestions.offer(choices_for(field, ""), edit, preselect=False)

    def _left(self) -> None:
        self._suggestions.hide()
        self.canvas.current_box = ""
        self.canvas.update()
        if not self._arranging:
            self.draft.end_run()

    def _take_key(self, edit: FieldEdit, event: QKeyEvent) -> bool:
        if self._suggestions.take_key(event):
            return True
        key, modifiers = event.key(), event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        enter = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and modifiers == Qt.KeyboardModifier.ShiftModifier:
            self.wanted.emit(menus.ADD_ANOTHER)
        elif enter and modifiers == Qt.KeyboardModifier.AltModifier:
            edit.insertPlainText("\n")
        elif key == Qt.Key.Key_Backtab:
            self._step(edit, -1, Qt.FocusReason.TabFocusReason)
        elif modifiers:
            return False
        elif enter or key == Qt.Key.Key_Tab:
            self._step(edit, 1, Qt.FocusReason.TabFocusReason)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and edit.on_edge(upward := key == Qt.Key.Key_Up):
            self._step(edit, -1 if upward else 1, Qt.FocusReason.OtherFocusReason)
        elif key == Qt.Key.Key_Backspace and edit.node.is_blank() and not event.isAutoRepeat():
            self.wanted.emit(menus.DELETE_FIELD)
        elif key == Qt.Key.Key_Escape:
            self.wanted.emit(menus.FIND_HEADWORD)
        else:
            return False
        return True

    def _step(self, edit: FieldEdit, step: int, reason: Qt.FocusReason) -> None:
        # Storing comes first: it may add a box, such as the one for a new example's translation.
        self.draft.end_run()
        if box := self.neighbour(edit.node.id, step):
            self._focus(box, reason)

    def neighbour(self, node_id: str, step: int) -> Box | None:
        boxes = self._boxes()
        at = next((i for i, box in enumerate(boxes) if box.node.id == node_id), -step) + step
        return boxes[at] if 0 <= at < len(boxes) else None

    # Typing

    def _typed(self, edit: FieldEdit) -> None:
        dictionary = self.workspace.dictionary
        field, node = dictionary.schema[edit.node.field], edit.node
        self.draft.note(node.with_attributes(target=None) if field.kind == "reference" else node)
        self.arrange()
        self._show_cursor()
        if field.kind == "choice":
            self._suggestions.offer(choices_for(field, node.text), edit, preselect=bool(node.text))
        elif field.kind == "reference" and self.tree:
            languages = list(dict.fromkeys([self.tree.language, *dictionary.languages]))
            self._suggestions.offer(targets_for(dictionary, languages, node.text), edit, preselect=True)

    def _choose(self, value: str) -> None:
        if not (edit := self.current):
            return
        dictionary = self.workspace.dictionary
        if dictionary.schema[edit.node.field].kind == "choice":
            self.draft.note(edit.node.with_text(value))
        elif target := resolve(dictionary, value):
            self.draft.note(edit.node.with_text(target.headword).with_attributes(target=value))
        self.draft.end_run()
        self.arrange()
