"""Editing the project's fields. Changes gather here, show what they affect, and are applied as one step."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QMenu

from lexapp.dictionary import reshaping
from lexapp.dictionary.reshaping import ESSENTIAL, Reshaping
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.bulk import apply_reshaping
from lexapp.ui.dialogs import ask_text
from lexapp.ui.drop_downs import DropDown, field_labels, language_labels
from lexapp.ui.live_view import LiveView
from lexapp.ui.structure.choice_list import ChoiceList
from lexapp.ui.widgets import button, column, label, literal, menu_button, named, offer, row
from lexapp.ui.workspace import Bulk, Workspace


class SchemaPage(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._stored = self.dictionary.schema
        self._pending, self._names, self._counting = (
            Reshaping(self._stored),
            list[str](),
            workspace.query(self),
        )
        self.fields = named(QListWidget(), tr("Fields"))
        self.fields.currentRowChanged.connect(self._show_field)
        self.name = named(QLineEdit(), tr("Name"))
        self.name.textEdited.connect(lambda text: self._set(label=text))
        kinds = {
            "text": tr("Text"),
            "choice": tr("A value from a list"),
            "reference": tr("A cross-reference"),
            "media": tr("A picture or sound"),
            "group": tr("Other fields"),
        }
        self.kind, self.language = DropDown(tr("Holds"), kinds), DropDown(tr("Language"))
        self.kind.activated.connect(lambda: self._set(kind=self.kind.key))
        self.language.activated.connect(lambda: self._set(language=self.language.key))
        self._parents, self._usage = menu_button("", self._offer_parents), label(role="muted")
        form = QFormLayout()
        for caption, widget in (
            (tr("Name"), self.name),
            (tr("Holds"), self.kind),
            (tr("Language"), self.language),
            (tr("Stands under"), self._parents),
        ):
            form.addRow(label(caption), widget)
        texts = {
            "many": tr("May be there more than once"),
            "required": tr("Required"),
            "prompted": tr("Shown as an empty box in every entry"),
            "private": tr("Private: never published"),
            "retired": tr("Retired: keeps its text, but is not offered"),
        }
        self.switches = {name: QCheckBox(text) for name, text in texts.items()}
        for name, box in self.switches.items():
            box.clicked.connect(lambda on, name=name: self._set(**{name: on}))
            form.addRow("", box)
        form.addRow("", self._usage)
        self.choices = ChoiceList(self._pending)
        self.choices.changed.connect(self._pend)
        self.apply, self._discard = (
            button(tr("&Apply"), self._apply, "primary"),
            button(tr("Discard"), lambda: self._pend(Reshaping(self._stored))),
        )
        moving = row(
            button(tr("&New field…"), self._add),
            button(tr("Up"), partial(self._move, -1)),
            button(tr("Down"), partial(self._move, 1)),
        )
        details = column(form, self.choices, None)
        details.setStretch(1, 100)
        body, ending = row(column(self.fields, moving), details), row(self.status, self._discard, self.apply)
        body.setStretch(0, 1)
        body.setStretch(1, 2)
        ending.setStretch(0, 1)
        self.setLayout(column(body, ending, margin=12))
        self.setFocusProxy(self.fields)

    @property
    def _name(self) -> str:
        return self._names[self.fields.currentRow()]

    def refresh(self) -> None:
        if self._stored != self.dictionary.schema:
            self._stored = self.dictionary.schema
            self._pending = Reshaping(self._stored)
        self._pend(self._pending)

    def _pend(self, pending: Reshaping, chosen: str = "") -> None:
        chosen, self._pending = chosen or (self._name if self._names else ""), pending
        labels = field_labels(pending.schema)
        self._names = list(labels)
        self.fields.blockSignals(True)
        self.fields.clear()
        for name, text in labels.items():
            item = QListWidgetItem(text, self.fields)
            if pending.schema[name].retired:
                item.setForeground(Qt.GlobalColor.gray)
        self.fields.setCurrentRow(self._names.index(chosen) if chosen in labels else 0)
        self.fields.blockSignals(False)
        self._show_field()
        changed = pending != Reshaping(self._stored) or self._names != list(field_labels(self._stored))
        self._discard.setEnabled(changed)
        self.apply.setEnabled(False)
        if changed:
            self.query.start(partial(self._affected, pending), self._previewed, self.complain)
        else:
            self.query.cancel()
            self.status.setText(tr("Nothing changes until you apply it, and no change drops text."))

    def _affected(self, pending: Reshaping, progress: Progress) -> tuple[int, list[str]]:
        pending.check(self._stored)
        ids = reshaping.affected(self.dictionary, pending, progress)
        return len(ids), [self._stored.headword(entry) for entry in self.dictionary.entries(ids[:5])]

    def _previewed(self, found: tuple[int, list[str]]) -> None:
        count, some = found
        self.apply.setEnabled(True)
        self.status.setText(
            tr("Entries that will change: {0:,}, such as {1}.", count, ", ".join(some))
            if count
            else tr("No entry's text will change.")
        )

    def _show_field(self) -> None:
        schema = self._pending.schema
        field, stored = schema[self._name], self._stored.fields.get(self._name)
        if self.name.text() != field.label:
            self.name.setText(field.label)
        self.kind.choose(field.kind)
        self.kind.setEnabled(not stored or (not stored.role and stored.kind in ("text", "choice")))
        special = {
            "": tr("None in particular"),
            "entry": tr("That of the headword"),
            "other": tr("That of the other side"),
        }
        self.language.offer({field.language: field.language, **special, **language_labels(self.dictionary)})
        self.language.choose(field.language)
        self._parents.setText(literal(", ".join(schema[name].label for name in field.parents))[:70])
        self._parents.setEnabled(field.role not in ESSENTIAL)
        for name, box in self.switches.items():
            box.setChecked(getattr(field, name))
            box.setEnabled(field.role not in ESSENTIAL)
        self.choices.setVisible(field.kind in ("choice", "reference"))
        self.choices.show_field(self._pending, field.name, None)
        self._counting.start(partial(reshaping.usage, self.dictionary, field.name), self._counted)

    def _counted(self, usage: tuple[int, Counter[str]]) -> None:
        renamed, uses = self._pending.renamed.get(self._name, {}), Counter[str]()
        for value, count in usage[1].items():
            uses[renamed.get(value, value)] += count
        self._usage.setText(tr("Entries that have it: {0:,}", usage[0]))
        self.choices.show_field(self._pending, self._name, uses)

    def _set(self, **changes: object) -> None:
        self._pend(self._pending.changing(self._name, **changes))

    def _offer_parents(self, menu: QMenu) -> None:
        schema = self._pending.schema
        parents = schema[self._name].parents
        for name, text in {"entry": schema["entry"].label, **field_labels(schema)}.items():
            changed = tuple(each for each in parents if each != name) if name in parents else (*parents, name)
            offer(menu, text, partial(self._set, parents=changed), name in parents)

    def _add(self) -> None:
        ask_text(
            self,
            tr("New field"),
            tr("Name"),
            lambda text: self._pend(*self._pending.adding(text, self._name)),
        )

    def _move(self, step: int) -> None:
        names, place = list(self._names), self.fields.currentRow()
        if 0 <= place + step < len(names):
            names.insert(place + step, names.pop(place))
            self._pend(self._pending.ordering(names))

    def _apply(self) -> None:
        title = tr("Change the fields")
        self.workspace.change(
            title,
            Bulk(partial(apply_reshaping, self._pending, title), self.dictionary.index.counts().entries),
        )
