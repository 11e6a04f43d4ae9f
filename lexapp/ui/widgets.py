"""Small controls that look the same everywhere, and never read users' text as markup."""

import html
from collections.abc import Callable
from typing import Literal, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

Role = Literal["", "muted", "error", "heading", "title", "notice"]
# In a row or column, None stretches.
Part = QWidget | QLayout | None
W = TypeVar("W", bound=QWidget)


def label(text: str = "", role: Role = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def button(
    text: str, clicked: Callable[[], object], look: Literal["", "link", "primary"] = ""
) -> QPushButton:
    made = QPushButton(text)
    made.setAutoDefault(False)
    if look:
        made.setProperty(look, True)
    made.clicked.connect(lambda: clicked())
    return made


def named(widget: W, name: str) -> W:
    """The widget, with a name for screen readers."""
    widget.setAccessibleName(name)
    return widget


def literal(text: str) -> str:
    """Users' text for a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """Users' text for a tooltip, which Qt would read as HTML."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def row(*parts: Part, margin: int = 0) -> QHBoxLayout:
    _fill(layout := QHBoxLayout(), parts, margin)
    return layout


def column(*parts: Part, margin: int = 0) -> QVBoxLayout:
    _fill(layout := QVBoxLayout(), parts, margin)
    return layout


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], margin: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def menu_button(text: str, fill: Callable[[QMenu], object], look: Literal["", "link"] = "") -> QPushButton:
    """The menu is filled afresh each time it opens."""
    made = button(text, lambda: None, look)
    menu = QMenu(made)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    made.setMenu(menu)
    return made


def offer(menu: QMenu, text: str, act: Callable[[], object], checked: bool | None = None) -> None:
    action = menu.addAction(literal(text))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: act())


def on_page(widget: QWidget) -> None:
    """Give a widget the page's colour rather than the window's."""
    widget.setBackgroundRole(QPalette.ColorRole.Base)
    widget.setAutoFillBackground(True)


class SearchBox(QLineEdit):
    """With no typing of its own to take back, it leaves Undo and Redo to the window."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            stepping = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            if stepping and not (self.isModified() and self.text()):
                event.ignore()
                return True
        return super().event(event)
