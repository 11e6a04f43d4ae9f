"""Editing a language's profile, with the effect of the rules shown beside them."""

import html
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFormLayout,
    QPlainTextEdit,
    QScrollArea,
    QTabWidget,
    QTextBrowser,
    QWidget,
)

from lexapp.errors import LexappError, explain
from lexapp.messages import tr
from lexapp.project.profiles import Trial, changed_profile, sample_text, store_profiles, try_out
from lexapp.text import Profile
from lexapp.ui import theme
from lexapp.ui.languages import rule_fields as fields
from lexapp.ui.widgets import button, column, label, named, row
from lexapp.ui.workspace import Bulk, Workspace


class ProfileEditor(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Language profile"))
        self.resize(1040, 620)
        self._workspace = workspace
        self._query = workspace.query(self)
        self._soon = QTimer(self, interval=150, singleShot=True)
        self._soon.timeout.connect(self._try)
        # The rules of each language as typed so far, right or wrong.
        self._drafts: dict[str, dict[str, Any]] = {}
        self._language = ""
        self.fields: dict[str, fields.RuleField] = {}

        self._languages = named(QComboBox(), tr("Language"))
        for code in workspace.project.languages():
            self._languages.addItem(workspace.dictionary.profile(code).name, code)
        self._pages = QTabWidget()
        self._add_pages()
        self.sample = named(QPlainTextEdit(tabChangesFocus=True), tr("Text to try the rules on"))
        self.sample.setPlaceholderText(tr("Type or paste a few sentences or headwords."))
        self.sample.setFixedHeight(90)
        self.sample.textChanged.connect(self._soon.start)
        self.outcome = QTextBrowser(openLinks=False)
        self.problem = label(role="error", wrap=True)
        body = row(self._pages, column(label(tr("Try it out"), "heading"), self.sample, self.outcome))
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        ending = row(
            self.problem,
            button(tr("Back to the standard rules"), self._reset),
            button(tr("Cancel"), self.reject),
            button(tr("Save"), self.accept, "primary"),
        )
        ending.setStretch(0, 1)
        note = tr("Order and searching change at once. Rules for splitting apply to texts added later.")
        self.setLayout(column(row(self._languages, None, label(note, "muted")), body, ending, margin=14))
        if workspace.selection.entry:
            self._languages.setCurrentIndex(
                max(0, self._languages.findData(workspace.selection.entry.language))
            )
        self._languages.currentIndexChanged.connect(self._switch)
        self._switch()

    def _add_pages(self) -> None:
        letters = partial(fields.pairs, headings=(tr("Character"), tr("Counts as")))
        cases = partial(fields.pairs, headings=(tr("Capital"), tr("Small letter")))
        tags = partial(
            fields.pairs, headings=(tr("Tag in the corpus (* is any letters)"), tr("Universal tag"))
        )
        rules = partial(
            fields.rewrites, headings=(tr("Regular expression"), tr("Becomes"), tr("Only for tags"))
        )
        pages: dict[str, list[tuple[str, str, Any]]] = {
            tr("Alphabet"): [
                ("name", tr("Name of the language"), fields.line),
                ("right_to_left", tr("Written from right to left"), fields.switch),
                ("alphabet", tr("Letters and digraphs in order, with spaces between"), fields.words),
                ("special_letters", tr("Letters to offer as on-screen keys"), fields.words),
                ("case_pairs", tr("Capitals whose small letter is not the usual one"), cases),
            ],
            tr("Searching"): [
                ("same_letters", tr("Characters that no search tells apart"), letters),
                ("ignored_characters", tr("Characters that never count"), fields.line),
                ("variant_letters", tr("Variants, overlooked only when ignoring accents"), letters),
            ],
            tr("Words"): [
                ("word_characters", tr("Signs that are letters in this language"), fields.line),
                ("whole_words", tr("Words that are never split"), fields.words),
                ("split_hyphens", tr("The parts of a hyphenated word are words"), fields.switch),
                ("hyphen_affixes", tr("Affixes that stay on even so, such as anti- and -like"), fields.words),
                ("prefixes", tr("Prefixes that belong to their word even before a space"), fields.words),
                ("suffixes", tr("Suffixes that belong to their word even after a space"), fields.words),
                ("clitics", tr("Clitics at the end of a word: a regular expression a line"), fields.lines),
                ("stem_clitics", tr("Clitics that are cut only from a known stem"), fields.words),
            ],
            tr("Sentences"): [
                ("abbreviations", tr("Abbreviations that never end a sentence"), fields.words),
                ("final_abbreviations", tr("Abbreviations that may end one…"), fields.words),
                ("sentence_starters", tr("…and do if one of these words follows"), fields.words),
            ],
            tr("Headwords"): [
                ("headword_marks", tr("Marks that only dictionaries write"), rules),
                ("headword_rules", tr("Other spellings to look for in the corpus"), rules),
            ],
            tr("Tags"): [("tag_mapping", tr("What the corpus's own tags mean"), tags)],
        }
        for title, page_rules in pages.items():
            form = QFormLayout(page := QWidget())
            form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
            for name, text, make in page_rules:
                field = self.fields[name] = make(self._edited)
                field.widget.setAccessibleName(text)
                if make is fields.switch:
                    field.widget.setText(text)
                    form.addRow(field.widget)
                else:
                    form.addRow(label(text, "muted"), field.widget)
            area = QScrollArea(widgetResizable=True)
            area.setFrameShape(QScrollArea.Shape.NoFrame)
            area.setWidget(page)
            self._pages.addTab(area, title)

    def _edited(self, *_: object) -> None:
        self._soon.start()

    def _keep(self) -> None:
        if self._language:
            self._drafts[self._language] = {name: field.read() for name, field in self.fields.items()}

    def _switch(self) -> None:
        self._keep()
        language = self._language = self._languages.currentData()
        self._show(self._drafts.get(language) or self._workspace.dictionary.profile(language).section("text"))
        for widget in (self.sample, self.outcome):
            widget.setFont(self._workspace.fonts.font(language))
        self.sample.setPlainText(sample_text(self._workspace.dictionary, language))

    def _reset(self) -> None:
        self._show(Profile.for_language(self._language).section("text"))

    def _show(self, rules: dict[str, Any]) -> None:
        for name, field in self.fields.items():
            field.show(rules[name])

    def _try(self) -> None:
        self._keep()
        profile, rules = self._workspace.dictionary.profile(self._language), self._drafts[self._language]
        text = self.sample.toPlainText()
        self._query.start(
            lambda _: try_out(profile.with_rules(**rules), text), self._show_trial, self._refuse
        )

    def _refuse(self, error: LexappError | OSError) -> None:
        self.problem.setText(explain(error))

    def _show_trial(self, trial: Trial) -> None:
        self.problem.clear()
        muted, direction = theme.colours().muted, "rtl" if trial.right_to_left else "ltr"
        bar = f" <span style='color:{theme.colours().accent}'>|</span> "
        parts = {
            tr("Sentences and words"): [bar.join(map(html.escape, words)) for words in trial.sentences],
            tr("Alphabetical order"): [html.escape("  ·  ".join(trial.in_order))],
            tr("Searched as, and when ignoring accents"): [bar.join(map(html.escape, k)) for k in trial.keys],
            tr("As a headword, looked for as"): [bar.join(map(html.escape, f)) for f in trial.headwords],
        }
        self.outcome.setHtml(
            "".join(
                f"<p style='color:{muted}; margin-bottom:2px'>{html.escape(title)}</p>"
                + "".join(f"<p dir='{direction}' style='margin:0'>{line}</p>" for line in lines)
                for title, lines in parts.items()
                if any(lines)
            )
        )

    def accept(self) -> None:
        self._keep()
        workspace = self._workspace
        try:
            edited = {
                code: changed_profile(workspace.dictionary, code, r) for code, r in self._drafts.items()
            }
        except LexappError as error:
            self._refuse(error)
            return
        super().accept()
        if profiles := {code: profile for code, profile in edited.items() if profile}:
            title = tr("Change language profile")
            workspace.change(title, Bulk(partial(store_profiles, title, profiles)))
