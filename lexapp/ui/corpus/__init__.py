"""The corpus panel."""

from lexapp.ui.corpus.panel import CorpusPanel
from lexapp.ui.frame import Frame


def install(frame: Frame) -> CorpusPanel:
    panel = CorpusPanel(frame)
    frame.set_bottom(panel)
    return panel
