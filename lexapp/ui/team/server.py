"""Syncing from the window, by hand and in the background, with its state in the status bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from lexapp.dictionary import Change
from lexapp.errors import LexappError, explain
from lexapp.messages import Message, tr
from lexapp.progress import Progress
from lexapp.project.team import managing, syncing
from lexapp.project.team.connecting import LoginError, connected, remember_password, settings
from lexapp.project.team.merging import Outcome
from lexapp.ui import menus
from lexapp.ui.dialogs import FormDialog, choose_output
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.shell import Shell
from lexapp.ui.widgets import label, tooltip
from lexapp.ui.workspace import Workspace

if TYPE_CHECKING:
    from lexapp.project.team.connecting import Connection

T = TypeVar("T")
_EVERY_MS, _AFTER_MOVING_MS = 30_000, 2000
# Address -> password, until the program ends, for computers without a keyring.
_passwords: dict[str, str] = {}


def _ask_login(
    parent: QWidget, title: Message, note: str, address: str, done: Callable[[str], object]
) -> None:
    dialog = FormDialog(parent, title, note)
    place = dialog.add(tr("Address"), QLineEdit(address, placeholderText=tr("login@host/database")))
    password = dialog.add(tr("Password"), QLineEdit(echoMode=QLineEdit.EchoMode.Password))

    def accept() -> None:
        settings(typed := place.text().strip())
        _passwords[typed] = password.text()
        QTimer.singleShot(0, parent, partial(done, typed))

    dialog.finish(tr("Connect"), accept)


def _on_server(
    address: str, work: Callable[["Connection", Progress], T], remember: bool, progress: Progress
) -> T:
    with connected(address, _passwords.get(address)) as server:
        if remember and _passwords.get(address):
            remember_password(address, _passwords[address])
        return work(server, progress)


def join_dialog(window: Shell) -> None:
    title = tr("Join a project")

    def fetch(address: str) -> None:
        if path := choose_output(
            window,
            title,
            f"{Path(settings(address)['dbname']).name}.lexproject",
            tr("lexapp projects (*.lexproject)"),
        ):
            if path.exists():
                window.notices.add(tr("{0} exists already. Choose a new name.", path))
                return
            window.wait_for(
                title,
                partial(
                    _on_server,
                    address,
                    lambda server, progress: syncing.join(path, server, address, progress),
                    True,
                ),
                lambda _: window.open_project(path),
            )

    _ask_login(
        window,
        title,
        tr("Your manager gives you these. You get a copy of your own, which also works offline."),
        "",
        fetch,
    )


class Server(QLabel):
    def __init__(self, workspace: Workspace, report: Callable[[Outcome], None]) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self._workspace, self._report, self._query = workspace, report, workspace.query(self)
        self._timer = QTimer(self, singleShot=True, interval=_AFTER_MOVING_MS)
        self._timer.timeout.connect(self._sync_quietly)
        self._timer.start()
        self._entry_id = ""
        workspace.selection.moved.connect(self._moved)
        workspace.closing.connect(self._timer.stop)
        add = workspace.commands.add
        add(menus.SYNC, self._sync_by_hand)
        self._automatic = add(
            menus.SYNC_AUTOMATICALLY,
            lambda: workspace.settings.set("sync", self._automatic.isChecked()),
            checked=workspace.settings.get("sync", True),
        )
        add(menus.CONNECT_SERVER, self._connect)
        add(
            menus.MEMBERS,
            lambda: self._do(tr("Members"), lambda server, _: managing.members(server), self._edit_members),
        )
        add(menus.LOCK_ENTRIES, partial(self._lock, True))
        add(menus.UNLOCK_ENTRIES, partial(self._lock, False))

    @property
    def _address(self) -> str:
        return str(self._workspace.dictionary.local(syncing.ADDRESS, ""))

    def _connect(self) -> None:
        workspace, title = self._workspace, tr("Connect to a server")

        def share(address: str) -> None:
            work = partial(
                _on_server,
                address,
                lambda server, progress: syncing.connect_project(
                    workspace.project, server, address, progress
                ),
                True,
            )
            self._query.cancel()
            workspace.query(title=title).start(work, self._synced_by_hand, self._failed)

        _ask_login(
            workspace.window,
            title,
            tr("If the database is empty, this project is put there and you become its manager."),
            self._address,
            share,
        )

    def _do(
        self, title: Message, work: Callable[["Connection", Progress], T], done: Callable[[T], object]
    ) -> None:
        if self._address:
            self._workspace.query(title=title).start(
                partial(_on_server, self._address, work, False), done, self._failed
            )
        else:
            self._connect()

    def _failed(self, error: LexappError | OSError) -> None:
        self._workspace.announce(Change("", everything=True))
        self._workspace.warn(
            explain(error), {tr("Log in…"): self._connect} if isinstance(error, LoginError) else None
        )

    def _sync_by_hand(self) -> None:
        self._do(tr("Syncing"), partial(syncing.sync, self._workspace.project), self._synced_by_hand)

    def _announce(self, outcome: Outcome) -> None:
        came = outcome.report.arrivals
        entries = {key for key, each in came.items() if each.kind == "entry"}
        self._workspace.flushing.emit()
        self._workspace.announce(
            Change(
                tr("Sync"),
                entries,
                {each.kind for each in came.values()} - {"entry"},
                len(entries) > 300,
            )
        )

    def _synced_by_hand(self, outcome: Outcome) -> None:
        self._announce(outcome)
        self._report(outcome)
        self._timer.start(0)

    def _moved(self) -> None:
        if self._entry_id != self._workspace.selection.cursor.entry_id:
            self._entry_id = self._workspace.selection.cursor.entry_id
            self.clear()
            self._timer.start(_AFTER_MOVING_MS)

    def _sync_quietly(self) -> None:
        workspace, entry_id = self._workspace, self._workspace.selection.cursor.entry_id
        self._timer.start(_EVERY_MS)
        if workspace.changing or self._query.busy or not (self._address and self._automatic.isChecked()):
            return

        def work(server: "Connection", progress: Progress) -> tuple[Outcome, tuple[list[str], bool]]:
            return (
                syncing.sync(workspace.project, server, progress),
                managing.company(server, entry_id),
            )

        offline = partial(self._offline, workspace.dictionary.local(syncing.RECEIVED))
        self._query.start(
            partial(_on_server, self._address, work, False), lambda found: self._synced(*found), offline
        )

    def _synced(self, outcome: Outcome, company: tuple[list[str], bool]) -> None:
        self._announce(outcome)
        others, locked = company
        parts = (
            tr("Synced"),
            locked and tr("entry locked: an editor's changes become proposals"),
            others and tr("also open with {0}", ", ".join(others)),
        )
        self.setText(" · ".join(part for part in parts if isinstance(part, str)))
        self.setToolTip(tooltip("\n".join(outcome.warnings)))

    def _offline(self, received: object, error: LexappError | OSError) -> None:
        """Some changes may have come in before the connection was cut."""
        self._workspace.announce(
            Change("", everything=received != self._workspace.dictionary.local(syncing.RECEIVED))
        )
        self.setText(tr("Not synced: F5 says why"))
        self.setToolTip(tooltip(explain(error)))

    def _lock(self, locked: bool) -> None:
        ids = self._workspace.selection.chosen
        self._do(
            tr("Locks"),
            lambda server, _: managing.set_locks(server, ids, locked),
            lambda _: self._timer.start(0),
        )

    def _edit_members(self, members: dict[str, str]) -> None:
        roles = {
            "editor": tr("Editor"),
            "reader": tr("Reader"),
            "manager": tr("Manager"),
            "none": tr("Not a member"),
        }
        dialog = FormDialog(self._workspace.window, title := tr("Members"))
        dialog.add(title, label("\n".join(f"{login}: {roles[role]}" for login, role in members.items())))
        login, role = (
            dialog.add(tr("Login"), QLineEdit()),
            dialog.add(tr("Role"), DropDown("", roles)),
        )
        password = dialog.add(
            tr("Password, for a new login"), QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        )

        def give() -> None:
            given = login.text().strip(), role.key, password.text()
            self._do(
                title,
                lambda server, _: managing.set_member(server, *given),
                lambda _: self._workspace.tell(tr("The role has been given.")),
            )

        dialog.finish(tr("Give the role"), give)
