"""The other side of a bilingual dictionary."""

from PySide6.QtWidgets import QWidget

from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.frame import Frame, Page
from lexapp.ui.reversal.linked import Linked


def install(frame: Frame) -> None:
    workspace = frame.workspace

    def other_side_page() -> QWidget:
        from lexapp.ui.reversal.other_side import OtherSidePage

        return OtherSidePage(workspace)

    frame.add_page(Page(menus.MISSING_TRANSLATIONS, other_side_page))
    frame.add_side_tab(menus.LINKED, tr("Linked"), Linked(workspace))
