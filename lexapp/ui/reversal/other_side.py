"""Translations that have no entry on the other side, and drafting those entries."""

from functools import partial

from lexapp.dictionary.reversal import Missing, missing
from lexapp.messages import tr
from lexapp.project.bulk import reverse_entries
from lexapp.ui.live_view import LiveView
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import button, column, row
from lexapp.ui.workspace import Bulk, Workspace


class OtherSidePage(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._missing: list[Missing] = []
        self.table = RowTable(tr("Translations without an entry"))
        self.table.opened.connect(self._draft_selected)
        top = row(
            button(tr("Draft entries for those selected"), self._draft_selected),
            button(tr("Reverse every entry"), self._draft_all),
            None,
        )
        self.setLayout(column(top, self.table, self.status, margin=12))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        self.query.start(
            partial(missing, self.dictionary, self.workspace.selection.side), self._show, self.complain
        )

    def _show(self, found: list[Missing]) -> None:
        self._missing = found
        self.table.fill_lazily(
            (tr("Translation"), tr("Uses"), tr("In the entries")),
            len(found),
            self._row,
            (34, 6),
        )
        self.table.selectRow(0)
        self.status.setText(
            tr(
                "{0:,} translations have no entry. Drafts are not published until you accept them.",
                len(found),
            )
            if found
            else tr("Every translation on this side has an entry on the other.")
        )

    def _row(self, place: int) -> tuple[str, int, str]:
        term = self._missing[place]
        return (
            term.text,
            len(term.entry_ids),
            ", ".join(map(self.dictionary.schema.headword, self.dictionary.entries(term.entry_ids[:8]))),
        )

    def _draft_selected(self) -> None:
        if chosen := [self._missing[place] for place in self.table.selected_rows()]:
            self._draft(
                list(dict.fromkeys(key for term in chosen for key in term.entry_ids)),
                frozenset(term.text for term in chosen),
            )

    def _draft_all(self) -> None:
        self._draft(self.dictionary.index.ids(self.workspace.selection.side), frozenset())

    def _draft(self, ids: list[str], only: frozenset[str]) -> None:
        title, workspace = tr("Draft the other side"), self.workspace
        workspace.change(
            title,
            Bulk(partial(reverse_entries, ids, only, title), 3 * len(ids)),
            lambda made: workspace.tell(tr("Entries drafted: {0:,}", len(made))),
        )
