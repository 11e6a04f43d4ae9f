"""Writing a file so that it is either whole or untouched, and clearing up after a process that was killed."""

import errno
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from lexapp.folders import user_folder

# A draft, its lock, and whatever was made beside it under its name, such as a journal.
_DRAFT = re.compile(r"(\..*\.[0-9a-f]{8}\.part)([.-].*)?", re.DOTALL)


@contextmanager
def replacing(path: Path, *, sweep: bool = True) -> Iterator[Path]:
    """Yield an empty file beside `path`, which takes its place if the block ends without an error.

    Whoever writes many files into one folder sweeps it once instead, since sweeping lists the folder.
    """
    with draft_file(path, sweep=sweep) as draft:
        yield draft
        flush(draft)
        put_in_place(draft, path)


@contextmanager
def draft_file(path: Path, *, sweep: bool = True) -> Iterator[Path]:
    """An empty hidden file beside `path`. Unless it has been moved, it goes when the block ends."""
    with _claimed(path, sweep) as draft:
        draft.touch(exist_ok=False)
        yield draft


@contextmanager
def draft_folder(path: Path) -> Iterator[Path]:
    """An empty hidden folder beside `path`. Unless it has been moved, it goes when the block ends."""
    with _claimed(path, sweep=True) as draft:
        draft.mkdir()
        yield draft


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A draft folder in the user's cache, for work that has no target."""
    with draft_folder(user_folder("cache") / "scratch") as folder:
        yield folder


def flush(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())


def put_in_place(draft: Path, path: Path) -> None:
    if path.exists():
        draft.chmod(path.stat().st_mode)
    draft.replace(path)


def free_path(path: Path, suffix: str | None = None) -> Path:
    """`path`, or else the first of "name 2", "name 3"… that nothing has. The number precedes the suffix."""
    suffix = path.suffix if suffix is None else suffix
    numbered = (path.with_name(f"{path.name.removesuffix(suffix)} {number}{suffix}") for number in count(2))
    return next(free for free in chain([path], numbered) if not free.exists())


def remove_dead_drafts(folder: Path) -> None:
    """Remove the drafts that no living process holds, whichever file they were meant to become."""
    found: dict[str, list[Path]] = {}
    with suppress(OSError):
        for file in folder.glob(".*.part*"):
            if match := _DRAFT.fullmatch(file.name):
                found.setdefault(match[1], []).append(file)
    for stem, drafts in found.items():
        # The draft of a living process raises Timeout, which is an OSError.
        with suppress(OSError), _locked(folder / stem, timeout=0) as lock:
            for draft in drafts:
                if draft != lock:
                    _remove(draft)


@contextmanager
def _claimed(path: Path, sweep: bool) -> Iterator[Path]:
    stem = path.with_name(f".{path.stem[:40]}.{secrets.token_hex(4)}.part")
    draft = stem.with_name(stem.name + path.suffix)
    if sweep:
        remove_dead_drafts(path.parent)
    # Taking the lock would make a folder that is not there.
    if not path.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    try:
        with _locked(stem, timeout=-1):
            try:
                yield draft
            finally:
                _remove(draft)
    except OSError as error:
        # The user knows the file by its final name.
        if error.errno and str(error.filename or draft).startswith(str(stem)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise


@contextmanager
def _locked(stem: Path, timeout: float) -> Iterator[Path]:
    """The system lets go of the lock when its holder dies, which is how a dead draft is known."""
    from filelock import FileLock

    lock = stem.with_name(f"{stem.name}-lock")
    held = FileLock(lock, timeout=timeout, thread_local=False)
    held.acquire()
    try:
        yield lock
    finally:
        held.release()
        with suppress(OSError):
            lock.unlink()


def _remove(draft: Path) -> None:
    if draft.is_dir() and not draft.is_symlink():
        shutil.rmtree(draft, ignore_errors=True)
    else:
        draft.unlink(missing_ok=True)
