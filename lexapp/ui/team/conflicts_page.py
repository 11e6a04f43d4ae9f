"""Two people's versions side by side, and choosing between them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lexapp.messages import Message, tr
from lexapp.project.team.conflicts import SIDES, Choice, DictionaryDispute, Dispute, Side
from lexapp.ui.history.difference_view import DifferenceView
from lexapp.ui.live_view import LiveView
from lexapp.ui.publishing.view import EntryView
from lexapp.ui.rows import RowTable
from lexapp.ui.team.conflict_count import ConflictCount
from lexapp.ui.widgets import button, column, label, row
from lexapp.ui.workspace import Workspace


class _SideView(QWidget):
    def __init__(self, workspace: Workspace, verb: Message, keep: Callable[[], object]) -> None:
        super().__init__()
        self._dictionary = workspace.dictionary
        self.heading = label(role="heading")
        self.says = DifferenceView()
        self._entry = EntryView(workspace)
        self.keep = button(verb, keep)
        layout = column(self.heading, self.says, self._entry, self.keep)
        layout.setStretch(1, 1)
        layout.setStretch(2, 2)
        self.setLayout(layout)

    def show_side(self, side: Side) -> None:
        self.heading.setText(side.heading)
        if side.text is None:
            self.says.show_differences(self._dictionary.schema, side.compared_with, side.entry)
        else:
            self.says.clear()
            self.says.setPlainText(side.text)
        self._entry.show_entry(side.entry)
        self._entry.setVisible(side.entry is not None)


class ConflictsPage(LiveView):
    def __init__(self, workspace: Workspace, count: ConflictCount) -> None:
        super().__init__(workspace)
        self._count = count
        self._found: list[Dispute] = []
        self.table = RowTable(tr("Conflicts"))
        self.table.reached.connect(self._compare)
        self.table.setMaximumHeight(170)
        self.sides = [
            _SideView(workspace, tr("Keep the &left"), partial(self._settle, 0)),
            _SideView(workspace, tr("Keep the &right"), partial(self._settle, 1)),
        ]
        self.leave = button("", partial(self._settle, None), "link")
        ending = row(self.status, self.leave)
        ending.setStretch(0, 1)
        self.setLayout(column(self.table, row(*self.sides), ending, margin=12))
        self.setFocusProxy(self.table)
        count.counted.connect(self._counted)
        self._show([])

    def refresh(self) -> None:
        self._count.recount()

    def _counted(self) -> None:
        self._show(self._count.found)

    def _show(self, found: list[Dispute]) -> None:
        # The cursor stays on its conflict when a sync brings others.
        place = max(self.table.currentIndex().row(), 0)
        if self._found and self._found[place] in found:
            place = found.index(self._found[place])
        self._found = found
        self.table.fill_lazily((tr("Where"), tr("What"), tr("Who")), len(found), self._row, (0, 0, 30))
        for view in (self.table, *self.sides, self.leave):
            view.setVisible(bool(found))
        self.status.setText(
            tr("Both versions are kept until you choose.") if found else tr("There is nothing to settle.")
        )
        self.status.setAlignment(Qt.AlignmentFlag.AlignLeading if found else Qt.AlignmentFlag.AlignCenter)
        self.table.selectRow(min(place, len(found) - 1))

    def _row(self, place: int) -> tuple[str, str, str]:
        summary = self._found[place].summary()
        return summary.where, summary.what, summary.who

    def _compare(self, place: int) -> None:
        dispute = self._found[place]
        for side in SIDES:
            self.sides[side].show_side(dispute.side(side))
        self.leave.setText(dispute.summary().neither)

    def _settle(self, side: Choice | None) -> None:
        dispute = self._found[self.table.currentIndex().row()]

        def settled(_: object) -> None:
            self._show([other for other in self._found if other != dispute])
            self._count.recount()

        if isinstance(dispute, DictionaryDispute):
            self.workspace.change(tr("Settle a conflict"), lambda _: dispute.settle(side), settled)
        else:
            self.query.start(lambda _: dispute.settle(side), settled)
