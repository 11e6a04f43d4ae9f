"""The main window: the welcome page, or one open project."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QStackedWidget, QWidget

from lexapp.dictionary.database import DamagedProjectError
from lexapp.errors import LexappError, explain
from lexapp.progress import Progress
from lexapp.project import Project, packing
from lexapp.project.backups import backups
from lexapp.project.project import SUFFIX
from lexapp.ui import features, safety
from lexapp.ui.activity import WaitDialog
from lexapp.ui.background import Query
from lexapp.ui.commands import Commands
from lexapp.ui.dialogs import choose_file
from lexapp.ui.frame import Frame
from lexapp.ui.notices import Notices
from lexapp.ui.safety.restoring import RestoreDialog
from lexapp.ui.settings import Settings
from lexapp.ui.welcome import WelcomePage
from lexapp.ui.widgets import column, literal
from lexapp.ui.workspace import Workspace

T = TypeVar("T")
_RECENT = 8


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.frame: Frame | None = None
        self.notices = Notices()
        self.commands = Commands(self.menuBar(), settings)
        self.commands.failed.connect(self.notices.add)
        self._add_commands()
        features.install_general(self)
        self._own_commands = set(self.commands.actions)

        self._welcome = WelcomePage(self.commands, self.open_project)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._welcome)
        body, layout = QWidget(), column(self.notices, self._stack)
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        body.setLayout(layout)
        self.setCentralWidget(body)
        self.setAcceptDrops(True)
        self.statusBar().setSizeGripEnabled(False)
        if not self.restoreGeometry(settings.state("layout/window")):
            self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        # A process that is killed has no closeEvent.
        self._remembering = QTimer(self, interval=1000)
        self._remembering.timeout.connect(self._remember_layout)
        self._remembering.start()
        self._show_welcome()

    @property
    def workspace(self) -> Workspace:
        assert self.frame is not None, "no project is open"
        return self.frame.workspace

    def _add_commands(self) -> None:
        add = self.commands.add
        add("new_project", self.tr("New project…"), self._new_project, "file", "Ctrl+Shift+N")
        add("open_project", self.tr("Open project…"), self._choose_project, "file", "Ctrl+O")
        self._recent = QMenu(self.tr("Open recent"), self)
        self._recent.aboutToShow.connect(self._list_recent)
        self.commands.place(self._recent.menuAction(), "file", 0)
        add("open_sample", self.tr("Open the sample"), self._open_sample, "file")
        add("close_project", self.tr("Close project"), self.leave_project, "file", group=9)
        add("quit", self.tr("Quit"), self.close, "file", "Ctrl+Q", group=9)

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
        if path := choose_file(self, self.tr("Open project"), self.tr("lexapp projects (*.lexproject)")):
            self.open_project(path)

    def _open_sample(self) -> None:
        from lexapp.project.sample import sample_project

        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            self.open_project(sample_project())
        finally:
            QApplication.restoreOverrideCursor()

    def open_project(self, path: Path) -> None:
        try:
            project = Project.open(path, self.settings.get("author", ""))
        except (LexappError, OSError) as error:
            self.notices.add(explain(error), self._remedies(path, error))
            return
        self.close_project()
        self.notices.clear()
        frame = self.frame = Frame(Workspace(self, project, self.commands, self.notices))
        features.install(frame)
        self._stack.addWidget(frame)
        self._stack.setCurrentWidget(frame)
        frame.restore_layout()
        frame.workspace.changed.connect(self._show_title)
        self._show_title()
        self.statusBar().show()
        self.commands.actions["close_project"].setEnabled(True)
        self.settings.set("open", str(project.path))
        self.settings.set("recent", list(dict.fromkeys(map(str, [project.path, *self.recent()])))[:_RECENT])
        frame.workspace.opened.emit()

    def _remedies(self, path: Path, error: Exception) -> dict[str, Callable[[], object]]:
        if isinstance(error, DamagedProjectError) and backups(path):
            return {self.tr("Restore a backup…"): partial(RestoreDialog, self, path)}
        return {}

    def wait_for(self, title: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Run work that belongs to no open project, with progress and Cancel."""
        query = Query(self, lambda error: self.notices.add(explain(error)))
        WaitDialog(self, title, query)
        query.start(work, done)

    def _show_title(self) -> None:
        self.setWindowTitle(
            f"{self.workspace.dictionary.title} ({self.workspace.project.path.name}) – lexapp"
        )

    def close_project(self) -> None:
        if frame := self.frame:
            self._remember_layout()
            frame.workspace.close()
            self.frame = None
            self.commands.keep_only(self._own_commands)
            self._stack.removeWidget(frame)
            frame.setParent(None)
            frame.deleteLater()
            frame.workspace.deleteLater()

    def leave_project(self) -> None:
        self.close_project()
        self.notices.clear()
        self.settings.set("open", "")
        self._show_welcome()

    def _show_welcome(self) -> None:
        self.setWindowTitle("lexapp")
        self.statusBar().hide()
        self.commands.actions["close_project"].setEnabled(False)
        self._welcome.show_recent(self.recent())

    def _remember_layout(self) -> None:
        if self.isVisible():
            self.settings.set_state("layout/window", self.saveGeometry())
        if self.frame:
            self.frame.save_layout()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._remember_layout()
        self._remembering.stop()
        self.close_project()
        self.settings.flush()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _files(event.mimeData()):
            self.commands.run(partial(self.take_files, paths))

    def take_files(self, paths: list[Path]) -> None:
        if paths[0].suffix.lower() == SUFFIX:
            self.open_project(paths[0])
        elif paths[0].suffix.lower() == packing.SUFFIX:
            safety.unpack(self, paths[0])
        elif not self.frame:
            self.notices.add(self.tr("Create or open a project first, then drop the files on it."))
        else:
            any(take(paths) for take in self.frame.drop_targets)


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
