"""Looking at, checking and copying whole project files."""

import json
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from lexapp.dictionary.database import (
    DamagedProjectError,
    busy,
    check_format,
    connect,
    explained,
    not_a_project,
)
from lexapp.files import free_path
from lexapp.messages import tr
from lexapp.progress import Progress, silent

# A file's number on its disk, its size and its time.
Stamp = tuple[int, int, int]
# In a working copy, and in no other file.
STATE_TABLE = "working_copy"


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def mark_of(connection: sqlite3.Connection) -> str:
    """Tells versions of a project apart where a coarse clock gives them one stamp."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    newest = connection.execute("SELECT seq, id FROM revisions ORDER BY seq DESC LIMIT 1").fetchall()
    return json.dumps([version, *newest])


def identify(path: Path, wait: float = 5.0) -> tuple[str, str]:
    """A project file's id and mark. Raises for any other file."""
    path.stat()
    with explained(path), closing(connect(path, wait)) as connection:
        check_format(connection, path)
        try:
            ((project_id,),) = connection.execute("SELECT value FROM local WHERE name = 'project'")
            return str(json.loads(project_id)), mark_of(connection)
        except ValueError as error:
            raise not_a_project(path) from error


def copy_file(source: Path, target: Path, progress: Progress = silent) -> None:
    """A consistent copy, as an ordinary project file. The source may be a working copy that is in use."""
    with explained(source), closing(connect(source)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM sqlite_schema").fetchall()
        with explained(target):
            copy_from(reader, target, progress)


def copy_from(reader: sqlite3.Connection, target: Path, progress: Progress = silent) -> None:
    def report(status: int, left: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise busy(target)
        progress(tr("Copying the project"), 1 - left / max(total, 1))

    target.touch()
    with closing(connect(target)) as copy:
        copy.execute("PRAGMA synchronous=OFF")
        reader.backup(copy, pages=2000, progress=report)
    with closing(connect(target)) as copy:
        copy.execute("PRAGMA synchronous=OFF")
        copy.execute("PRAGMA journal_mode=DELETE")
        copy.execute("PRAGMA secure_delete=ON")
        copy.execute(f"DROP TABLE IF EXISTS {STATE_TABLE}")


def is_whole(path: Path, *, thorough: bool = False, progress: Progress = silent) -> bool:
    """Only a `thorough` check, of indexes against tables, finds a file that is half one version."""
    stopped: list[Exception] = []

    def report() -> bool:
        try:
            progress(tr("Checking the project"), None)
        except Exception as error:
            stopped.append(error)
        return bool(stopped)

    check = "integrity_check" if thorough else "quick_check"
    with suppress(DamagedProjectError), explained(path), closing(connect(path)) as connection:
        connection.set_progress_handler(report, 1_000_000)
        try:
            return bool(connection.execute(f"PRAGMA {check}(1)").fetchall() == [("ok",)])
        finally:
            if stopped:
                raise stopped[0]
    return False


def clear_journal(path: Path) -> None:
    """Before a file is replaced, since its journal would be played back into the new one."""
    journal = Path(f"{path}-journal")
    if journal.exists() and path.exists():
        # Locking plays it back, so that the old file is whole should the new one not take its place.
        with suppress(DamagedProjectError), explained(path), closing(connect(path)) as old:
            old.execute("BEGIN IMMEDIATE")
    journal.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way, and return where it is now."""
    aside = free_path(path.with_name(f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"))
    path.rename(aside)
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{aside}-journal")
    return aside
