"""Asking for a server's address and password, and joining a project there."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QWidget

from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.project.team.connecting import Login, LoginError, log_in
from lexapp.ui.background import Query
from lexapp.ui.dialogs import FormDialog, choose_output
from lexapp.ui.shell import Shell


class Logins(QObject):
    """Those typed into one window, until it closes: a computer may have no keyring."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._typed: dict[str, Login] = {}

    @classmethod
    def of(cls, window: QWidget) -> "Logins":
        return window.findChild(cls, options=Qt.FindChildOption.FindDirectChildrenOnly) or cls(window)

    def add(self, login: Login) -> None:
        self._typed[login.address] = login

    def at(self, address: str) -> Login:
        return self._typed.get(address, Login(address))


class LoginDialog(FormDialog):
    """It stays open, with what was typed, until the server has accepted the login."""

    def __init__(
        self, window: QWidget, title: Message, note: Message, address: str, done: Callable[[Login], object]
    ) -> None:
        super().__init__(window, title, note)
        self._window = window
        self._done = done
        self._address = self.add(tr("Address"), QLineEdit(address, placeholderText=tr("login@host/database")))
        self._password = self.add(tr("Password"), QLineEdit(echoMode=QLineEdit.EchoMode.Password))
        self._query = Query(window, self._refused)
        self.finished.connect(self._query.cancel)
        self.finish(tr("Connect"), lambda: None)
        if address:
            self._password.setFocus()

    def accept(self) -> None:
        address = self._address.text()
        password = self._password.text()
        self.problem.clear()
        self.confirm.setText(tr("Connecting…"))
        self._query.start(lambda _: log_in(address, password), self._accepted)

    def _refused(self, error: LexappError | OSError) -> None:
        self.confirm.setText(tr("Connect"))
        self.complain(error)
        wrong = self._password if isinstance(error, LoginError) else self._address
        wrong.setFocus()
        wrong.selectAll()
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _accepted(self, login: Login) -> None:
        Logins.of(self._window).add(login)
        QTimer.singleShot(0, self._window, partial(self._done, login))
        super().accept()


def join_dialog(window: Shell) -> None:
    from lexapp.project.team.syncing import join

    title = tr("Join a project")

    def fetch(login: Login) -> None:
        name = f"{Path(login.database).name}.lexproject"
        if path := choose_output(window, title, name, tr("lexapp projects (*.lexproject)")):
            window.wait_for(title, partial(join, path, login), lambda _: window.open_project(path))

    note = tr("Your manager gives you these. You get a copy of your own, which also works offline.")
    LoginDialog(window, title, note, "", fetch)
