"""Drop-down lists of a project's fields, languages and ways of matching."""

from collections.abc import Collection, Iterable, Mapping

from PySide6.QtWidgets import QComboBox

from lexapp.dictionary import Dictionary, Field, Schema
from lexapp.project.opened import language_code
from lexapp.text import bundled_languages


class DropDown(QComboBox):
    """Shows labels and stands for their keys."""

    def __init__(self, name: str, options: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(self.fontMetrics().averageCharWidth() * 42)
        self.offer(options or {})

    def offer(self, options: Mapping[str, str]) -> None:
        """The choice stays if it is still on offer. No signal is sent."""
        chosen, blocked = self.key, self.blockSignals(True)
        self.clear()
        for key, text in options.items():
            self.addItem(text, key)
        self.choose(chosen)
        self.blockSignals(blocked)

    @property
    def key(self) -> str:
        return str(self.currentData() or "")

    def choose(self, key: str) -> None:
        self.setCurrentIndex(max(self.findData(key), 0))


class ValueBox(QComboBox):
    """Free text, with a choice field's values on offer."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(14)

    def offer(self, values: Iterable[str]) -> None:
        typed, blocked = self.currentText(), self.blockSignals(True)
        self.clear()
        self.addItems(list(values))
        self.setEditText(typed)
        self.blockSignals(blocked)


class LanguageBox(QComboBox):
    """A language with a profile, by name, or any other by its code."""

    def __init__(self, hint: str = "", code: str = "") -> None:
        super().__init__()
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._names = bundled_languages()
        self.addItems(list(self._names.values()))
        self.setCurrentIndex(-1)
        self.setEditText(self._names.get(code, code))
        if box := self.lineEdit():
            box.setPlaceholderText(hint)

    def code(self) -> str:
        typed = self.currentText().strip()
        known = (code for code, name in self._names.items() if name.casefold() == typed.casefold())
        return typed and (next(known, "") or language_code(typed))


def field_labels(schema: Schema, kinds: Collection[str] = ()) -> dict[str, str]:
    """Name -> label. Of fields with one label, the later ones also say where they stand."""
    labels: dict[str, str] = {}
    for field in schema.fields.values():
        if field.role != "entry" and (not kinds or field.kind in kinds):
            labels[field.name] = _placed(schema, field) if field.label in labels.values() else field.label
    return labels


def _placed(schema: Schema, field: Field) -> str:
    return f"{schema[field.parents[0]].label} › {field.label}" if field.parents else field.name


def language_labels(dictionary: Dictionary, codes: Iterable[str] | None = None) -> dict[str, str]:
    """Code -> name, with the code where the name alone would not tell."""
    names = {
        code: dictionary.profile(code).name for code in (dictionary.languages if codes is None else codes)
    }
    return {
        code: f"{name} ({code})" if "-" in code and name != code else name for code, name in names.items()
    }
