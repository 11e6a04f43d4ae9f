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
        lambda: {_meant(key): _meant(value) for key, value in table.rows().values()},
        lambda mapping: table.fill([list(map(_visible, pair)) for pair in mapping.items()]),
    )


def rewrites(changed: Changed, headings: Sequence[str]) -> RuleField:
    """What a rule holds besides the three columns stays with its row."""
    table = EditableRows(headings, changed)
    shown: list[dict[str, Any]] = []

    def read() -> list[dict[str, Any]]:
        return [
            (shown[row] if row < len(shown) else {})
            | {"pattern": pattern, "replacement": replacement, "tags": tags.upper().split()}
            for row, (pattern, replacement, tags) in table.rows().items()
        ]

    def show(rules: Sequence[dict[str, Any]]) -> None:
        shown[:] = rules
        table.fill([[rule["pattern"], rule["replacement"], " ".join(rule["tags"])] for rule in rules])

    return RuleField(table, read, show)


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

    def rows(self) -> dict[int, list[str]]:
        """Those that count, by their place."""
        rows = (
            [item.text() if (item := self.item(row, place)) else "" for place in range(self.columnCount())]
            for row in range(self.rowCount())
        )
        return {row: cells for row, cells in enumerate(rows) if cells[0].strip()}
