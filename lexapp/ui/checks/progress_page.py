"""How many entries have each status, by letter or by assignee."""

from functools import partial

from lexapp.dictionary.workflow import StatusTable, tally
from lexapp.messages import tr
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.live_view import LiveView
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import column, row
from lexapp.ui.workspace import Workspace


class ProgressPage(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._tally = StatusTable([])
        self.by = DropDown(tr("Rows"), {"": tr("By letter"), "assignee": tr("By assignee")})
        self.table = RowTable(tr("Progress"))
        self.by.activated.connect(lambda: self._show(self._tally))
        self.table.opened.connect(self._list)
        self.setLayout(column(row(self.by, None), self.table, self.status, margin=12))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        self.query.start(
            partial(tally, self.dictionary, self.workspace.selection.side), self._show, self.complain
        )

    def _groups(self) -> dict[str, dict[str, list[str]]]:
        return self._tally.by_assignee if self.by.key else self._tally.by_letter

    def _show(self, found: StatusTable) -> None:
        self._tally, none = found, tr("(none)")
        counts = {
            name: [len(group.get(status, ())) for status in found.statuses]
            for name, group in self._groups().items()
        }
        lines = [(name or none, line) for name, line in counts.items()]
        lines.append(
            (
                tr("Total"),
                [sum(line[place] for line in counts.values()) for place in range(len(found.statuses))],
            )
        )
        headings = ("", *(status or tr("No status") for status in found.statuses), tr("Total"))
        self.table.fill(headings, [[name, *line, sum(line)] for name, line in lines])
        self.status.setText(
            tr(
                "Double-click a number to list its entries. Add the fields Status and Assignee to an "
                "entry, or to many with Bulk edit."
            )
        )

    def _list(self, place: int) -> None:
        groups, status = list(self._groups().values()), self.table.currentIndex().column() - 1
        statuses = self._tally.statuses[status : status + 1] or self._tally.statuses
        ids = [
            key
            for group in groups[place : place + 1] or groups
            for name in statuses
            for key in group.get(name, ())
        ]
        self.workspace.list_wanted.emit(tr("Progress"), self.dictionary.index.in_order(ids))
