"""Versions of entries, what each changed, and restoring one."""

from datetime import datetime

from PySide6.QtWidgets import QBoxLayout

from lexapp.dictionary import Node, history
from lexapp.messages import tr
from lexapp.ui.history.difference_view import DifferenceView
from lexapp.ui.live_view import LiveView
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import button, column, row
from lexapp.ui.workspace import Workspace


def when(time: int) -> str:
    return datetime.fromtimestamp(min(max(time, 86_400), 2**32)).strftime("%Y-%m-%d %H:%M")


class Versions(LiveView):
    def __init__(self, workspace: Workspace, follows_entry: bool) -> None:
        super().__init__(workspace, follows_entry)
        self.seqs: list[int] = []
        self.table, self.differences = RowTable(tr("Versions")), DifferenceView()
        self.restore = button(
            tr("Restore this version"), lambda: self._restore(self.table.currentIndex().row())
        )
        self.table.reached.connect(self._compare)
        self.table.opened.connect(self._restore)
        self.setFocusProxy(self.table)

    def ending(self) -> QBoxLayout:
        ending = row(self.status, self.restore)
        ending.setStretch(0, 1)
        return ending

    def show_versions(self, seqs: list[int], columns: slice) -> None:
        self.seqs = seqs
        headings = (tr("Entry"), tr("When"), tr("Who"), tr("What"))
        self.table.fill_lazily(
            headings[columns],
            len(seqs),
            lambda place: self._row(seqs[place])[columns],
            [0, 14, 0, 0][columns],
        )
        self.differences.clear()
        self.restore.setEnabled(bool(seqs))
        self.table.selectRow(0)

    def _row(self, seq: int) -> tuple[str, ...]:
        if not (version := history.version(self.dictionary, seq)):
            return ("",) * 4
        made, headword = (
            version.revision,
            self.dictionary.schema.headword(version.entry) if version.entry else "",
        )
        return headword, when(made.time), made.author, made.label

    def _compare(self, place: int) -> None:
        if version := history.version(self.dictionary, self.seqs[place]):
            self.differences.show_differences(self.dictionary.schema, version.before, version.after)

    def _restore(self, place: int) -> None:
        def show(entry: Node) -> None:
            self.workspace.go_to(entry.id)
            self.workspace.tell(tr("Restored. Undo takes it back."))

        self.workspace.change(
            tr("Restore a version"),
            lambda project: history.restore(project.dictionary, self.seqs[place]),
            show,
        )


class EntryHistory(Versions):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, follows_entry=True)
        self.setLayout(column(self.table, self.differences, self.ending(), margin=4))

    def refresh(self) -> None:
        revisions = history.revisions_of(self.dictionary, self.workspace.selection.cursor.entry_id)
        self.show_versions([revision.seq for revision in revisions], slice(1, None))
        self.status.setText("" if revisions else tr("Open an entry."))
