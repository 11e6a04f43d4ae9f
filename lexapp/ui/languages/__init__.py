"""What the user sets by language: its profile, its font, and shortcuts under its keyboard layout."""

from functools import partial

from PySide6.QtCore import QCoreApplication

from lexapp.ui.frame import Frame
from lexapp.ui.languages.layouts import LatinShortcuts
from lexapp.ui.workspace import Workspace


def install(frame: Frame) -> None:
    workspace = frame.workspace
    workspace.commands.add(
        "edit_profile",
        QCoreApplication.translate("Languages", "Language profile…"),
        partial(_edit_profile, workspace),
        "dictionary",
        group=8,
    )
    workspace.commands.add(
        "choose_fonts",
        QCoreApplication.translate("Languages", "Fonts by language…"),
        partial(_choose_fonts, workspace),
        "view",
        group=6,
    )
    if not workspace.window.findChild(LatinShortcuts):
        LatinShortcuts(workspace.window)


def _edit_profile(workspace: Workspace) -> None:
    from lexapp.ui.languages.profile_editor import ProfileEditor

    ProfileEditor(workspace).open()


def _choose_fonts(workspace: Workspace) -> None:
    from lexapp.ui.languages.fonts import FontsDialog

    FontsDialog(workspace).open()
