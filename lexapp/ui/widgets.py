"""Small controls that look the same everywhere, and never read users' text as markup."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from lexapp.ui.settings import Settings

Role = Literal["", "muted", "error", "heading", "title", "notice"]
# In a row or column, None stretches.
Part = QWidget | QLayout | None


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


def on_page(widget: QWidget) -> None:
    """Give a widget the page's colour rather than the window's."""
    widget.setBackgroundRole(QPalette.ColorRole.Base)
    widget.setAutoFillBackground(True)


def last_folder() -> Path:
    return Path(Settings().get("folder") or Path.home())


def choose_file(parent: QWidget, title: str, kinds: str) -> Path | None:
    return _chosen(QFileDialog.getOpenFileName(parent, title, str(last_folder()), kinds)[0])


def choose_output(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """`kinds` is a Qt name filter. A name typed without an ending gets that of the chosen kind."""
    dialog = QFileDialog(parent, title, str(last_folder() / name), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.filterSelected.connect(
        lambda kind: dialog.setDefaultSuffix(kind.partition("*.")[2].rstrip(")").split(" ")[0])
    )
    chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
    dialog.deleteLater()
    return _chosen(chosen)


def _chosen(name: str) -> Path | None:
    if not name:
        return None
    Settings().set("folder", str(Path(name).parent))
    return Path(name)
