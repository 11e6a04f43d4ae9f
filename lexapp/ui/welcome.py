"""What the window shows when no project is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.commands import Commands
from lexapp.ui.widgets import button, column, label, literal, on_page, row


class WelcomePage(QWidget):
    def __init__(self, commands: Commands, open_project: Callable[[Path], None]) -> None:
        super().__init__()
        self._open_project = open_project
        on_page(self)
        starts = QGridLayout()
        starts.setHorizontalSpacing(16)
        starts.setVerticalSpacing(10)
        for line, (command, meaning) in enumerate(
            {
                menus.NEW_PROJECT: tr("Start a dictionary."),
                menus.IMPORT_AS_PROJECT: tr("From FieldWorks, Toolbox, TLex, TEI or a spreadsheet."),
                menus.OPEN_PROJECT: tr("Go on with one of your own."),
                menus.OPEN_SAMPLE: tr("A small English dictionary with its corpus, to try things on."),
            }.items()
        ):
            action = commands[command]
            start = button(action.text(), action.trigger, "" if line else "primary")
            start.setObjectName(f"{command.name}_button")
            start.setAutoDefault(True)
            start.setMinimumSize(170, 34)
            starts.addWidget(start, line, 0)
            starts.addWidget(label(meaning, "muted"), line, 1)
        self._recent = QWidget()
        self._column = column(
            None,
            label("lexapp", "title"),
            label(tr("Write a dictionary with the corpus beside you."), "muted"),
        )
        self._column.addSpacing(22)
        self._column.addLayout(starts)
        self._column.addSpacing(22)
        self._column.addWidget(self._recent)
        self._column.addStretch(2)
        self.setLayout(row(None, self._column, None))

    def show_recent(self, paths: list[Path]) -> None:
        lines = column(label(tr("Recent") if paths else "", "heading"))
        for path in paths:
            folder = self.fontMetrics().elidedText(str(path.parent), Qt.TextElideMode.ElideMiddle, 380)
            link = button(literal(path.stem), partial(self._open_project, path), "link")
            link.setAutoDefault(True)
            lines.addLayout(row(link, label(folder, "muted"), None))
        recent = QWidget()
        recent.setLayout(lines)
        self._column.replaceWidget(self._recent, recent)
        self._recent.deleteLater()
        self._recent = recent
