"""The project's SQLite file: making it, opening it, and saying plainly what is wrong with it."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from lexapp.dictionary.tables import APPLICATION_ID, FORMAT_VERSION, TABLES
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent


class DamagedProjectError(LexappError):
    """The file is not a readable project."""


class Database:
    """One connection, which threads take turns on. A transaction holds the turn until it ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        # Entered around each outermost write, by whoever watches for the file being replaced.
        self.guard: Callable[[], AbstractContextManager[None]] = nullcontext
        self._connect()

    @staticmethod
    def create(path: Path) -> None:
        with closing(sqlite3.connect(path)) as connection:
            header = f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={FORMAT_VERSION};"
            connection.executescript(f"BEGIN; {header} {TABLES} COMMIT;")

    def _connect(self) -> None:
        self._identity = self._file_identity()
        try:
            self.connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise self._explain(error) from error
        try:
            if self.value("PRAGMA application_id") != APPLICATION_ID:
                raise DamagedProjectError(self._not_a_project())
            if self.value("PRAGMA user_version") > FORMAT_VERSION:
                raise LexappError(
                    tr(
                        "{path} was saved by a newer version of lexapp. Update lexapp to open "
                        "it; the file has "
                        "not been changed.",
                        path=self.path,
                    )
                )
        except LexappError:
            self.connection.close()
            raise
        # The default rollback journal stays: cloud folders copy a file without its write-ahead log.
        self.execute("PRAGMA cache_size=-64000")
        self.execute("PRAGMA trusted_schema=OFF")

    def _file_identity(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_dev, status.st_ino

    def replaced(self) -> bool:
        """Whether the path no longer names the file that is open, as after a cloud folder's download."""
        return not self.path.exists() or self._file_identity() != self._identity

    def reopen(self) -> None:
        with self.lock:
            self.connection.close()
            self._connect()

    def close(self) -> None:
        with self.lock:
            self.connection.close()

    def execute(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with self.lock:
            try:
                return self.connection.execute(sql, values).fetchall()
            except sqlite3.Error as error:
                raise self._explain(error) from error

    def value(self, sql: str, values: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.execute(sql, values)
        return rows[0][0] if rows else None

    def column(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        return [row[0] for row in self.execute(sql, values)]

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Holds the turn for direct use of the connection."""
        with self.lock:
            try:
                yield
            except sqlite3.Error as error:
                raise self._explain(error) from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self.explained():
            if self.connection.in_transaction:
                yield
                return
            with self.guard():
                self.connection.execute("BEGIN IMMEDIATE")
                try:
                    yield
                    self.connection.execute("COMMIT")
                finally:
                    self.connection.rollback()

    def hurry(self) -> None:
        """For a draft, which is flushed when it is finished and worth nothing before."""
        self.execute("PRAGMA synchronous=OFF")
        self.execute("PRAGMA cache_size=-400000")

    def copy_to(self, path: Path, progress: Progress = silent) -> None:
        """Write a consistent copy, even of a file that has been replaced on disk. Others get turns
        meanwhile."""

        def pause(_status: int, left: int, total: int) -> None:
            self.lock.release()
            try:
                progress(tr("Copying the project"), 1 - left / max(total, 1))
                time.sleep(0.001)
            finally:
                self.lock.acquire()

        with self.explained(), closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous=OFF")
            self.connection.backup(copy, pages=1000, progress=pause)

    def _not_a_project(self) -> Message:
        return tr(
            "{path} is not a lexapp project, or is damaged. Open another file, or a backup.", path=self.path
        )

    def _explain(self, error: sqlite3.Error) -> Exception:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            return DamagedProjectError(self._not_a_project())
        causes = {
            "SQLITE_READONLY_DBMOVED": "has been moved or replaced while open. Open it again.",
            "SQLITE_READONLY": "is read-only, or in a read-only folder. Copy it to a folder of your own.",
            "SQLITE_CANTOPEN": "cannot be opened for writing. Copy it to a folder of your own.",
            "SQLITE_FULL": "could not be saved because the disk is full. Free some space and try again.",
            "SQLITE_BUSY": "is being changed by another program. Wait for it to finish and try again.",
            "SQLITE_IOERR": "could not be read or written. Check that its disk is connected and has room.",
        }
        cause = next((text for code, text in causes.items() if name.startswith(code)), None)
        return (
            LexappError(tr("{path} {cause}", path=self.path, cause=cause))
            if cause
            else RuntimeError(f"{name}: {error}")
        )


@contextmanager
def replacing_project(path: Path) -> Iterator[Path]:
    """`replacing` for a project file. A journal left by the old file would be played back into the new one."""
    with replacing(path) as draft:
        yield draft
        clear_journal(path)


def clear_journal(path: Path) -> None:
    journal = Path(f"{path}-journal")
    if journal.exists() and path.exists():
        # Reading plays it back, so that the old file is whole should the new one not take its place.
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as old:
            old.execute("PRAGMA schema_version")
    journal.unlink(missing_ok=True)
