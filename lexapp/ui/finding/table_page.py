"""Entries chosen by a filter, as a table with chosen columns."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from lexapp.dictionary import filters
from lexapp.messages import tr
from lexapp.ui.dialogs import ask_text, choose_file, choose_output
from lexapp.ui.drop_downs import DropDown, field_labels
from lexapp.ui.finding.bulk_edit import BulkEditDialog
from lexapp.ui.finding.filter_editor import FilterEditor
from lexapp.ui.live_view import LiveView
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import button, column, menu_button, offer, row
from lexapp.ui.workspace import Workspace

_USUAL_COLUMNS = ("pos", "definition", "translation", "status")


class TablePage(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._ids: list[str] = []
        usual = [
            field.name for field in self.dictionary.schema.fields.values() if field.role in _USUAL_COLUMNS
        ]
        self._columns: list[str] = workspace.settings.get("table_columns", usual[:6])
        self.saved, self.editor, self.table = (
            DropDown(tr("Saved filter")),
            FilterEditor(self.dictionary),
            RowTable(tr("Entries")),
        )
        self.saved.activated.connect(
            lambda: self.editor.set_filter(
                filters.saved_filters(self.dictionary).get(self.saved.key, filters.Filter())
            )
        )
        self.editor.changed.connect(self.outdate)
        self.table.opened.connect(lambda place: workspace.go_to(self._ids[place], edit=True))
        top = row(
            self.saved,
            button(tr("&Save as…"), self._save, "link"),
            menu_button(tr("More"), self._more, "link"),
            None,
            menu_button(tr("Columns"), self._offer_columns),
        )
        listing = button(
            tr("Show in the headword &list"),
            lambda: workspace.list_wanted.emit(self.saved.currentText(), self._ids),
        )
        ending = row(self.status, listing, button(tr("&Bulk edit…"), self._bulk_edit))
        ending.setStretch(0, 1)
        self.setLayout(column(top, self.editor, self.table, ending, margin=12))
        self.setFocusProxy(self.editor.add_button)

    def refresh(self) -> None:
        self.saved.offer(
            {
                "": tr("New filter"),
                **{key: each.name for key, each in filters.saved_filters(self.dictionary).items()},
            }
        )
        self.query.start(
            partial(filters.select, self.dictionary, self.editor.filter()), self._show, self.complain
        )

    def _show(self, ids: list[str]) -> None:
        self._ids, schema = ids, self.dictionary.schema
        names = [name for name in self._columns if name in schema.fields]

        def cells(place: int) -> list[str]:
            entry = self.dictionary.get(ids[place])
            nodes = list(entry.walk()) if entry else []
            return [
                schema.headword(entry) if entry else "",
                *(
                    "; ".join(node.text for node in nodes if node.field == name and node.text)
                    for name in names
                ),
            ]

        self.table.fill_lazily(
            [tr("Entry"), *(schema[name].label for name in names)],
            len(ids),
            cells,
            [22, *(14 * (schema[name].kind == "choice") for name in names)],
        )
        self.status.setText(tr("Entries: {0:,}", len(ids)))

    def _offer_columns(self, menu: QMenu) -> None:
        for name, text in field_labels(
            self.dictionary.schema, ("text", "choice", "reference", "media")
        ).items():
            offer(menu, text, partial(self._toggle, name), name in self._columns)

    def _toggle(self, name: str) -> None:
        self._columns = (
            [each for each in self._columns if each != name]
            if name in self._columns
            else [*self._columns, name]
        )
        self.workspace.settings.set("table_columns", self._columns)
        self._show(self._ids)

    def _bulk_edit(self) -> None:
        if not self.query.busy:
            BulkEditDialog(self.workspace, self._ids)

    def _save(self) -> None:
        ask_text(
            self,
            tr("Save the filter"),
            tr("Name"),
            lambda name: self._keep(replace(self.editor.filter(), name=name)),
            self.saved.currentText() if self.saved.key else "",
        )

    def _keep(self, chosen: filters.Filter) -> None:
        def show(key: str) -> None:
            self.editor.set_filter(chosen)
            self.refresh()
            self.saved.choose(key)

        self.workspace.change(
            tr("Save the filter"), lambda project: filters.save_filter(project.dictionary, chosen), show
        )

    def _more(self, menu: QMenu) -> None:
        run, key = self.workspace.commands.run, self.saved.key
        offer(menu, tr("Export the filter…"), partial(run, self._export))
        offer(menu, tr("Import a filter…"), partial(run, self._import))
        if key:
            title = tr("Delete the filter")
            offer(
                menu,
                title,
                lambda: self.workspace.change(
                    title, lambda project: filters.delete_filter(project.dictionary, key)
                ),
            )

    def _export(self) -> None:
        if path := choose_output(self, tr("Export the filter"), "filter.json", tr("Filters (*.json)")):
            filters.write_filter(
                path,
                replace(self.editor.filter(), name=self.saved.currentText() if self.saved.key else path.stem),
            )

    def _import(self) -> None:
        if path := choose_file(self, tr("Import a filter"), tr("Filters (*.json)")):
            self._keep(filters.read_filter(path, self.dictionary.schema.fields))
