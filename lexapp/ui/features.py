"""The features of the window. Each adds its own commands, panes and pages."""

from typing import TYPE_CHECKING

from lexapp.ui import corpus, exchange, publishing, safety, tagger, team, workbench
from lexapp.ui.frame import Frame

if TYPE_CHECKING:
    from lexapp.ui.window import MainWindow


def install_general(window: "MainWindow") -> None:
    """Those that need no project."""


def install(frame: Frame) -> None:
    for feature in (
        exchange,
        publishing,
        workbench,
        corpus,
        tagger,
        team,
        safety,
    ):
        feature.install(frame)
