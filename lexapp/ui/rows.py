"""A table of text whose rows are made only when they come into view."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView

from lexapp.ui.large_table import LargeTable
from lexapp.ui.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
Row = Sequence[str | int | float]
TOP = QModelIndex()
_COPIED_ROWS = 20_000


class RowModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.headings: Sequence[str] = ()
        self.count = 0
        self.row: Callable[[int], Row] = lambda _: ()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.headings):
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole and self.count:
            # As the column's cells are, of which the first may be empty.
            filled = (row for row in range(min(self.count, 20)) if self.row(row)[section] != "")
            return self.data(self.index(next(filled, 0), section), role)
        return self.headings[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return shown(self.row(index.row())[index.column()])
        if role == Qt.ItemDataRole.ToolTipRole:
            text = shown(self.row(index.row())[index.column()])
            return tooltip(text) if len(text) > 30 else None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            text_like = isinstance(self.row(index.row())[index.column()], str)
            return (
                Qt.AlignmentFlag.AlignVCenter
                | (Qt.AlignmentFlag.AlignLeft if text_like else Qt.AlignmentFlag.AlignRight)
                | Qt.AlignmentFlag.AlignAbsolute
            )
        return None


def shown(value: str | int | float) -> str:
    return (
        " ".join(value.split())
        if isinstance(value, str)
        else f"{value:,}"
        if isinstance(value, int)
        else f"{value:,.1f}"
    )


class RowTable(LargeTable):
    # Enter or a double click on a row.
    opened = Signal(int)
    # The cursor came to a row.
    reached = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.rows = RowModel()
        self.setModel(self.rows)
        # Whether rows may be copied; an encrypted corpus's reader may not.
        self.copyable = True
        self.doubleClicked.connect(lambda index: self.opened.emit(index.row()))
        self.selectionModel().currentRowChanged.connect(
            lambda index: self.reached.emit(index.row()) if index.isValid() else None
        )

    def fill(self, headings: Sequence[str], rows: Sequence[Row], widths: Sequence[int] = ()) -> None:
        self.fill_lazily(headings, len(rows), rows.__getitem__, widths)

    def fill_lazily(
        self, headings: Sequence[str], count: int, row: Callable[[int], Row], widths: Sequence[int] = ()
    ) -> None:
        """`widths` are in letters; a column with 0, or with none given, shares the rest."""
        self.rows.beginResetModel()
        self.rows.headings, self.rows.count, self.rows.row = headings, count, lru_cache(300)(row)
        self.rows.endResetModel()
        header = self.horizontalHeader()
        for place in range(len(headings)):
            letters = widths[place] if place < len(widths) else 0
            header.setSectionResizeMode(
                place, QHeaderView.ResizeMode.Interactive if letters else QHeaderView.ResizeMode.Stretch
            )
            header.resizeSection(place, letters * self.fontMetrics().horizontalAdvance("0") + 16)

    def selected_rows(self) -> list[int]:
        return [row for rows in self.selected_ranges() for row in rows]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.opened.emit(self.currentIndex().row())
        elif not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
        elif self.copyable:
            rows = map(self.rows.row, self.selected_rows()[:_COPIED_ROWS])
            QApplication.clipboard().setText(
                "\n".join("\t".join(" ".join(str(cell).split()) for cell in row) for row in rows)
            )
