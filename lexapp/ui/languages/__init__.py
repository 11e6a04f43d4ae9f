"""What the user sets by language: its profile, its font, and shortcuts under its keyboard layout."""

from functools import partial

from lexapp.ui import menus
from lexapp.ui.frame import Frame
from lexapp.ui.languages.layouts import LatinShortcuts
from lexapp.ui.workspace import Workspace


def install(frame: Frame) -> None:
    workspace = frame.workspace
    workspace.commands.add(menus.EDIT_PROFILE, partial(_edit_profile, workspace))
    workspace.commands.add(menus.CHOOSE_FONTS, partial(_choose_fonts, workspace))
    if not workspace.window.findChild(LatinShortcuts):
        LatinShortcuts(workspace.window)


def _edit_profile(workspace: Workspace) -> None:
    from lexapp.ui.languages.profile_editor import ProfileEditor

    ProfileEditor(workspace).open()


def _choose_fonts(workspace: Workspace) -> None:
    from lexapp.ui.languages.fonts import FontsDialog

    FontsDialog(workspace).open()
