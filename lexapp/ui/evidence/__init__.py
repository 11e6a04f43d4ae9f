"""Evidence for the entry: best examples, senses, sketches, lists, and what the dictionary lacks."""

from PySide6.QtWidgets import QWidget

from lexapp.ui import menus
from lexapp.ui.corpus.panel import CorpusPanel
from lexapp.ui.evidence.best import BestExamples
from lexapp.ui.evidence.senses import SenseMarks
from lexapp.ui.frame import Page


def install(panel: CorpusPanel) -> None:
    searcher, add = panel.searcher, panel.workspace.commands.add

    def sketch() -> QWidget:
        from lexapp.ui.evidence.sketch import SketchPage

        return SketchPage(searcher)

    def collocations() -> QWidget:
        from lexapp.ui.evidence.collocations import CollocationPage

        return CollocationPage(searcher)

    def word_list() -> QWidget:
        from lexapp.ui.evidence.word_list import WordListPage

        return WordListPage(searcher)

    def coverage() -> QWidget:
        from lexapp.ui.evidence.coverage import CoveragePage

        return CoveragePage(searcher)

    def forms() -> None:
        from lexapp.ui.evidence.forms import offer_forms

        offer_forms(searcher)

    def settings() -> None:
        from lexapp.ui.evidence.settings import EvidenceSettings

        EvidenceSettings(searcher)

    BestExamples(panel.concordance)
    SenseMarks(panel.concordance)
    panel.add_page(Page(menus.PAGE_SKETCH, sketch))
    panel.add_page(Page(menus.PAGE_COLLOCATIONS, collocations))
    panel.add_page(Page(menus.PAGE_WORD_LIST, word_list))
    panel.add_page(Page(menus.PAGE_COVERAGE, coverage))
    add(menus.ATTESTED_FORMS, forms)
    add(menus.EVIDENCE_SETTINGS, settings)
