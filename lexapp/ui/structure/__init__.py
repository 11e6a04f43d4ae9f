"""The project's fields, lists, title and languages."""

from PySide6.QtWidgets import QWidget

from lexapp.ui import menus
from lexapp.ui.frame import Frame, Page


def install(frame: Frame) -> None:
    workspace = frame.workspace

    def schema_page() -> QWidget:
        from lexapp.ui.structure.schema_page import SchemaPage

        return SchemaPage(workspace)

    def settings() -> None:
        from lexapp.ui.structure.project_settings import edit_settings

        edit_settings(workspace)

    frame.add_page(Page(menus.EDIT_SCHEMA, schema_page))
    workspace.commands.add(menus.PROJECT_SETTINGS, settings)
