"""The steps from a related language's tagged text to a tagger for this one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDoubleSpinBox, QPlainTextEdit, QTabWidget, QWidget

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.jobs import run_in_child
from lexapp.project.taggers.tag_sets import shortlists
from lexapp.project.taggers.training import RawText
from lexapp.project.taggers.transfer import Transfer, transfer_tagger, words_to_translate
from lexapp.tagging.projection import Pair
from lexapp.text import Profile
from lexapp.ui import menus
from lexapp.ui.activity import Activity
from lexapp.ui.dialogs import choose_files
from lexapp.ui.drop_downs import LanguageBox
from lexapp.ui.languages.rule_fields import EditableRows, RuleField, pairs
from lexapp.ui.tagger.current import CurrentTagger
from lexapp.ui.widgets import button, column, label, named, row


def _make(transfer: Transfer, progress: Progress) -> bytes:
    return transfer_tagger(transfer, progress).to_bytes()


class TransferPage(QWidget):
    def __init__(self, current: CurrentTagger) -> None:
        super().__init__()
        self._current, workspace = current, current.workspace
        self._workspace, self._query = workspace, workspace.query(self)
        self._language, self._gold = current.language, list[Path]()
        stored = workspace.dictionary.document("pair", self._language)
        pair = (
            Pair.from_data(stored)
            if stored
            else Pair.bundled("", workspace.dictionary.profile(self._language).code)
        )
        self._source = named(LanguageBox(tr("Its language"), pair.source), tr("The related language"))
        self._chosen, self.outcome = label(role="muted"), label(wrap=True)
        self._rules = named(QPlainTextEdit(pair.rules, tabChangesFocus=True), tr("Rules"))
        self._rules.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.words = EditableRows((tr("Its word"), tr("Its tags"), tr("Your words for it")), lambda: None)
        self.words.fill([(word, "", own) for word, own in pair.translations.items()])
        self._distance = named(
            QDoubleSpinBox(maximum=0.6, singleStep=0.02, value=pair.distance), tr("Greatest distance")
        )
        headings = {
            "tags": (tr("Its tag"), tr("Shared tag")),
            "closed": (tr("Tags, the likeliest first"), tr("Your words that have them")),
            "affixes": (tr("Tag"), tr("Affixes, such as -ed or un-")),
            "letters": (tr("Your letter"), tr("Its letter")),
        }
        self._tables: dict[str, RuleField] = {
            name: pairs(lambda: None, own) for name, own in headings.items()
        }
        for name, table in self._tables.items():
            table.show({key: " ".join(value.split()) for key, value in getattr(pair, name).items()})
        steps = QTabWidget()
        for title, hint, widgets in (
            (
                tr("Common words"),
                tr("Translate the related language's commonest words. Cognates are filled in; check them."),
                [self.words],
            ),
            (
                tr("Closed classes"),
                tr(
                    "Pronouns, adpositions, conjunctions, particles and auxiliaries help most. The "
                    "dictionary's words count too."
                ),
                [self._tables["closed"].widget],
            ),
            (
                tr("Word order"),
                tr(
                    "NOUN ADJ -> 2 1 swaps two words, word/TAG inserts one, and 1/TAG retags one. In "
                    "the pattern, *ed/VERB is a verb in -ed."
                ),
                [self._rules],
            ),
            (
                tr("Affixes"),
                tr("A stem that takes several of a tag's affixes in your corpus probably has that tag."),
                [self._tables["affixes"].widget],
            ),
            (
                tr("Cognates"),
                tr("Words that differ in at most this share of their letters have the same tags."),
                [self._distance, self._tables["letters"].widget],
            ),
            (
                tr("Tags"),
                tr("Tags that are not listed become their universal tags."),
                [self._tables["tags"].widget],
            ),
        ):
            steps.addTab(page := QWidget(), title)
            page.setLayout(column(label(hint, "muted", wrap=True), *widgets, margin=6))
        self.choose = button(tr("Choose its tagged texts…"), partial(workspace.commands.run, self._choose))
        self.make = button(tr("Make the tagger"), partial(workspace.commands.run, self._make), "primary")
        top = row(label(tr("The related language")), self._source, self.choose, self._chosen, None)
        end = row(
            self.make,
            button(tr("Tag the corpus"), workspace.commands[menus.APPLY_TAGGER].trigger),
            self.outcome,
        )
        end.setStretch(2, 1)
        self.setLayout(column(top, steps, Activity(tr("Working"), self._query), end, margin=14))
        self.setFocusProxy(self.choose)
        workspace.closing.connect(self._keep)

    def _pair(self) -> Pair:
        tables: dict[str, Any] = {name: table.read() for name, table in self._tables.items()}
        translations = {word: own.strip() for word, _, own in self.words.rows()}
        return Pair(
            self._source.code(),
            rules=self._rules.toPlainText(),
            translations=translations,
            distance=self._distance.value(),
            **tables,
        )

    def _keep(self) -> None:
        if self._gold:
            self._workspace.change(
                tr("Edit the language pair"),
                lambda project: project.dictionary.put_document(
                    "pair", self._language, self._pair().to_data()
                ),
            )

    def _start(self, work: Callable[[Transfer, Progress], Any], done: Callable[[Any], object]) -> None:
        corpus, dictionary, pair = self._current.source.required(), self._workspace.dictionary, self._pair()
        profile, raw, gold = (
            dictionary.profile(self._language),
            RawText([corpus.path], corpus.keys),
            self._gold,
        )
        self._keep()

        def planned(progress: Progress) -> Any:
            lexicon = {
                word: list(filter(None, map(profile.universal_tag, tags)))
                for word, tags in shortlists(dictionary, self._language).items()
            }
            return run_in_child(
                partial(
                    work,
                    Transfer(gold, Profile.for_language(pair.source or "und"), profile, raw, pair, lexicon),
                ),
                progress,
            )

        self._query.start(planned, done)

    def _choose(self) -> None:
        if paths := choose_files(self, tr("The related language's tagged texts"), tr("All files (*)")):
            self._gold = paths
            self._chosen.setText(", ".join(path.name for path in paths)[:80])
            self._start(words_to_translate, self.words.fill)

    def _make(self) -> None:
        if not self._gold:
            raise LexappError(tr("Choose the related language's tagged texts first."))
        keys = self._current.keys

        def done(model: bytes) -> None:
            self._workspace.commands.run(partial(self._current.keep, model, self._language, keys))
            self.outcome.setText(
                tr(
                    "The project now uses this tagger. Tagging some sentences yourself will measure it "
                    "and improve it."
                )
            )

        self._start(_make, done)
