"""The progress of long work, with its Cancel button."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from lexapp.ui.background import Query
from lexapp.ui.widgets import button, column, label, row


class Activity(QWidget):
    """Shows itself while its query is busy."""

    def __init__(self, title: str, query: Query) -> None:
        super().__init__()
        self._title = title
        self._stage = label(title)
        self._bar = QProgressBar()
        self._bar.setRange(0, 0)
        self._bar.setFixedWidth(140)
        self.cancel = button(self.tr("Cancel"), query.cancel, "link")
        self.setLayout(row(self._stage, None, self._bar, self.cancel))
        self.setVisible(False)
        query.progressed.connect(self.show_progress)
        query.busy_changed.connect(self.setVisible)

    def show_progress(self, stage: str, share: float | None) -> None:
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
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setMinimumWidth(520)
        self.cancelled = False
        self._activity = Activity(title, query)
        # The change may be past stopping, so the dialog asks and waits rather than dropping the result.
        self._activity.cancel.clicked.disconnect()
        self._activity.cancel.clicked.connect(self.reject)
        self.setLayout(column(label(title, "heading"), self._activity, margin=18))
        query.busy_changed.connect(self._follow)

    def _follow(self, busy: bool) -> None:
        self.setVisible(busy)
        if not busy:
            self.deleteLater()

    def reject(self) -> None:
        self.cancelled = True
        self._activity.cancel.setEnabled(False)
