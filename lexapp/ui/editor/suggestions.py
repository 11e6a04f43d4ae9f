"""The list that drops from a choice or a reference while it is typed."""

from collections.abc import Mapping

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from lexapp.dictionary import Dictionary, Field
from lexapp.dictionary.references import describe
from lexapp.dictionary.schema import HEADED
from lexapp.dictionary.summary import gloss

_ROWS = 8
_ENTRIES = 12


def choices_for(field: Field, typed: str) -> dict[str, str]:
    """Value -> what is shown. A value typed in full, or by its abbreviation, comes first."""
    typed = typed.strip().casefold()
    fitting = [
        v
        for v, short in field.choices.items()
        if v.casefold().startswith(typed) or short.casefold().startswith(typed)
    ]
    if typed:
        fitting.sort(
            key=lambda v: typed.rstrip(".") not in (v.casefold(), field.choices[v].casefold().rstrip("."))
        )
    return {value: value for value in fitting}


def targets_for(
    dictionary: Dictionary, languages: list[str], typed: str, parts: bool = True
) -> dict[str, str]:
    """Id -> what is shown, of the entries that begin so, and of their senses and phrases."""
    found, schema = {}, dictionary.schema
    ids = (
        [entry for code in languages for entry in dictionary.index.beginning(code, typed)]
        if typed.strip()
        else []
    )
    for entry in dictionary.entries(ids[:_ENTRIES]):
        inner = [
            part
            for head in schema.below(entry, *HEADED)
            for part in (head, *(s for _, s in schema.senses(head)))
        ]
        for part in inner if parts and len(inner) > 2 else [entry]:
            indent = "" if part is entry else "    "
            found[part.id] = f"{indent}{describe(dictionary, entry, part.id)}   {gloss(schema, part)}"
    return found


class Suggestions(QListWidget):
    """It never takes the keyboard: the field passes its keys on."""

    chosen = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("suggestions")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._choose)
        self.hide()

    def offer(self, values: Mapping[str, str], under: QWidget, preselect: bool) -> None:
        self.clear()
        for value, shown in values.items():
            item = QListWidgetItem(shown, self)
            item.setData(Qt.ItemDataRole.UserRole, value)
        if values and (area := self.parentWidget()):
            self.setCurrentRow(0 if preselect else -1)
            height = self.sizeHintForRow(0) * min(len(values), _ROWS) + 6
            width = min(max(self.sizeHintForColumn(0) + 30, 150), 440)
            top = under.mapTo(area, QPoint())
            below = top.y() + under.height() + 2
            x = top.x() + under.width() - width if under.isRightToLeft() else top.x()
            y = below if below + height < area.height() else top.y() - height - 2
            self.setGeometry(max(0, min(x, area.width() - width)), y, width, height)
            self.raise_()
        self.setVisible(bool(values))

    def take_key(self, event: QKeyEvent) -> bool:
        """Tab and Enter choose, and are then left to move the cursor on."""
        key = event.key()
        if not self.isVisible():
            return False
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.setCurrentRow((self.currentRow() + (1 if key == Qt.Key.Key_Down else -1)) % self.count())
        elif key == Qt.Key.Key_Escape:
            self.hide()
        else:
            if key in (Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
                self._choose(self.currentItem())
            return False
        return True

    def _choose(self, item: QListWidgetItem) -> None:
        self.hide()
        self.chosen.emit(item.data(Qt.ItemDataRole.UserRole))
