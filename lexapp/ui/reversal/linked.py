"""Beside an entry: the other side's entries that are linked with it, and what refers to it."""

from functools import partial

from lexapp.dictionary import Node, reversal
from lexapp.dictionary.references import referrers
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.bulk import reverse_entries
from lexapp.ui.live_view import LiveView
from lexapp.ui.publishing.view import EntryView
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import button, column
from lexapp.ui.workspace import Bulk, Workspace


class Linked(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, follows_entry=True)
        self._found: list[tuple[str, str, Node | None]] = []
        self.table, self.view = RowTable(tr("Linked entries")), EntryView(workspace)
        self.table.horizontalHeader().hide()
        self.table.reached.connect(lambda place: self.view.show_entry(self._found[place][2]))
        self.table.opened.connect(self._open)
        self._draft = button(tr("Draft the missing entries"), lambda: self._reverse(frozenset()), "link")
        self.setLayout(column(self.status, self.table, self.view, self._draft, margin=4))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        entry, dictionary = self.workspace.selection.entry, self.dictionary
        both, named, naming, lacking, refers = (
            tr("both ways"),
            tr("does not name this entry"),
            tr("names this entry"),
            tr("has no entry"),
            tr("refers to this entry"),
        )

        def work(progress: Progress) -> list[tuple[str, str, Node | None]]:
            if entry is None:
                return []
            links, terms = reversal.links(dictionary, entry, progress)
            entries = [
                (link.entry, both if link.named and link.naming else named if link.named else naming)
                for link in links
            ]
            entries += {other.id: (other, refers) for other, _ in referrers(dictionary, entry)}.values()
            return [
                *((dictionary.schema.headword(other), how, other) for other, how in entries),
                *((text, lacking, None) for text in dict.fromkeys(term.text for term in terms)),
            ]

        self.query.start(work, self._show)

    def _show(self, found: list[tuple[str, str, Node | None]]) -> None:
        self._found = found
        self.table.fill(("", ""), [line[:2] for line in found])
        self.view.show_entry(None)
        self.table.selectRow(0)
        self.status.setText(
            tr("Entries that this one's translations name, or that refer to it, appear here.")
        )
        self.status.setVisible(not found)
        self._draft.setVisible(any(entry is None for _, _, entry in found))

    def _open(self, place: int) -> None:
        text, _, entry = self._found[place]
        if entry:
            self.workspace.go_to(entry.id, edit=True)
        else:
            self._reverse(frozenset([text]))

    def _reverse(self, only: frozenset[str]) -> None:
        title = tr("Draft the other side")
        self.workspace.change(
            title, Bulk(partial(reverse_entries, [self.workspace.selection.cursor.entry_id], only, title), 1)
        )
