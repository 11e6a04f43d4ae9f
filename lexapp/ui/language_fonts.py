"""The font and direction in which each language is shown."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from lexapp.dictionary import Dictionary
from lexapp.ui.settings import Settings


class LanguageFonts(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, dictionary: Dictionary, preferences: Settings) -> None:
        super().__init__(parent)
        self._dictionary, self._preferences = dictionary, preferences
        self._fonts: dict[str, tuple[str, int]] = preferences.get("fonts", {})

    def font(self, language: str) -> QFont:
        """The user's font for a language. Arabic script needs a larger size to be as legible."""
        font = QApplication.font()
        family, percent = self._fonts.get(language) or ("", 115 if self.right_to_left(language) else 100)
        if family:
            font.setFamily(family)
        font.setPointSizeF(font.pointSizeF() * percent / 100)
        return font

    def set_font(self, language: str, family: str, percent: int) -> None:
        self._fonts[language] = family, percent
        self._preferences.set("fonts", self._fonts)
        self.changed.emit()

    def right_to_left(self, language: str) -> bool:
        return bool(language) and self._dictionary.profile(language).right_to_left

    def direction(self, language: str) -> Qt.LayoutDirection:
        return (
            Qt.LayoutDirection.RightToLeft if self.right_to_left(language) else Qt.LayoutDirection.LeftToRight
        )
