"""Correcting the tag or lemma of the selected lines."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.taggers.tag_sets import tag_set
from lexapp.ui import menus
from lexapp.ui.corpus.concordance import Concordance
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.drop_downs import ValueBox

if TYPE_CHECKING:
    from lexapp.corpus import Correction

_MOST = 5000


class Correcting(QObject):
    def __init__(self, page: Concordance) -> None:
        super().__init__(page)
        self._page, self._source = page, page.source
        page.add_key("T", page.workspace.commands.add(menus.CORRECT_TAG, self._ask).trigger)

    def _ask(self) -> None:
        corpus, lines = self._source.required(), self._page.chosen_lines(_MOST)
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

        def correct() -> None:
            typed = tag.currentText().strip()
            typed = (
                typed
                if typed in tags
                else next((each for each in tags if each.casefold() == typed.casefold()), typed)
            )
            positions, relemmatised = (
                [line.start for line in lines],
                lemma.isModified() and lemma.text().strip(),
            )
            earlier = corpus.correct(
                positions,
                tag=None if relemmatised and typed == word.tag else typed or None,
                lemma=relemmatised or None,
            )
            later = {at: each for at, each in corpus.corrections.items() if at in earlier}
            names = {at: corpus.reference(at, at + 1) for at in earlier}
            restore = (
                partial(self._restore, {names[at]: each for at, each in state.items()})
                for state in (earlier, later)
            )
            self._page.workspace.stepped_outside.emit(tr("Correct tags"), *restore)
            self._source.edited.emit()

        dialog.finish(tr("Correct"), correct)

    def _restore(self, by_reference: Mapping[str, "Correction"]) -> None:
        """By reference, since the corpus may have been rebuilt meanwhile."""
        corpus = self._source.required()
        corpus.set_corrections(
            {
                place[0]: each
                for place, each in zip(corpus.resolve(by_reference), by_reference.values(), strict=True)
                if place
            }
        )
        self._source.edited.emit()
