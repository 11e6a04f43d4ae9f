"""The project's SQLite file: making it, opening it, and saying plainly what is wrong with it."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from lexapp.dictionary.tables import APPLICATION_ID, FORMAT_VERSION, TABLES
from lexapp.errors import LexappError
from lexapp.messages import tr


class DamagedProjectError(LexappError):
    """The file is not a readable project."""


class BusyProjectError(LexappError):
    """Another program is writing the file."""


class Hooks:
    """Called around the use of a database, with its lock held, but never for a nested transaction."""

    def before_read(self) -> None: ...
    def before_write(self) -> None: ...
    def before_commit(self) -> None: ...
    def after_write(self) -> None: ...


class Database:
    """One connection, which threads take turns on. A transaction holds the turn until it ends."""

    def __init__(self, path: Path) -> None:
        # The file that errors name, which for a working copy is the project's.
        self.path = path
        self.lock = threading.RLock()
        self.hooks = Hooks()
        # Seconds to wait for another program's lock.
        self.wait = 5.0
        self.found_damage = False
        self.connection = self._connect(path)

    @staticmethod
    def create(path: Path) -> None:
        with explained(path), closing(sqlite3.connect(path)) as connection:
            header = f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={FORMAT_VERSION};"
            connection.executescript(f"BEGIN; {header} {TABLES} COMMIT;")

    def _connect(self, file: Path) -> sqlite3.Connection:
        file.stat()
        with explained(self.path):
            connection = connect(file, self.wait)
            try:
                check_format(connection, self.path)
                # The rollback journal stays: cloud folders copy a file without its write-ahead log.
                connection.execute("PRAGMA cache_size=-64000")
            except BaseException:
                connection.close()
                raise
        return connection

    def connect_to(self, file: Path) -> None:
        """Go on with another file, or with the same one and nothing remembered of it."""
        with self.lock:
            earlier, self.connection = self.connection, self._connect(file)
            earlier.close()

    def close(self) -> None:
        with self.lock:
            self.connection.close()

    def execute(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with self.lock:
            try:
                if self.connection.in_transaction:
                    return self.connection.execute(sql, values).fetchall()
                if sql.startswith(("INSERT", "REPLACE", "UPDATE", "DELETE")):
                    with self.writing():
                        return self.execute(sql, values)
                self.hooks.before_read()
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
            self.hooks.before_write()
            with self.unhooked_writing():
                yield
                self.hooks.before_commit()
            self.hooks.after_write()

    @contextmanager
    def unhooked_writing(self) -> Iterator[None]:
        with self.explained():
            self.connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self.connection.execute("COMMIT")
            finally:
                self.connection.rollback()

    def set_wait(self, seconds: float) -> None:
        self.wait = seconds
        self.execute(f"PRAGMA busy_timeout={round(seconds * 1000)}")

    def _explain(self, error: sqlite3.Error) -> Exception:
        explanation = _explanation(error, self.path)
        if isinstance(explanation, DamagedProjectError):
            self.found_damage = True
        return explanation or RuntimeError(f"{getattr(error, 'sqlite_errorname', '')}: {error}")


def connect(file: Path, wait: float = 5.0) -> sqlite3.Connection:
    """A file that is not there is not made."""
    # With an empty authority, which is the only form in which SQLite takes a Windows network share.
    uri = file.absolute().as_uri()
    if not uri.startswith("file:///"):
        uri = "file:////" + uri.removeprefix("file://")
    connection = sqlite3.connect(
        f"{uri}?mode=rw", timeout=wait, isolation_level=None, check_same_thread=False, uri=True
    )
    connection.execute("PRAGMA trusted_schema=OFF")
    return connection


def check_format(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise not_a_project(path)
    if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
        raise LexappError(
            tr(
                "{path} was saved by a newer version of lexapp. Update lexapp to open it; the file has not "
                "been changed.",
                path=path,
            )
        )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """For work on a whole file, which another program may be writing. A missing table is then damage."""
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "SQLITE_ERROR").startswith(
            ("SQLITE_ERROR", "SQLITE_CONSTRAINT")
        ):
            raise not_a_project(path) from error
        raise _explanation(error, path) or _unreachable(path) from error
    except UnicodeDecodeError as error:
        raise not_a_project(path) from error


def not_a_project(path: Path) -> DamagedProjectError:
    return DamagedProjectError(
        tr("{path} is not a lexapp project, or is damaged. Open another file, or a backup.", path=path)
    )


def busy(path: Path) -> BusyProjectError:
    return BusyProjectError(
        tr("{path} is being changed by another program. Wait for it to finish and try again.", path=path)
    )


def read_only(path: Path) -> LexappError:
    return LexappError(
        tr("{path} is read-only, or in a read-only folder. Copy it to a folder of your own.", path=path)
    )


def _unreachable(path: Path) -> LexappError:
    return LexappError(
        tr("{path} could not be read or written. Check that its disk is connected and has room.", path=path)
    )


def _explanation(error: sqlite3.Error, path: Path) -> LexappError | None:
    name = getattr(error, "sqlite_errorname", "")
    explanations = {
        "SQLITE_NOTADB": not_a_project(path),
        "SQLITE_CORRUPT": not_a_project(path),
        "SQLITE_BUSY": busy(path),
        "SQLITE_READONLY_DBMOVED": LexappError(
            tr("{path} has been moved or replaced while open. Open it again.", path=path)
        ),
        "SQLITE_READONLY": read_only(path),
        "SQLITE_CANTOPEN": LexappError(
            tr("{path} cannot be opened for writing. Copy it to a folder of your own.", path=path)
        ),
        "SQLITE_FULL": LexappError(
            tr(
                "{path} could not be saved because the disk is full. Free some space and try again.",
                path=path,
            )
        ),
        "SQLITE_IOERR": _unreachable(path),
    }
    known = (explanation for code, explanation in explanations.items() if name.startswith(code))
    return next(known, None)
