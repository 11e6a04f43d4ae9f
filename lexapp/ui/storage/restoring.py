"""Choosing a backup by what it holds, and restoring it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from lexapp.messages import Message, together, tr
from lexapp.progress import Progress
from lexapp.project.storage.backup_folders import Backup, backups, backups_of
from lexapp.project.storage.backups import rescue
from lexapp.project.storage.restoring import restore
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.history.entry_history import when
from lexapp.ui.rows import Row, RowTable
from lexapp.ui.shell import Shell


def offer_backups(window: Shell, path: Path) -> None:
    def find(progress: Progress) -> list[Backup]:
        rescue(path, progress)
        return backups(path)

    def show(found: list[Backup]) -> None:
        if found:
            RestoreDialog(window, path, found)
        else:
            window.notices.add(tr("This computer has no backup of {path} yet.", path=path))

    if window.frame and window.workspace.project.path == path:
        show(backups_of(window.workspace.dictionary.project_id, path))
    else:
        window.wait_for(tr("Looking for backups"), find, show)


class RestoreDialog(FormDialog):
    def __init__(self, window: Shell, path: Path, found: list[Backup]) -> None:
        note = tr(
            "The dictionary goes back to the backup that you choose. Today's state is kept, as another "
            "backup. Newer pictures, sounds, taggers and corrections stay."
        )
        super().__init__(window, tr("Restore a backup"), note)
        table = RowTable(tr("Backups"))
        headings = (
            tr("Made"),
            tr("Entries"),
            tr("Senses"),
            tr("Other files"),
            tr("Last change"),
            tr("Remark"),
        )
        table.fill(headings, [_row(backup, path.resolve()) for backup in found], (15, 8, 8, 10))
        table.selectRow(0)
        table.opened.connect(self.confirm.click)
        self.body.addWidget(table)
        self.resize(900, 420)

        def begin() -> None:
            QTimer.singleShot(0, window, partial(_restore, window, path, found[table.currentIndex().row()]))

        self.finish(tr("Restore"), begin)
        table.setFocus()


def _row(backup: Backup, path: Path) -> Row:
    remark = ""
    if backup.place and backup.place != path:
        remark = tr("Made as {name}, in {folder}", name=backup.place.name, folder=backup.place.parent.name)
    elif backup.before_restoring:
        remark = tr("Before restoring")
    return (
        when(int(backup.time)),
        backup.entries,
        backup.senses,
        len(backup.files),
        backup.last_change,
        remark,
    )


def _restore(window: Shell, path: Path, backup: Backup) -> None:
    def reopen(told: list[Message]) -> None:
        window.open_project(path)
        restored = tr("The backup of {time} has been restored.", time=when(int(backup.time)))
        window.notices.add(together(restored, *told, by=" "))

    if window.leave_project():
        window.wait_for(tr("Restoring"), partial(restore, path, backup), reopen)
