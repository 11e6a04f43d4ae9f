"""The box in which a query is typed: it completes tags, recalls earlier queries and shows where one is
wrong."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter

from lexapp.messages import tr
from lexapp.project.evidence.completion import completions
from lexapp.ui.units import code_points, units
from lexapp.ui.widgets import SearchBox


class QueryBox(SearchBox):
    down_pressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("corpusQuery")
        self.setAccessibleName(tr("Search the corpus"))
        self.setPlaceholderText(tr("A word, a phrase, word*, {lemma} or word_TAG"))
        self.mode = "simple"
        # What can be completed: "tag" and "upos" -> their values, and other attributes with none.
        self.attributes: Mapping[str, Sequence[str]] = {}
        # Earlier queries, newest first, and how one of them is put in the box.
        self.history: Callable[[], Sequence[tuple[str, str]]] = list
        self.recall: Callable[[str, str], object] = lambda query, mode: self.setText(query)
        self._recalled = -1
        self._begun = 0
        self._choices = QStringListModel(self)
        self.completion = QCompleter(self._choices, self)
        self.completion.setWidget(self)
        self.completion.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completion.activated[str].connect(self._complete)  # type: ignore[index]
        self.textEdited.connect(self._offer)

    def point_at(self, position: int) -> None:
        """Select the character at which the query is wrong."""
        text = self.text()
        position = max(0, min(position, len(text) - 1))
        self.setSelection(units(text[:position]), units(text[position : position + 1]))

    def _offer(self) -> None:
        self._recalled = -1
        typed = self.text()[: code_points(self.text(), self.cursorPosition())]
        self._begun, choices = completions(typed, self.mode, self.attributes)
        self._choices.setStringList(choices)
        popup = self.completion.popup()
        assert popup is not None
        if not choices:
            popup.hide()
            return
        place = self.cursorRect()
        place.setWidth(popup.sizeHintForColumn(0) + 60)
        self.completion.complete(place)
        popup.setCurrentIndex(QModelIndex())

    def _complete(self, choice: str) -> None:
        start = units(self.text()[: self._begun])
        self.setSelection(start, self.cursorPosition() - start)
        self.insert(choice)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup, key = self.completion.popup(), event.key()
        if popup and popup.isVisible() and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab):
            chosen = popup.currentIndex()
            popup.hide()
            if chosen.isValid() or key == Qt.Key.Key_Tab:
                self._complete(self._choices.stringList()[max(0, chosen.row())])
                return
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            super().keyPressEvent(event)
        elif key == Qt.Key.Key_Up or (key == Qt.Key.Key_Down and self._recalled > 0):
            self._step(1 if key == Qt.Key.Key_Up else -1)
        elif key == Qt.Key.Key_Down:
            self.down_pressed.emit()
        else:
            super().keyPressEvent(event)
            if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._recalled = -1
                event.accept()

    def _step(self, step: int) -> None:
        history, wanted = self.history(), self._recalled + step
        if wanted == 0 and step > 0 and history and history[0][0] == self.text():
            wanted = 1
        if wanted < len(history):
            self._recalled = wanted
            self.recall(*history[wanted])
