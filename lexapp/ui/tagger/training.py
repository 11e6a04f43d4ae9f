"""The Tagger page: training from tagged text, and seeing how good the result is."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QPushButton, QTabWidget, QWidget

from lexapp.messages import tr
from lexapp.project.taggers import making
from lexapp.project.taggers.models import KeptTagger, now_in_use
from lexapp.tagging.evaluation import Score
from lexapp.ui.activity import Activity
from lexapp.ui.dialogs import choose_files
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.plots import Plot
from lexapp.ui.rows import Row, RowTable
from lexapp.ui.tagger.actions import TaggerActions, files_named
from lexapp.ui.tagger.advanced import AdvancedSettings
from lexapp.ui.tagger.overview import Overview, in_plain_words
from lexapp.ui.widgets import button, column, label, row


def _figures(score: Score) -> list[float | str]:
    return ["" if value is None else value for value in score.summary().values()]


class TrainingPage(QWidget):
    def __init__(self, actions: TaggerActions) -> None:
        super().__init__()
        self._actions = actions
        self._workspace = actions.workspace
        self._query = self._workspace.query(self)
        self._gold: list[Path] = []
        self._score: Score | None = None
        self.overview = Overview(actions)
        self.advanced = AdvancedSettings()
        self._chosen = label(tr("CoNLL-U, vertical or word_TAG files."), "muted")
        self.outcome = label(wrap=True)
        self._raw = QCheckBox(tr("Also learn from the corpus and your corrections"))
        self._dictionary = QCheckBox(tr("Also learn from the dictionary"))
        for box in (self._raw, self._dictionary):
            box.setChecked(True)
        self.more = QCheckBox(tr("Advanced"))
        self._test = DropDown(
            tr("Test"),
            {
                "quick": tr("on a held-out tenth"),
                "folds": tr("ten-fold"),
                "splits": tr("on five 85/15 splits"),
            },
        )
        self.choose, self.train = (
            self._button(tr("Choose tagged texts…"), self._choose),
            self._button(tr("Train"), self._train),
        )
        self.train.setProperty("primary", True)
        self.compare, self.curve = (
            self._button(tr("Compare the methods"), self._compare),
            self._button(tr("Learning curve"), self._draw_curve),
        )
        (hidden := QWidget()).setLayout(
            column(self.advanced, row(self.compare, self._test, self.curve, None))
        )
        self.more.toggled.connect(hidden.setVisible)
        self.confusions, self.sentences, self.figures = (
            RowTable(tr("Commonest mistakes")),
            RowTable(tr("Their sentences")),
            RowTable(tr("Figures")),
        )
        self._plot = Plot(tr("Learning curve"), tr("Words learnt from"), tr("Right, %"))
        (mistakes := QWidget()).setLayout(both := row(self.confusions, self.sentences))
        both.setStretch(0, 2)
        both.setStretch(1, 3)
        self._results = QTabWidget()
        for widget, title in (
            (mistakes, tr("Commonest mistakes")),
            (self.figures, tr("Figures")),
            (self._plot, tr("Learning curve")),
        ):
            self._results.addTab(widget, title)
        self.confusions.reached.connect(self._show_sentences)
        training = column(
            label(tr("Train a tagger from tagged text"), "heading"),
            row(self.choose, self._chosen, None),
            row(self._raw, self._dictionary, None),
            row(self.train, self.more, None),
            hidden,
            Activity(tr("Training"), self._query),
            self.outcome,
            self._results,
        )
        hidden.hide()
        self.setLayout(layout := row(self.overview, training, margin=14))
        layout.setSpacing(24)
        training.setSpacing(6)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setFocusProxy(self.choose)

    def _button(self, text: str, act: Callable[[], object]) -> QPushButton:
        return button(text, partial(self._workspace.commands.run, act))

    def _choose(self) -> None:
        if paths := choose_files(
            self,
            tr("Tagged texts"),
            tr("Tagged texts (*.conllu *.vrt *.vert *.tsv *.txt *.zip);;All files (*)"),
        ):
            self._gold = paths
            self._chosen.setText(files_named(paths))

    def _recipe(self) -> making.Recipe:
        return making.Recipe(
            self._actions.language,
            self._gold,
            self.advanced.settings(),
            with_corpus=self._raw.isChecked(),
            with_dictionary=self._dictionary.isChecked(),
        )

    def _train(self) -> None:
        self._query.start(
            partial(making.train, self._actions.project, self._recipe(), ""), self._show_trained
        )

    def _show_trained(self, trained: tuple[KeptTagger, Score | None]) -> None:
        kept, score = trained
        self._score = score
        self._actions.changed.emit()
        quality = in_plain_words(score.overall.percent if score else None)
        self.outcome.setText(tr("“{name}”: {quality}", name=kept.name, quality=quality))
        self._actions.workspace.tell(now_in_use(kept))
        if score:
            self.confusions.fill(
                (tr("Should be"), tr("Tagged as"), tr("Times")),
                [(c.right, c.given, c.count) for c in score.confusions],
                (0, 0, 6),
            )
            self.confusions.go_to_row(0)
            by_type = [
                (name, tally.percent or 0.0, "", "", "")
                for name, tally in score.text_types.items()
                if len(score.text_types) > 1
            ]
            self._show_figures(tr("Text type"), [(tr("All"), *_figures(score)), *by_type])
            self._results.setCurrentIndex(0)

    def _show_sentences(self, at: int) -> None:
        if self._score:
            places = self._score.confusions[at].places
            self.sentences.setLayoutDirection(self._workspace.fonts.direction(self._actions.language))
            self.sentences.fill(
                (tr("In"),),
                [
                    (" ".join([*words[max(n - 5, 0) : n], f"[{words[n]}]", *words[n + 1 : n + 8]]),)
                    for words, n in places
                ],
            )

    def _show_figures(self, heading: str, rows: Sequence[Row]) -> None:
        self.figures.fill(
            (
                heading,
                tr("Overall"),
                tr("Known words"),
                tr("Unknown words"),
                tr("Lemmas"),
            ),
            rows,
            (0, 12, 14, 14, 12),
        )
        self._results.setCurrentIndex(1)

    def _compare(self) -> None:
        self._query.start(
            partial(making.compare, self._actions.project, self._recipe(), self._test.key),
            lambda scores: self._show_figures(
                tr("Method"), [(name, *_figures(score)) for name, score in scores.items()]
            ),
        )

    def _draw_curve(self) -> None:
        def show(curve: list[tuple[int, Score]]) -> None:
            self._plot.show_curve([(tokens, score.overall.percent or 0) for tokens, score in curve])
            self._results.setCurrentIndex(2)

        self._query.start(partial(making.curve, self._actions.project, self._recipe()), show)
