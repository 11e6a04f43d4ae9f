"""The main window: the shell with every feature. Each adds its own commands, panes and pages."""

from lexapp.ui import (
    checks,
    corpus,
    editor,
    evidence,
    exchange,
    finding,
    headwords,
    history,
    languages,
    publishing,
    reversal,
    storage,
    structure,
    tagger,
    team,
)
from lexapp.ui.frame import Frame
from lexapp.ui.help import Help
from lexapp.ui.letters import Letters
from lexapp.ui.preferences import Preferences
from lexapp.ui.settings import Settings
from lexapp.ui.shell import Shell
from lexapp.ui.status import Status
from lexapp.ui.trail import Trail
from lexapp.ui.undoing import Undoing


class MainWindow(Shell):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        Help(self)
        Preferences(self)
        for feature in (exchange, storage, team):
            feature.install_general(self)
        self.show_welcome()

    def furnish(self, frame: Frame) -> None:
        # In the order of the toolbar and the menus.
        Trail(frame)
        headwords.install(frame)
        editor.install(frame)
        Undoing(frame)
        Letters(frame)
        frame.add_status(Status(frame.workspace), far_end=False)
        for feature in (
            exchange,
            publishing,
            finding,
            checks,
            reversal,
            history,
            structure,
            languages,
            team,
            storage,
        ):
            feature.install(frame)
        panel = corpus.install(frame)
        evidence.install(panel)
        tagger.install(frame, panel)
