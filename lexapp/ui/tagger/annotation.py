"""Tagging a sentence at a time, while the tagger learns in the background."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from lexapp.errors import LexappError, explain
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.jobs import run_in_child
from lexapp.project.taggers import annotation
from lexapp.project.taggers.annotation import Learnt, Sentence
from lexapp.project.taggers.annotation_sheet import candidates
from lexapp.project.taggers.tag_sets import own_tag_set, shortlists, tag_set, use_tag_set
from lexapp.tagging import Tagger
from lexapp.text.rules import UNIVERSAL_TAGS
from lexapp.ui.activity import Activity
from lexapp.ui.chooser import ChooserDialog, narrowed
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.plots import Plot
from lexapp.ui.tagger.current import CurrentTagger
from lexapp.ui.tagger.overview import in_plain_words
from lexapp.ui.tagger.sentence import SentenceTable
from lexapp.ui.tagger.sheets import Sheets
from lexapp.ui.tagger.word_edits import WordEdits
from lexapp.ui.widgets import button, column, label, row

_RETRAIN_EVERY = 10


class AnnotationPage(QWidget):
    def __init__(self, current: CurrentTagger) -> None:
        super().__init__()
        self.current, self.source, self.workspace = current, current.source, current.workspace
        self._loading, self._learning = self.workspace.query(self), self.workspace.query(self)
        self.tagger: Tagger | None = None
        self.listed: dict[str, list[str]] = {}
        self._upcoming: list[Sentence] = []
        self._earlier: list[Sentence] = []
        self._unlearnt, self._link = 0, self.source.link
        self.table, self.status = SentenceTable(), label(wrap=True)
        self._tag_sets = DropDown(tr("Tag set"))
        self._tag_sets.activated.connect(self._choose_tag_set)
        self._plot = Plot(tr("Learning curve"), tr("Words tagged"), tr("Right, %"))
        self.learn_button = self.command(tr("Make a &first tagger"), self.learn)
        edits, self.sheets = WordEdits(self), Sheets(self)
        hint = tr(
            "Enter accepts the sentence. A digit chooses a tag, a letter finds any tag, and Space goes "
            "to the next doubt. Green words have several tags, orange ones are new."
        )
        keys = row(
            self.command(tr("&Back"), self._go_back),
            self.command(tr("S&kip"), self._show_next),
            self.command(tr("&All occurrences"), edits.fix_word),
            self.command(tr("&Split or join…"), edits.ask_split),
            self.command(tr("&Lemma…"), edits.ask_lemma),
            self.command(tr("Add the &word to the dictionary"), edits.add_entry),
            self.command(tr("Add or &rename a tag…"), edits.ask_tag),
            None,
        )
        side = column(
            self.status,
            row(self._tag_sets, None),
            row(self.learn_button, self.command(tr("Ta&g the corpus"), current.apply), None),
            Activity(tr("Learning"), self._learning),
            self._plot,
            label(tr("For annotators without lexapp"), "heading"),
            row(
                self.command(tr("Send out a sheet…"), self.sheets.ask_export),
                self.command(tr("Take sheets back…"), self.sheets.take_back),
                None,
            ),
        )
        self.setLayout(
            layout := row(
                column(self.table.running, self.table, label(hint, "muted", wrap=True), keys), side, margin=14
            )
        )
        layout.setStretch(0, 5)
        layout.setStretch(1, 2)
        self.setFocusProxy(self.table)
        self.table.accepted.connect(partial(self.workspace.commands.run, self._accept))
        self.table.typed.connect(self._find_tag)
        current.changed.connect(self._follow_corpus)

    def command(self, text: str, act: Callable[[], object]) -> QPushButton:
        made = button(text, partial(self.workspace.commands.run, act))
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.clicked.connect(lambda: self.table.setFocus())
        return made

    def tags(self) -> dict[str, str]:
        """The tag set, with each tag's meaning."""
        profile = self.workspace.dictionary.profile(self.source.language)
        meanings = profile.section("tagging").get("meanings", {})
        return {tag: meanings.get(tag, "") for tag in tag_set(profile)}

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def _follow_corpus(self) -> None:
        if self.source.link != self._link:
            self._link, self._upcoming, self._earlier = self.source.link, [], []
            self.table.show_sentence(Sentence("", [], [], []), [])
        if self.isVisible():
            self.reload()

    def reload(self) -> None:
        """The tagger and the shortlists, and more sentences if they run low."""
        corpus, language, dictionary = self.source.corpus, self.source.language, self.workspace.dictionary
        if not corpus:
            self._loading.cancel()
            self.status.setText(
                tr("The sentences come from the corpus. Add texts to it first, on the Dictionary page.")
            )
            return
        wanted, tags, shown = 40 * (len(self._upcoming) < 5), self.tags(), [self.table.sentence.reference]

        def work(progress: Progress) -> tuple[Tagger | None, dict[str, list[str]], list[Sentence]]:
            tagger = self.current.get()
            tagger = (
                tagger if tagger and 2 * sum(tag in tags for tag in tagger.tags) > len(tagger.tags) else None
            )
            listed = shortlists(dictionary, language) | {
                word: [tag] for word, tag in corpus.notes("words").items()
            }
            for sentence in annotation.checked(corpus):
                for word, tag in zip(corpus.profile.fold_all(sentence.words), sentence.tags, strict=True):
                    listed[word] = list(filter(None, dict.fromkeys([*listed.get(word, ()), tag])))
            return tagger, listed, annotation.next_sentences(corpus, tagger, wanted, shown) if wanted else []

        self._loading.start(work, self._take)

    def _take(self, loaded: tuple[Tagger | None, dict[str, list[str]], list[Sentence]]) -> None:
        first = loaded[0] and not self.tagger
        self.tagger, self.listed = loaded[:2]
        self._upcoming += [each for each in loaded[2] if each not in self._upcoming]
        self.table.setFont(self.workspace.fonts.font(self.source.language))
        self.table.running.setFont(self.workspace.fonts.font(self.source.language))
        if first or not self.table.sentence.words:
            self._show_next()
        self._show_status()

    def _show_status(self) -> None:
        corpus, own = self.source.required(), own_tag_set(self.source.language)
        count, curve = (
            len(corpus.notes("sentences")),
            sorted((int(tokens), right) for tokens, right in corpus.notes("curve").items()),
        )
        starter = "starter" in corpus.profile.section("tagging")
        if self.tagger:
            quality = in_plain_words(self, self.tagger.about.accuracy.get("overall"))
        elif starter:
            quality = tr(
                "A first tagger can be made from your dictionary and a model-written starter list, "
                "whose accuracy is unmeasured."
            )
        else:
            quality = tr("A first tagger can be made from your dictionary's parts of speech.")
        self.status.setText(tr("Sentences tagged: {:,}. {}", count, quality))
        self.learn_button.setText(tr("Learn a&fresh") if self.tagger else tr("Make a &first tagger"))
        self._tag_sets.offer(
            {
                "own": tr("The {} tags", corpus.profile.name),
                "universal": tr("Universal tags"),
            }
        )
        self._tag_sets.choose("universal" if set(UNIVERSAL_TAGS) <= set(self.tags()) else "own")
        self._tag_sets.setVisible(bool(own) and not count)
        self._plot.show_curve(curve)

    def _choose_tag_set(self) -> None:
        language = self.source.language
        tags = own_tag_set(language) if self._tag_sets.key == "own" else list(UNIVERSAL_TAGS)
        self.workspace.change(
            tr("Choose the tag set"), lambda project: use_tag_set(project.dictionary, language, tags)
        )

    def show_sentence(self, sentence: Sentence) -> None:
        self.table.show_sentence(
            sentence, candidates([sentence], self.listed, self.tagger, self.source.required().profile.fold)[0]
        )

    def _show_next(self) -> None:
        done = self.source.required().notes("sentences")
        self._upcoming = [each for each in self._upcoming if each.reference not in done]
        if self._upcoming:
            self.show_sentence(self._upcoming.pop(0))
        else:
            self.table.show_sentence(Sentence("", [], [], []), [])
        if len(self._upcoming) == 4:
            self.reload()

    def _accept(self) -> None:
        corpus, sentence = self.source.required(), self.table.sentence
        annotation.store(corpus, [sentence])
        for word, tag in zip(corpus.profile.fold_all(sentence.words), sentence.tags, strict=True):
            self.listed[word] = list(filter(None, dict.fromkeys([*self.listed.get(word, ()), tag])))
        self._earlier.append(sentence)
        self._unlearnt += 1
        self._show_next()
        self._show_status()
        if self._unlearnt >= _RETRAIN_EVERY and not self._learning.busy:
            self.learn()

    def _go_back(self) -> None:
        if self._earlier:
            self._upcoming[:0] = [self.table.sentence] * bool(self.table.sentence.words)
            self.show_sentence(self._earlier.pop())

    def _find_tag(self, typed: str) -> None:
        names = {
            tag: f"{tag}\t{meaning}"
            for tag, meaning in sorted(self.tags().items(), key=lambda item: len(item[0]))
        }
        chooser = ChooserDialog(
            self,
            tr("The tag of “{}”", self.table.sentence.words[self.table.at]),
            partial(narrowed, names),
            self.table.choose,
        )
        chooser.continue_typing(typed)
        chooser.open()

    def learn(self) -> None:
        corpus, language = self.source.required(), self.source.language
        work, self._unlearnt = (
            partial(annotation.learn, self.workspace.project.path, corpus.path, corpus.keys, language),
            0,
        )

        def keep(learnt: Learnt) -> None:
            if learnt.accuracy is not None and self.source.corpus:
                self.source.corpus.set_notes("curve", {str(learnt.tokens): learnt.accuracy})
            self._upcoming = [
                each for each in learnt.upcoming if each.reference != self.table.sentence.reference
            ]
            self.current.keep(learnt.model, language, corpus.keys)

        def refused(error: LexappError | OSError) -> None:
            self.status.setText(explain(error))

        self._learning.start(
            partial(run_in_child, work),
            lambda learnt: self.workspace.commands.run(partial(keep, learnt)),
            refused,
        )
