"""Finding, filtering and changing many entries."""

from PySide6.QtWidgets import QWidget

from lexapp.ui import menus
from lexapp.ui.frame import Frame, Page


def install(frame: Frame) -> None:
    workspace = frame.workspace

    def find_page() -> QWidget:
        from lexapp.ui.finding.find_page import FindPage

        return FindPage(workspace)

    def table_page() -> QWidget:
        from lexapp.ui.finding.table_page import TablePage

        return TablePage(workspace)

    def bulk_edit() -> None:
        from lexapp.ui.finding.bulk_edit import BulkEditDialog

        BulkEditDialog(workspace, workspace.selection.listed)

    frame.add_page(Page(menus.FIND, find_page))
    frame.add_page(Page(menus.FILTERS, table_page))
    workspace.commands.add(menus.BULK_EDIT, bulk_edit)
