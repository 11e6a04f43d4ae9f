"""Work on the whole dictionary: structure, finding, checks, history and the other side."""

from functools import partial
from importlib import import_module

from PySide6.QtWidgets import QWidget

from lexapp.ui.frame import Frame
from lexapp.ui.workbench.entry_history import EntryHistory
from lexapp.ui.workbench.linked import Linked
from lexapp.ui.workbench.live_checks import LiveChecks


def install(frame: Frame) -> None:
    workspace, tr = frame.workspace, frame.tr

    def page(name: str, title: str, maker: str, keys: str = "", group: int = 0) -> None:
        """A page's module is loaded when it is first shown."""

        def make() -> QWidget:
            module, _, kind = maker.partition(".")
            made: QWidget = getattr(import_module(f"{__name__}.{module}"), kind)(workspace)
            return made

        workspace.commands.add(
            name, title, lambda: frame.show_page(title, make), "dictionary", keys, group=group
        )

    def bulk_edit() -> None:
        from lexapp.ui.workbench.bulk_edit import BulkEditDialog

        BulkEditDialog(workspace, workspace.listed())

    def settings() -> None:
        from lexapp.ui.workbench.project_settings import edit_settings

        edit_settings(workspace)

    page("find", tr("Find and replace"), "finding.FindPage", "Ctrl+F")
    page("filters", tr("Filters and table"), "table_page.TablePage", "F3")
    workspace.commands.add("bulk_edit", tr("Bulk edit the listed entries…"), bulk_edit, "dictionary")
    page("checks", tr("Checks"), "checks_page.ChecksPage", "F9", 1)
    page("missing_translations", tr("Translations without an entry"), "other_side.OtherSidePage", "", 1)
    page("progress", tr("Progress"), "progress_page.ProgressPage", "", 2)
    page("changes", tr("Changes and deleted entries"), "changes_page.ChangesPage", "", 2)
    page("edit_schema", tr("Fields and lists"), "schema_page.SchemaPage", "", 3)
    workspace.commands.add("project_settings", tr("Title and languages…"), settings, "dictionary", group=3)
    for name, title, tab, keys in (
        ("linked", tr("Linked"), Linked(workspace), "F4"),
        ("history", tr("History"), EntryHistory(workspace), "Ctrl+H"),
    ):
        frame.side.addTab(tab, title)
        workspace.commands.add(
            name, tr("Side panel: {0}").format(title), partial(_bring_forward, frame, tab), "view", keys
        )
    frame.side_column.addWidget(LiveChecks(workspace))


def _bring_forward(frame: Frame, tab: QWidget) -> None:
    frame.show_daily()
    frame.side.setCurrentWidget(tab)
    tab.setFocus()
