"""The window that features are added to: the welcome page, or one open project."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QStackedWidget, QWidget

from lexapp.dictionary.database import DamagedProjectError
from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.progress import Cancelled, Progress
from lexapp.project import Project
from lexapp.project.jobs import run_in_child
from lexapp.project.opened import SUFFIX
from lexapp.ui import menus
from lexapp.ui.activity import WaitDialog
from lexapp.ui.background import Query
from lexapp.ui.commands import Commands
from lexapp.ui.dialogs import choose_file
from lexapp.ui.frame import Frame
from lexapp.ui.notices import Notices
from lexapp.ui.settings import Settings
from lexapp.ui.welcome import WelcomePage
from lexapp.ui.widgets import column, literal
from lexapp.ui.workspace import Workspace

T = TypeVar("T")
_RECENT = 8
# Room for a title bar and borders, which are not known until the window is shown.
_DECORATION = QSize(16, 48)
# Seconds.
_LONGEST_WAIT = 1.0
_NOT_SAVED = tr("Your last typing is not saved yet, so the project stays open. lexapp keeps trying.")


class Shell(QMainWindow):
    # A project's path, which could not be opened because the file is damaged, and the error.
    damaged = Signal(object, object)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.frame: Frame | None = None
        self.notices = Notices()
        self.commands = Commands(self.menuBar(), settings)
        self.commands.failed.connect(self.notices.report)
        self._add_commands()
        self._own_commands: set[str] = set()
        self._saved = True
        self._why_unsaved: set[str] = set()
        self._openers: dict[str, Callable[[Path], object]] = {SUFFIX: self.open_project}
        self._welcome: WelcomePage | None = None
        self._stack = QStackedWidget()
        body, layout = QWidget(), column(self.notices, self._stack)
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        body.setLayout(layout)
        self.setCentralWidget(body)
        self.setAcceptDrops(True)
        self.statusBar().setSizeGripEnabled(False)
        if not self.restoreGeometry(settings.state("layout/window")):
            self.resize((self.screen().availableSize() - _DECORATION).boundedTo(QSize(1440, 900)))
        # A process that is killed has no closeEvent.
        self._remembering = QTimer(self, interval=1000)
        self._remembering.timeout.connect(self._remember_layout)
        self._remembering.start()

    @property
    def workspace(self) -> Workspace:
        assert self.frame is not None, "no project is open"
        return self.frame.workspace

    def _add_commands(self) -> None:
        add = self.commands.add
        add(menus.NEW_PROJECT, self._new_project)
        add(menus.OPEN_PROJECT, self._choose_project)
        self._recent = QMenu(tr("Open recent"), self)
        self._recent.aboutToShow.connect(self._list_recent)
        self.commands.place(self._recent.menuAction(), "file", 0)
        add(menus.OPEN_SAMPLE, self._open_sample)
        add(menus.CLOSE_PROJECT, self.leave_project)
        add(menus.QUIT, self.close)

    def recent(self) -> list[Path]:
        return [path for path in map(Path, self.settings.get("recent", [])) if path.exists()]

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self.recent():
            self._recent.addAction(literal(str(path)), partial(self.open_project, path))

    def _new_project(self) -> None:
        from lexapp.ui.new_project import NewProjectDialog

        NewProjectDialog(self).created.connect(self.open_project, Qt.ConnectionType.QueuedConnection)

    def _choose_project(self) -> None:
        if path := choose_file(self, tr("Open project"), tr("lexapp projects (*.lexproject)")):
            self.open_project(path)

    def _open_sample(self) -> None:
        from lexapp.project.sample import sample_project

        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            self.open_project(sample_project())
        finally:
            QApplication.restoreOverrideCursor()

    def open_project(self, path: Path) -> None:
        if not self._may_close(partial(self.open_project, path)):
            return
        opening = partial(Project.open, path, self.settings.get("author", ""), run=run_in_child)
        try:
            project = opening(progress=_impatient())
        except Cancelled:
            # A large project is being brought up to date, as on its first opening by this version.
            self.wait_for(
                tr("Opening the project"), lambda progress: opening(progress=progress), self._show_project
            )
        except DamagedProjectError as error:
            self.damaged.emit(path, error)
        except (LexappError, OSError) as error:
            self.notices.report(error)
        else:
            self._show_project(project)

    def _show_project(self, project: Project) -> None:
        self.notices.clear()
        self._close_project()
        self._own_commands = set(self.commands.actions)
        frame = self.frame = Frame(Workspace(self, project, self.commands, self.notices))
        self.furnish(frame)
        self._stack.addWidget(frame)
        self._stack.setCurrentWidget(frame)
        frame.restore_layout()
        frame.workspace.changed.connect(self._show_title)
        frame.workspace.saved_changed.connect(self._follow_saving)
        self._show_title()
        self.statusBar().show()
        self.commands[menus.CLOSE_PROJECT].setEnabled(True)
        self.settings.set("open", str(project.path))
        self.settings.set("recent", list(dict.fromkeys(map(str, [project.path, *self.recent()])))[:_RECENT])
        frame.workspace.opened.emit()

    def furnish(self, frame: Frame) -> None:
        """Add the features of a project that has just been opened."""
        raise NotImplementedError

    def opens(self, suffix: str, opener: Callable[[Path], object]) -> None:
        """Say what is done with a file of this kind, whether or not a project is open."""
        self._openers[suffix] = opener

    def wait_for(self, title: Message, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Run work that belongs to no open project, with progress and Cancel."""
        query = Query(self, self.notices.report)
        query.start(WaitDialog(self, title, query).watched(work), done)

    def _show_title(self) -> None:
        self.setWindowTitle(
            f"{self.workspace.dictionary.title} ({self.workspace.project.path.name}) – lexapp"
        )

    def _follow_saving(self, saved: bool) -> None:
        self._saved = saved
        if not saved:
            # The failure has just been reported.
            self._why_unsaved.update(self.notices.messages[-1:])
            return
        for message in (_NOT_SAVED, *self._why_unsaved):
            self.notices.dismiss(message)
        self._why_unsaved.clear()

    def _may_close(self, close: Callable[[], object]) -> bool:
        """Whether all typing is stored. If not, the user is told, and may still choose to `close`."""
        if self.frame:
            self.workspace.flushing.emit()

        def give_up() -> None:
            self._close_project()
            close()

        if not self._saved:
            self.notices.add(_NOT_SAVED, {tr("Lose that typing and leave"): give_up})
        return self._saved

    def _close_project(self) -> None:
        if frame := self.frame:
            self._remember_layout()
            frame.workspace.close()
            self.frame = None
            self._saved = True
            self.commands.keep_only(self._own_commands)
            self._stack.removeWidget(frame)
            frame.setParent(None)
            frame.deleteLater()
            frame.workspace.deleteLater()

    def leave_project(self) -> bool:
        """False if the project stays open, for typing that could not be stored."""
        if not self._may_close(self.leave_project):
            return False
        self.notices.clear()
        self._close_project()
        self.settings.set("open", "")
        self.show_welcome()
        return True

    def show_welcome(self) -> None:
        self.setWindowTitle("lexapp")
        self.statusBar().hide()
        self.commands[menus.CLOSE_PROJECT].setEnabled(False)
        if not self._welcome:
            self._welcome = WelcomePage(self.commands, self.open_project)
            self._stack.addWidget(self._welcome)
        self._welcome.show_recent(self.recent())

    def _remember_layout(self) -> None:
        if self.isVisible():
            self.settings.set_state("layout/window", self.saveGeometry())
        if self.frame:
            self.frame.save_layout()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close(self.close):
            event.ignore()
            return
        self._remember_layout()
        self._remembering.stop()
        self._close_project()
        self.settings.flush()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _files(event.mimeData()):
            self.commands.run(partial(self.take_files, paths))

    def take_files(self, paths: list[Path]) -> None:
        if opener := self._openers.get(paths[0].suffix.lower()):
            if not (self.frame and self.frame.take_copy(paths[0])):
                opener(paths[0])
        elif not self.frame:
            self.notices.add(tr("Create or open a project first, then drop the files on it."))
        else:
            self.frame.take_files(paths)


def _impatient() -> Progress:
    """Gives work up once it has kept the window waiting for as long as a user will bear."""
    deadline = time.monotonic() + _LONGEST_WAIT

    def progress(stage: Message, share: float | None) -> None:
        if time.monotonic() > deadline:
            raise Cancelled

    return progress


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
