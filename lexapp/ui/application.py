"""Starting the window."""

import os
import sys
from functools import partial
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from lexapp.log import start_log
from lexapp.ui import theme
from lexapp.ui.crash_report import show_crash
from lexapp.ui.settings import Settings
from lexapp.ui.window import MainWindow


class _Application(QApplication):
    def event(self, event: QEvent) -> bool:
        # macOS hands over a double-clicked file in this way, not as an argument.
        if isinstance(event, QFileOpenEvent):
            for window in self.topLevelWidgets():
                if isinstance(window, MainWindow):
                    window.take_files([Path(event.file())])
        return super().event(event)


def open_window(project_path: str | os.PathLike[str] | None = None) -> MainWindow:
    """Show the main window in a running QApplication, on a project or else on the welcome page."""
    start_log()
    settings = Settings()
    theme.apply(settings.get("theme", "system"), settings.get("zoom", 0))
    window = MainWindow(settings)
    if project_path is not None:
        window.open_project(Path(project_path))
    window.show()
    return window


def run(project_path: Path | None) -> int:
    app = _Application(sys.argv[:1])
    app.setApplicationName("lexapp")
    app.setDesktopFileName("lexapp")
    resources = files("lexapp.resources")
    app.setWindowIcon(QIcon(str(resources / "icon.svg")))
    last = Settings().get("open", "")
    window = open_window(project_path or (last if last and Path(last).exists() else None))
    sys.excepthook = partial(show_crash, window)
    window.activateWindow()
    return app.exec()
