"""The features of the window. Each adds its own commands, panes and pages."""

from typing import TYPE_CHECKING

from lexapp.ui import (
    corpus,
    editor,
    evidence,
    exchange,
    headwords,
    languages,
    publishing,
    safety,
    tagger,
    team,
    workbench,
)
from lexapp.ui.comfort import Comfort
from lexapp.ui.frame import Frame
from lexapp.ui.letters import Letters
from lexapp.ui.manual import Manual
from lexapp.ui.status import Status
from lexapp.ui.trail import Trail
from lexapp.ui.undoing import Undoing

if TYPE_CHECKING:
    from lexapp.ui.window import MainWindow


def install_general(window: "MainWindow") -> None:
    """Those that need no project."""
    window.commands.add("manual", window.tr("Manual"), lambda: Manual(window).show(), "help", "F1")
    Comfort(window)
    for feature in (exchange, safety, team):
        feature.install_general(window)


def install(frame: Frame) -> None:
    # In the order of the toolbar.
    Trail(frame)
    headwords.install(frame)
    editor.install(frame)
    Undoing(frame)
    Letters(frame)
    frame.add_status(Status(frame.workspace), far_end=False)
    for feature in (exchange, publishing, workbench, languages, team, safety):
        feature.install(frame)
    panel = corpus.install(frame)
    evidence.install(panel)
    tagger.install(frame, panel)
