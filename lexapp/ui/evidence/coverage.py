"""The dictionary against the corpus."""

from dataclasses import astuple
from functools import partial

from PySide6.QtWidgets import QSpinBox

from lexapp.dictionary import Change
from lexapp.errors import LexappError
from lexapp.messages import plural, tr
from lexapp.project.evidence.coverage import Coverage, Gap, compare, fill_bands, ignore
from lexapp.project.evidence.drafting import draft_entries
from lexapp.ui.corpus.page import PanelPage
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.rows import Row, RowTable
from lexapp.ui.widgets import column, row
from lexapp.ui.workspace import Bulk


class CoveragePage(PanelPage):
    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher)
        views = {
            "missing": tr("Lemmas with no entry"),
            "other_classes": tr("Parts of speech with no entry"),
            "unattested": tr("Entries with no hits"),
            "letters": tr("Share of each letter"),
        }
        self.view = DropDown(tr("Show"), views)
        self.table = RowTable(tr("Coverage"))
        self._found: Coverage | None = None
        self._gaps: list[Gap] = []
        self._for_gaps = [
            self.command_button(tr("Draft entries…"), self.take),
            self.command_button(tr("Ignore for good"), self._ignore),
        ]
        export = self.command_button(tr("Export…"), self._export)
        self.setLayout(
            column(
                row(
                    self.view,
                    *self._for_gaps,
                    self.command_button(tr("Frequency bands…"), self._ask_bands),
                    export,
                    None,
                    self.note,
                ),
                self.table,
                margin=6,
            )
        )
        self.view.currentIndexChanged.connect(self._fill)
        self.table.opened.connect(self._open)
        self.workspace.changed.connect(self._follow_change)
        self.setFocusProxy(self.table)

    def _follow_change(self, change: Change) -> None:
        if change.label != tr("Typing"):
            self.outdate()

    def clear(self) -> None:
        self._found = None
        self._fill()

    def refresh(self) -> None:
        self.query.start(
            partial(compare, self.workspace.dictionary, self.source.required(), self.source.language),
            self._show,
            self.complain,
        )

    def _show(self, found: Coverage) -> None:
        self._found = found
        at = self.table.currentIndex().row()
        self.table.copyable = self.source.required().is_owner
        self.note.setText(tr("The dictionary covers {share:.1%} of the running words.", share=found.share))
        self._fill()
        self.table.go_to_row(at)

    def _fill(self) -> None:
        found, view, dictionary = self._found, self.view.key, self.workspace.dictionary
        self._gaps = getattr(found, view) if found and view in ("missing", "other_classes") else []
        for each in self._for_gaps:
            each.setEnabled(bool(self._gaps))
        if found and view == "letters":
            self.table.fill(
                (tr("Letter"), tr("% of entries"), tr("% of lemmas")),
                found.letters,
                (10, 16, 16),
            )
        elif found and view == "unattested":
            ids = found.unattested

            def describe(at: int) -> Row:
                entry = dictionary.get(ids[at])
                return (
                    (dictionary.schema.headword(entry), ", ".join(dictionary.schema.parts_of_speech(entry)))
                    if entry
                    else ("", "")
                )

            self.table.fill_lazily((tr("Entry"), tr("Part of speech")), len(ids), describe, (30, 20))
        else:
            gaps = self._gaps
            self.table.fill_lazily(
                (tr("Lemma"), tr("Tag"), tr("Frequency")),
                len(gaps),
                lambda at: astuple(gaps[at]),
                (30, 12, 14),
            )

    def _open(self, at: int) -> None:
        if self._gaps:
            gap = self._gaps[at]
            self.searcher.show_hits(gap.lemma, partial(gap.hits, self.source.required()))
        elif self._found and self.view.key == "unattested":
            self.workspace.go_to(self._found.unattested[at], edit=True)

    def _export(self) -> None:
        rows = self.table.rows
        self.export(self.view.currentText(), rows.headings, map(rows.row, range(rows.count)))

    def _selected(self) -> list[Gap]:
        return [self._gaps[at] for at in self.table.selected_rows()] if self._gaps else []

    def _ignore(self) -> None:
        corpus, language = self.source.required(), self.source.language
        gaps = self._selected()
        if not gaps:
            raise LexappError(tr("Select the lemmas to ignore first."))
        self.workspace.change(
            tr("Ignore lemmas"), lambda project: ignore(project.dictionary, corpus, language, gaps)
        )

    def take(self) -> None:
        corpus = self.source.required()
        gaps, selected = self._gaps, self._selected()
        if not gaps:
            return
        note = tr(
            "Each gets its part of speech, forms and best examples, and is marked as a draft until you "
            "accept it."
        )
        dialog = FormDialog(self, tr("Draft entries"), note)
        options = (
            {"selected": plural("The selected lemma", "The {count:,} selected lemmas", len(selected))}
            if selected
            else {}
        )
        which = dialog.add(tr("For"), DropDown("", options | {"first": tr("The commonest lemmas")}))
        count = dialog.add(tr("How many"), QSpinBox(minimum=1, maximum=len(gaps), value=500))
        examples = dialog.add(tr("Examples for each"), QSpinBox(maximum=10, value=2))
        which.currentIndexChanged.connect(lambda: count.setEnabled(which.key == "first"))
        count.setEnabled(not selected)

        def start() -> None:
            chosen = gaps[: count.value()] if which.key == "first" else selected
            work = partial(
                draft_entries, corpus.path, corpus.keys, self.source.language, chosen, examples.value()
            )
            dialog.hide()
            self.workspace.change(
                tr("Drafting entries"), Bulk(work), partial(self.workspace.list_wanted.emit, tr("Drafts"))
            )

        dialog.finish(tr("Draft"), start)

    def _ask_bands(self) -> None:
        if not (found := self._found):
            return
        dialog = FormDialog(
            self,
            tr("Frequency bands"),
            tr("The field “Frequency band” of every entry is set from its hits in this corpus."),
        )
        limits = [
            dialog.add(
                tr("{stars} for the commonest", stars="★" * stars), QSpinBox(maximum=1_000_000, value=limit)
            )
            for stars, limit in ((3, 500), (2, 1000), (1, 1500))
        ]

        def start() -> None:
            work = partial(fill_bands, found, [box.value() for box in limits])
            dialog.hide()
            self.workspace.change(dialog.title, Bulk(work, len(found.frequencies)))

        dialog.finish(tr("Fill"), start)
