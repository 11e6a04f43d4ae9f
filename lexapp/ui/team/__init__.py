"""Working with colleagues: merging their copies, the server, and conflicts."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from lexapp.dictionary.merge.conflicts import Conflict, open_conflicts
from lexapp.messages import together, tr, verbatim
from lexapp.ui import menus
from lexapp.ui.dialogs import choose_file
from lexapp.ui.frame import Frame, Page
from lexapp.ui.shell import Shell
from lexapp.ui.team.server import Server, join_dialog
from lexapp.ui.widgets import button
from lexapp.ui.workspace import Bulk

if TYPE_CHECKING:
    from lexapp.project.team.merging import Outcome


def install_general(window: Shell) -> None:
    window.commands.add(menus.JOIN_TEAM, partial(join_dialog, window))


def install(frame: Frame) -> None:
    workspace = frame.workspace

    def conflicts_page() -> QWidget:
        from lexapp.ui.team.conflicts_page import ConflictsPage

        return ConflictsPage(workspace)

    page = Page(menus.CONFLICTS, conflicts_page)
    conflicts = partial(frame.show_page, page)

    def report(outcome: "Outcome") -> None:
        ids = [key for key, came in outcome.report.arrivals.items() if came.kind == "entry"]
        offers = (
            {
                tr("List the entries"): lambda: workspace.list_wanted.emit(
                    tr("From colleagues"), workspace.dictionary.index.in_order(ids)
                )
            }
            if ids
            else {}
        )
        workspace.warn(
            together(*map(verbatim, outcome.lines(workspace.dictionary))),
            {**offers, tr("Conflicts"): conflicts},
        )

    def merge() -> None:
        from lexapp.project.team.merging import merge_dictionary, merge_sidecars

        if not (path := choose_file(frame, tr("A colleague's copy"), tr("lexapp projects (*.lexproject)"))):
            return

        def with_sidecars(outcome: "Outcome") -> None:
            workspace.query(title=tr("Merging")).start(
                lambda _: merge_sidecars(workspace.project, path, outcome), lambda _: report(outcome)
            )

        workspace.change(tr("Merge"), Bulk(partial(merge_dictionary, path)), with_sidecars)

    workspace.commands.add(menus.MERGE_COPY, merge)
    frame.add_page(page)
    waiting, counting = button("", conflicts, "link"), workspace.query(frame)

    def show_count(found: list[Conflict]) -> None:
        waiting.setText(tr("Conflicts to settle: {0:,}", len(found)))
        waiting.setVisible(bool(found))

    frame.add_status(waiting)
    waiting.hide()
    for signal in (workspace.opened, workspace.changed):
        signal.connect(lambda: counting.start(lambda _: open_conflicts(workspace.dictionary), show_count))
    frame.add_status(Server(workspace, report))
