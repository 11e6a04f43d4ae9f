"""The lines in the order of how well they would serve as examples."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.evidence.searches import Named
from lexapp.ui import menus
from lexapp.ui.corpus.concordance import Concordance
from lexapp.ui.widgets import button

if TYPE_CHECKING:
    from lexapp.corpus import Hits, Line
    from lexapp.corpus.good_examples import Ranking


class BestExamples(QObject):
    def __init__(self, page: Concordance) -> None:
        super().__init__(page)
        self._searcher = page.searcher
        self._ordering = Named(tr("best first"), self._rank)
        self._ranking: Ranking | None = None
        action = page.workspace.commands.add(menus.BEST_EXAMPLES, self._toggle)
        self._button = button(tr("Best examples"), action.trigger)
        self._button.setCheckable(True)
        self._button.setToolTip(action.toolTip())
        page.add_ordering_button(self._button)
        page.add_key("B", self._toggle)
        page.table.lines.explain_with(self._why)
        page.searcher.answered.connect(lambda: self._button.setChecked(self._chosen))
        page.source.changed.connect(self._forget)

    @property
    def _chosen(self) -> bool:
        return self._searcher.search.ordering is self._ordering

    def _forget(self) -> None:
        self._ranking = None

    def _toggle(self) -> None:
        self._searcher.change(ordering=None if self._chosen else self._ordering)

    def _rank(self, hits: "Hits", progress: Progress) -> "Hits":
        from lexapp.corpus.good_examples import ranker_of

        ranking = self._ranking = ranker_of(hits.corpus).rank(hits, progress)
        return ranking.hits

    def _why(self, line: "Line") -> str:
        return self._ranking.why(line.start) if self._chosen and self._ranking else ""
