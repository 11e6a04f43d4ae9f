"""The headword list, with its search box."""

from lexapp.ui import menus
from lexapp.ui.frame import Frame
from lexapp.ui.headwords.pane import HeadwordPane


def install(frame: Frame) -> None:
    frame.panes.insertWidget(0, HeadwordPane(frame.workspace))
    frame.add_tool(frame.workspace.commands[menus.NEW_ENTRY])
