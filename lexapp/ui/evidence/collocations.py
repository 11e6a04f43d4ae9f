"""The words in a window around the hits, by four measures."""

from dataclasses import astuple
from functools import partial

from PySide6.QtWidgets import QSpinBox

from lexapp.corpus.collocations import WIDEST, Collocations
from lexapp.messages import tr
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.evidence.hits_page import HitsPage
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import column, label, named, row


class CollocationPage(HitsPage):
    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher)
        self._kind = DropDown(tr("Count"), {"lemma": tr("Lemmas"), "word": tr("Words")})
        self._before = named(QSpinBox(maximum=WIDEST, value=3), tr("Words before"))
        self._after = named(QSpinBox(maximum=WIDEST, value=3), tr("Words after"))
        orders = {
            "frequency": tr("By lines"),
            "log_dice": tr("By logDice"),
            "mi": tr("By MI"),
            "t_score": tr("By t-score"),
            "log_likelihood": tr("By log-likelihood"),
        }
        self._measure = DropDown(tr("Order"), orders)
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
                row(
                    self._kind,
                    label(tr("Words before")),
                    self._before,
                    label(tr("Words after")),
                    self._after,
                    self._measure,
                    export,
                    None,
                    self.note,
                ),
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
        self.table.opened.connect(self._open)
        self.setFocusProxy(self.table)

    def clear(self) -> None:
        self._found = None
        self.table.fill((), [])

    def refresh(self) -> None:
        if not self.hits:
            self.clear()
            self.note.setText(
                tr("Open an entry that the corpus has, or search for a word, to see its collocates.")
            )
            return
        count = partial(
            Collocations,
            self.hits,
            self._before.value(),
            self._after.value(),
            attribute=self._kind.key,
            measure=self._measure.key,
        )
        self.query.start(lambda progress: count(progress=progress), self._show, self.complain)

    def _show(self, found: Collocations) -> None:
        self._found = found
        self.table.copyable = self.source.required().is_owner
        self.table.fill_lazily(
            (
                tr("Collocate"),
                tr("Lines"),
                tr("In the corpus"),
                tr("logDice"),
                tr("MI"),
                tr("t-score"),
                tr("Log-likelihood"),
            ),
            len(found),
            lambda at: astuple(found[at]),
            (30, *[14] * 6),
        )
        self.note.setText(
            tr("Enter shows a row's lines.") if len(found) else tr("No word stands near it twice.")
        )

    def _open(self, at: int) -> None:
        if self._found:
            self.show_lines(f"… {self._found[at].word}", partial(self._found.hits, at))
