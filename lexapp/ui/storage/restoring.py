"""Choosing a backup by what it holds, and restoring it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.storage import backups
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.history.entry_history import when
from lexapp.ui.rows import RowTable
from lexapp.ui.shell import Shell


class RestoreDialog(FormDialog):
    def __init__(self, window: Shell, path: Path) -> None:
        found = backups.backups(path)
        if not found:
            raise LexappError(tr("This computer has no backup of {0} yet.", path))
        super().__init__(
            window,
            tr("Restore a backup"),
            tr("The project as it is now is backed up first, so you can come back to it."),
        )
        table = RowTable(tr("Backups"))
        headings = (
            tr("Made"),
            tr("Entries"),
            tr("Senses"),
            tr("Other files"),
            tr("Last change"),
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
            tr("Restore"),
            lambda: QTimer.singleShot(
                0, window, partial(_restore, window, path, found[table.currentIndex().row()])
            ),
        )
        table.setFocus()


def _restore(window: Shell, path: Path, backup: backups.Backup) -> None:
    window.leave_project()

    def reopen(_: None) -> None:
        window.open_project(path)
        window.notices.add(tr("The backup of {0} has been restored.", when(int(backup.time))))

    window.wait_for(tr("Restoring"), partial(backups.restore, path, backup), reopen)
