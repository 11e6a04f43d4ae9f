"""A field's list of values, each with its abbreviation or, for a type of reference, its inverse."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from lexapp.dictionary.reshaping import Reshaping
from lexapp.errors import LexappError
from lexapp.messages import tr, verbatim
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.drop_downs import ValueBox
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import button, column, row


class ChoiceList(QWidget):
    changed = Signal(Reshaping)

    def __init__(self, reshaping: Reshaping) -> None:
        super().__init__()
        self._reshaping, self._field = reshaping, reshaping.schema["entry"]
        self._uses: Mapping[str, int] | None = None
        self.table = RowTable(tr("Values"))
        self.table.opened.connect(lambda: self._edit(self._current()))
        self._remove = button(tr("Remove"), self._drop)
        self.table.reached.connect(
            lambda: self._remove.setEnabled(self._uses is not None and not self._uses.get(self._current()))
        )
        buttons = row(
            button(tr("Add a &value…"), lambda: self._edit("")),
            button(tr("&Rename or merge…"), lambda: self._edit(self._current())),
            self._remove,
            None,
        )
        self.setLayout(column(self.table, buttons))

    def show_field(self, reshaping: Reshaping, name: str, uses: Mapping[str, int] | None) -> None:
        """`uses` are the entries that have each value, once they are counted."""
        place = self.table.currentIndex().row() if name == self._field.name else 0
        self._reshaping, self._field, self._uses = reshaping, reshaping.schema[name], uses
        field = self._field
        rows: list[list[str | int]] = [
            [
                value,
                short,
                *[field.inverses.get(value, "")] * (field.kind == "reference"),
                "" if uses is None else uses.get(value, 0),
            ]
            for value, short in field.choices.items()
        ]
        self.table.fill(
            [
                tr("Value"),
                tr("Abbreviation"),
                *[tr("Inverse")] * (field.kind == "reference"),
                tr("Entries"),
            ],
            rows,
        )
        self._remove.setEnabled(False)
        self.table.selectRow(max(min(place, len(rows) - 1), 0))

    def _current(self) -> str:
        return list(self._field.choices)[self.table.currentIndex().row()] if self._field.choices else ""

    def _drop(self) -> None:
        kept = {value: short for value, short in self._field.choices.items() if value != self._current()}
        self.changed.emit(self._reshaping.changing(self._field.name, choices=kept))

    def _edit(self, old: str) -> None:
        field = self._field
        dialog = FormDialog(
            self,
            verbatim(field.label),
            tr("A value that is given the name of another is merged with it.") if old else "",
        )
        value, short = (
            dialog.add(tr("Value"), QLineEdit(old)),
            dialog.add(tr("Abbreviation"), QLineEdit(field.choices.get(old, ""))),
        )
        value.selectAll()
        inverse = dialog.add(tr("The target refers back as"), ValueBox(""))
        inverse.offer(["", *field.choices])
        inverse.setEditText(field.inverses.get(old, ""))
        dialog.form.setRowVisible(inverse, field.kind == "reference")

        def keep() -> None:
            if not (new := value.text().strip()):
                raise LexappError(tr("Type a value."))
            changed = (
                self._reshaping.renaming(field.name, old, new) if old and old != new else self._reshaping
            )
            if new == old or new not in field.choices:
                now, back = changed.schema[field.name], inverse.currentText().strip()
                back = new if back and back == old else back
                choices = {
                    **now.choices,
                    new: short.text().strip(),
                    **({back: now.choices.get(back, "")} if back not in ("", new) else {}),
                }
                inverses = {a: b for a, b in now.inverses.items() if new not in (a, b)} | (
                    {new: back, back: new} if back else {}
                )
                changed = changed.changing(field.name, choices=choices, inverses=inverses)
            self.changed.emit(changed)

        dialog.finish(tr("OK"), keep)
