"""The open entry's problems, below the side tabs."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from lexapp.dictionary.checks import Problem, live_problems
from lexapp.ui.live_view import LiveView
from lexapp.ui.widgets import button, column, literal, tooltip
from lexapp.ui.workspace import Workspace

_SHOWN = 3


class LiveChecks(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, follows_entry=True)
        self.problems: list[Problem] = []
        self._lines = [button("", partial(self._go, place), "link") for place in range(_SHOWN)]
        for line in self._lines:
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            line.setStyleSheet("text-align: left")
            line.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = column(*self._lines, margin=4)
        layout.setSpacing(0)
        self.setLayout(layout)
        self._show([])

    def refresh(self) -> None:
        entry, dictionary = self.workspace.selection.entry, self.dictionary
        self.query.start(lambda _: live_problems(dictionary, entry) if entry else [], self._show)

    def _show(self, problems: list[Problem]) -> None:
        self.problems = problems
        for place, line in enumerate(self._lines):
            line.setVisible(place < len(problems))
            if place < len(problems):
                line.setText(f"⚠ {literal(problems[place].message())}")
                line.setToolTip(tooltip("\n".join(problem.message() for problem in problems[:30])))

    def _go(self, place: int) -> None:
        self.workspace.go_to(self.problems[place].entry_id, self.problems[place].node_id, edit=True)
