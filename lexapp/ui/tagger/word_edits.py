"""What can be done to the current word while tagging, besides choosing its tag."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.taggers import annotation
from lexapp.project.taggers.tag_sets import put_tag
from lexapp.project.tags import universal_tag
from lexapp.text.rules import UNIVERSAL_TAGS
from lexapp.ui.dialogs import FormDialog, ask_text
from lexapp.ui.drop_downs import DropDown

if TYPE_CHECKING:
    from lexapp.ui.tagger.annotation import AnnotationPage


class WordEdits(QObject):
    def __init__(self, page: "AnnotationPage") -> None:
        super().__init__(page)
        self._page, self._table, self._workspace = page, page.table, page.workspace

    def _current(self) -> tuple[str, str]:
        if not self._table.sentence.words:
            raise LexappError(tr("There is no sentence to work on."))
        return self._table.sentence.words[self._table.at], self._table.sentence.tags[self._table.at]

    def fix_word(self) -> None:
        (word, tag), corpus, sentence = self._current(), self._page.source.required(), self._table.sentence
        if not tag:
            raise LexappError(tr("Give the word a tag first."))
        annotation.fix_word(corpus, word, tag)
        key = corpus.profile.fold(word)
        self._page.listed[key] = [tag]
        self._page.show_sentence(
            replace(
                sentence,
                tags=[
                    tag if other == key else own
                    for other, own in zip(corpus.profile.fold_all(sentence.words), sentence.tags, strict=True)
                ],
            )
        )
        self._workspace.tell(tr("Every “{}” is now {}.", word, tag))

    def ask_lemma(self) -> None:
        word, _ = self._current()
        ask_text(
            self._page,
            tr("Lemma"),
            tr("The lemma of “{}”", word),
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
            self._page.show_sentence(
                sentence.with_words(at, at + len(old) - kept, words[: len(words) - kept])
            )

        dialog.finish(tr("Change"), change)

    def add_entry(self) -> None:
        (word, tag), dictionary, language = (
            self._current(),
            self._workspace.dictionary,
            self._page.source.language,
        )
        meant = dictionary.profile(language).universal_tag(tag)
        pos = next(
            (
                name
                for name in dictionary.schema.for_role("pos").choices
                if meant and universal_tag(name) == meant
            ),
            tag,
        )
        headword = self._table.sentence.lemmas[self._table.at] or (word if meant == "PROPN" else word.lower())
        if any(
            pos in dictionary.schema.parts_of_speech(entry)
            for entry in self._workspace.project.find(headword, language)
        ):
            self._workspace.tell(tr("The dictionary has “{}” already.", headword))
        else:
            self._workspace.change(
                tr("New entry"),
                lambda project: project.add_entry(headword, pos, language),
                lambda _: self._workspace.tell(tr("“{}” ({}) is now in the dictionary.", headword, pos)),
            )

    def ask_tag(self) -> None:
        language, tags = self._page.source.language, self._page.tags()
        profile, dialog = (
            self._workspace.dictionary.profile(language),
            FormDialog(self._page, tr("Add or rename a tag")),
        )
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
            new, sentence = name.text().strip(), self._table.sentence
            with self._workspace.dictionary.transaction(dialog.windowTitle()) as change:
                put_tag(
                    self._workspace.dictionary, language, new, universal.key, meaning.text().strip(), old.key
                )
                if old.key not in ("", new):
                    annotation.rename_tag(self._page.source.required(), old.key, new)
                    sentence.tags[:] = [new if tag == old.key else tag for tag in sentence.tags]
            if old.key not in ("", new):
                self._page.learn()
            self._workspace.announce(change)

        old.currentIndexChanged.connect(follow)
        dialog.finish(tr("Save"), store)
        name.setFocus()
