"""Syncing from the window, by hand and in the background, with its state in the status bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel

from lexapp.dictionary import Change
from lexapp.errors import LexappError, explain
from lexapp.messages import Message, together, tr
from lexapp.progress import Progress
from lexapp.project.team.connecting import Login, LoginError
from lexapp.project.team.revisions import last_received
from lexapp.project.team.sessions import server_address
from lexapp.ui import menus
from lexapp.ui.team.conflict_count import ConflictCount
from lexapp.ui.team.logins import LoginDialog, Logins
from lexapp.ui.widgets import tooltip
from lexapp.ui.workspace import Workspace

if TYPE_CHECKING:
    from lexapp.project.team.outcome import Outcome

T = TypeVar("T")
_EVERY_MS = 30_000
_AFTER_MOVING_MS = 2000
# Past this many entries, views redraw everything sooner than each one.
_MANY = 300


class Server(QLabel):
    def __init__(
        self, workspace: Workspace, report: Callable[["Outcome"], None], count: ConflictCount
    ) -> None:
        super().__init__()
        self.setObjectName("syncState")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self._workspace = workspace
        self._project = workspace.project
        self._report = report
        self._count = count
        self._query = workspace.query(self)
        self._query.stopped.connect(self._catch_up)
        self._announced = last_received(workspace.dictionary)
        self._entry_id = ""
        # A warning that comes with every sync is shown once.
        self._warned: set[str] = set()
        self._timer = QTimer(self, singleShot=True, interval=_AFTER_MOVING_MS)
        self._timer.timeout.connect(self._sync_quietly)
        self._timer.start()
        workspace.selection.moved.connect(self._moved)
        workspace.closing.connect(self._timer.stop)
        add = workspace.commands.add
        add(menus.SYNC, self._sync_by_hand)
        self._automatic = add(
            menus.SYNC_AUTOMATICALLY,
            lambda: workspace.settings.set("sync", self._automatic.isChecked()),
            checked=workspace.settings.get("sync", True),
        )
        add(menus.CONNECT_SERVER, self._ask_server)
        add(menus.MEMBERS, self._show_members)
        add(menus.LOCK_ENTRIES, partial(self._lock, True))
        add(menus.UNLOCK_ENTRIES, partial(self._lock, False))

    def _login(self) -> Login:
        return Logins.of(self._workspace.window).at(server_address(self._project))

    def _ask_server(self) -> None:
        note = tr("If the database is empty, this project is put there and you become its manager.")
        LoginDialog(
            self._workspace.window, tr("Connect to a server"), note, self._login().address, self._connect
        )

    def _ask_password(self) -> None:
        note = tr("Your manager gives you the address and the password.")
        LoginDialog(self._workspace.window, tr("Log in"), note, self._login().address, self._logged_in)

    def _logged_in(self, login: Login) -> None:
        if login.address == server_address(self._project):
            self._sync_by_hand()
        else:
            self._connect(login)

    def _connect(self, login: Login) -> None:
        from lexapp.project.team.syncing import connect

        self._query.cancel()
        self._start(tr("Connecting"), partial(connect, self._project, login), self._synced_by_hand)

    def _on_server(self, title: Message, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        if server_address(self._project):
            self._start(title, work, done)
        else:
            self._ask_server()

    def _start(self, title: Message, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        query = self._workspace.query(title=title)
        query.stopped.connect(self._catch_up)
        query.start(work, done, self._failed)

    def _failed(self, error: LexappError | OSError) -> None:
        self._offline(error)
        offers = {tr("Log in…"): self._ask_password} if isinstance(error, LoginError) else None
        self._workspace.notices.report(error, offers)

    def _sync_by_hand(self) -> None:
        from lexapp.project.team.syncing import sync

        self._on_server(
            tr("Syncing"), partial(sync, self._project, login=self._login()), self._synced_by_hand
        )

    def _synced_by_hand(self, outcome: "Outcome") -> None:
        self._announce(outcome)
        self.setText(tr("Synced"))
        self._warned.update(outcome.warnings)
        self._report(outcome)
        self._timer.start(0)

    def _announce(self, outcome: "Outcome") -> None:
        came = outcome.report.arrivals
        entries = {key for key, each in came.items() if each.kind == "entry"}
        kinds = {each.kind for each in came.values()} - {"entry"}
        self._announced = last_received(self._project.dictionary)
        self._workspace.flushing.emit()
        self._workspace.announce(Change(tr("Sync"), entries, kinds, len(entries) > _MANY))
        if came or outcome.corrections or outcome.conflicts != len(self._count.found):
            self._count.recount()

    def _moved(self) -> None:
        if self._entry_id != self._workspace.selection.cursor.entry_id:
            self._entry_id = self._workspace.selection.cursor.entry_id
            self.clear()
            self._timer.start(_AFTER_MOVING_MS)

    def _sync_quietly(self) -> None:
        self._timer.start(_EVERY_MS)
        if self._workspace.changing or self._query.busy or not self._automatic.isChecked():
            return
        if (login := self._login()).address:
            from lexapp.project.team.syncing import sync

            entry_id = self._workspace.selection.cursor.entry_id
            self._query.start(
                partial(sync, self._project, login=login, open_entry=entry_id),
                self._synced,
                self._offline,
            )

    def _synced(self, outcome: "Outcome") -> None:
        self._announce(outcome)
        parts = [tr("Synced")]
        if outcome.company.locked:
            parts.append(tr("Entry locked: an editor's changes become proposals"))
        if outcome.company.others:
            parts.append(tr("Also open with {names}", names=", ".join(outcome.company.others)))
        self.setText(together(*parts, by=" · "))
        self.setToolTip(tooltip(together(*outcome.warnings)))
        for warning in outcome.warnings:
            if warning not in self._warned:
                self._warned.add(warning)
                self._workspace.warn(warning)

    def _catch_up(self) -> None:
        """Changes may have come in before a sync was cancelled or its connection cut."""
        received = last_received(self._project.dictionary)
        self._workspace.announce(Change(tr("Sync"), everything=received != self._announced))
        self._announced = received

    def _offline(self, error: LexappError | OSError) -> None:
        self.setText(tr("Not synced: F5 says why"))
        self.setToolTip(tooltip(explain(error)))

    def _lock(self, locked: bool) -> None:
        from lexapp.project.team.locks import set_locks

        ids = self._workspace.selection.chosen
        login = self._login()

        def done(said: Message) -> None:
            self._workspace.tell(said)
            self._timer.start(0)

        self._on_server(tr("Locks"), lambda _: set_locks(self._project, ids, locked, login=login), done)

    def _show_members(self) -> None:
        from lexapp.project.team.members import members
        from lexapp.ui.team.members_dialog import MembersDialog

        login = self._login()
        self._on_server(
            tr("Members"),
            lambda _: members(self._project, login=login),
            partial(MembersDialog, self._workspace, login),
        )
