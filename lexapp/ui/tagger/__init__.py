"""Training taggers, and tagging by hand."""

from PySide6.QtWidgets import QWidget

from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.corpus.panel import CorpusPanel
from lexapp.ui.frame import Frame, Page
from lexapp.ui.tagger.actions import TaggerActions
from lexapp.ui.tagger.correcting import Correcting


def install(frame: Frame, panel: CorpusPanel) -> None:
    actions = TaggerActions(panel)
    add = frame.workspace.commands.add

    def training_page() -> QWidget:
        from lexapp.ui.tagger.training import TrainingPage

        return TrainingPage(actions)

    def annotation_page() -> QWidget:
        from lexapp.ui.tagger.annotation import AnnotationPage

        return AnnotationPage(actions)

    def transfer_page() -> QWidget:
        from lexapp.ui.tagger.transfer import TransferPage

        return TransferPage(actions)

    frame.add_page(Page(menus.TAGGER_TRAINING, training_page, tr("Tagger")))
    frame.add_page(Page(menus.TAGGER_ANNOTATION, annotation_page, tr("Tag sentences")))
    frame.add_page(Page(menus.TAGGER_TRANSFER, transfer_page, tr("Related language")))
    add(menus.APPLY_TAGGER, actions.tag_corpus)
    add(menus.OPEN_TAGGER, actions.import_file)
    add(menus.SAVE_TAGGER, actions.export_file)
    add(menus.EXPORT_TAGGED, actions.export_corpus)
    Correcting(panel.concordance)
