"""Which entries to export, and in which format."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from lexapp.formats import FORMATS
from lexapp.messages import tr, verbatim
from lexapp.progress import Progress
from lexapp.ui.dialogs import FormDialog, choose_output
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.entry_choice import EntryChoice
from lexapp.ui.workspace import Workspace


def _export(
    project: Path, path: Path, name: str, ids: list[str] | None, names: dict[str, str], progress: Progress
) -> list[str]:
    from lexapp.project.exchange.exporting import export

    return export(project, path, name, ids, names, progress=progress)


class ExportDialog(FormDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, tr("Export"))
        self._workspace = workspace
        self.format = self.add(
            tr("Format"), DropDown("", {name: tr(each.label) for name, each in FORMATS.items()})
        )
        self._entries = self.add(tr("Entries"), EntryChoice(workspace))
        self._names: dict[str, QLineEdit] = {}
        self.format.currentIndexChanged.connect(self._follow)
        self.format.choose(workspace.settings.get("export_format", "xml"))
        self.finish(tr("Export…"), self._export)

    def _follow(self) -> None:
        from lexapp.formats.other_xml import element_names
        from lexapp.formats.outgoing import Outgoing

        if self.format.key == "other" and not self._names:
            dictionary, earlier = (
                self._workspace.dictionary,
                self._workspace.settings.get("element_names", {}),
            )
            for name in element_names(
                Outgoing(dictionary, "other", self._workspace.selection.listed[:300], dictionary.path)
            )[:16]:
                self._names[name] = self.add(tr("<{}> becomes", name), QLineEdit(earlier.get(name, name)))
        for box in self._names.values():
            self.form.setRowVisible(box, self.format.key == "other")

    def _export(self) -> None:
        workspace, name = self._workspace, self.format.key
        chosen, names = (
            FORMATS[name],
            {
                old: box.text().strip()
                for old, box in self._names.items()
                if box.text().strip() not in ("", old)
            },
        )
        kinds = ";;".join(f"{chosen.label} (*{suffix})" for suffix in chosen.suffixes)
        if path := choose_output(self, tr("Export"), workspace.project.path.stem + chosen.suffixes[0], kinds):
            workspace.settings.set("export_format", name)
            workspace.settings.set("element_names", names or workspace.settings.get("element_names", {}))
            work = partial(
                _export,
                workspace.project.path,
                path,
                name,
                self._entries.ids(),
                names if name == "other" else {},
            )
            workspace.query(title=tr("Exporting")).start(
                partial(workspace.project.run, work),
                lambda lines: (workspace.warn if len(lines) > 1 else workspace.tell)(
                    verbatim(". ".join([f"{path.name}: {lines[0]}", *lines[1:]])[:700])
                ),
            )
