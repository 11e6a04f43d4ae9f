"""Choosing a backup by what it holds, and restoring it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from lexapp.errors import LexappError
from lexapp.project import backups
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.rows import RowTable
from lexapp.ui.workbench.entry_history import when

if TYPE_CHECKING:
    from lexapp.ui.window import MainWindow


class RestoreDialog(FormDialog):
    def __init__(self, window: "MainWindow", path: Path) -> None:
        found = backups.backups(path)
        if not found:
            raise LexappError(window.tr("This computer has no backup of {0} yet.").format(path))
        super().__init__(
            window,
            window.tr("Restore a backup"),
            window.tr("The project as it is now is backed up first, so you can come back to it."),
        )
        table = RowTable(self.tr("Backups"))
        headings = (
            self.tr("Made"),
            self.tr("Entries"),
            self.tr("Senses"),
            self.tr("Other files"),
            self.tr("Last change"),
        )
        table.fill(
            headings,
            [
                (when(int(each.time)), each.entries, each.senses, len(each.files), each.last_change)
                for each in found
            ],
            (15, 8, 8, 10),
        )
        table.selectRow(0)
        table.opened.connect(self.confirm.click)
        self.body.addWidget(table)
        self.resize(760, 420)
        self.finish(
            self.tr("Restore"),
            lambda: QTimer.singleShot(
                0, window, partial(_restore, window, path, found[table.currentIndex().row()])
            ),
        )
        table.setFocus()


def _restore(window: "MainWindow", path: Path, backup: backups.Backup) -> None:
    window.leave_project()

    def reopen(_: None) -> None:
        window.open_project(path)
        window.notices.add(window.tr("The backup of {0} has been restored.").format(when(int(backup.time))))

    window.wait_for(window.tr("Restoring"), partial(backups.restore, path, backup), reopen)
