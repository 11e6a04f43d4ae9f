"""The problems of the whole dictionary."""

from collections import Counter

from lexapp.dictionary.checks import KINDS, Problem, all_problems, levels, set_levels
from lexapp.messages import tr
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.live_view import LiveView
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import button, column, row
from lexapp.ui.workspace import Workspace


class ChecksPage(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._all: list[Problem] = []
        self._shown: list[Problem] = []
        self.kind, self.table = DropDown(tr("Kind of problem")), RowTable(tr("Problems"))
        self.kind.activated.connect(self._narrow)
        self.table.opened.connect(
            lambda place: workspace.go_to(self._shown[place].entry_id, self._shown[place].node_id, edit=True)
        )
        top = row(
            self.kind,
            button(tr("Show in the headword list"), self._list),
            None,
            button(tr("Choose checks…"), self._choose, "link"),
        )
        self.setLayout(column(top, self.table, self.status, margin=12))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        dictionary = self.dictionary
        self.query.start(
            lambda progress: list(all_problems(dictionary, None, progress)), self._show, self.complain
        )

    def _show(self, problems: list[Problem]) -> None:
        self._all, counts = problems, Counter(problem.kind for problem in problems)
        self.kind.offer(
            {
                "": tr("All problems"),
                **{kind: f"{KINDS[kind]} ({count:,})" for kind, count in counts.items()},
            }
        )
        self._narrow()

    def _narrow(self) -> None:
        self._shown = [problem for problem in self._all if self.kind.key in ("", problem.kind)]
        self.table.fill_lazily((tr("Entry"), tr("Problem")), len(self._shown), self._row, (28,))
        self.status.setText(
            tr("Problems: {0:,}. Enter opens the entry there.", len(self._shown))
            if self._shown
            else tr("No problems found.")
        )

    def _row(self, place: int) -> tuple[str, str]:
        entry = self.dictionary.get(self._shown[place].entry_id)
        return self.dictionary.schema.headword(entry) if entry else "", self._shown[place].message()

    def _list(self) -> None:
        self.workspace.list_wanted.emit(
            self.kind.currentText(), list(dict.fromkeys(problem.entry_id for problem in self._shown))
        )

    def _choose(self) -> None:
        dialog = FormDialog(self, title := tr("Choose checks"))
        options = {
            "live": tr("While writing, and in the list"),
            "list": tr("Only in the list"),
            "off": tr("Off"),
        }
        boxes = {kind: dialog.add(name, DropDown(name, options)) for kind, name in KINDS.items()}
        for kind, level in levels(self.dictionary).items():
            boxes[kind].choose(level)
        dialog.finish(
            tr("OK"),
            lambda: self.workspace.change(
                title,
                lambda project: set_levels(
                    project.dictionary, {kind: box.key for kind, box in boxes.items()}
                ),
            ),
        )
