"""Which entries to export, and in which format."""

from PySide6.QtWidgets import QLineEdit

from lexapp.formats.registry import FORMATS
from lexapp.messages import together, tr
from lexapp.progress import Cancelled, Progress
from lexapp.project.exchange.exporting import ExportResult, element_names, export
from lexapp.ui.dialogs import choose_output
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.entry_choice import EntryChoice
from lexapp.ui.publishing.output_dialog import OutputDialog
from lexapp.ui.workspace import Workspace

_SURVEYED = 300
_MOST_NAMES = 16


class ExportDialog(OutputDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, tr("Export"))
        self._workspace = workspace
        self.format = self.add(
            tr("Format"), DropDown("", {name: each.label for name, each in FORMATS.items()})
        )
        self.entries = self.add(tr("Entries"), EntryChoice(workspace))
        self.names: dict[str, QLineEdit] = {}
        self.format.currentIndexChanged.connect(self._follow)
        self.format.choose(workspace.settings.get("export_format", self.format.key))
        self.finish(tr("Export…"), self._export)

    def _follow(self) -> None:
        workspace = self._workspace
        chosen = FORMATS[self.format.key]
        if not self.names:
            earlier = workspace.settings.get("element_names", {})
            used = element_names(workspace.project, chosen.name, workspace.selection.listed[:_SURVEYED])
            for name in used[:_MOST_NAMES]:
                self.names[name] = self.add(tr("<{}> becomes", name), QLineEdit(earlier.get(name, name)))
        for box in self.names.values():
            self.form.setRowVisible(box, bool(chosen.renamable))
        self.adjustSize()

    def _export(self) -> None:
        workspace = self._workspace
        chosen = FORMATS[self.format.key]
        kinds = ";;".join(f"{chosen.label} (*{suffix})" for suffix in chosen.suffixes)
        path = choose_output(self, tr("Export"), workspace.project.path.stem + chosen.suffixes[0], kinds)
        if path is None:
            raise Cancelled
        workspace.settings.set("export_format", chosen.name)
        names = {}
        if chosen.renamable:
            typed = {old: box.text().strip() for old, box in self.names.items()}
            names = {old: new for old, new in typed.items() if new not in ("", old)}
            workspace.settings.set("element_names", names)
        ids = self.entries.ids()

        def work(progress: Progress) -> ExportResult:
            return export(
                workspace.project, path, chosen.name, ids=ids, names=names, replace=True, progress=progress
            )

        def done(result: ExportResult) -> None:
            lines = result.lines()
            (workspace.warn if len(lines) > 1 else workspace.tell)(together(*lines))

        workspace.query(title=tr("Exporting")).start(work, done)
