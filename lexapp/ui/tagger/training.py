"""The Tagger page: training from tagged text, and seeing how good the result is."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QCheckBox, QPushButton, QTabWidget, QWidget

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.project.jobs import run_in_child
from lexapp.project.taggers.annotation import checked, corrected_examples
from lexapp.project.taggers.training import Plan, RawText, compare_methods, measure_curve, train_tagger
from lexapp.project.tags import word_classes
from lexapp.tagging import METHODS
from lexapp.tagging.evaluation import Score
from lexapp.ui.activity import Activity
from lexapp.ui.dialogs import choose_files
from lexapp.ui.drop_downs import DropDown
from lexapp.ui.plots import Plot
from lexapp.ui.rows import Row, RowTable
from lexapp.ui.tagger.advanced import AdvancedSettings
from lexapp.ui.tagger.current import CurrentTagger
from lexapp.ui.tagger.overview import Overview, in_plain_words
from lexapp.ui.widgets import button, column, label, row

T = TypeVar("T")


def _train(plan: Plan, progress: Progress) -> tuple[bytes, Score | None]:
    tagger, score = train_tagger(plan, True, progress)
    return tagger.to_bytes(), score


def _figures(score: Score) -> list[float | str]:
    return ["" if value is None else value for value in score.summary().values()]


class TrainingPage(QWidget):
    def __init__(self, current: CurrentTagger) -> None:
        super().__init__()
        self._current, workspace = current, current.workspace
        self._workspace, self._query = workspace, workspace.query(self)
        self._gold: list[Path] = []
        self._score: Score | None = None
        self.overview, self.advanced = Overview(current), AdvancedSettings()
        self._chosen, self.outcome = (
            label(tr("CoNLL-U, vertical or word_TAG files."), "muted"),
            label(wrap=True),
        )
        self._raw, self._dictionary = (
            QCheckBox(tr("Also learn from the corpus and your corrections")),
            QCheckBox(tr("and from the dictionary")),
        )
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
            self._chosen.setText(paths[0].name + tr(" and {} more", len(paths) - 1) * (len(paths) > 1))

    def _start(self, work: Callable[[Plan, Progress], T], done: Callable[[T], object]) -> None:
        if not self._gold:
            raise LexappError(tr("Choose the tagged texts to learn from first."))
        dictionary, language, settings, gold = (
            self._workspace.dictionary,
            self._current.language,
            self.advanced.settings(),
            self._gold,
        )
        corpus = self._current.source.corpus if self._raw.isChecked() and settings.method == "crf" else None
        with_words = self._dictionary.isChecked() and settings.method == "crf"

        def planned(progress: Progress) -> T:
            profile, words = (
                dictionary.profile(language),
                word_classes(dictionary, language) if with_words else {},
            )
            more = (
                [*(each.example() for each in checked(corpus)), *corrected_examples(corpus)] if corpus else []
            )
            raw = RawText([corpus.path], corpus.keys) if corpus else RawText()
            return run_in_child(
                partial(
                    work, Plan(gold, profile, settings, raw, words, name=f"{profile.name} (own)", more=more)
                ),
                progress,
            )

        self._query.start(planned, done)

    def _train(self) -> None:
        language, keys = self._current.language, self._current.keys

        def done(trained: tuple[bytes, Score | None]) -> None:
            self._workspace.commands.run(partial(self._current.keep, trained[0], language, keys))
            self._show_score(trained[1])

        self._start(_train, done)

    def _show_score(self, score: Score | None) -> None:
        self._score = score
        self.outcome.setText(
            in_plain_words(self, score.overall.percent if score else None)
            + tr(" The project now uses this tagger; “Tag the corpus” applies it.")
        )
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
            self.sentences.setLayoutDirection(self._workspace.fonts.direction(self._current.language))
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
        self._start(
            partial(_compared, self._test.key),
            lambda scores: self._show_figures(
                tr("Method"), [(name, *_figures(score)) for name, score in scores.items()]
            ),
        )

    def _draw_curve(self) -> None:
        def show(curve: list[tuple[int, Score]]) -> None:
            self._plot.show_curve([(tokens, score.overall.percent or 0) for tokens, score in curve])
            self._results.setCurrentIndex(2)

        self._start(_curve, show)


def _compared(test: str, plan: Plan, progress: Progress) -> dict[str, Score]:
    return compare_methods(plan, METHODS, test, progress)


def _curve(plan: Plan, progress: Progress) -> list[tuple[int, Score]]:
    return measure_curve(plan, 8, progress)
