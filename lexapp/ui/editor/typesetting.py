"""How each field looks in the editor, and how much room its text takes."""

from math import ceil

from PySide6.QtGui import QFont, QFontMetrics, QTextDocument
from PySide6.QtWidgets import QApplication

from lexapp.dictionary import Node, Span
from lexapp.ui import theme
from lexapp.ui.editor import rich_text
from lexapp.ui.editor.rich_text import Look
from lexapp.ui.workspace import Workspace

# Style -> size against the language's own, bold, italic, and the name of a theme colour.
_STYLES = {
    "title": (1.9, True, False, "text"),
    "headword": (1.15, True, False, "text"),
    "form": (1.0, True, False, "text"),
    "example": (1.05, False, True, "text"),
    "example_translation": (1.05, False, False, "muted"),
    "source": (0.9, False, False, "muted"),
    "form_type": (1.0, False, False, "muted"),
    "pronunciation": (1.0, False, False, "muted"),
    "chip": (1.0, False, False, "text"),
    "reference": (1.05, False, False, "accent"),
    "unresolved": (1.05, False, False, "error"),
}
_PLAIN = (1.05, False, False, "text")
_REMEMBERED = 5000


class FieldLooks:
    """Replaced whenever fonts or colours change."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = QTextDocument()
        self._looks: dict[tuple[str, str, bool], Look] = {}
        self._sizes: dict[tuple[int, str, tuple[Span, ...], int], tuple[int, int]] = {}
        self._advances: dict[str, int] = {}
        self.colours = theme.colours()
        self.small = QApplication.font()
        self.small.setPointSizeF(self.small.pointSizeF() * 0.93)
        self.number = QApplication.font()
        self.number.setPointSizeF(self.number.pointSizeF() * 1.2)
        self.number.setBold(True)
        self._metrics = QFontMetrics(self.small)
        # The height of a line of captions, which is the unit of all spacing.
        self.unit = self._metrics.height()

    def look(self, style: str, language: str, mirrored: bool) -> Look:
        key = style, language, mirrored
        if key not in self._looks:
            size, bold, italic, colour = _STYLES.get(style, _PLAIN)
            font, right_to_left = (
                QFont(self._workspace.fonts.font(language)),
                self._workspace.fonts.right_to_left(language),
            )
            font.setPointSizeF(font.pointSizeF() * size)
            font.setBold(bold)
            # Slanted Arabic or Hebrew letters are only harder to read.
            font.setItalic(italic and not right_to_left)
            self._looks[key] = Look(
                font, getattr(self.colours, colour), right_to_left, mirrored, self._workspace.fonts.font
            )
        return self._looks[key]

    def size(self, node: Node, look: Look, most: int) -> tuple[int, int]:
        """The width that the text needs, up to `most`, and its height at that width."""
        key = id(look), node.text, node.spans, most
        if key not in self._sizes:
            if len(self._sizes) > _REMEMBERED:
                self._sizes.clear()
            self._document.setTextWidth(most)
            rich_text.fill(self._document, node, look)
            height = ceil(self._document.size().height())
            wrapped = self._document.firstBlock().layout().lineCount() > 1
            self._sizes[key] = most if wrapped else min(most, ceil(self._document.idealWidth()) + 3), height
        return self._sizes[key]

    def advance(self, caption: str) -> int:
        if caption not in self._advances:
            self._advances[caption] = self._metrics.horizontalAdvance(caption)
        return self._advances[caption]
