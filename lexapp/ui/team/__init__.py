"""Working with colleagues: merging their copies, the server, and conflicts."""

from functools import partial
from typing import TYPE_CHECKING

from lexapp.dictionary.merge.conflicts import Conflict, open_conflicts
from lexapp.ui.dialogs import choose_file
from lexapp.ui.frame import Frame
from lexapp.ui.team.server import Server, join_dialog
from lexapp.ui.widgets import button

if TYPE_CHECKING:
    from lexapp.project.merging import Outcome
    from lexapp.ui.window import MainWindow


def install_general(window: "MainWindow") -> None:
    window.commands.add(
        "join_team", window.tr("Join a project on a server…"), partial(join_dialog, window), "team", group=2
    )


def install(frame: Frame) -> None:
    workspace, tr = frame.workspace, frame.tr

    def conflicts() -> None:
        from lexapp.ui.team.conflicts_page import ConflictsPage

        frame.show_page(tr("Conflicts"), lambda: ConflictsPage(workspace))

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
        workspace.warn("\n".join(outcome.lines(workspace.dictionary)), {**offers, tr("Conflicts"): conflicts})

    def merge() -> None:
        from lexapp.project.merging import merge_dictionary, merge_sidecars

        if not (path := choose_file(frame, tr("A colleague's copy"), tr("lexapp projects (*.lexproject)"))):
            return

        def with_sidecars(outcome: "Outcome") -> None:
            workspace.task(
                tr("Merging"),
                lambda _: merge_sidecars(workspace.project, path, outcome),
                lambda _: report(outcome),
            )

        workspace.long_change(tr("Merge"), partial(merge_dictionary, path), with_sidecars)

    workspace.commands.add("merge_copy", tr("Merge a colleague's copy…"), merge, "team")
    workspace.commands.add("conflicts", tr("Conflicts"), conflicts, "team")
    waiting, counting = button("", conflicts, "link"), workspace.query(frame)

    def show_count(found: list[Conflict]) -> None:
        waiting.setText(tr("Conflicts to settle: {0:,}").format(len(found)))
        waiting.setVisible(bool(found))

    frame.add_status(waiting)
    waiting.hide()
    for signal in (workspace.opened, workspace.changed):
        signal.connect(lambda: counting.start(lambda _: open_conflicts(workspace.dictionary), show_count))
    frame.add_status(Server(workspace, report))
