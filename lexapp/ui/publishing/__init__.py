"""The entry preview, and publishing."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.frame import Frame, Page
from lexapp.ui.publishing.preview import EntryPreview

if TYPE_CHECKING:
    from lexapp.ui.publishing.proofreading import Proofreading


def install(frame: Frame) -> None:
    workspace, add = frame.workspace, frame.workspace.commands.add
    frame.side.insertTab(0, EntryPreview(workspace), tr("Preview"))
    frame.side.setCurrentIndex(0)

    def publish() -> None:
        from lexapp.ui.publishing.dialog import PublishDialog

        PublishDialog(workspace)

    def style_page() -> QWidget:
        from lexapp.ui.publishing.style_page import StylePage

        return StylePage(workspace)

    def proofs() -> "Proofreading":
        from lexapp.ui.publishing.proofreading import Proofreading

        return Proofreading(workspace)

    add(menus.PUBLISH, publish)
    frame.add_page(Page(menus.EDIT_STYLE, style_page, tr("Style")))
    add(menus.PRINT_ENTRIES, lambda: proofs().print_selected())
    add(menus.PRINT_LIST, lambda: proofs().print_listed())
    add(menus.COPY_PRINTED, lambda: proofs().copy())
