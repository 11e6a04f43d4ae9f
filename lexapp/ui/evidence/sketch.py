"""The word sketch of the lines in the concordance, alone or beside another word's."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from lexapp.corpus import Hits
from lexapp.corpus.sketch import SketchCollocate, Sketcher
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.evidence.drafting import add_collocation, best_quotations
from lexapp.project.evidence.examples import Quotation
from lexapp.ui import menus
from lexapp.ui.corpus.page import PanelPage
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.rows import Row, RowTable
from lexapp.ui.widgets import column, named, on_page, row

Sketch = dict[str, list[SketchCollocate]]
Similar = list[tuple[str, float, list[str]]]


class SketchPage(PanelPage):
    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher)
        self.other = named(
            QLineEdit(placeholderText=tr("Compare with another word"), clearButtonEnabled=True),
            tr("Compare with"),
        )
        self.other.setMaximumWidth(240)
        self.other.returnPressed.connect(self.outdate)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QScrollArea.Shape.NoFrame)
        self.tables: dict[RowTable, list[SketchCollocate]] = {}
        self._sketched: Hits | None = None
        top = row(
            self.other,
            self.command_button(tr("Similar words"), self._find_similar),
            self.command_button(tr("Export…"), self._export),
            None,
            self.note,
        )
        self.setLayout(column(top, self._area, margin=6))
        searcher.answered.connect(self._follow_search)

    def _follow_search(self) -> None:
        # Opening a row's lines must not turn the sketch into one of those lines.
        if not self.searcher.search.finder:
            self.other.clear()
            self.outdate()

    def clear(self) -> None:
        self.tables, self._sketched = {}, None
        self._area.setWidget(QWidget())

    def refresh(self) -> None:
        answer, other = self.searcher.answer, self.other.text().strip()
        hits = (
            self._sketched
            if answer and answer.search.finder and self._sketched
            else answer.found
            if answer
            else None
        )
        if not hits:
            self.clear()
            self.note.setText(
                tr("Open an entry that the corpus has, or search for a word, to see its sketch.")
            )
            return

        def work(progress: Progress) -> tuple[Sketch, Sketch]:
            sketcher, least = Sketcher(hits.corpus), 2 if len(hits) > 40 else 1
            tag = hits.frequencies("node.tag")[0][0]
            sketches = [
                sketcher.sketch(each, least=least, progress=progress)
                for each in (hits, hits.corpus.lemma_hits(other, [tag] * bool(tag)))
            ]
            for collocate in (each for sketch in sketches for own in sketch.values() for each in own[:10]):
                _ = collocate.phrase
            return sketches[0], sketches[1]

        self.query.start(work, partial(self._show, hits, other), self.complain)

    def _show(self, hits: Hits, other: str, sketches: tuple[Sketch, Sketch]) -> None:
        self.clear()
        self._sketched, (own, theirs) = hits, sketches
        page, word = QWidget(), hits.lines(0, 1)[0].node
        page.setLayout(layout := row())
        on_page(page)
        for relation in dict.fromkeys([*own, *theirs]):
            if other:
                layout.addWidget(
                    self._comparison(relation, (word, other), own.get(relation, []), theirs.get(relation, []))
                )
            else:
                rows = own[relation]
                table = self._table(relation, rows)
                table.fill_lazily(
                    (relation, tr("Lines"), "logDice", tr("As in")),
                    len(rows),
                    partial(_cells, rows),
                    (max(12, len(relation)), 5, 7, 0),
                )
                layout.addWidget(table)
        layout.addStretch()
        self._area.setWidget(page)
        self.setFocusProxy(next(iter(self.tables), self.other))
        hint = tr(
            "Enter shows a row's lines. {} adds it to the sense, with its best example.",
            self.workspace.commands.keys(menus.TAKE_EXAMPLE),
        )
        self.note.setText(
            tr("The corpus does not have “{}”.", other)
            if other and not theirs
            else hint
            if own
            else tr("There are too few lines for a sketch.")
        )
        if self.hasFocus():
            self.setFocus()

    def _table(self, name: str, rows: list[SketchCollocate]) -> RowTable:
        table = RowTable(name)
        table.setFont(self.workspace.fonts.font(self.source.language))
        table.setFixedWidth(table.fontMetrics().horizontalAdvance("0") * (max(12, len(name)) + 42))
        table.copyable = self.source.required().is_owner
        table.opened.connect(
            lambda at: self.searcher.show_hits(rows[at].phrase, rows[at].hits) if rows else None
        )
        self.tables[table] = rows
        return table

    def _comparison(
        self, relation: str, words: tuple[str, str], own: list[SketchCollocate], theirs: list[SketchCollocate]
    ) -> RowTable:
        """From what only the first word has, through what they share, to what only the second has."""
        sides = [{each.collocate: each for each in rows} for rows in (own, theirs)]

        def leaning(word: str) -> float:
            return sum(
                sign * side[word].log_dice for sign, side in zip((-1, 1), sides, strict=True) if word in side
            )

        collocates = sorted({each.collocate for each in own[:10] + theirs[:10]}, key=leaning)
        table = self._table(relation, [sides[0].get(word) or sides[1][word] for word in collocates])
        table.fill(
            (relation, *words),
            [(word, *(side[word].log_dice if word in side else "" for side in sides)) for word in collocates],
            (0, 12, 12),
        )
        return table

    def _find_similar(self) -> None:
        if hits := self._sketched:
            self.query.start(
                lambda progress: Sketcher(hits.corpus).similar(hits, progress=progress),
                self._show_similar,
                self.complain,
            )

    def _show_similar(self, similar: Similar) -> None:
        def compare(at: int) -> None:
            self.other.setText(similar[at][0])
            self.outdate()

        self.tables, table = {}, RowTable(tr("Similar words"))
        table.fill(
            (tr("Similar word"), tr("Shared, %"), tr("Both go with")),
            [(word, 100 * share, ", ".join(both)) for word, share, both in similar],
            (20, 10),
        )
        table.opened.connect(compare)
        self._area.setWidget(table)
        table.setFocus()
        self.note.setText(
            tr("Enter compares the two words.") if similar else tr("No word shares two of its collocates.")
        )

    def take(self) -> None:
        chosen = [
            rows[table.currentIndex().row()]
            for table, rows in self.tables.items()
            if table.hasFocus() and table.currentIndex().isValid()
        ]
        workspace = self.workspace
        entry_id, node_id = workspace.selection.cursor.entry_id, workspace.selection.stored_cursor
        if not chosen or not entry_id:
            raise LexappError(tr("Open an entry and choose a row of its sketch first."))
        phrase = chosen[0].phrase

        def add(quotations: list[Quotation]) -> None:
            workspace.change(
                tr("Add collocation"),
                lambda p: add_collocation(p.dictionary, entry_id, node_id, phrase, quotations),
                lambda added: workspace.go_to(entry_id, added) if added else None,
            )

        workspace.query(title=tr("Choosing an example")).start(
            lambda _: best_quotations(chosen[0].hits(), 1), add
        )

    def _export(self) -> None:
        rows = [each for own in self.tables.values() for each in own]
        self.export(
            tr("word sketch"),
            ("relation", "collocate", "frequency", "logDice", "phrase"),
            ((each.relation, *_cells(rows, at)) for at, each in enumerate(rows)),
        )


def _cells(rows: list[SketchCollocate], at: int) -> Row:
    return rows[at].collocate, rows[at].frequency, rows[at].log_dice, rows[at].phrase
