"""Earlier versions of entries, and who changed what."""

from PySide6.QtWidgets import QWidget

from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.frame import Frame, Page
from lexapp.ui.history.entry_history import EntryHistory


def install(frame: Frame) -> None:
    workspace = frame.workspace

    def changes_page() -> QWidget:
        from lexapp.ui.history.changes_page import ChangesPage

        return ChangesPage(workspace)

    frame.add_page(Page(menus.CHANGES, changes_page))
    frame.add_side_tab(menus.HISTORY, tr("History"), EntryHistory(workspace))
