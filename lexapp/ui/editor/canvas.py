"""The surface behind the editor's boxes: cards, captions and links, and dragging them with the mouse."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDrag,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QImageReader,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from lexapp.dictionary.media import Media
from lexapp.messages import tr
from lexapp.ui.editor.sheet import Gesture, Sheet, Sign
from lexapp.ui.editor.typesetting import FieldLooks
from lexapp.ui.widgets import tooltip

# What is dragged is the id of a part of the open entry.
DRAGGED_PART = "application/x-lexapp-part-id"


class Canvas(QWidget):
    # An action and a node id; a click beside any sign has no action.
    clicked = Signal(object, str)
    # A part, the card it was dropped on, and where: -1 before it, 0 in it, 1 after it.
    dropped = Signal(str, str, int)

    def __init__(self, media: Media, setter: FieldLooks) -> None:
        super().__init__()
        self.sheet: Sheet | None = None
        self.setter = setter
        # The innermost card with the cursor, and the box that has the keyboard.
        self.current_card = self.current_box = ""
        self._media = media
        self._pressed: tuple[Sign, QPoint] | None = None
        self._landing: tuple[QRect, str, int] | None = None
        self.setMouseTracking(True)
        self.setAcceptDrops(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.sheet:
            return
        painter, colours, area = QPainter(self), self.setter.colours, event.rect().adjusted(-9, -9, 9, 9)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

        def frame(rect: QRect, lit: bool, fill: str) -> None:
            painter.setPen(QColor(colours.accent if lit else colours.line))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)

        for card in self.sheet.cards:
            if card.rect.intersects(area):
                lit = card.node.id == self.current_card
                frame(card.rect, lit, colours.wash if lit else colours.page)
        for box in self.sheet.boxes:
            lit = box.node.id == self.current_box
            if (lit or box.chip) and box.rect.intersects(area):
                padding = self.setter.unit // 3 * box.chip
                frame(box.rect.adjusted(-padding, 0, padding, 0), lit, colours.page)
        for sign in self.sheet.signs:
            if sign.rect.intersects(area):
                self._paint_sign(painter, sign)
        if self._landing:
            rect, _, side = self._landing
            painter.setPen(QPen(QColor(colours.accent), 3))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if side:
                y = rect.top() - 2 if side < 0 else rect.bottom() + 3
                painter.drawLine(rect.left(), y, rect.right(), y)
            else:
                painter.drawRoundedRect(rect, 5, 5)

    def _paint_sign(self, painter: QPainter, sign: Sign) -> None:
        colours, text = self.setter.colours, sign.text
        if sign.style == "picture":
            if picture := self._picture(sign):
                x = sign.rect.right() - picture.width() if self.isRightToLeft() else sign.rect.x()
                painter.drawPixmap(x, sign.rect.y() + 2, picture)
                return
            text = tr("Missing: {}", text)
        painter.setFont(self.setter.number if sign.style == "number" else self.setter.small)
        shade = {"link": colours.accent, "number": colours.accent, "warning": colours.first_key}
        painter.setPen(QColor(shade.get(sign.style, colours.muted)))
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, sign.rect.width())
        # The words are the program's own, so they read left to right on either side.
        painter.setLayoutDirection(QApplication.layoutDirection())
        side = Qt.AlignmentFlag.AlignRight if self.isRightToLeft() else Qt.AlignmentFlag.AlignLeft
        painter.drawText(
            sign.rect, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute | side, text
        )

    def _picture(self, sign: Sign) -> QPixmap | None:
        if not (path := self._media.path(sign.text)):
            return None
        key, picture = f"{path} {sign.rect.height()}", QPixmap()
        if not QPixmapCache.find(key, picture):
            reader = QImageReader(str(path))
            reader.setAutoTransform(True)
            reader.setScaledSize(
                reader.size().scaled(
                    sign.rect.adjusted(0, 2, 0, -2).size(), Qt.AspectRatioMode.KeepAspectRatio
                )
            )
            picture = QPixmap.fromImage(reader.read())
            QPixmapCache.insert(key, picture)
        return None if picture.isNull() else picture

    def _sign_at(self, point: QPoint) -> Sign | None:
        signs = self.sheet.signs if self.sheet else []
        return next((sign for sign in signs if sign.action and sign.rect.contains(point)), None)

    def node_at(self, point: QPoint) -> str:
        """The id of the field nearest to a point."""
        if sign := self._sign_at(point):
            return sign.node_id
        boxes = self.sheet.boxes if self.sheet else []

        def distance(rect: QRect) -> tuple[int, int]:
            return max(rect.top() - point.y(), point.y() - rect.bottom(), 0), max(
                rect.left() - point.x(), point.x() - rect.right(), 0
            )

        return min(boxes, key=lambda box: distance(box.rect)).node.id if boxes else ""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (sign := self._sign_at(event.pos())) and sign.style == "caption":
            QToolTip.showText(event.globalPos(), tooltip(sign.text), self, sign.rect)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        sign = self._sign_at(point) if event.button() == Qt.MouseButton.LeftButton else None
        self._pressed = (sign, point) if sign else None
        if not sign and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(None, self.node_at(point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed:
            self.clicked.emit(pressed[0].action, pressed[0].node_id)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if self._sign_at(point) else Qt.CursorShape.ArrowCursor
        )
        if self._pressed and (point - self._pressed[1]).manhattanLength() > QApplication.startDragDistance():
            sign, self._pressed = self._pressed[0], None
            if sign.action is Gesture.MENU:
                drag, data = QDrag(self), QMimeData()
                data.setData(DRAGGED_PART, sign.node_id.encode())
                drag.setMimeData(data)
                drag.exec(Qt.DropAction.MoveAction)

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(DRAGGED_PART))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        point = event.position().toPoint()
        cards = (
            [card for card in self.sheet.cards if card.rect.adjusted(0, -4, 0, 4).contains(point)]
            if self.sheet
            else []
        )
        self._landing = None
        if cards:
            rect, edge = cards[-1].rect, self.setter.unit * 3 // 2
            side = -1 if point.y() < rect.top() + edge else 1 if point.y() > rect.bottom() - edge else 0
            self._landing = rect, cards[-1].node.id, side
        self.update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._landing = None
        self.update()

    def dropEvent(self, event: QDropEvent) -> None:
        landing, self._landing = self._landing, None
        self.update()
        if landing:
            self.dropped.emit(bytes(event.mimeData().data(DRAGGED_PART).data()).decode(), *landing[1:])
