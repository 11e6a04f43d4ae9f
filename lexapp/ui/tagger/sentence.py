"""One sentence being tagged: a word a row, with its shortlist."""

import html
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLabel

from lexapp.messages import tr
from lexapp.project.taggers.annotation_sheet import Options
from lexapp.project.taggers.sentences import Sentence
from lexapp.ui import theme
from lexapp.ui.languages.layouts import latin_key
from lexapp.ui.large_table import LargeTable
from lexapp.ui.rows import Index, Row, RowModel


class _Words(RowModel):
    options: Options = ()

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.ForegroundRole:
            tags, known = self.options[index.row()]
            colours = theme.colours()
            return QColor(
                colours.muted
                if index.column() > 1
                else colours.first_key
                if not known
                else colours.second_key
                if len(tags) > 1
                else colours.text
            )
        if role == Qt.ItemDataRole.DisplayRole:
            return self.row(index.row())[index.column()]
        return super().data(index, role)


class SentenceTable(LargeTable):
    accepted = Signal()
    # A letter was typed, to find a tag by.
    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__("")
        self.setAccessibleName(tr("The words of the sentence"))
        self.sentence = Sentence("", [], [], [])
        # With only what the user has chosen; and whether they have yet to move from its first doubt.
        self.unsuggested = self.sentence
        self.is_untouched = True
        self.running = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self._model = _Words()
        self._model.headings = (
            tr("Word"),
            tr("Tag"),
            tr("Lemma"),
            tr("Choose with a digit"),
        )
        self._model.row = self._row
        self.setModel(self._model)
        self.setSelectionMode(LargeTable.SelectionMode.SingleSelection)
        self.horizontalHeader().setDefaultSectionSize(self.fontMetrics().horizontalAdvance("0") * 22)
        self.horizontalHeader().setSectionResizeMode(3, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().currentRowChanged.connect(self._show_running)

    @property
    def at(self) -> int:
        return max(self.currentIndex().row(), 0)

    def _row(self, at: int) -> Row:
        tags, known = self._model.options[at]
        choices = [f"{number} {tag}" for number, tag in enumerate(tags[:9], 1)]
        if not known:
            choices.append(tr("(new word)"))
        elif len(tags) < 2:
            choices = []
        return (
            self.sentence.words[at],
            self.sentence.tags[at],
            self.sentence.lemmas[at],
            "     ".join(choices),
        )

    def show_sentence(self, sentence: Sentence, options: Options) -> None:
        """A word that has no tag yet gets its likeliest."""
        self._model.beginResetModel()
        self.unsuggested = replace(sentence, tags=list(sentence.tags), lemmas=list(sentence.lemmas))
        self.sentence = replace(
            sentence,
            lemmas=list(sentence.lemmas),
            tags=[own or next(iter(tags), "") for own, (tags, _) in zip(sentence.tags, options, strict=True)],
        )
        self._model.options, self._model.count = options, len(options)
        self._model.endResetModel()
        self._go_to_doubt(0)
        self.is_untouched = True

    def _go_to_doubt(self, start: int) -> None:
        doubtful = (
            at
            for at, (tags, known) in enumerate(self._model.options)
            if at >= start and (len(tags) > 1 or not known)
        )
        self.go_to_row(next(doubtful, max(start - 1, 0)))
        self._show_running()

    def _show_running(self) -> None:
        self.is_untouched = False
        words = [html.escape(word) for word in self.sentence.words]
        if words:
            words[self.at] = f"<b style='color:{theme.colours().accent}'>{words[self.at]}</b>"
        self.running.setText(f"<p style='font-size:large'>{' '.join(words)}</p>")

    def choose(self, tag: str) -> None:
        self.sentence.tags[self.at] = self.unsuggested.tags[self.at] = tag
        self.viewport().update()
        self._go_to_doubt(self.at + 1)

    def set_lemma(self, lemma: str) -> None:
        self.sentence.lemmas[self.at] = self.unsuggested.lemmas[self.at] = lemma
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = latin_key(event)
        if not self.sentence.words or event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        ):
            super().keyPressEvent(event)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.accepted.emit()
        elif key == Qt.Key.Key_Space:
            self._go_to_doubt(self.at + 1)
        elif ord("1") <= key <= ord("9"):
            for tag in self._model.options[self.at][0][key - ord("1") :][:1]:
                self.choose(tag)
        elif key < 0x80 and chr(key).isalpha():
            self.typed.emit(chr(key).lower())
        else:
            super().keyPressEvent(event)
