"""The steps from a related language's tagged text to a tagger for this one."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDoubleSpinBox, QPlainTextEdit, QTabWidget, QWidget

from lexapp.messages import together, tr
from lexapp.project.taggers import making
from lexapp.project.taggers.models import KeptTagger, now_in_use
from lexapp.tagging.projection import Pair
from lexapp.ui import menus
from lexapp.ui.activity import Activity
from lexapp.ui.dialogs import choose_files
from lexapp.ui.drop_downs import LanguageBox
from lexapp.ui.languages.rule_fields import EditableRows, RuleField, pairs
from lexapp.ui.tagger.actions import TaggerActions, files_named
from lexapp.ui.widgets import button, column, label, named, row


class TransferPage(QWidget):
    def __init__(self, actions: TaggerActions) -> None:
        super().__init__()
        self._actions = actions
        self._workspace = workspace = actions.workspace
        self._query = workspace.query(self)
        self._language = actions.language
        self._gold: list[Path] = []
        pair = making.stored_pair(actions.project, self._language)
        self._source = named(LanguageBox(tr("Its language"), pair.source), tr("The related language"))
        self._chosen = label(role="muted")
        self.outcome = label(wrap=True)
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
        self._stored = self._pair()
        workspace.closing.connect(self._keep)

    def _pair(self) -> Pair:
        tables: dict[str, Any] = {name: table.read() for name, table in self._tables.items()}
        translations = {word: own.strip() for word, _, own in self.words.rows().values()}
        return Pair(
            self._source.code(),
            rules=self._rules.toPlainText(),
            translations=translations,
            distance=self._distance.value(),
            **tables,
        )

    def _keep(self) -> None:
        """Typing in the tables is work, whether or not a tagger has been made from it."""
        self._workspace.commands.run(self._store)

    def _store(self) -> Pair:
        if (pair := self._pair()) != self._stored:
            self._workspace.change(
                tr("Edit the language pair"), lambda project: making.store_pair(project, self._language, pair)
            )
            self._stored = pair
        return pair

    def _choose(self) -> None:
        if paths := choose_files(self, tr("The related language's tagged texts"), tr("All files (*)")):
            self._gold = paths
            self._chosen.setText(files_named(paths))
            work = partial(making.common_words, self._actions.project, self._language, paths, self._store())
            self._query.start(work, self.words.fill)

    def _make(self) -> None:
        work = partial(making.transfer, self._actions.project, self._language, self._gold, self._store(), "")
        self._query.start(work, self._show_made)

    def _show_made(self, kept: KeptTagger) -> None:
        self._actions.changed.emit()
        advice = tr("Tagging some sentences yourself will measure it and improve it.")
        self.outcome.setText(together(tr("“{name}” has been made.", name=kept.name), advice, by=" "))
        self._actions.workspace.tell(now_in_use(kept))
