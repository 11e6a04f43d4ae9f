"""The box in which one field is typed."""

import json
from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from lexapp.dictionary import Node
from lexapp.dictionary.spans import excerpt, marked, retyped, text_replaced, toggled
from lexapp.ui.editor import rich_text
from lexapp.ui.editor.rich_text import Look
from lexapp.ui.units import code_points, units

_MARKED_TEXT = "application/x-lexapp-text"


class FieldEdit(QTextEdit):
    typed = Signal(object)
    entered = Signal(object, Qt.FocusReason)
    left = Signal()
    # Ctrl and a click.
    follow_wanted = Signal()

    def __init__(self, parent: QWidget, take_key: Callable[["FieldEdit", QKeyEvent], bool]) -> None:
        """`take_key` sees each key first, and returns whether it used it."""
        super().__init__(parent)
        self.node = Node.new("")
        self.prompt = ""
        self._look: Look | None = None
        self._take_key = take_key
        # Kinds of span switched on or off for what is typed next.
        self._switched: set[str] = set()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setUndoRedoEnabled(False)
        self.setAcceptDrops(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.viewport().setAutoFillBackground(False)
        self.textChanged.connect(self._read)

    def show_node(self, node: Node, look: Look) -> None:
        same_field, at = node.id == self.node.id, self.textCursor().position()
        if same_field and look is self._look and (node.text, node.spans) == (self.node.text, self.node.spans):
            self.node = node
            return
        if look is not self._look:
            palette = self.parentWidget().palette()  # type: ignore[union-attr]
            palette.setColor(QPalette.ColorRole.Text, QColor(look.colour))
            self.setPalette(palette)
            self.setLayoutDirection(
                Qt.LayoutDirection.RightToLeft if look.mirrored else Qt.LayoutDirection.LeftToRight
            )
        at_end = not same_field or self.textCursor().atEnd()
        self.node, self._look = node, look
        self.blockSignals(True)
        typed_in = same_field and self.document().isModified()
        rich_text.fill(self.document(), node, look)
        self.document().setModified(typed_in)
        last = self.document().characterCount() - 1
        self._select(last if at_end else min(at, last))
        self.blockSignals(False)

    def _select(self, position: int) -> None:
        cursor = self.textCursor()
        cursor.setPosition(position)
        self.setTextCursor(cursor)

    def selection(self) -> tuple[int, int]:
        cursor, text = self.textCursor(), self.node.text
        return code_points(text, cursor.selectionStart()), code_points(text, cursor.selectionEnd())

    def _read(self) -> None:
        text = rich_text.plain(self.document())
        if text == self.node.text.replace("\r", " "):
            return  # Only an input method's unfinished word has changed.
        cursor = code_points(text, self.textCursor().position())
        node, start = retyped(self.node, text, cursor)
        for kind in self._switched:
            node = toggled(node, start, max(start, cursor), kind)
        self._switched.clear()
        self.mark(node)

    def mark(self, node: Node) -> None:
        """Take on other spans over the text that is shown."""
        had_spans, self.node = bool(self.node.spans), node
        if self._look and (had_spans or node.spans):
            self.blockSignals(True)
            rich_text.show_spans(self.document(), node, self._look)
            self.blockSignals(False)
        self.typed.emit(self)

    def toggle(self, kind: str, value: str = "") -> None:
        start, end = self.selection()
        if start < end:
            self.mark(toggled(self.node, start, end, kind, value))
        else:
            self._switched ^= {kind}

    def on_edge(self, upward: bool) -> bool:
        """Whether the cursor is on the first line, or the last."""
        move = QTextCursor.MoveOperation
        return not self.textCursor().movePosition(move.Up if upward else move.Down)

    def createMimeDataFromSelection(self) -> QMimeData:
        part, data = excerpt(self.node, *self.selection()), QMimeData()
        data.setText(part.text)
        data.setData(_MARKED_TEXT, json.dumps(part._replace(children=())).encode())
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasFormat(_MARKED_TEXT):
            part = Node.from_data(json.loads(bytes(source.data(_MARKED_TEXT).data())))
        elif source.hasHtml():
            part = rich_text.from_html(source.html())
            part = excerpt(part, 0, len(part.text.rstrip(" ")))
        else:
            part = Node.new("", rich_text.one_line(source.text().strip("\r\n")))
        start, end = self.selection()
        node = text_replaced(self.node, start, end, part.text)
        for span in part.spans:
            node = marked(node, start + span.start, start + span.end, span.kind, span.value)
        if self._look:
            self.show_node(node, self._look)
            self._select(units(node.text[: start + len(part.text)]))
            self.typed.emit(self)

    def event(self, event: QEvent) -> bool:
        # The window's commands, Undo among them, come before the text box's own keys.
        if event.type() == QEvent.Type.ShortcutOverride:
            event.ignore()
            return True
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and self._take_key(self, event)
        ):
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        # Qt's own placeholder keeps to the left in a right-to-left entry.
        if (
            self._look
            and self.document().isEmpty()
            and not self.textCursor().block().layout().preeditAreaText()
        ):
            painter, margin = QPainter(self.viewport()), rich_text.MARGIN
            painter.setFont(self._look.font)
            painter.setPen(self.palette().placeholderText().color())
            painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
            side = Qt.AlignmentFlag.AlignRight if self._look.mirrored else Qt.AlignmentFlag.AlignLeft
            painter.drawText(self.viewport().rect().adjusted(margin, margin, -margin, 0), side, self.prompt)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit(self, event.reason())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._switched.clear()
        self.left.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.follow_wanted.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
