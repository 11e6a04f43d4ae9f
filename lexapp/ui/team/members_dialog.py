"""The team's members, and giving them roles."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit

from lexapp.errors import LexappError, explain
from lexapp.messages import Message, tr
from lexapp.progress import Progress
from lexapp.project.team.connecting import Login
from lexapp.project.team.members import members, set_member
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import button, column, label, named, row
from lexapp.ui.workspace import Workspace


class MembersDialog(QDialog):
    def __init__(self, workspace: Workspace, login: Login, found: dict[str, str]) -> None:
        super().__init__(workspace.window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Members"))
        self.resize(560, 460)
        self._project = workspace.project
        self._login = login
        self._query = workspace.query(self)
        self._roles = {
            "editor": tr("Editor"),
            "reader": tr("Reader"),
            "manager": tr("Manager"),
            "none": tr("Not a member"),
        }
        self.table = RowTable(tr("Members"))
        self.table.setTabKeyNavigation(False)
        self.table.reached.connect(self._choose)
        self.name = QLineEdit(placeholderText=tr("Choose one above, or type a new one"))
        self.role = DropDown("", self._roles)
        self.password = QLineEdit(
            echoMode=QLineEdit.EchoMode.Password, placeholderText=tr("Only for a new login")
        )
        form = QFormLayout()
        for caption, box in (
            (tr("Login"), self.name),
            (tr("Role"), self.role),
            (tr("Password"), self.password),
        ):
            form.addRow(label(caption), named(box, caption))
        self.done_note = label(wrap=True)
        self.problem = label(role="error", wrap=True)
        self._give = button(tr("Give the role"), self._give_role)
        ending = row(None, button(tr("Close"), self.reject), self._give)
        self.setLayout(column(self.table, form, self.done_note, self.problem, ending, margin=16))
        self._give.setDefault(True)
        self._say("", "")
        self._show(found)
        self.name.setFocus()
        self.open()

    def _show(self, found: dict[str, str]) -> None:
        self._members = list(found.items())
        self.table.fill(
            (tr("Login"), tr("Role")), [(name, self._roles[role]) for name, role in self._members]
        )

    def _choose(self, place: int) -> None:
        name, role = self._members[place]
        self.name.setText(name)
        self.role.choose(role)

    def _give_role(self) -> None:
        name = self.name.text().strip()
        role = self.role.key
        password = self.password.text()

        def work(_: Progress) -> tuple[Message, dict[str, str]]:
            said = set_member(self._project, name, role, password, login=self._login)
            return said, members(self._project, login=self._login)

        if not self._query.busy:
            self._say(tr("Asking the server…"), "")
            self._query.start(work, lambda answer: self._given(*answer), self._refused)

    def _given(self, said: Message, found: dict[str, str]) -> None:
        self._show(found)
        self.name.clear()
        self.password.clear()
        self.name.setFocus()
        self._say(said, "")

    def _refused(self, error: LexappError | OSError) -> None:
        self._say("", explain(error))

    def _say(self, note: str, problem: str) -> None:
        for place, text in ((self.done_note, note), (self.problem, problem)):
            place.setText(text)
            place.setVisible(bool(text))
