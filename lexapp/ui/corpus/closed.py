"""What the panel says, and offers, while no corpus is open."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from lexapp.corpus import passwords
from lexapp.corpus.errors import PasswordError
from lexapp.errors import explain
from lexapp.messages import tr
from lexapp.project.corpora.links import MissingCorpusError, OtherCorpusError
from lexapp.ui import menus
from lexapp.ui.corpus.building import Building
from lexapp.ui.corpus.passwords import password_box
from lexapp.ui.dialogs import choose_file
from lexapp.ui.widgets import SearchBox, button, column, label, named, row

if TYPE_CHECKING:
    from lexapp.corpus import Corpus


class ClosedPage(QWidget):
    def __init__(self, building: Building) -> None:
        super().__init__()
        self._building, self._source, self._workspace = building, building.source, building.source.workspace
        actions = self._workspace.commands
        self.message = label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._adding = [
            button(actions[command].text(), actions[command].trigger)
            for command in (menus.ADD_TEXTS, menus.ADD_FOLDER, menus.ATTACH_CORPUS)
        ]
        self._locate = button(tr("Show where it is…"), lambda: actions.run(self._choose_place))
        self._accept = button(tr("Use the other one"), lambda: actions.run(self._use_other))
        self.password = named(password_box(tr("Password")), tr("Password"))
        self.password.setFixedWidth(240)
        self.password.returnPressed.connect(self._unlock)
        self._remember = QCheckBox(tr("Remember it on this computer"))
        self._unlocking = [self.password, self._remember, button(tr("Unlock"), self._unlock)]
        self.setLayout(
            column(
                None,
                self.message,
                row(None, self._locate, self._accept, *self._adding, *self._unlocking, None),
                None,
                margin=12,
            )
        )
        self._source.changed.connect(self._show)
        building.busy_changed.connect(self._show)

    def _show(self) -> None:
        link, problem = self._source.link, self._source.problem
        # While a password is tried its box stays, or the next attempt would be typed into the entry.
        locked = bool(link and self.password.isVisible() and not problem)
        if problem:
            locked, message = isinstance(problem, PasswordError), explain(problem)
        elif link:
            message = tr("Opening the corpus…")
        elif self._building.busy:
            message = tr("The corpus is being built. You can go on writing meanwhile.")
        else:
            name = self._workspace.dictionary.profile(self._workspace.selection.side).name
            message = tr(
                "There is no {} corpus yet. Add texts, or drop them on this window, to see each entry's "
                "lines here.",
                name,
            )
        self.message.setText(message)
        self._locate.setVisible(isinstance(problem, MissingCorpusError))
        self._accept.setVisible(isinstance(problem, OtherCorpusError))
        for widget in self._adding:
            widget.setVisible(not locked and not self._building.busy and bool(problem or not link))
        for each in self._unlocking:
            each.setVisible(locked)
        self.setFocusProxy(self.password if locked else self._adding[0])
        # Whoever reads "Give its password" and starts typing must not see it appear in the headword search.
        focus = self.window().focusWidget()
        if locked and (focus is None or (isinstance(focus, SearchBox) and not focus.text())):
            self.password.setFocus()

    def _choose_place(self) -> None:
        if self._source.link and (
            path := choose_file(self, tr("Where is the corpus?"), tr("lexapp corpora (*.lexcorpus)"))
        ):
            self._source.corpora.relocate(self._source.link, path)

    def _use_other(self) -> None:
        if link := self._source.link:
            self._source.corpora.relocate(link, link.path, replacing=True)

    def _unlock(self) -> None:
        password, wanted = self.password.text(), self._remember.isChecked()

        def opened(corpus: "Corpus") -> None:
            if wanted and (keys := corpus.keys):
                self._workspace.commands.run(lambda: passwords.remember(keys.lock, password))

        self.password.clear()
        self._source.reopen(password, opened)
