"""Who changed what and when, in the whole dictionary."""

from PySide6.QtWidgets import QCheckBox

from lexapp.dictionary import history
from lexapp.messages import tr
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.history.entry_history import Versions
from lexapp.ui.widgets import column, row
from lexapp.ui.workspace import Workspace


class ChangesPage(Versions):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, follows_entry=False)
        self.author, self.deleted = DropDown(tr("Who")), QCheckBox(tr("Only &deleted entries"))
        self.author.activated.connect(self.refresh)
        self.deleted.toggled.connect(self.refresh)
        self.setLayout(
            column(
                row(self.author, self.deleted, None),
                row(self.table, self.differences),
                self.ending(),
                margin=12,
            )
        )

    def refresh(self) -> None:
        dictionary, author, deleted = self.dictionary, self.author.key, self.deleted.isChecked()
        self.query.start(
            lambda progress: (
                history.authors(dictionary, progress),
                history.recent(dictionary, author, deleted, progress),
            ),
            lambda found: self._show(*found),
        )

    def _show(self, authors: list[str], seqs: list[int]) -> None:
        self.author.offer({"": tr("Everyone"), **{name: name for name in authors}})
        self.show_versions(seqs, slice(None))
        self.status.setText(tr("Changes: {0:,}", len(seqs)))
