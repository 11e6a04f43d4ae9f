"""A frequency table of the hits, and their spread over the corpus."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox

from lexapp.messages import tr
from lexapp.project.evidence.searches import Counted, InStretch, Named
from lexapp.ui.corpus.arranging import KeyChooser
from lexapp.ui.corpus.page import PanelPage
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.plots import Plot
from lexapp.ui.rows import RowTable
from lexapp.ui.widgets import column, label, row

if TYPE_CHECKING:
    from lexapp.corpus import Frequencies

_BARS = 120


class FrequencyPage(PanelPage):
    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher)
        self._key = KeyChooser(searcher, "node", optional=False)
        self._fold = QCheckBox(tr("Ignore case"))
        self._fold.setChecked(True)
        self.table = RowTable(tr("Frequencies"))
        self._plot = Plot(tr("Spread over the texts"), tr("The texts, in order"), tr("Hits"))
        self._found: Frequencies | None = None
        self._bounds: list[int] = []
        export = self.command_button(
            tr("Export…"),
            lambda: self.export(tr("frequencies"), self.table.rows.headings[:2], self._found or ()),
        )
        top = row(label(tr("Count")), self._key.place, self._key.aspect, self._fold, export, None, self.note)
        self.setLayout(column(top, body := row(self.table, self._plot), margin=6))
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        for changed in (
            self._key.place.activated,
            self._key.aspect.activated,
            self._fold.toggled,
            searcher.answered,
        ):
            changed.connect(self.outdate)
        self.table.opened.connect(self._open_rows)
        self._plot.clicked.connect(self._open_bar)
        self.setFocusProxy(self.table)

    def clear(self) -> None:
        self._found, self._bounds = None, []
        self.table.fill((), [])
        self._plot.show_bars([])

    def refresh(self) -> None:
        if not (answer := self.searcher.answer) or not len(hits := answer.found):
            self.clear()
            self.note.setText(tr("Open an entry, or search in the concordance, to count its lines."))
            return
        key, fold, corpus = self._key.key, self._fold.isChecked(), hits.corpus
        parts = _BARS if len(corpus.texts) > _BARS or len(corpus.texts) < 3 else None

        def show(counted: tuple["Frequencies", list[int]]) -> None:
            table = self._found = counted[0]
            self._bounds = (
                [n * corpus.token_count // parts for n in range(parts + 1)]
                if parts
                else corpus.texts.bounds.tolist()
            )
            self.table.copyable = corpus.is_owner
            self.table.fill_lazily(
                (tr("Value"), tr("Frequency"), "%"),
                len(table),
                lambda at: (*table[at], 100 * table[at][1] / len(hits)),
                (0, 11, 6),
            )
            self._plot.show_bars(counted[1])
            self.note.setText(tr("Enter, or a click on a bar, shows the lines."))

        self.query.start(
            lambda progress: (
                hits.frequencies(key, ignore_case=fold, progress=progress),
                hits.spread(parts).tolist(),
            ),
            show,
            self.complain,
        )

    def _open_rows(self) -> None:
        if found := self._found:
            values = frozenset(found[at][0] for at in self.table.selected_rows()[:1000])
            self.searcher.narrow(
                Named(
                    f"{self._key.key} = {', '.join(values)[:40]}",
                    Counted(self._key.key, values, self._fold.isChecked()),
                )
            )

    def _open_bar(self, bar: int) -> None:
        if 0 <= bar < len(self._bounds) - 1:
            self.searcher.narrow(Named(tr("part {}", bar + 1), InStretch(*self._bounds[bar : bar + 2])))
