"""Backups, packed projects, and a project file that is replaced while it is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QCheckBox

from lexapp.errors import LexappError
from lexapp.messages import Message, together, tr
from lexapp.project.storage import backups, packing
from lexapp.project.storage.backup_folders import can_restore
from lexapp.ui import menus
from lexapp.ui.dialogs import FormDialog, choose_file, choose_folder, choose_output
from lexapp.ui.frame import Frame
from lexapp.ui.shell import Shell
from lexapp.ui.storage.restoring import offer_backups
from lexapp.ui.workspace import Workspace

_FIRST_BACKUP_MS, _BACKUP_EVERY_MS = 20_000, 15 * 60_000


def install_general(window: Shell) -> None:
    def restore() -> None:
        kinds = tr("lexapp projects (*.lexproject)")
        if (
            path := window.workspace.project.path
            if window.frame
            else choose_file(window, tr("Project to restore"), kinds)
        ):
            offer_backups(window, path)

    def open_packed() -> None:
        if path := choose_file(window, tr("Unpack a project"), tr("Packed projects (*.lexpack)")):
            unpack(window, path)

    def report_damage(path: Path, error: LexappError) -> None:
        offers = {tr("Restore a backup…"): partial(offer_backups, window, path)}
        window.notices.report(error, offers if can_restore(path) else None)

    window.damaged.connect(report_damage)
    window.opens(packing.SUFFIX, partial(unpack, window))
    window.commands.add(menus.UNPACK, open_packed)
    window.commands.add(menus.RESTORE_BACKUP, restore)


def unpack(window: Shell, path: Path) -> None:
    if parent := choose_folder(window, tr("Where to put the project")):
        window.wait_for(tr("Unpacking"), partial(packing.unpack, path, parent), window.open_project)


def install(frame: Frame) -> None:
    _Safety(frame.workspace)


class _Safety(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._query = workspace.query(self)
        self._backing = QTimer(self, interval=_FIRST_BACKUP_MS)
        self._backing.timeout.connect(self._back_up)
        self._backing.start()
        workspace.closing.connect(self._backing.stop)
        workspace.commands.add(menus.BACK_UP, self._back_up_now)
        workspace.commands.add(menus.PACK, self._pack)

    def _back_up(self) -> None:
        if not (self._workspace.changing or self._query.busy):
            self._backing.setInterval(_BACKUP_EVERY_MS)
            self._query.start(partial(backups.back_up, self._workspace.project), lambda _: None)

    def _back_up_now(self) -> None:
        workspace = self._workspace
        self._query.start(
            partial(backups.back_up, workspace.project),
            lambda made: workspace.tell(tr("Backed up in {folder}", folder=made.folder)),
        )

    def _pack(self) -> None:
        workspace = self._workspace
        title = tr("Pack for another computer")
        dialog = FormDialog(
            workspace.window,
            title,
            tr("One file, with the dictionary and its history, pictures, sounds, taggers and corrections."),
        )
        corpora = dialog.add("", QCheckBox(tr("With the corpora; encrypted ones stay encrypted")))
        corpora.setChecked(True)

        def packed(path: Path, left_out: list[Message]) -> None:
            workspace.tell(tr("Packed into {path}", path=path))
            if left_out:
                workspace.warn(together(*left_out))

        def pack() -> None:
            if path := choose_output(
                dialog,
                title,
                workspace.project.path.stem + packing.SUFFIX,
                tr("Packed projects (*.lexpack)"),
            ):
                workspace.query(title=title).start(
                    partial(packing.pack, workspace.project, path, corpora.isChecked()),
                    partial(packed, path),
                )

        dialog.finish(tr("Pack…"), pack)
