"""Tagging a sentence at a time, while the tagger learns in the background."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from lexapp.messages import Message, plural, together, tr
from lexapp.project.taggers.sentences import checked_references, learning_curve
from lexapp.text.rules import UNIVERSAL_TAGS
from lexapp.ui.activity import Activity
from lexapp.ui.chooser import ChooserDialog, narrowed
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.plots import Plot
from lexapp.ui.tagger.actions import TaggerActions
from lexapp.ui.tagger.overview import in_plain_words
from lexapp.ui.tagger.sheets import Sheets
from lexapp.ui.tagger.sitting import Sitting
from lexapp.ui.tagger.word_edits import WordEdits
from lexapp.ui.widgets import button, column, label, row


class AnnotationPage(QWidget):
    def __init__(self, actions: TaggerActions) -> None:
        super().__init__()
        self._actions = actions
        self._workspace = actions.workspace
        self._sitting = sitting = Sitting(self, actions)
        self.table = sitting.table
        self.status = label(wrap=True)
        self.tag_sets = DropDown(tr("Tag set"))
        self.tag_sets.activated.connect(self._choose_tag_set)
        self.tag_sets.hide()
        self._plot = Plot(tr("Learning curve"), tr("Words tagged"), tr("Right, %"))
        self.learn_button = self._button(tr("Make a &first tagger"), sitting.learn)
        edits = WordEdits(self, sitting)
        sheets = Sheets(self, sitting)
        hint = tr(
            "Enter accepts the sentence. A digit chooses a tag, a letter finds any tag, and Space goes "
            "to the next doubt. Green words have several tags, orange ones are new."
        )
        keys = row(
            self._button(tr("&Back"), sitting.go_back),
            self._button(tr("S&kip"), sitting.skip),
            self._button(tr("&All occurrences"), edits.fix_word),
            self._button(tr("&Split or join…"), edits.ask_split),
            self._button(tr("&Lemma…"), edits.ask_lemma),
            self._button(tr("Add the &word to the dictionary"), edits.add_entry),
            self._button(tr("Add or &rename a tag…"), edits.ask_tag),
            None,
        )
        side = column(
            self.status,
            row(self.tag_sets, None),
            row(self.learn_button, self._button(tr("Ta&g the corpus"), actions.tag_corpus), None),
            Activity(tr("Learning"), sitting.learning),
            self._plot,
            label(tr("For annotators without lexapp"), "heading"),
            row(
                self._button(tr("Send out a sheet…"), sheets.ask_export),
                self._button(tr("Take sheets back…"), sheets.take_back),
                None,
            ),
        )
        self.setLayout(
            layout := row(
                column(self.table.running, self.table, label(hint, "muted", wrap=True), keys), side, margin=14
            )
        )
        layout.setSpacing(18)
        for part in (side, keys):
            part.setSpacing(6)
        layout.setStretch(0, 5)
        layout.setStretch(1, 2)
        self.setFocusProxy(self.table)
        self.table.accepted.connect(partial(self._workspace.commands.run, sitting.accept))
        self.table.typed.connect(self._find_tag)
        sitting.changed.connect(self._show_status)
        actions.changed.connect(self._follow_taggers)

    def _button(self, text: Message, act: Callable[[], object]) -> QPushButton:
        made = button(text, partial(self._workspace.commands.run, act))
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.clicked.connect(lambda: self.table.setFocus())
        return made

    def showEvent(self, event: QShowEvent) -> None:
        self._sitting.reload()

    def _follow_taggers(self) -> None:
        if self.isVisible():
            self._sitting.reload()

    def _show_status(self) -> None:
        remark = self._sitting.remark
        if not self._actions.source.corpus:
            self.status.setText(
                tr("The sentences come from the corpus. Add texts, or unlock it, on the Dictionary page.")
            )
            return
        if not self._sitting.is_ready:
            self.status.setText(remark or "")
            return
        corpus, guidance = self._sitting.annotation.corpus, self._sitting.annotation.guidance
        count = len(checked_references(corpus))
        said = [plural("{count:,} sentence is tagged.", "{count:,} sentences are tagged.", count)]
        if guidance.tagger:
            said.append(remark or tr("The suggestions come from “{name}”.", name=guidance.tagger.name))
            said.append(in_plain_words(guidance.tagger.about.accuracy.get("overall")))
        elif remark:
            said.append(remark)
        elif "starter" in corpus.profile.section("tagging"):
            said.append(
                tr(
                    "A first tagger can be made from your dictionary and a model-written starter list, "
                    "whose accuracy is unmeasured."
                )
            )
        else:
            said.append(tr("A first tagger can be made from your dictionary's parts of speech."))
        self.status.setText(together(*said, by=" "))
        self.learn_button.setText(tr("Learn &now") if guidance.tagger else tr("Make a &first tagger"))
        self.tag_sets.offer(
            {
                "own": tr("The {language} tags", language=corpus.profile.name),
                "universal": tr("Universal tags"),
            }
        )
        self.tag_sets.choose("universal" if set(UNIVERSAL_TAGS) <= set(guidance.tags) else "own")
        self.tag_sets.setVisible(bool(guidance.special_tags) and not count)
        self._plot.show_curve(learning_curve(corpus))

    def _choose_tag_set(self) -> None:
        universal = self.tag_sets.key == "universal"
        self._workspace.change(
            tr("Choose the tag set"),
            lambda _: self._sitting.annotation.choose_tag_set(universal=universal),
            lambda _: self._sitting.show(None),
        )

    def _find_tag(self, typed: str) -> None:
        if not self._sitting.is_ready:
            return
        tags = self._sitting.annotation.guidance.tags
        names = {tag: f"{tag}\t{tags[tag]}" for tag in sorted(tags, key=len)}
        chooser = ChooserDialog(
            self,
            tr("The tag of “{word}”", word=self.table.sentence.words[self.table.at]),
            partial(narrowed, names),
            self.table.choose,
        )
        chooser.continue_typing(typed)
        chooser.open()
