"""The sentences around the current line, with their tags."""

from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QTextCharFormat, QTextOption
from PySide6.QtWidgets import QFrame, QTextEdit, QToolTip

from lexapp.messages import tr
from lexapp.ui import theme
from lexapp.ui.units import code_points
from lexapp.ui.widgets import tooltip

if TYPE_CHECKING:
    from lexapp.corpus import Passage


class ContextPane(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setObjectName("contextPane")
        self.setAccessibleName(tr("Wider context"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.passage: Passage | None = None
        self.with_tags = False
        # For each shown character, and the end, its place in the passage as written.
        self._places: list[int] = []

    def show_passage(self, passage: "Passage | None") -> None:
        self.passage = passage
        self.clear()
        if not passage:
            return
        option = QTextOption(Qt.AlignmentFlag.AlignLeading)
        option.setTextDirection(self.layoutDirection())
        self.document().setDefaultTextOption(option)
        self.document().setDocumentMargin(5)
        tags = {word.span[1]: word.tag for word in passage.words if self.with_tags and word.tag}
        cuts = sorted({0, len(passage.written), *passage.node_span, *passage.sentence_span, *tags})
        cursor, colours, self._places = self.textCursor(), theme.colours(), []
        tag_look, node_at = QTextCharFormat(), 0
        tag_look.setForeground(QColor(colours.second_key))
        tag_look.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSubScript)
        for start, end in pairwise(cuts):
            look = QTextCharFormat()
            look.setForeground(
                QColor(colours.text if start in range(*passage.sentence_span) else colours.muted)
            )
            if start in range(*passage.node_span):
                look.setFontWeight(QFont.Weight.Bold)
                node_at = cursor.position()
            cursor.insertText(passage.written[start:end].replace("\n", " ").replace("\r", " "), look)
            self._places += range(start, end)
            if end in tags:
                cursor.insertText(shown := f"\u2068{tags[end]}\u2069", tag_look)
                self._places += [end] * len(shown)
        self._places.append(len(passage.written))
        cursor.setPosition(node_at)
        self.setTextCursor(cursor)
        self.ensureCursorVisible()

    def _place(self, position: int) -> int:
        return self._places[min(code_points(self.document().toRawText(), position), len(self._places) - 1)]

    def selection(self) -> tuple[int, int] | None:
        """In the passage as written."""
        cursor = self.textCursor()
        return (
            (self._place(cursor.selectionStart()), self._place(cursor.selectionEnd()))
            if self.passage and cursor.hasSelection()
            else None
        )

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.passage:
            place = self._place(self.cursorForPosition(event.pos()).position())
            words = [word for word in self.passage.words if word.span[0] <= place < word.span[1] and word.tag]
            QToolTip.showText(
                event.globalPos(), tooltip("\n".join(f"{w.word} · {w.tag} · {w.lemma}" for w in words)), self
            )
            return True
        return super().viewportEvent(event)
