"""The private copy, in the user's data folder, on which an open project works.

No cloud folder touches it, so it is sound and complete whatever happens to the project's file. Every program
of this user that opens the same file shares it, and it is kept between sessions to make opening quick.
"""

import json
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from lexapp.dictionary.database import DamagedProjectError, connect, explained, not_a_project
from lexapp.dictionary.file.copying import STATE_TABLE, Stamp, mark_of
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.folders import user_folder
from lexapp.side_files import safe_name

# Part of the file's name, so that no version takes another's for its own.
VERSION = 1
_KEPT_COPIES = 8
_KEPT_SECONDS = 30 * 86400


@dataclass(frozen=True)
class State:
    """How the working copy stands to the project's file."""

    place: str
    # The file's, when it was last written or taken in. Everything that it held then is in the copy.
    stamp: Stamp | None
    mark: str
    # Whether the two are the same row for row, so that a change to one can be made in the other.
    alike: bool = True
    # Whether the copy has work that the file lacks.
    ahead: bool = False
    # Whether another version may still be on its way, and must be merged even if it comes after closing.
    wary: bool = False


def read_state(connection: sqlite3.Connection) -> State:
    data = json.loads(connection.execute(f"SELECT state FROM {STATE_TABLE}").fetchone()[0])
    return State(**data | {"stamp": data["stamp"] and tuple(data["stamp"])})


def write_state(connection: sqlite3.Connection, state: State) -> None:
    connection.execute(f"CREATE TABLE IF NOT EXISTS {STATE_TABLE}(one INTEGER PRIMARY KEY, state TEXT)")
    connection.execute(f"REPLACE INTO {STATE_TABLE} VALUES (1, ?)", (json.dumps(asdict(state)),))


@dataclass(frozen=True)
class WorkingCopy:
    file: Path

    @classmethod
    def of(cls, path: Path, project_id: str) -> "WorkingCopy":
        return cls(_folder() / f"{safe_name(path.resolve())}-{safe_name(project_id)}.{VERSION}.sqlite")

    @property
    def in_use(self) -> bool:
        """By a program that is running, or that was killed. SQLite removes the log at the last closing."""
        return Path(f"{self.file}-wal").exists()

    def state(self) -> State | None:
        """None if there is no readable copy. Afterwards one whose user was killed is no longer in use."""
        if not self.file.exists():
            return None
        with suppress(DamagedProjectError), explained(self.file), closing(connect(self.file)) as connection:
            try:
                return read_state(connection)
            except (ValueError, TypeError, KeyError) as error:
                raise not_a_project(self.file) from error
        return None

    def serves(self, stamp: Stamp | None, mark: str) -> bool:
        """Whether a project's file, as it is now, is to be opened on this copy.

        A file that was exchanged while the project was properly closed is taken as it is, since that is how
        people go back to an earlier version.
        """
        in_use = self.in_use
        state = self.state()
        if state is None:
            return False
        return in_use or state.ahead or state.wary or (state.stamp, state.mark) == (stamp, mark)

    def fill(self, path: Path, stamp: Stamp | None, mark: str, copy: Callable[[Path], None]) -> None:
        """Have `copy` write the project at `path`, unless another program has just done so."""
        from filelock import FileLock

        with FileLock(_folder() / "filling.lock"):
            if self.serves(stamp, mark):
                return
            self.remove()
            _tidy()
            with replacing(self.file) as draft, explained(_folder()):
                copy(draft)
                with closing(connect(draft)) as connection:
                    connection.execute("PRAGMA synchronous=OFF")
                    write_state(connection, State(str(path), stamp, mark_of(connection)))
                    # Readers then never wait, and a commit needs no flush of its own.
                    connection.execute("PRAGMA journal_mode=WAL")

    def remove(self) -> None:
        for ending in ("", "-wal", "-shm"):
            Path(f"{self.file}{ending}").unlink(missing_ok=True)


def copies_at(path: Path) -> list[WorkingCopy]:
    """Those of every project that has been at the path, the latest first."""
    return _copies(f"{safe_name(path.resolve())}-*")


def discard_copies_at(path: Path) -> None:
    """For a file that the user has had replaced. A program that has it open keeps its copy."""
    for copy in copies_at(path):
        copy.state()
        if not copy.in_use:
            copy.remove()


def _folder() -> Path:
    folder = user_folder("data") / "working"
    folder.mkdir(exist_ok=True)
    return folder


def _copies(pattern: str) -> list[WorkingCopy]:
    times = {}
    for file in _folder().glob(f"{pattern}.{VERSION}.sqlite"):
        with suppress(FileNotFoundError):
            times[file] = file.stat().st_mtime
    return [WorkingCopy(file) for file in sorted(times, key=times.__getitem__, reverse=True)]


def _tidy() -> None:
    """Remove copies that are old, or whose project has gone, unless they hold work that is nowhere else."""
    for rank, copy in enumerate(_copies("[!.]*")):
        with suppress(LexappError, OSError):
            is_old = copy.file.stat().st_mtime < time.time() - _KEPT_SECONDS
            if copy.in_use and not is_old:
                continue
            state = copy.state()
            if copy.in_use or (state and state.ahead):
                continue
            if is_old or rank >= _KEPT_COPIES or not (state and Path(state.place).exists()):
                copy.remove()
