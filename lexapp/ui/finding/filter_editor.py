"""Editing a filter's conditions, and choosing entries with one. Export and publishing use these too."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lexapp.dictionary import Dictionary
from lexapp.dictionary.filters import Condition, Filter, Scope, Test, saved_filters
from lexapp.messages import tr
from lexapp.ui.drop_downs import DropDown, ValueBox, field_labels, language_labels
from lexapp.ui.widgets import button, column, label, row


class ConditionRow(QWidget):
    """Reads as a sentence: A sense | has no | Example | of any kind."""

    changed = Signal()

    def __init__(
        self, dictionary: Dictionary, condition: Condition, remove: Callable[[QWidget], None]
    ) -> None:
        super().__init__()
        self._schema = schema = dictionary.schema
        scopes = {
            "entry": tr("The entry"),
            "sense": tr("A sense"),
            "example": tr("An example"),
        }
        tests = {
            "present": tr("at all"),
            "is": tr("that is"),
            "contains": tr("that contains"),
            "words": tr("with the words"),
            "begins": tr("that begins with"),
            "ends": tr("that ends with"),
            "wildcards": tr("with a word like (* ?)"),
            "regex": tr("that matches the regex"),
            "draft": tr("that is a draft"),
        }
        fields = {"": tr("any field"), **field_labels(schema)}
        fields.setdefault(condition.field, condition.field)
        self.scope = DropDown(tr("Part"), scopes)
        self.negated = DropDown(tr("Has or has not"), {"": tr("has"), "no": tr("has no")})
        self.field = DropDown(tr("Field"), fields)
        self.test = DropDown(tr("Test"), tests)
        self.value = ValueBox(tr("Value"))
        keeping = self.value.sizePolicy()
        keeping.setRetainSizeWhenHidden(True)
        self.value.setSizePolicy(keeping)
        choosers = (self.scope, self.negated, self.field, self.test)
        keys = (condition.scope, "no" * condition.negated, condition.field, condition.test)
        for chooser, key in zip(choosers, keys, strict=True):
            chooser.choose(key)
            chooser.currentIndexChanged.connect(self._follow)
        self.value.setEditText(condition.value)
        self.value.editTextChanged.connect(self.changed)
        self.field.activated.connect(self._suggest_test)
        layout = row(*choosers, self.value, button(tr("Remove"), partial(remove, self), "link"))
        layout.setStretchFactor(self.value, 1)
        self.setLayout(layout)
        self._follow()

    def _suggest_test(self) -> None:
        if self._schema[self.field.key].kind == "choice" and not self.negated.key:
            self.test.choose("is")

    def _follow(self) -> None:
        field = self._schema[self.field.key]
        self.value.offer(field.choices if field.kind == "choice" else ())
        self.value.setVisible(self.test.key not in ("present", "draft"))
        self.changed.emit()

    def condition(self) -> Condition:
        test, scope = cast(Test, self.test.key), cast(Scope, self.scope.key)
        return Condition(self.field.key, test, self.value.currentText(), bool(self.negated.key), scope)


class FilterEditor(QWidget):
    changed = Signal()

    def __init__(self, dictionary: Dictionary) -> None:
        super().__init__()
        self._dictionary = dictionary
        self.rows: list[ConditionRow] = []
        self.language = DropDown(tr("Side"))
        ways = {"": tr("all of these conditions"), "any": tr("any of these conditions")}
        self.any_of = DropDown(tr("All or any"), ways)
        self.language.activated.connect(self.changed)
        self.any_of.activated.connect(self.changed)
        self._lines = column()
        self.add_button = button(tr("+ condition"), self._begin_condition, "link")
        heading = row(self.language, label(tr("that meet")), self.any_of, None)
        self.setLayout(column(heading, self._lines, row(self.add_button, None)))
        self.set_filter(Filter())

    def filter(self) -> Filter:
        """A condition whose value is still to be typed is left out."""
        conditions = (line.condition() for line in self.rows)
        finished = tuple(c for c in conditions if c.value or not c.pattern)
        return Filter(finished, bool(self.any_of.key), self.language.key)

    def set_filter(self, chosen: Filter) -> None:
        sides = language_labels(self._dictionary, self._dictionary.index.languages())
        entries = {code: tr("{0} entries", name) for code, name in sides.items()}
        self.language.offer({"": tr("All entries"), **entries})
        self.language.choose(chosen.language)
        self.any_of.choose("any" * chosen.any_of)
        for line in list(self.rows):
            self._remove(line)
        for condition in chosen.conditions:
            self._add(condition)
        self.changed.emit()

    def _begin_condition(self) -> None:
        self._add(Condition(test="contains")).scope.setFocus()

    def _add(self, condition: Condition) -> ConditionRow:
        line = ConditionRow(self._dictionary, condition, self._remove)
        line.changed.connect(self.changed)
        self._lines.addWidget(line)
        self.rows.append(line)
        stops: list[QWidget] = [self.any_of]
        for each in self.rows:
            stops += [child for child in each.children() if isinstance(child, QWidget)]
        for earlier, later in zip(stops, [*stops[1:], self.add_button], strict=True):
            QWidget.setTabOrder(earlier, later)
        line.show()
        return line

    def _remove(self, line: QWidget) -> None:
        self.rows = [other for other in self.rows if other is not line]
        line.hide()
        line.deleteLater()
        self.changed.emit()


class FilterChooser(QWidget):
    """All entries, a saved filter, or conditions made on the spot. `filters.select` gives the entries."""

    changed = Signal()

    def __init__(self, dictionary: Dictionary) -> None:
        super().__init__()
        self._saved = saved_filters(dictionary)
        saved = {key: chosen.name for key, chosen in self._saved.items()}
        options = {"": tr("All entries"), **saved, "own": tr("Entries that meet conditions…")}
        self.choice = DropDown(tr("Entries"), options)
        self.editor = FilterEditor(dictionary)
        self.setLayout(column(row(self.choice, None), self.editor))
        self.editor.hide()
        self.choice.currentIndexChanged.connect(lambda: self.editor.setVisible(self.choice.key == "own"))
        self.choice.currentIndexChanged.connect(self.changed)
        self.editor.changed.connect(self.changed)

    def filter(self) -> Filter:
        return (
            self.editor.filter() if self.choice.key == "own" else self._saved.get(self.choice.key, Filter())
        )

    def set_filter(self, chosen: Filter) -> None:
        key = next((key for key, saved in self._saved.items() if saved == chosen), None)
        self.editor.set_filter(replace(chosen, name=""))
        self.choice.choose(key or ("" if chosen == Filter() else "own"))
