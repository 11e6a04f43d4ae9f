"""Importing and exporting dictionaries."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from lexapp.ui.dialogs import choose_file
from lexapp.ui.frame import Frame

if TYPE_CHECKING:
    from lexapp.ui.window import MainWindow

# A file with any other ending that is dropped on the window is a text for the corpus.
_DROPPED = (".lift", ".sfm", ".db", ".mdf", ".dmlex", ".tlex")


def install_general(window: "MainWindow") -> None:
    window.commands.add(
        "import_as_project",
        window.tr("New project from a file…"),
        partial(_import_as_project, window),
        "file",
    )


def install(frame: Frame) -> None:
    add = frame.workspace.commands.add
    add(
        "import", frame.tr("Import…"), lambda: _import(frame, _choose(frame)), "file", "Ctrl+Shift+I", group=2
    )
    frame.add_tool(
        add("export", frame.tr("Export…"), partial(_export, frame), "file", "Ctrl+Shift+E", group=2),
        far_end=True,
    )
    frame.drop_targets.append(lambda paths: paths[0].suffix.lower() in _DROPPED and _import(frame, paths[0]))


def _choose(parent: QWidget) -> Path | None:
    endings = "*.lift *.zip *.sfm *.db *.mdf *.tei *.xml *.dmlex *.tlex *.json *.csv *.tsv *.xlsx *.txt"
    return choose_file(
        parent,
        parent.tr("Import a dictionary"),
        parent.tr("Dictionaries ({});;All files (*)").format(endings),
    )


def _import(frame: Frame, path: Path | None) -> bool:
    from lexapp.ui.exchange.import_wizard import ImportWizard

    if path:
        ImportWizard(frame.workspace, path)
    return True


def _import_as_project(window: "MainWindow") -> None:
    """The wizard needs a project to show entries in, so an empty one is made beside the file first."""
    from lexapp.project import Project
    from lexapp.project.project import SUFFIX
    from lexapp.ui.dialogs import choose_output

    if not (path := _choose(window)):
        return
    if target := choose_output(
        window,
        window.tr("Save the new project as"),
        path.stem + SUFFIX,
        window.tr("lexapp projects (*.lexproject)"),
    ):
        Project.create(target, "und").close()
        window.open_project(target)
        if window.frame:
            _import(window.frame, path)


def _export(frame: Frame) -> None:
    from lexapp.ui.exchange.export_dialog import ExportDialog

    ExportDialog(frame.workspace)
