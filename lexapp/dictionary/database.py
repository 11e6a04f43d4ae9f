"""The project's SQLite file: making it, opening it, and saying plainly what is wrong with it."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from lexapp.errors import LexappError
from lexapp.progress import Progress, silent

APPLICATION_ID = 0x4C455850  # "LEXP"
FORMAT_VERSION = 1

TABLES = """
-- Facts about this copy of the project. They are neither undone nor merged.
CREATE TABLE local(name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE records(row INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, head INTEGER);
CREATE INDEX documents ON records(kind) WHERE kind != 'entry';
CREATE TABLE revisions(
    seq INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, record INTEGER NOT NULL,
    parents TEXT NOT NULL, author TEXT NOT NULL, time INTEGER NOT NULL, label TEXT NOT NULL,
    base INTEGER, body BLOB);
CREATE INDEX histories ON revisions(record);
-- Revisions that do not count: those of a merge that was undone, and proposals for locked entries.
CREATE TABLE aside(seq INTEGER PRIMARY KEY, proposal INTEGER NOT NULL);

CREATE TABLE steps(step INTEGER PRIMARY KEY AUTOINCREMENT, label TEXT NOT NULL, undone INTEGER NOT NULL);
CREATE TABLE changes(
    step INTEGER, record INTEGER, before INTEGER, after INTEGER, written INTEGER NOT NULL,
    PRIMARY KEY(step, record)) WITHOUT ROWID;
CREATE INDEX merged ON changes(step) WHERE NOT written;

-- Derived from the revisions: what each meeting of versions left for a person to decide.
CREATE TABLE conflicts(record INTEGER, meeting TEXT, found TEXT, PRIMARY KEY(record, meeting));
CREATE INDEX unsettled ON conflicts(record) WHERE found IS NOT NULL;
-- The size and time that each media file had when it was last exchanged with the team's server.
CREATE TABLE synced_media(name TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;

-- Derived from the current entries.
CREATE TABLE entries(
    row INTEGER PRIMARY KEY, id TEXT NOT NULL, language TEXT NOT NULL, headword TEXT NOT NULL,
    sort_key BLOB NOT NULL, position INTEGER NOT NULL, loose TEXT NOT NULL,
    senses INTEGER NOT NULL, examples INTEGER NOT NULL);
CREATE INDEX alphabetical ON entries(language, sort_key, position, id, loose);
CREATE INDEX spellings ON entries(language, loose);
CREATE TABLE contents(row INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE keys(row INTEGER, kind TEXT, key TEXT, PRIMARY KEY(row, kind, key)) WITHOUT ROWID;
CREATE INDEX holders ON keys(kind, key);
"""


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
                    f"{self.path} was saved by a newer version of lexapp. Update lexapp to open it; "
                    "the file has not been changed."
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

    def copy_to(self, path: Path, progress: Progress = silent) -> None:
        """Write a consistent copy, even of a file that has been replaced on disk. Others get turns
        meanwhile."""

        def pause(_status: int, left: int, total: int) -> None:
            self.lock.release()
            try:
                progress("Copying the project", 1 - left / max(total, 1))
                time.sleep(0.001)
            finally:
                self.lock.acquire()

        with self.explained(), closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous=OFF")
            self.connection.backup(copy, pages=1000, progress=pause)

    def _not_a_project(self) -> str:
        return f"{self.path} is not a lexapp project, or is damaged. Open another file, or a backup."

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
        return LexappError(f"{self.path} {cause}") if cause else RuntimeError(f"{name}: {error}")
