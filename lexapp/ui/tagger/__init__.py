"""Training taggers, and tagging by hand."""

from functools import partial
from importlib import import_module
from typing import cast

from PySide6.QtWidgets import QWidget

from lexapp.ui.corpus.panel import CorpusPanel
from lexapp.ui.frame import Frame
from lexapp.ui.tagger.correcting import Correcting
from lexapp.ui.tagger.current import CurrentTagger


def install(frame: Frame, panel: CorpusPanel) -> None:
    current, add = CurrentTagger(panel), frame.workspace.commands.add

    def show(title: str, module: str, name: str) -> None:
        # The pages load numpy, which the window does not wait for when it opens.
        frame.show_page(
            title, lambda: cast(QWidget, getattr(import_module(f"{__name__}.{module}"), name)(current))
        )

    for name, text, title, page in (
        (
            "training",
            frame.tr("The tagger, and training one from tagged text…"),
            frame.tr("Tagger"),
            "TrainingPage",
        ),
        (
            "annotation",
            frame.tr("Make a tagger from the dictionary and your own tagging…"),
            frame.tr("Tag sentences"),
            "AnnotationPage",
        ),
        (
            "transfer",
            frame.tr("Make a tagger from a related language…"),
            frame.tr("Related language"),
            "TransferPage",
        ),
    ):
        add(f"tagger_{name}", text, partial(show, title, name, page), "tagger")
    add("apply_tagger", frame.tr("Tag the corpus with the tagger"), current.apply, "tagger", group=1)
    add("open_tagger", frame.tr("Use a tagger from a file…"), current.open_file, "tagger", group=2)
    add("save_tagger", frame.tr("Save the tagger to a file…"), current.save_file, "tagger", group=2)
    add("export_tagged", frame.tr("Export the tagged corpus…"), current.export_corpus, "tagger", group=2)
    Correcting(panel.concordance)
