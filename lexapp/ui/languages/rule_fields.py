"""A control for each kind of value that a profile's rule can have."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtWidgets import (
    QCheckBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

Changed = Callable[[], object]


class RuleField(NamedTuple):
    widget: QWidget
    read: Callable[[], Any]
    show: Callable[[Any], object]


def _visible(text: str) -> str:
    """Half-spaces, vowel marks and the like cannot be seen alone, so they stand as <U+200C>."""
    unseen = [unicodedata.category(letter) in ("Cf", "Mn", "Zs") for letter in text]
    return "".join(f"<U+{ord(letter):04X}>" for letter in text) if all(unseen) else text


def _meant(text: str) -> str:
    return re.sub(r"<U\+(10[0-9A-F]{4}|[0-9A-F]{4,5})>", lambda code: chr(int(code[1], 16)), text.strip())


def switch(changed: Changed) -> RuleField:
    box = QCheckBox()
    box.toggled.connect(changed)
    return RuleField(box, box.isChecked, box.setChecked)


def line(changed: Changed) -> RuleField:
    box = QLineEdit()
    box.textChanged.connect(changed)
    return RuleField(box, lambda: _meant(box.text()), lambda text: box.setText(_visible(text)))


def words(changed: Changed, separator: str = " ") -> RuleField:
    box = QPlainTextEdit(tabChangesFocus=True)
    box.setFixedHeight(box.fontMetrics().lineSpacing() * 3 + 14)
    box.textChanged.connect(changed)

    def read() -> list[str]:
        return [
            _meant(word) for word in box.toPlainText().split(separator.strip(" ") or None) if word.strip()
        ]

    return RuleField(box, read, lambda values: box.setPlainText(separator.join(map(_visible, values))))


def lines(changed: Changed) -> RuleField:
    return words(changed, "\n")


def pairs(changed: Changed, headings: Sequence[str]) -> RuleField:
    table = EditableRows(headings, changed)
    return RuleField(
        table,
        lambda: {_meant(key): _meant(value) for key, value in table.rows()},
        lambda mapping: table.fill([list(map(_visible, pair)) for pair in mapping.items()]),
    )


def rewrites(changed: Changed, headings: Sequence[str]) -> RuleField:
    table = EditableRows(headings, changed)
    return RuleField(
        table,
        lambda: [
            {"pattern": p, "replacement": r, "tags": tags.upper().split()} for p, r, tags in table.rows()
        ],
        lambda rules: table.fill([[r["pattern"], r["replacement"], " ".join(r["tags"])] for r in rules]),
    )


class EditableRows(QTableWidget):
    """There is always an empty last row to type in. A row whose first cell is emptied no longer counts."""

    def __init__(self, headings: Sequence[str], changed: Changed) -> None:
        super().__init__(1, len(headings))
        self.setHorizontalHeaderLabels(headings)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.setMinimumHeight(self.fontMetrics().height() * 6)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.cellChanged.connect(lambda row: self.setRowCount(max(self.rowCount(), row + 2)))
        self.cellChanged.connect(changed)

    def fill(self, rows: Sequence[Sequence[str]]) -> None:
        self.setRowCount(0)
        self.setRowCount(len(rows) + 1)
        for row, cells in enumerate(rows):
            for place, text in enumerate(cells):
                self.setItem(row, place, QTableWidgetItem(text))

    def rows(self) -> list[list[str]]:
        rows = (
            [item.text() if (item := self.item(row, place)) else "" for place in range(self.columnCount())]
            for row in range(self.rowCount())
        )
        return [cells for cells in rows if cells[0].strip()]
