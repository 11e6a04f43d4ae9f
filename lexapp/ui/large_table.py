"""A table view that stays quick with millions of rows, all of them selected."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QTableView

from lexapp.ui import theme

PADDING = 8


class _Header(QHeaderView):
    """Qt's own painting asks of every row whether it is selected."""

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:  # noqa: N803
        colours, model, along = theme.colours(), self.model(), Qt.Orientation.Horizontal
        align = model.headerData(logicalIndex, along, Qt.ItemDataRole.TextAlignmentRole)
        painter.fillRect(rect, QColor(colours.window))
        painter.setPen(QColor(colours.muted))
        painter.setFont(QApplication.font())
        painter.setLayoutDirection(self.layoutDirection())
        painter.drawText(
            rect.adjusted(PADDING, 0, -PADDING, 0),
            int(align or Qt.AlignmentFlag.AlignLeading) | int(Qt.AlignmentFlag.AlignVCenter),
            model.headerData(logicalIndex, along, Qt.ItemDataRole.DisplayRole),
        )


class LargeTable(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal, self))
        self.horizontalHeader().setSectionsClickable(True)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        # A click on a heading would select its column, a row at a time.
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionEntered.disconnect()
        self._fit_rows()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_rows()

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self.horizontalHeader().setFixedHeight(round(QApplication.font().pointSizeF() * 2.2))

    def selected_ranges(self) -> list[range]:
        """The selected rows in order, each once."""
        merged: list[range] = []
        parts = self.selectionModel().selection().toList()
        for top, bottom in sorted((part.top(), part.bottom()) for part in parts):
            if merged and top <= merged[-1].stop:
                merged[-1] = range(merged[-1].start, max(merged[-1].stop, bottom + 1))
            else:
                merged.append(range(top, bottom + 1))
        return merged

    def go_to_row(self, row: int) -> None:
        if 0 <= row < self.model().rowCount():
            index, selection = self.model().index(row, 0), self.selectionModel()
            selection.setCurrentIndex(
                index, selection.SelectionFlag.ClearAndSelect | selection.SelectionFlag.Rows
            )
            self.scrollTo(index)
