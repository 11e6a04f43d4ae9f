"""Training taggers, and tagging by hand."""

from lexapp.ui.corpus.panel import CorpusPanel
from lexapp.ui.frame import Frame


def install(frame: Frame, panel: CorpusPanel) -> None:
    pass
