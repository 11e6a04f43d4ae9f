"""Long work in a child process, since a busy Python thread would slow the window."""

import gc
import os
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.progress import UNNAMED, Cancelled, Progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")

# Seconds that a child gets to remove its staging files before it is ended.
_GRACE = 3.0
_BEAT = 0.05


class Runner(Protocol):
    def __call__(self, work: Callable[[Progress], T], progress: Progress) -> T: ...


def run_here(work: Callable[[Progress], T], progress: Progress) -> T:
    return work(progress)


def run_in_child(work: Callable[[Progress], T], progress: Progress) -> T:
    """Wait for `work`, a module's function or a partial of one. It and its result travel through a pipe."""
    import multiprocessing

    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    child = context.Process(target=_serve, args=(far_end,))
    child.start()
    far_end.close()
    try:
        pipe.send(work)
        reached: tuple[Message, float | None] = (UNNAMED, None)
        while True:
            if pipe.poll(_BEAT):
                kind, value = pipe.recv()
                if kind == "result":
                    return cast(T, value)
                if kind == "error":
                    raise value
                reached = value
            progress(*reached)
    except (EOFError, ConnectionError) as error:
        raise LexappError(
            tr(
                "The work stopped unexpectedly, perhaps for lack of memory. Close other programs and try "
                "again."
            )
        ) from error
    finally:
        pipe.close()
        child.join(_GRACE + 1)
        child.kill()
        child.join()


def _serve(pipe: "Connection") -> None:
    gc.set_threshold(100_000)  # As the command line does.
    work = pipe.recv()
    unwanted, reported = threading.Event(), 0.0

    def watch() -> None:
        # The pipe closes when the parent cancels, and when it dies.
        with suppress(EOFError, OSError):
            pipe.recv()
        unwanted.set()
        time.sleep(_GRACE)
        os._exit(1)

    def progress(stage: Message, share: float | None) -> None:
        nonlocal reported
        if unwanted.is_set():
            raise Cancelled
        if time.monotonic() - reported > _BEAT:
            reported = time.monotonic()
            pipe.send(("progress", (stage, share)))

    threading.Thread(target=watch, daemon=True).start()
    with suppress(ConnectionError):
        try:
            pipe.send(("result", work(progress)))
        except Exception as error:
            error.add_note("".join(traceback.format_tb(error.__traceback__)))
            pipe.send(("error", error))
