"""Importing and exporting dictionaries."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.dialogs import choose_file
from lexapp.ui.frame import Frame
from lexapp.ui.shell import Shell


def install_general(window: Shell) -> None:
    window.commands.add(menus.IMPORT_AS_PROJECT, partial(_import_as_project, window))


def install(frame: Frame) -> None:
    add = frame.workspace.commands.add
    add(menus.IMPORT, lambda: _import(frame, _choose(frame)))
    frame.add_tool(
        add(menus.EXPORT, partial(_export, frame)),
        far_end=True,
    )
    frame.add_drop_target(lambda paths: _is_dictionary(paths[0]) and _import(frame, paths[0]))


def _is_dictionary(dropped: Path) -> bool:
    """Any other file that is dropped on the window is a text for the corpus."""
    from lexapp.formats.registry import FORMATS

    return any(dropped.suffix.lower() in each.unmistakable for each in FORMATS.values())


def _choose(parent: QWidget) -> Path | None:
    from lexapp.formats.registry import FORMATS

    endings = " ".join(dict.fromkeys(f"*{suffix}" for each in FORMATS.values() for suffix in each.suffixes))
    return choose_file(
        parent,
        tr("Import a dictionary"),
        tr("Dictionaries ({});;All files (*)", endings),
    )


def _import(frame: Frame, path: Path | None) -> bool:
    from lexapp.ui.exchange.import_wizard import ImportWizard

    if path:
        ImportWizard(frame.workspace, path)
    return True


def _import_as_project(window: Shell) -> None:
    """The wizard needs a project to show entries in, so an empty one is made beside the file first."""
    from lexapp.project import Project
    from lexapp.project.opened import SUFFIX
    from lexapp.ui.dialogs import choose_output

    if not (path := _choose(window)):
        return
    if target := choose_output(
        window,
        tr("Save the new project as"),
        path.stem + SUFFIX,
        tr("lexapp projects (*.lexproject)"),
    ):
        Project.create(target, "und").close()
        window.open_project(target)
        if window.frame and window.frame.workspace.project.path.samefile(target):
            _import(window.frame, path)


def _export(frame: Frame) -> None:
    from lexapp.ui.exchange.export_dialog import ExportDialog

    ExportDialog(frame.workspace)
