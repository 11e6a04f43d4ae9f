"""One change to many entries, with a preview."""

from functools import partial

from PySide6.QtCore import QTimer

from lexapp.dictionary import replacing
from lexapp.errors import LexappError
from lexapp.messages import plural, tr
from lexapp.project.bulk import apply_edit
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.drop_downs import DropDown, ValueBox, field_labels
from lexapp.ui.history.difference_view import DifferenceView
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import label, row
from lexapp.ui.workspace import Bulk, Workspace


class BulkEditDialog(FormDialog):
    def __init__(self, workspace: Workspace, ids: list[str]) -> None:
        super().__init__(workspace.window, tr("Bulk edit"))
        self._workspace, self._ids, self._affected = workspace, ids, list[str]()
        self._schema = workspace.dictionary.schema
        labels = field_labels(self._schema, ("text", "choice"))
        actions = {
            "set": tr("Set a field"),
            "fill": tr("Fill a field where it is empty"),
            "add": tr("Add a value"),
            "remove": tr("Remove a field, or one value of it"),
            "move": tr("Turn a field into another"),
            "accept": tr("Accept drafts"),
        }
        self.action, self.field = (
            self.add(tr("Change"), DropDown("", actions)),
            self.add(tr("Field"), DropDown("", labels)),
        )
        self.value, self.into, self.under = (
            self.add(tr("Value"), ValueBox("")),
            self.add(tr("Into"), DropDown("", labels)),
            self.add(tr("Of each"), DropDown("")),
        )
        self.table, self.differences, self.count = (
            RowTable(tr("Entries that change")),
            DifferenceView(),
            label(role="muted"),
        )
        self.table.setMaximumWidth(240)
        self.body.addLayout(row(self.table, self.differences))
        self.body.addWidget(self.count)
        self._query, self._pause = workspace.query(self), QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._preview)
        for signal in (
            self.action.currentIndexChanged,
            self.field.currentIndexChanged,
            self.into.currentIndexChanged,
            self.under.currentIndexChanged,
            self.value.editTextChanged,
        ):
            signal.connect(self._follow)
        self.field.currentIndexChanged.connect(self._offer_values)
        self.table.reached.connect(self._compare)
        self.resize(760, 520)
        self.field.choose(next((name for name in labels if self._schema[name].role == "status"), ""))
        self._follow()
        self.finish(tr("Apply"), self._apply)

    def _offer_values(self) -> None:
        field = self._schema[self.field.key]
        self.value.offer(field.choices)
        self.under.offer({name: self._schema[name].label for name in field.parents})

    def _follow(self) -> None:
        action = self.action.key
        setting = action in ("set", "fill", "add")
        for widget, shown in (
            (self.field, action != "accept"),
            (self.value, setting or action == "remove"),
            (self.into, action == "move"),
            (self.under, setting),
        ):
            self.form.setRowVisible(widget, shown)
        self.confirm.setEnabled(False)
        self._query.cancel()
        self._pause.start()

    def _edit(self) -> replacing.BulkEdit:
        action, field, value = self.action.key, self.field.key, self.value.currentText().strip()
        if action in ("set", "fill", "add"):
            return replacing.SetField(field, value, self.under.key or "entry", action)
        if action == "remove":
            return replacing.RemoveField(field, value)
        return replacing.MoveField(field, self.into.key) if action == "move" else replacing.AcceptDrafts()

    def _preview(self) -> None:
        edit = self._edit()
        ids = [] if isinstance(edit, replacing.SetField) and not edit.text else self._ids
        self._query.start(
            partial(replacing.affected, self._workspace.dictionary, edit, ids), self._show, self.complain
        )

    def _show(self, affected: list[str]) -> None:
        self._affected, dictionary = affected, self._workspace.dictionary
        self.problem.clear()
        self.table.fill_lazily(
            (tr("Entry"),),
            len(affected),
            lambda place: (
                [self._schema.headword(entry) for entry in dictionary.entries([affected[place]])] or [""]
            ),
        )
        self.differences.clear()
        self.table.selectRow(0)
        self.count.setText(
            plural(
                "{changing:,} of {count:,} entry will change. One Undo takes it back.",
                "{changing:,} of {count:,} entries will change. One Undo takes it back.",
                len(self._ids),
                changing=len(affected),
            )
        )
        self.confirm.setEnabled(bool(affected))

    def _compare(self, place: int) -> None:
        try:
            entry = self._workspace.dictionary.entry(self._affected[place])
            self.differences.show_differences(
                self._schema, entry, self._edit().editor(self._workspace.dictionary)(entry)
            )
        except LexappError as error:
            self.complain(error)

    def _apply(self) -> None:
        title, work = (
            self.title,
            partial(apply_edit, self._edit(), self._affected, self.title),
        )
        self._workspace.change(title, Bulk(work, len(self._affected)))
