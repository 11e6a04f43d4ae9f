"""The progress of long work, with its Cancel button."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from lexapp.messages import Message, tr
from lexapp.progress import Cancelled, Progress
from lexapp.ui.background import Query
from lexapp.ui.widgets import button, column, label, row

T = TypeVar("T")


class Activity(QWidget):
    """Shows itself while its query is busy."""

    def __init__(self, title: str, query: Query) -> None:
        super().__init__()
        self._title = title
        self._stage = label(title)
        self._bar = QProgressBar()
        self._bar.setRange(0, 0)
        self._bar.setFixedWidth(140)
        self.cancel = button(tr("Cancel"), query.cancel, "link")
        self.setLayout(row(self._stage, None, self._bar, self.cancel))
        self.setVisible(False)
        query.progressed.connect(self.show_progress)
        query.busy_changed.connect(self.setVisible)

    def show_progress(self, stage: Message, share: float | None) -> None:
        self._stage.setText(
            self.fontMetrics().elidedText(stage or self._title, Qt.TextElideMode.ElideMiddle, 360)
        )
        self._bar.setMaximum(0 if share is None else 1000)
        self._bar.setValue(int(1000 * (share or 0)))


class WaitDialog(QDialog):
    """Keeps the user from editing while a long change is made. It closes when the work has really ended."""

    def __init__(self, parent: QWidget, title: str, query: Query) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setMinimumWidth(520)
        self._query = query
        self._cancelled = False
        self._activity = Activity(title, query)
        # The change may be past stopping, so the dialog asks and waits rather than dropping the result.
        self._activity.cancel.clicked.disconnect()
        self._activity.cancel.clicked.connect(self.reject)
        self.setLayout(column(label(title, "heading"), self._activity, margin=18))
        query.busy_changed.connect(self._follow)

    def watched(self, work: Callable[[Progress], T]) -> Callable[[Progress], T]:
        """The work, made to stop at its next report after Cancel."""

        def report(progress: Progress, stage: Message, share: float | None) -> None:
            if self._cancelled:
                raise Cancelled
            progress(stage, share)

        return lambda progress: work(partial(report, progress))

    def _follow(self, busy: bool) -> None:
        self.setVisible(busy)
        if not busy:
            self._query.busy_changed.disconnect(self._follow)
            self.deleteLater()

    def reject(self) -> None:
        self._cancelled = True
        self._activity.cancel.setEnabled(False)
