"""A form that writes a query, for people who know no syntax."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QLineEdit, QSpinBox, QWidget

from lexapp.corpus import Slot, write_query
from lexapp.messages import tr
from lexapp.ui.widgets import button, column, label, row


class QueryForm(QDialog):
    # A query and its mode.
    written = Signal(str, str)

    def __init__(self, parent: QWidget, tags: Sequence[str], lemmas: bool) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Query form"))
        self.setMinimumWidth(640)
        self._tags, self._lemmas = tags, lemmas
        self.slots: list[tuple[QLineEdit, QLineEdit, QComboBox, QSpinBox]] = []
        self._grid = QGridLayout()
        self._headings = (
            tr("Word"),
            tr("Or any form of"),
            tr("Tag"),
            tr("Words between"),
        )
        for place, heading in enumerate(self._headings):
            self._grid.addWidget(label(heading, "muted"), 0, place + 1)
        self._query = label(wrap=True)
        self._search = button(tr("Search"), self.accept)
        self._search.setDefault(True)
        self._more = button(tr("+ word"), self._add_slot, "link")
        hint = label(tr("* is any letters, and | parts alternatives."), "muted")
        ending = row(None, button(tr("Cancel"), self.reject), self._search)
        self.setLayout(column(self._grid, row(self._more, None, hint), self._query, None, ending, margin=16))
        for _ in range(2):
            self._add_slot()
        self.slots[0][0].setFocus()
        self._show()

    def _add_slot(self) -> None:
        word, lemma, tag, gap = QLineEdit(), QLineEdit(), QComboBox(), QSpinBox(maximum=20)
        lemma.setEnabled(self._lemmas)
        tag.setEnabled(bool(self._tags))
        tag.addItem(tr("any"), [])
        for name in self._tags:
            tag.addItem(name, [name])
        gap.setPrefix(tr("up to "))
        gap.setSpecialValueText(tr("none"))
        line = self._grid.rowCount()
        self._grid.addWidget(label(tr("then") if self.slots else tr("First"), "muted"), line, 0)
        for place, widget in enumerate((word, lemma, tag, gap)):
            widget.setAccessibleName(self._headings[place])
            self._grid.addWidget(widget, line, place + 1)
            self.setTabOrder(self._more.previousInFocusChain() or self, widget)
        gap.setVisible(bool(self.slots))
        for changed in (word.textChanged, lemma.textChanged, tag.currentIndexChanged, gap.valueChanged):
            changed.connect(self._show)
        self.slots.append((word, lemma, tag, gap))
        word.setFocus()

    def _written(self) -> tuple[str, str]:
        """Empty rows at the ends are left out; one between others is any word."""
        slots = [
            Slot(
                _choices(word.text()), _choices(lemma.text()), tag.currentData(), gap.value(), wildcards=True
            )
            for word, lemma, tag, gap in self.slots
        ]
        filled = [place for place, slot in enumerate(slots) if slot.words or slot.lemmas or slot.tags]
        return write_query(slots[filled[0] : filled[-1] + 1] if filled else [])

    def _show(self) -> None:
        query, _ = self._written()
        self._query.setText(query)
        self._search.setEnabled(bool(query))

    def accept(self) -> None:
        self.written.emit(*self._written())
        super().accept()


def _choices(typed: str) -> list[str]:
    return [choice.strip() for choice in typed.split("|") if choice.strip()]
