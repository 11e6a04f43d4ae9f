"""An entry as one row of the list."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QMimeData, QPoint, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lexapp.dictionary.references import describe
from lexapp.dictionary.summary import gloss, short_pos
from lexapp.ui import theme
from lexapp.ui.editor.canvas import DRAGGED_PART
from lexapp.ui.large_table import PADDING
from lexapp.ui.rows import TOP, Index
from lexapp.ui.workspace import Workspace


@dataclass(frozen=True)
class Summary:
    name: str = ""
    pos: str = ""
    gloss: str = ""
    language: str = ""
    # All that decides its place in the list.
    place: tuple[str, ...] = ()
    # How far its status has come, from 0 to 1.
    stage: float | None = None


class Headwords(QAbstractTableModel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.ids: list[str] = []
        self.summary = lru_cache(500)(self._summarise)

    def _summarise(self, entry_id: str) -> Summary:
        dictionary = self._workspace.dictionary
        schema = dictionary.schema
        if not (entry := dictionary.get(entry_id)):
            return Summary()
        stages, status = list(schema.for_role("status").choices), schema.text(entry, "status")
        return Summary(
            str(describe(dictionary, entry)) or "…",
            short_pos(schema, entry),
            gloss(schema, entry),
            entry.language,
            (schema.headword(entry), schema.text(entry, "sort_as"), entry.attributes.get("order", "")),
            stages.index(status) / max(len(stages) - 1, 1) if status in stages else None,
        )

    def show(self, ids: list[str]) -> None:
        self.beginResetModel()
        self.ids = ids
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else 1

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        summary = self.summary(self.ids[index.row()])
        return (
            summary.name
            if role == Qt.ItemDataRole.DisplayRole
            else f"{summary.name} {summary.pos} {summary.gloss}"
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def mimeTypes(self) -> list[str]:
        return [DRAGGED_PART]

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        if parent.isValid():
            self._workspace.part_dropped.emit(
                bytes(data.data(DRAGGED_PART).data()).decode(), self.ids[parent.row()]
            )
        return parent.isValid()


_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDropEnabled


class HeadwordPainter(QStyledItemDelegate):
    def __init__(self, model: Headwords) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        summary, colours = self._model.summary(self._model.ids[index.row()]), theme.colours()
        mirrored = option.direction == Qt.LayoutDirection.RightToLeft
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.selected))
        room = option.rect.adjusted(PADDING, 0, -PADDING, 0)
        if summary.stage is not None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor({0: colours.line, 1: colours.good}.get(summary.stage, colours.amber)))  # type: ignore[call-overload]
            painter.drawEllipse(
                QPoint(room.left() + 4 if mirrored else room.right() - 4, room.center().y() + 1), 4, 4
            )
        room.adjust(14 * mirrored, 0, -14 * (not mirrored), 0)
        side = Qt.AlignmentFlag.AlignRight if mirrored else Qt.AlignmentFlag.AlignLeft
        for place, text in enumerate((summary.name, summary.pos, summary.gloss)):
            if not text or room.width() < 12:
                continue
            font = QFont(option.font)
            font.setBold(place == 0)
            font.setItalic(place == 1 and text.isascii())
            metrics = QFontMetrics(font)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
            painter.setFont(font)
            painter.setPen(QColor(colours.muted if place else colours.text))
            painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)
            painter.drawText(
                room, side | Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignVCenter, text
            )
            taken = metrics.horizontalAdvance(text) + 6
            room.adjust(0 if mirrored else taken, 0, -taken if mirrored else 0, 0)
        painter.restore()
