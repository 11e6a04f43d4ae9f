"""Work that the window does not wait for."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from lexapp.errors import LexappError
from lexapp.messages import Message
from lexapp.progress import Cancelled, Progress

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class _Request:
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    failed: Callable[[LexappError | OSError], object]
    asked: float = field(default_factory=time.monotonic)


class Query(QObject):
    """A question that a view asks again and again, on a thread. Only the newest asking is answered.

    `work` must not touch widgets; `done` and `failed` run in the window's thread.
    """

    progressed = Signal(str, object)
    busy_changed = Signal(bool)
    # The work has ended, been cancelled or failed, and its answer has been given.
    stopped = Signal()
    _finished = Signal(object, object)

    def __init__(self, parent: QObject, failed: Callable[[LexappError | OSError], object]) -> None:
        super().__init__(parent)
        self._failed = failed
        self._wanted: _Request | None = None
        self._thread: threading.Thread | None = None
        self._closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    @property
    def elapsed(self) -> float:
        """Seconds since the present question was asked."""
        return time.monotonic() - self._wanted.asked if self._wanted else 0

    def start(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[LexappError | OSError], object] | None = None,
    ) -> None:
        if not self._closed:
            self._want(_Request(work, done, failed or self._failed))
            self._begin()

    def cancel(self) -> None:
        self._want(None)

    def close(self) -> None:
        """Cancel for good, and wait until the work has stopped."""
        self._closed, self._wanted = True, None
        if self._thread:
            self._thread.join()

    def _want(self, request: _Request | None) -> None:
        was_busy, self._wanted = self.busy, request
        if was_busy != self.busy:
            self.busy_changed.emit(self.busy)

    def _begin(self) -> None:
        if self._wanted and not self._thread:
            self._thread = threading.Thread(target=self._run, args=(self._wanted,), daemon=True)
            self._thread.start()

    def _run(self, request: _Request) -> None:
        def progress(stage: Message, share: float | None) -> None:
            if self._wanted is not request:
                raise Cancelled
            self.progressed.emit(stage, share)

        answer: Callable[[], object] | None
        try:
            answer = partial(request.done, request.work(progress))
        except Cancelled:
            answer = None
        except (LexappError, OSError) as error:
            answer = partial(request.failed, error)
        except Exception as error:
            answer = partial(_raise, error)
        if not self._closed:
            self._finished.emit(request, answer)

    def _deliver(self, request: _Request, answer: Callable[[], object] | None) -> None:
        self._thread = None
        if self._closed:
            return
        try:
            if self._wanted is request:
                self._want(None)
                if answer:
                    answer()
        finally:
            self._begin()
            self.stopped.emit()


def _raise(error: Exception) -> None:
    raise error
