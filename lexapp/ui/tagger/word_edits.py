"""What can be done to the current word while tagging, besides choosing its tag."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QWidget

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.taggers.tag_sets import entry_for
from lexapp.text.rules import UNIVERSAL_TAGS
from lexapp.ui.dialogs import FormDialog, ask_text
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.tagger.sitting import Sitting


class WordEdits(QObject):
    def __init__(self, page: QWidget, sitting: Sitting) -> None:
        super().__init__(page)
        self._page = page
        self._sitting = sitting
        self._table = sitting.table
        self._workspace = sitting.workspace

    def _current(self) -> tuple[str, str]:
        if not self._table.sentence.words:
            raise LexappError(tr("There is no sentence to work on."))
        return self._table.sentence.words[self._table.at], self._table.sentence.tags[self._table.at]

    def fix_word(self) -> None:
        word, tag = self._current()
        self._sitting.show(self._sitting.annotation.fix_word(self._table.sentence, self._table.at))
        self._workspace.tell(tr("Every “{word}” is now {tag}.", word=word, tag=tag))

    def ask_lemma(self) -> None:
        word, _ = self._current()
        ask_text(
            self._page,
            tr("Lemma"),
            tr("The lemma of “{word}”", word=word),
            self._table.set_lemma,
            self._table.sentence.lemmas[self._table.at] or word.lower(),
        )

    def ask_split(self) -> None:
        self._current()
        sentence, at = self._table.sentence, self._table.at
        old = sentence.words[at : at + 2]
        dialog = FormDialog(
            self._page,
            tr("Split or join"),
            tr("Type a space to split a word, or delete one to join two."),
        )
        box = dialog.add(tr("Words"), QLineEdit(" ".join(old)))

        def change() -> None:
            words = box.text().split()
            if "".join(words) != "".join("".join(old).split()):
                raise LexappError(tr("Only the spaces can be changed."))
            kept = len(old) > 1 and words[-1] == old[-1]
            self._sitting.show(sentence.with_words(at, at + len(old) - kept, words[: len(words) - kept]))

        dialog.finish(tr("Change"), change)

    def add_entry(self) -> None:
        word, tag = self._current()
        dictionary, language = self._workspace.dictionary, self._sitting.annotation.link.language
        lemma = self._table.sentence.lemmas[self._table.at]
        headword, pos = entry_for(dictionary, language, word, tag, lemma)
        if any(
            pos in dictionary.schema.parts_of_speech(entry)
            for entry in self._workspace.project.find(headword, language)
        ):
            self._workspace.tell(tr("The dictionary has “{word}” already.", word=headword))
        else:
            self._workspace.change(
                tr("New entry"),
                lambda project: project.add_entry(headword, pos, language),
                lambda _: self._workspace.tell(
                    tr("“{word}” ({pos}) is now in the dictionary.", word=headword, pos=pos)
                ),
            )

    def ask_tag(self) -> None:
        annotation = self._sitting.annotation
        tags = annotation.guidance.tags
        profile = self._workspace.dictionary.profile(annotation.link.language)
        dialog = FormDialog(self._page, tr("Add or rename a tag"))
        old = dialog.add(tr("Tag"), DropDown("", {"": tr("A new one"), **{tag: tag for tag in tags}}))
        name, meaning = dialog.add(tr("Name"), QLineEdit()), dialog.add(tr("Meaning"), QLineEdit())
        universal = dialog.add(
            tr("Universal tag"),
            DropDown("", {"": tr("none"), **{tag: tag for tag in UNIVERSAL_TAGS}}),
        )

        def follow() -> None:
            name.setText(old.key)
            meaning.setText(tags.get(old.key, ""))
            universal.choose(profile.universal_tag(old.key) or "")

        def store() -> None:
            new = name.text().strip()
            change = annotation.put_tag(new, universal.key, meaning.text().strip(), old.key)
            if old.key not in ("", new):
                self._sitting.show(self._table.sentence.with_tag_renamed(old.key, new))
                self._sitting.learn()
            self._workspace.announce(change)

        old.currentIndexChanged.connect(follow)
        dialog.finish(tr("Save"), store)
        name.setFocus()
