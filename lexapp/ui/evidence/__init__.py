"""Evidence for the entry: best examples, senses, sketches, lists, and what the dictionary lacks."""

from functools import partial
from importlib import import_module
from typing import cast

from PySide6.QtWidgets import QWidget

from lexapp.ui.corpus.panel import CorpusPanel
from lexapp.ui.corpus.searching import Searcher
from lexapp.ui.evidence.best import BestExamples
from lexapp.ui.evidence.senses import SenseMarks


def install(panel: CorpusPanel) -> None:
    BestExamples(panel.concordance)
    SenseMarks(panel.concordance)
    for name, title, page, keys in (
        ("sketch", panel.tr("Word sketch"), "SketchPage", "Ctrl+W"),
        ("collocations", panel.tr("Collocations"), "CollocationPage", ""),
        ("word_list", panel.tr("Word list"), "WordListPage", ""),
        ("coverage", panel.tr("Coverage"), "CoveragePage", ""),
    ):
        panel.add_page(name, title, partial(_make, name, page, panel.searcher), keys)
    commands = panel.workspace.commands
    commands.add(
        "attested_forms",
        panel.tr("Add forms from the corpus…"),
        partial(_make, "forms", "FormsDialog", panel.searcher),
        "corpus",
        group=1,
    )
    commands.add(
        "evidence_settings",
        panel.tr("Sketch grammar and example ranking…"),
        partial(_make, "settings", "EvidenceSettings", panel.searcher),
        "corpus",
        group=8,
    )


def _make(module: str, name: str, searcher: Searcher) -> QWidget:
    # These load numpy, which the window does not wait for when it opens.
    return cast(QWidget, getattr(import_module(f"{__name__}.{module}"), name)(searcher))
