"""Two people's versions side by side, and choosing between them."""

import json
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from lexapp.dictionary import Node
from lexapp.dictionary.dictionary import decode_entry
from lexapp.dictionary.merge.conflicts import Conflict, open_conflicts, outcome, settle
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.team.merging import open_corpora
from lexapp.ui.history.difference_view import DifferenceView
from lexapp.ui.live_view import LiveView
from lexapp.ui.publishing.view import EntryView
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import button, column, label, row
from lexapp.ui.workspace import Workspace

if TYPE_CHECKING:
    from lexapp.corpus import Corpus


@dataclass(frozen=True)
class _Dispute:
    """Over an item of a corpus's sidecar."""

    corpus: "Corpus"
    name: str
    address: str
    values: tuple[Any, Any]


class ConflictsPage(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._found: list[Conflict | _Dispute] = []
        self.table = RowTable(tr("Conflicts"))
        self.table.reached.connect(self._compare)
        self._names = [label(role="heading"), label(role="heading")]
        self._entries, self._differences = (
            [EntryView(workspace), EntryView(workspace)],
            [DifferenceView(), DifferenceView()],
        )
        self.keep = [
            button(tr("Keep the &left"), partial(self._settle, 0)),
            button(tr("Keep the &right"), partial(self._settle, 1)),
        ]
        self.leave = button(tr("Leave it as it is &now"), partial(self._settle, None), "link")
        sides = (
            column(*parts)
            for parts in zip(self._names, self._differences, self._entries, self.keep, strict=True)
        )
        self.table.setMaximumHeight(170)
        self.setLayout(column(self.table, row(*sides), row(self.status, self.leave), margin=12))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        self.query.start(self._gather, self._show)

    def _gather(self, _progress: Progress) -> list[Conflict | _Dispute]:
        from lexapp.corpus.edit_merging import items, value_at

        found: list[Conflict | _Dispute] = [*open_conflicts(self.dictionary)]
        for link, corpus in open_corpora(self.workspace.project, []):
            now = items(corpus.edits)
            found += [
                _Dispute(corpus, link.name, address, (value_at(now, address), other))
                for address, others in corpus.edits.disputed.items()
                for other in others.values()
            ]
        return found

    def _show(self, found: list[Conflict | _Dispute]) -> None:
        self._found = found
        self.table.fill_lazily((tr("Where"), tr("What"), tr("Who")), len(found), self._row)
        for view in (*self._entries, *self._differences, *self._names, *self.keep, self.leave):
            view.setVisible(bool(found))
        self.status.setText(
            tr("Both versions are kept until you choose.") if found else tr("There is nothing to settle.")
        )
        self.table.selectRow(0)

    def _entry(self, conflict: Conflict, side: int) -> Node | None:
        body = outcome(self.dictionary, conflict, side)
        return decode_entry(body) if body else None

    def _row(self, place: int) -> tuple[str, str, str]:
        conflict = self._found[place]
        if isinstance(conflict, _Dispute):
            return conflict.name, tr("A correction or note in the corpus"), ""
        entry = (self._entry(conflict, 0) or self._entry(conflict, 1)) if conflict.kind == "entry" else None
        kinds = {
            "duplicate": tr("The same new headword: the one you keep takes in the other"),
            "proposal": tr("A proposal for a locked entry"),
        }
        usual = (
            tr("Changed by one, deleted by another")
            if None in conflict.clash.values
            else tr("Changed in two ways")
        )
        field = entry and entry.find("".join(conflict.clash.place[1:2]))
        schema = self.dictionary.schema
        where = [
            schema.headword(entry) if entry else conflict.record,
            *([schema[field.field].label] if field else []),
        ]
        return (
            " › ".join(where),
            kinds.get(conflict.what, usual),
            " · ".join(", ".join(names) for names in conflict.authors if names),
        )

    def _compare(self, place: int) -> None:
        conflict = self._found[place]
        for side in (0, 1):
            authors = conflict.authors[side] if isinstance(conflict, Conflict) else ()
            self._names[side].setText(
                ", ".join(authors) or (tr("The other version") if side else tr("As it is now"))
            )
            if isinstance(conflict, Conflict) and conflict.kind == "entry":
                own, other = self._entry(conflict, side), self._entry(conflict, 1 - side)
                self._entries[side].show_entry(own)
                if authors and own == self.dictionary.get(conflict.record):
                    self._names[side].setText(tr("{0} (in use for now)", ", ".join(authors)))
                self._differences[side].show_differences(
                    self.dictionary.schema, None if conflict.what == "duplicate" else other, own
                )
            else:
                where, values = (
                    (conflict.address.split("\t"), conflict.values)
                    if isinstance(conflict, _Dispute)
                    else (list(conflict.clash.place[1:]), conflict.clash.values)
                )
                shown = (
                    tr("(deleted)") if values[side] is None else json.dumps(values[side], ensure_ascii=False)
                )
                self._entries[side].show_entry(None)
                self._differences[side].setPlainText(f"{' › '.join(where)}\n\n{shown}")

    def _settle(self, side: int | None) -> None:
        conflict = self._found[self.table.currentIndex().row()]
        if isinstance(conflict, Conflict):
            self.workspace.change(
                tr("Settle a conflict"), lambda project: settle(project.dictionary, conflict, side)
            )
        else:
            self.workspace.commands.run(partial(_settle_dispute, conflict, side or 0))
        self._show([other for other in self._found if other is not conflict])


def _settle_dispute(dispute: _Dispute, side: int) -> None:
    from lexapp.corpus.edit_merging import settle_edit

    with dispute.corpus.editing() as edits:
        settle_edit(edits, dispute.address, dispute.values[side])
