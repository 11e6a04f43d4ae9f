"""What the panel's pages share: each works only while it is in view."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from lexapp.errors import LexappError, explain
from lexapp.messages import tr
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.dialogs import choose_table
from lexapp.ui.rows import Row
from lexapp.ui.widgets import button, label


class PanelPage(QWidget):
    def __init__(self, searcher: Searcher) -> None:
        super().__init__()
        self.searcher, self.source, self.workspace = searcher, searcher.source, searcher.source.workspace
        self.query = self.workspace.query(self)
        self.note = label(role="muted")
        self.note.setMinimumWidth(1)
        self._stale = True
        self.source.changed.connect(self._follow_corpus)
        self.source.edited.connect(self.outdate)
        self.query.busy_changed.connect(lambda busy: self.note.setText(tr("Counting…")) if busy else None)

    def refresh(self) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        """Let go of all that comes from the corpus."""
        raise NotImplementedError

    def take(self) -> None:
        """What the key for taking examples does here."""
        self.workspace.tell(tr("Examples are taken from the concordance or the word sketch."))

    def _follow_corpus(self) -> None:
        self.query.cancel()
        self.clear()
        self.outdate()

    def outdate(self) -> None:
        self._stale = True
        if self.isVisible() and self.source.corpus:
            self._stale = False
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.outdate()

    def complain(self, error: LexappError | OSError) -> None:
        self.clear()
        self.note.setText(explain(error).split("\n")[0])

    def command_button(self, text: str, act: Callable[[], object]) -> QPushButton:
        return button(text, partial(self.workspace.commands.run, act))

    def export(self, name: str, headings: Sequence[str], rows: Iterable[Row]) -> None:
        from lexapp.readers.tables import write_table

        self.source.required().require_owner("export")
        if path := choose_table(self, name):
            self.workspace.query(title=tr("Exporting")).start(
                lambda _: write_table(path, headings, rows),
                lambda _: self.workspace.tell(tr("Wrote {}", path)),
            )
