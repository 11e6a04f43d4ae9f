"""Locks on a corpus, across threads and processes. The system lets go of one when its holder is killed."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lexapp.corpus.errors import BusyError
from lexapp.corpus.header import corpus_id_at
from lexapp.folders import user_folder
from lexapp.messages import Message, tr
from lexapp.side_files import safe_name

# Seconds. Nothing holds the lock on derived files for nearly so long.
_PATIENCE = 60


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Held by the one job that may make or replace the corpus's file. Another is refused at once."""
    refusal = tr(
        "Nothing was done, because another job is changing {path}. Wait until it has ended, and try again.",
        path=path,
    )
    with ExitStack() as held:
        held.enter_context(_held(os.path.normcase(path.resolve()), 0, refusal))
        # By its id too, since the file may be renamed while the job runs.
        if corpus_id := corpus_id_at(path):
            held.enter_context(_held(f"corpus {corpus_id}", 0, refusal))
        yield


@contextmanager
def writing_derived(corpus_id: str) -> Iterator[None]:
    """Held for a moment by whoever writes a file derived from the corpus. Another waits."""
    refusal = tr("Another program is busy with this corpus's corrections. Close it, and try again.")
    with _held(f"derived {corpus_id}", _PATIENCE, refusal):
        yield


@contextmanager
def _held(name: str, patience: float, refusal: Message) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(user_folder("cache") / "locks" / safe_name(name))
    try:
        lock.acquire(patience, poll_interval=0.005)
    except Timeout as error:
        raise BusyError(refusal) from error
    try:
        yield
    finally:
        lock.release()
