"""Correcting the tag or lemma of the selected lines."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.corpora.correcting import correct
from lexapp.project.taggers.tag_sets import tag_set
from lexapp.ui import menus
from lexapp.ui.corpus.concordance import Concordance
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.drop_downs import ValueBox

_MOST = 5000


class Correcting(QObject):
    def __init__(self, page: Concordance) -> None:
        super().__init__(page)
        self._page, self._source = page, page.source
        page.add_key("T", page.workspace.commands.add(menus.CORRECT_TAG, self._ask).trigger)

    def _ask(self) -> None:
        corpus, lines = self._source.required(), self._page.chosen_lines(_MOST)
        link = self._source.required_link()
        if any(line.end - line.start > 1 for line in lines):
            raise LexappError(tr("Tags are corrected one word at a time. Search for the word alone."))
        word = next(
            each
            for each in corpus.context(lines[0].start, lines[0].end, 0).words
            if each.position == lines[0].start
        )
        dialog = FormDialog(
            self._page,
            tr("Correct “{}”", word.word),
            tr("Lines selected: {:,}", len(lines)),
        )
        tag, tags = dialog.add(tr("Tag"), ValueBox("")), sorted(corpus.tags) or tag_set(corpus.profile)
        tag.offer(tags)
        tag.setEditText(word.tag)
        if box := tag.lineEdit():
            box.selectAll()
        lemma = dialog.add(tr("Lemma"), QLineEdit(word.lemma))

        def store() -> None:
            typed = tag.currentText().strip()
            if typed not in tags:
                typed = next((each for each in tags if each.casefold() == typed.casefold()), typed)
            new_lemma = lemma.text().strip() if lemma.isModified() else ""
            new_tag = "" if new_lemma and typed == word.tag else typed
            positions = [line.start for line in lines]
            correct(
                self._source.corpora, link, positions, new_tag or None, new_lemma or None, found_in=corpus
            )

        dialog.finish(tr("Correct"), store)
