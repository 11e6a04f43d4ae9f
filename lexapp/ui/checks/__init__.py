"""The dictionary's problems, and how far the work has come."""

from PySide6.QtWidgets import QWidget

from lexapp.ui import menus
from lexapp.ui.checks.live_checks import LiveChecks
from lexapp.ui.frame import Frame, Page


def install(frame: Frame) -> None:
    workspace = frame.workspace

    def checks_page() -> QWidget:
        from lexapp.ui.checks.checks_page import ChecksPage

        return ChecksPage(workspace)

    def progress_page() -> QWidget:
        from lexapp.ui.checks.progress_page import ProgressPage

        return ProgressPage(workspace)

    frame.add_page(Page(menus.CHECKS, checks_page))
    frame.add_page(Page(menus.PROGRESS, progress_page))
    frame.side_column.addWidget(LiveChecks(workspace))
