"""The words in a window around the hits, by four measures."""

from dataclasses import astuple
from functools import partial

from PySide6.QtWidgets import QSpinBox

from lexapp.corpus.collocations import WIDEST, Collocations
from lexapp.messages import tr
from lexapp.ui.corpus.page import PanelPage
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import column, named, row


class CollocationPage(PanelPage):
    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher)
        self._kind = DropDown(tr("Count"), {"lemma": tr("Lemmas"), "word": tr("Words")})
        self._before = named(QSpinBox(maximum=WIDEST, value=3, suffix=tr(" before")), tr("Words before"))
        self._after = named(QSpinBox(maximum=WIDEST, value=3, suffix=tr(" after")), tr("Words after"))
        self._measures = {
            "frequency": tr("Lines"),
            "log_dice": "logDice",
            "mi": "MI",
            "t_score": tr("t-score"),
            "log_likelihood": tr("Log-likelihood"),
        }
        self._measure = DropDown(
            tr("Order"), {name: tr("By {}", text) for name, text in self._measures.items()}
        )
        self._measure.choose("log_dice")
        self.table = RowTable(tr("Collocations"))
        self._found: Collocations | None = None
        export = self.command_button(
            tr("Export…"),
            lambda: self.export(
                tr("collocations"), self.table.rows.headings, map(astuple, self._found or ())
            ),
        )
        self.setLayout(
            column(
                row(self._kind, self._before, self._after, self._measure, export, None, self.note),
                self.table,
                margin=6,
            )
        )
        for changed in (
            self._kind.activated,
            self._measure.activated,
            self._before.valueChanged,
            self._after.valueChanged,
        ):
            changed.connect(self.outdate)
        searcher.answered.connect(lambda: None if searcher.search.finder and self._found else self.outdate())
        self.table.opened.connect(self._open)
        self.setFocusProxy(self.table)

    def clear(self) -> None:
        self._found = None
        self.table.fill((), [])

    def refresh(self) -> None:
        if not (answer := self.searcher.answer) or not answer.found:
            self.clear()
            self.note.setText(
                tr("Open an entry that the corpus has, or search for a word, to see its collocates.")
            )
            return
        count = partial(
            Collocations,
            answer.found,
            self._before.value(),
            self._after.value(),
            attribute=self._kind.key,
            measure=self._measure.key,
        )
        self.query.start(lambda progress: count(progress=progress), self._show, self.complain)

    def _show(self, found: Collocations) -> None:
        self._found, (lines, *measures) = found, self._measures.values()
        self.table.copyable = self.source.required().is_owner
        self.table.fill_lazily(
            (tr("Collocate"), lines, tr("In the corpus"), *measures),
            len(found),
            lambda at: astuple(found[at]),
            (30, *[14] * 6),
        )
        self.note.setText(
            tr("Enter shows a row's lines.") if len(found) else tr("No word stands near it twice.")
        )

    def _open(self, at: int) -> None:
        if self._found:
            self.searcher.show_hits(f"… {self._found[at].word}", partial(self._found.hits, at))
