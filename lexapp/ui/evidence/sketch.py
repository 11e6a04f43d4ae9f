"""The word sketch of the lines in the concordance, alone or beside another word's."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from lexapp.corpus.sketch import SketchCollocate, Sketcher
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.evidence.drafting import add_collocation, best_quotations
from lexapp.project.evidence.examples import Quotation
from lexapp.project.evidence.sketches import Contrast, Sketch, contrast, sketch_hits
from lexapp.ui import menus
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.evidence.hits_page import HitsPage
from lexapp.ui.rows import Row, RowTable
from lexapp.ui.widgets import column, named, on_page, row

Similar = list[tuple[str, float, list[str]]]


class SketchPage(HitsPage):
    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher)
        self.other = named(
            QLineEdit(placeholderText=tr("Compare with…"), clearButtonEnabled=True),
            tr("Compare with"),
        )
        self.other.setMaximumWidth(240)
        self.other.returnPressed.connect(self.outdate)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QScrollArea.Shape.NoFrame)
        self.tables: dict[RowTable, list[SketchCollocate]] = {}
        top = row(
            self.other,
            self.command_button(tr("Similar words"), self._find_similar),
            self.command_button(tr("Export…"), self._export),
            None,
            self.note,
        )
        self.setLayout(column(top, self._area, margin=6))

    def follow_hits(self) -> None:
        self.other.clear()
        self.outdate()

    def clear(self) -> None:
        had_keyboard = any(table.hasFocus() for table in self._area.findChildren(RowTable))
        self.tables = {}
        self._area.setWidget(QWidget())
        if had_keyboard:
            self.setFocus()

    def refresh(self) -> None:
        hits, other = self.hits, self.other.text().strip()
        if not hits:
            self.clear()
            self.note.setText(
                tr("Open an entry that the corpus has, or search for a word, to see its sketch.")
            )
        elif other:
            words = hits.sample(200).frequencies("node.lemma")[0][0], other
            self.query.start(
                partial(contrast, hits, other), partial(self._show_contrast, words), self.complain
            )
        else:
            self.query.start(partial(sketch_hits, hits), self._show_sketch, self.complain)

    def _show_sketch(self, sketch: Sketch) -> None:
        self.clear()
        for relation, rows in sketch.items():
            self._table(relation, rows).fill_lazily(
                (relation, tr("Lines"), tr("logDice"), tr("As in")),
                len(rows),
                partial(_cells, rows),
                (max(12, len(relation)), 5, 7, 0),
            )
        self._lay_out()

    def _show_contrast(self, words: Sequence[str], relations: dict[str, list[Contrast]]) -> None:
        self.clear()
        for relation, rows in relations.items():
            cells = [(each.either.collocate, *("" if n is None else n for n in each.scores)) for each in rows]
            table = self._table(relation, [each.either for each in rows])
            table.fill((relation, *words), cells, (0, 12, 12))
        self._lay_out()

    def _lay_out(self) -> None:
        page = QWidget()
        page.setLayout(row(*self.tables, None))
        on_page(page)
        self._area.setWidget(page)
        if not self.tables:
            self.note.setText(tr("There are too few lines for a sketch."))
            return
        waiting = self.hasFocus()
        self.setFocusProxy(next(iter(self.tables)))
        if waiting:
            self.setFocus()
        key = self.workspace.commands.keys(menus.TAKE_EXAMPLE)
        self.note.setText(
            tr("Enter shows a row's lines. {key} adds it to the sense, with its best example.", key=key)
        )

    def _table(self, name: str, rows: list[SketchCollocate]) -> RowTable:
        table = RowTable(name)
        table.setFont(self.workspace.fonts.font(self.source.language))
        table.setFixedWidth(table.fontMetrics().horizontalAdvance("0") * (max(12, len(name)) + 42))
        table.copyable = self.source.required().is_owner
        table.opened.connect(lambda at: self.show_lines(rows[at].phrase, rows[at].hits))
        self.tables[table] = rows
        return table

    def _find_similar(self) -> None:
        if hits := self.hits:
            self.query.start(
                lambda progress: Sketcher(hits.corpus).similar(hits, progress=progress),
                self._show_similar,
                self.complain,
            )

    def _show_similar(self, similar: Similar) -> None:
        def compare(at: int) -> None:
            self.other.setText(similar[at][0])
            self.outdate()

        self.clear()
        table = RowTable(tr("Similar words"))
        table.copyable = self.source.required().is_owner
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
        if not self.tables:
            raise LexappError(tr("There is no sketch to export. Search for a word first."))
        models = [table.rows for table in self.tables]
        headings = (tr("Relation"), tr("Collocate"), *models[0].headings[1:])
        rows = ((model.headings[0], *model.row(at)) for model in models for at in range(model.count))
        self.export(tr("word sketch"), headings, rows)


def _cells(rows: list[SketchCollocate], at: int) -> Row:
    return rows[at].collocate, rows[at].frequency, rows[at].log_dice, rows[at].phrase
