"""A file's first entries as they will look, beside the mapping that gives them."""

from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtWidgets import QFormLayout, QLineEdit, QMenu, QScrollArea, QWidget

from lexapp.errors import LexappError
from lexapp.formats.incoming import ENTRY, OWN
from lexapp.formats.registry import FORMATS
from lexapp.messages import plural, together, tr
from lexapp.project.exchange.importing import Choices, ImportPreview, ImportResult, Mode, import_file, preview
from lexapp.ui.dialogs import FormDialog, ask_text
from lexapp.ui.drop_downs import DropDown, LanguageBox, field_labels
from lexapp.ui.publishing.view import EntryView
from lexapp.ui.widgets import column, label, menu_button, named, offer, row
from lexapp.ui.workspace import Bulk, Workspace

_SHOWN = 20


class ImportWizard(FormDialog):
    def __init__(self, workspace: Workspace, path: Path) -> None:
        super().__init__(workspace.window, tr("Import {}", path.name))
        self.resize(1040, 640)
        self._workspace, self._path, self._query = workspace, path, workspace.query(self)
        self._mapping: dict[str, str] = {}
        self.choosers: dict[str, DropDown] = {}
        self.language = self.add(tr("Headwords are in"), LanguageBox(tr("As the file says")))
        modes = {
            "update": tr("take what was changed in the file"),
            "add": tr("stay, and the file's are added as homonyms"),
            "skip": tr("stay as they are"),
        }
        self.mode = self.add(tr("Entries that you have"), DropDown("", modes))
        self.form.setRowVisible(self.mode, bool(workspace.dictionary.index.languages()))
        self.summary = label(tr("Reading…"), "muted", wrap=True)
        self._fields = QScrollArea(widgetResizable=True)
        self._fields.setFrameShape(QScrollArea.Shape.NoFrame)
        self.view = EntryView(workspace)
        heading = row(
            label(tr("In the file, and what it becomes"), "heading"),
            None,
            menu_button(tr("Saved mappings"), self._offer_saved, "link"),
        )
        self.body.addWidget(self.summary)
        self.body.addLayout(
            middle := row(
                column(heading, self._fields),
                column(label(tr("The first entries"), "heading"), self.view),
            ),
            1,
        )
        middle.setStretch(0, 1)
        middle.setStretch(1, 1)
        self.mode.activated.connect(self._refresh)
        self.language.activated.connect(self._refresh)
        self.finish(tr("Import"), self._import)
        self._refresh()

    def _choices(self) -> Choices:
        return Choices(cast(Mode, self.mode.key), self.language.code(), dict(self._mapping))

    def _refresh(self) -> None:
        try:
            self._query.start(
                partial(preview, self._path, self._workspace.dictionary, self._choices()),
                self._show,
                self.complain,
            )
        except LexappError as error:
            self.complain(error)

    def _show(self, read: ImportPreview) -> None:
        self.problem.clear()
        report, profile = read.report, self._workspace.dictionary.profile
        counts = report.counts
        outcomes = {
            "added": tr("New: {:,}.", counts["added"]),
            "updated": tr("Updated: {:,}.", counts["updated"]),
            "unchanged": tr("Already there: {:,}.", counts["unchanged"]),
            "stale": tr("Changed here since, and left alone: {:,}.", counts["stale"]),
            "gone": tr("Deleted here since, and left out: {:,}.", counts["gone"]),
            "skipped": tr("Skipped: {:,}.", counts["skipped"]),
        }
        kind = FORMATS[report.format].label
        if report.languages[0] == "und":
            about = tr("{format}, in an unknown language: choose it above.", format=kind)
        else:
            names = " – ".join(profile(code).name for code in report.languages)
            about = tr("{format}, {languages}.", format=kind, languages=names)
        read_so_far = plural(
            "Looked at {count:,} entry.", "Looked at the first {count:,} entries.", len(read.entries)
        )
        found = (line for key, line in outcomes.items() if counts[key])
        self.summary.setText(together(about, read_so_far, *found, by=" "))
        self.view.show_entries(read.entries[:_SHOWN], read.schema)
        if list(read.mapping) != list(self.choosers):
            self._list_names(read)

    def _list_names(self, read: ImportPreview) -> None:
        form, self.choosers = QFormLayout(page := QWidget()), {}
        known = field_labels(self._workspace.dictionary.schema)
        for source, name in read.mapping.items():
            if source == ENTRY:
                box = named(QLineEdit(name), tr("Entry element"))
                box.editingFinished.connect(
                    lambda box=box: self._map(ENTRY, box.text().strip()) if box.isModified() else None
                )
                form.addRow(tr("Entry element"), box)
                continue
            own = tr("A field of its own") if name in known else tr("New field: {}", read.schema[name].label)
            chooser = self.choosers[source] = DropDown(source, {OWN: own, **known})
            chooser.choose(name)
            chooser.activated.connect(
                lambda _, source=source, chooser=chooser: self._map(source, chooser.key)
            )
            form.addRow(label(source[:40]), chooser)
        if not read.mapping:
            form.addRow(label(tr("This file names its own fields."), "muted"))
        self._fields.setWidget(page)

    def _map(self, source: str, name: str) -> None:
        self._mapping[source] = name
        self._refresh()

    def _offer_saved(self, menu: QMenu) -> None:
        saved = self._workspace.preferences.get("mappings", {})

        def use(mapping: dict[str, str]) -> None:
            self._mapping, self.choosers = dict(mapping), {}
            self._refresh()

        def save(name: str) -> None:
            self._workspace.preferences.set("mappings", saved | {name: self._mapping})

        for name, mapping in saved.items():
            offer(menu, name, partial(use, mapping))
        offer(
            menu,
            tr("Save this mapping…"),
            lambda: ask_text(self, tr("Save this mapping"), tr("Name"), save, self._path.stem),
        )

    def _import(self) -> None:
        workspace, work, title = (
            self._workspace,
            partial(import_file, self._path, self._choices()),
            self.title,
        )

        def done(report: ImportResult) -> None:
            workspace.warn(together(*report.lines(), by="  ·  "))

        self._query.cancel()
        self.hide()
        workspace.change(title, Bulk(work), done)
