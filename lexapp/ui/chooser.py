"""A small dialog in which typing narrows a list and Enter chooses."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from lexapp.messages import tr
from lexapp.ui.widgets import column, label, named


class ChooserDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        options: Callable[[str], Mapping[str, str]],
        chosen: Callable[[str], object],
        typed: str = "",
    ) -> None:
        """`options` gives value -> what is shown for the typed text. After a tab comes a remark at the
        far end."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.resize(560, 380)
        self._options, self._chosen = options, chosen
        self._typed = named(QLineEdit(typed), title)
        self._typed.selectAll()
        self._list = QTreeWidget(columnCount=2)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        hint = label(tr("Type to narrow the list. Enter chooses, Esc closes."), "muted")
        self.setLayout(column(label(title, "heading", wrap=True), self._typed, self._list, hint, margin=12))
        self._typed.textChanged.connect(self._fill)
        self._typed.returnPressed.connect(self._choose)
        self._list.itemClicked.connect(self._choose)
        self._fill(typed)

    def continue_typing(self, begun: str) -> None:
        self._typed.setText(begun)

    def _fill(self, typed: str) -> None:
        self._list.clear()
        for value, shown in self._options(typed).items():
            item = QTreeWidgetItem(self._list, shown.split("\t", 1))
            item.setData(0, Qt.ItemDataRole.UserRole, value)
            item.setForeground(1, self.palette().placeholderText())
        self._list.setCurrentIndex(self._list.model().index(0, 0))

    def _choose(self) -> None:
        if item := self._list.currentItem():
            value = item.data(0, Qt.ItemDataRole.UserRole)
            self.accept()
            self._chosen(value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            # Not sent as an event: one that the list ignores, at either end, would come back here.
            self._list.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)


def narrowed(options: Mapping[str, str], typed: str) -> dict[str, str]:
    """The options that hold every typed word, those that begin so first."""
    typed = typed.casefold().strip()
    fitting = [
        (value, shown)
        for value, shown in options.items()
        if all(w in shown.casefold() for w in typed.split())
    ]
    return dict(sorted(fitting, key=lambda option: not option[1].casefold().startswith(typed)))
