"""A page about the lines in the concordance, whose rows lead to some of those lines."""

from collections.abc import Callable

from lexapp.corpus import Hits
from lexapp.ui.corpus.page import PanelPage
from lexapp.ui.corpus.searching import Searcher


class HitsPage(PanelPage):
    """While the concordance shows the lines of one of its rows, the page stays about all the lines."""

    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher)
        self.hits: Hits | None = searcher.answer.found if searcher.answer else None
        self._own_finder: object = None
        searcher.answered.connect(self._follow_search)

    def show_lines(self, title: str, find: Callable[[], Hits]) -> None:
        self.searcher.show_hits(title, find)
        self._own_finder = self.searcher.search.finder

    def follow_hits(self) -> None:
        self.outdate()

    def _follow_search(self) -> None:
        answer = self.searcher.answer
        if answer and self._own_finder and answer.search.finder is self._own_finder:
            return
        self._own_finder = None
        found = answer.found if answer else None
        if found is not self.hits:
            self.hits = found
            self.query.cancel()
            self.follow_hits()
