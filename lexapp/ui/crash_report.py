"""An unexpected error: the work is kept, and the report holds none of the user's text."""

from contextlib import suppress
from functools import partial
from types import TracebackType

from PySide6.QtWidgets import QApplication

from lexapp.errors import LexappError
from lexapp.log import describe_failure, log_failure
from lexapp.messages import tr
from lexapp.ui.shell import Shell


def show_crash(
    window: Shell, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """In the place of sys.excepthook."""
    if isinstance(error, LexappError | OSError):
        window.notices.report(error)
        return
    log_failure(error)
    if window.frame:
        with suppress(Exception):
            window.workspace.flushing.emit()
    window.notices.add(
        tr("Something went wrong in lexapp. Your work is kept. The report holds none of your text."),
        {tr("Copy the report"): partial(QApplication.clipboard().setText, describe_failure(error))},
    )
