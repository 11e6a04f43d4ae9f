"""An unexpected error: the work is kept, and the report holds none of the user's text."""

import platform
import traceback
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from lexapp.errors import LexappError, explain

if TYPE_CHECKING:
    from lexapp.ui.window import MainWindow


def report(error: BaseException) -> str:
    """Only kinds and places in the code. An error's message may quote a dictionary or a corpus."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [
        f"  {'/'.join(Path(frame.filename).parts[-3:])}:{frame.lineno} in {frame.name}" for frame in frames
    ]
    system = f"lexapp {version('lexapp')}, Python {platform.python_version()}, {platform.system()}"
    return "\n".join([system, type(error).__name__, *places])


def show_mishap(
    window: "MainWindow", kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """In the place of sys.excepthook."""
    if isinstance(error, LexappError | OSError):
        window.notices.add(explain(error))
        return
    if window.frame:
        with suppress(Exception):
            window.workspace.flushing.emit()
    window.notices.add(
        window.tr("Something went wrong in lexapp. Your work is kept. The report holds none of your text."),
        {window.tr("Copy the report"): partial(QApplication.clipboard().setText, report(error))},
    )
