"""A profile's sketch grammar, and its weights and word lists for best examples."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from lexapp.corpus.good_examples import FAULTS
from lexapp.messages import tr
from lexapp.project.evidence.sketches import changed_settings, grammar_key
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.dialogs import FormDialog
from lexapp.ui.widgets import column, label, named, row


class EvidenceSettings(FormDialog):
    def __init__(self, searcher: Searcher) -> None:
        self._source = searcher.source
        corpus = self._source.required()
        super().__init__(searcher.source.workspace.window, tr("Sketch grammar and example ranking"))
        self.resize(960, 600)
        section = corpus.profile.section("evidence")
        self._key = grammar_key(corpus)
        self.grammar = named(QPlainTextEdit(section[self._key], tabChangesFocus=True), tr("Sketch grammar"))
        self.grammar.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        hint = tr(
            "A line with = names a relation, and after “ / ” its inverse. Each line below it is CQL, "
            "with 1: before the headword and 2: before the collocate."
        )
        weights, lists = QFormLayout(), QFormLayout()
        self._weights = {
            name: QDoubleSpinBox(maximum=100, decimals=1, singleStep=0.1, value=section["weights"][name])
            for name in FAULTS
        }
        for name, box in self._weights.items():
            weights.addRow(FAULTS[name].capitalize(), box)
        self._length = [QSpinBox(minimum=1, maximum=60, value=words) for words in section["length"]]
        lists.addRow(tr("Best length, in words"), row(*self._length, None))
        names = {
            "leaning_words": tr("First words that lean"),
            "pronouns": tr("Pronouns"),
            "capitalised_words": tr("Capitalised, but no names"),
        }
        self._lists = {name: QLineEdit(" ".join(section[name].split())) for name in names}
        for name, line in self._lists.items():
            lists.addRow(names[name], line)
        pages = QTabWidget()
        for title, layout in (
            (tr("Sketch grammar"), column(label(hint, "muted", wrap=True), self.grammar)),
            (tr("What each fault costs an example"), row(weights, lists)),
        ):
            pages.addTab(page := QWidget(), title)
            page.setLayout(layout)
        self.body.addWidget(pages, 1)
        self.finish(tr("Save"), self._save)

    def _save(self) -> None:
        changes = {
            **{name: line.text() for name, line in self._lists.items()},
            self._key: self.grammar.toPlainText(),
            "length": sorted(box.value() for box in self._length),
            "weights": {name: box.value() for name, box in self._weights.items()},
        }
        language, workspace = self._source.language, self._source.workspace
        profile = changed_settings(workspace.dictionary, language, self._source.required(), changes)
        workspace.change(self.title, lambda project: project.dictionary.put_profile(language, profile))
