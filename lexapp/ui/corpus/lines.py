"""Concordance lines as a table. Text is made only for the rows in view."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.ui import theme
from lexapp.ui.languages.layouts import latin_key
from lexapp.ui.large_table import PADDING, LargeTable
from lexapp.ui.rows import TOP, Index
from lexapp.ui.units import units
from lexapp.ui.widgets import tooltip

if TYPE_CHECKING:
    from lexapp.corpus import Hits, Line

MARK, BEFORE, NODE, AFTER, SOURCE = range(5)
_BREAKS = re.compile(r"[\n\r\t\u2028\u2029]")
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class Lines(QAbstractTableModel):
    # With the hits and the error: a line could not be read, since the corpus is damaged or has been replaced.
    failed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.hits: Hits | None = None
        self.sort_keys: Sequence[str] = ()
        # What stands in the first column, and what a line's tooltip says.
        self._label: Callable[[Line], str] = lambda line: ""
        self._explain: Callable[[Line], str] = lambda line: ""
        self.line = lru_cache(400)(self._line)
        self._count = 0
        self._headings = (
            tr("Sense"),
            tr("Before"),
            tr("Word"),
            tr("After"),
            tr("Source"),
        )

    def label_with(self, label: Callable[["Line"], str]) -> None:
        self._label = label

    def explain_with(self, explain: Callable[["Line"], str]) -> None:
        self._explain = explain

    def _line(self, row: int) -> "Line":
        assert self.hits is not None
        return self.hits.lines_at([row], width=18)[0]

    def readable(self, row: int) -> "Line | None":
        try:
            return self.line(row)
        except LexappError as error:
            self.failed.emit((self.hits, error))
            return None

    def show(self, hits: "Hits | None", sort_keys: Sequence[str] = ()) -> None:
        self.beginResetModel()
        self.hits, self.sort_keys, self._count = hits, sort_keys, len(hits or ())
        self.line.cache_clear()
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else 5

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return {BEFORE: Qt.AlignmentFlag.AlignTrailing, NODE: Qt.AlignmentFlag.AlignHCenter}.get(section)
        return self._headings[section] if role == Qt.ItemDataRole.DisplayRole else None

    def text(self, row: int, column: int) -> str:
        if not (line := self.readable(row)):
            return ""
        return (
            self._label(line)
            if column == MARK
            else (line.before, line.node, line.after, line.source)[column - 1]
        )

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole and (line := self.readable(index.row())):
            return tooltip(line.source if index.column() == SOURCE else self._explain(line))
        return self.text(index.row(), index.column()) if role == Qt.ItemDataRole.DisplayRole else None


class _LinePainter(QStyledItemDelegate):
    """Context is laid out whole and clipped at its far end, so the words next to the hit always show."""

    def __init__(self, model: Lines) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, column, row = theme.colours(), index.column(), index.row()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.selected))
        text, font = _BREAKS.sub(" ", self._model.text(row, column)), QFont(option.font)
        if not text:
            return
        mirrored, room = (
            option.direction == Qt.LayoutDirection.RightToLeft,
            option.rect.adjusted(PADDING // 2, 0, -PADDING // 2, 0),
        )
        font.setBold(column == NODE)
        if column in (MARK, SOURCE):
            font.setPointSizeF(font.pointSizeF() * 0.9)
            room.adjust(PADDING // 2, 0, -PADDING // 2, 0)
            text = option.fontMetrics.elidedText(
                text, Qt.TextElideMode.ElideMiddle, round(room.width() / 0.9)
            )
        layout, style = (
            QTextLayout(text, font),
            QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute),
        )
        style.setTextDirection(
            Qt.LayoutDirection.LayoutDirectionAuto if column in (MARK, SOURCE) else option.direction
        )
        style.setWrapMode(QTextOption.WrapMode.NoWrap)
        layout.setTextOption(style)
        layout.setFormats(self._sort_words(text, row, column))
        layout.beginLayout()
        line = layout.createLine()
        line.setLineWidth(100_000)
        layout.endLayout()
        spare = room.width() - line.naturalTextWidth()
        x = spare / 2 if column == NODE and spare > 0 else spare if (column == BEFORE) != mirrored else 0
        metrics = option.fontMetrics
        baseline = room.y() + (room.height() - metrics.height()) / 2 + metrics.ascent()
        painter.save()
        painter.setClipRect(room)
        painter.setPen(
            QColor(
                {MARK: colours.accent, NODE: colours.accent, SOURCE: colours.muted}.get(column, colours.text)
            )
        )
        layout.draw(painter, QPointF(room.x() + x, baseline - line.ascent()))
        painter.restore()

    def _sort_words(self, text: str, row: int, column: int) -> list[QTextLayout.FormatRange]:
        colours, line, found = theme.colours(), self._model.line(row), []
        side, spans = {BEFORE: ("L", line.before_spans), AFTER: ("R", line.after_spans)}.get(column, ("", ()))
        for key, colour in zip(
            self._model.sort_keys, (colours.first_key, colours.second_key, colours.third_key), strict=False
        ):
            if key[0] == side and key[1].isdigit() and int(key[1]) <= len(spans):
                start, end = spans[int(key[1]) - 1]
                part, look = QTextLayout.FormatRange(), QTextCharFormat()
                look.setForeground(QColor(colour))
                part.start, part.length, part.format = units(text[:start]), units(text[start:end]), look
                found.append(part)
        return found


class LineTable(LargeTable):
    # A letter or digit, as an English keyboard names the key.
    key_pressed = Signal(str)
    copy_wanted = Signal()

    def __init__(self) -> None:
        super().__init__("")
        self.setAccessibleName(tr("Concordance"))
        self.setObjectName("concordanceTable")
        self.lines = Lines()
        self.setModel(self.lines)
        self.setItemDelegate(_LinePainter(self.lines))
        for column in (BEFORE, AFTER):
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.lines.modelReset.connect(self._fit_columns)

    def _fit_columns(self) -> None:
        metrics, header = self.fontMetrics(), self.horizontalHeader()
        nodes = [self.lines.text(row, NODE) for row in range(min(self.lines.rowCount(), 12))]
        widest = max(map(metrics.horizontalAdvance, [tr("Word"), *nodes]))
        header.resizeSection(NODE, min(widest * 5 // 4 + 2 * PADDING, self.width() // 3))
        header.resizeSection(MARK, metrics.horizontalAdvance("2.1 used") + 2 * PADDING)
        header.resizeSection(SOURCE, self.width() // 9)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def selected_count(self) -> int:
        return sum(map(len, self.selected_ranges()))

    def selected_lines(self) -> list["Line"]:
        return [self.lines.line(row) for rows in self.selected_ranges() for row in rows]

    def current_line(self) -> "Line | None":
        index = self.currentIndex()
        return self.lines.readable(index.row()) if index.isValid() else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = latin_key(event)
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        elif plain and key < 0x80 and chr(key).isalnum():
            self.key_pressed.emit(chr(key))
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End) and plain:
            self.go_to_row(0 if key == Qt.Key.Key_Home else self.lines.rowCount() - 1)
        elif key not in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt would make the text of every line to look for the typed letters."""
