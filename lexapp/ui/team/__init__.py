"""Working with colleagues: merging their copies, the server, and conflicts."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from lexapp.messages import together, tr
from lexapp.ui import menus
from lexapp.ui.dialogs import choose_file
from lexapp.ui.frame import Frame, Page
from lexapp.ui.shell import Shell
from lexapp.ui.team.conflict_count import ConflictCount
from lexapp.ui.team.logins import join_dialog
from lexapp.ui.team.server import Server
from lexapp.ui.workspace import Workflow

if TYPE_CHECKING:
    from lexapp.project.team.outcome import Outcome


def install_general(window: Shell) -> None:
    window.commands.add(menus.JOIN_TEAM, partial(join_dialog, window))


def install(frame: Frame) -> None:
    workspace = frame.workspace

    def conflicts_page() -> QWidget:
        from lexapp.ui.team.conflicts_page import ConflictsPage

        return ConflictsPage(workspace, count)

    page = Page(menus.CONFLICTS, conflicts_page)
    show_conflicts = partial(frame.show_page, page)
    count = ConflictCount(workspace, show_conflicts)

    def report(outcome: "Outcome") -> None:
        offers = {}
        if ids := [key for key, came in outcome.report.arrivals.items() if came.kind == "entry"]:
            offers[tr("List the entries")] = partial(list_entries, ids)
        if outcome.conflicts:
            offers[tr("Conflicts")] = show_conflicts
        told = together(*outcome.lines())
        workspace.warn(told, offers)
        count.dismiss_when_fewer(told, outcome.conflicts)

    def list_entries(ids: list[str]) -> None:
        workspace.list_wanted.emit(tr("From colleagues"), workspace.dictionary.index.in_order(ids))

    def merge_file(path: Path) -> None:
        from lexapp.project.team.merging import merge

        workspace.change(
            tr("Merge"), Workflow(lambda project, progress: merge(project, path, progress)), report
        )

    def choose_copy() -> None:
        kinds = tr("lexapp projects and packs (*.lexproject *.lexpack)")
        if path := choose_file(frame, tr("A colleague's copy"), kinds):
            merge_file(path)

    def take_drop(paths: list[Path]) -> bool:
        from lexapp.project.team.merging import is_copy

        if wanted := is_copy(workspace.project, paths[0]):
            merge_file(paths[0])
        return wanted

    workspace.commands.add(menus.MERGE_COPY, choose_copy)
    frame.add_copy_target(take_drop)
    frame.add_page(page)
    frame.add_status(count)
    count.hide()
    frame.add_status(Server(workspace, report, count))
