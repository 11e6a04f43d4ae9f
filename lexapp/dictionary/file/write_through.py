"""Bringing the project's file up to date with the working copy: by rows, or as a whole."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from lexapp.dictionary.database import DamagedProjectError, Database, busy, connect, explained, read_only
from lexapp.dictionary.file.changed_rows import ChangedRows
from lexapp.dictionary.file.copying import Stamp, clear_journal, copy_from, mark_of, set_aside, stamp_of
from lexapp.dictionary.file.working_copy import State, WorkingCopy, read_state, write_state
from lexapp.files import draft_file, flush, put_in_place
from lexapp.progress import Progress


def write_rows(database: Database, rows: ChangedRows, state: State) -> State:
    """Make the change that is about to be committed in the file too, unless another program has written that.

    The connection is a new one each time: SQLite trusts its cache while the file's change counter is the
    same, and two computers that have each made one edit have the same counter.
    """
    path = database.path
    behind = replace(state, alike=False, ahead=True)
    if state.stamp is None or stamp_of(path) != state.stamp:
        return behind
    with suppress(DamagedProjectError), explained(path), closing(connect(path, database.wait)) as file:
        # Nothing may reach the file before the last look at its stamp.
        file.execute("PRAGMA cache_spill=OFF")
        _lock(file, path)
        if mark_of(file) == state.mark:
            if not (state.alike and rows.are_few and _format(file) == _format(database.connection)):
                return behind
            rows.copy_to(file)
            mark = mark_of(file)
            if stamp_of(path) != state.stamp:
                return behind
            file.execute("COMMIT")
            # Another version may have come during the commit, and its stamp must not pass for ours.
            file.execute("PRAGMA shrink_memory")
            is_ours = mark_of(file) == mark
            file.close()
            stamp = stamp_of(path)
            if is_ours and stamp and stamp[0] == state.stamp[0]:
                return State(str(path), stamp, mark)
            return behind
    return replace(behind, stamp=None)


def check_writable(database: Database) -> None:
    """Raises if the file is read-only or locked."""
    path = database.path
    if path.exists():
        with suppress(DamagedProjectError), explained(path), closing(connect(path, database.wait)) as file:
            _lock(file, path)


def _lock(file: sqlite3.Connection, path: Path) -> None:
    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise read_only(path)
    file.execute("BEGIN IMMEDIATE")


def write_whole(
    database: Database, copy: WorkingCopy, stamp: Stamp | None, progress: Progress, *, damaged: bool = False
) -> bool:
    """Put the working copy in place of the file with this stamp. False if either has changed meanwhile."""
    path = database.path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with explained(path), closing(connect(copy.file)) as reader, draft_file(path) as draft:
        reader.execute("BEGIN")
        version = _data_version(reader)
        mark = mark_of(reader)
        copy_from(reader, draft, progress)
        reader.rollback()
        flush(draft)
        with database.unhooked_writing():
            if _data_version(reader) != version or stamp_of(path) != stamp:
                return False
            if damaged:
                set_aside(path)
            check_writable(database)
            clear_journal(path)
            put_in_place(draft, path)
            wary = read_state(database.connection).wary
            write_state(database.connection, State(str(database.path), stamp_of(path), mark, wary=wary))
    return True


def take_over(
    database: Database, copy: WorkingCopy, other: Path, prepare: Callable[[sqlite3.Connection], None]
) -> None:
    """Make the working copy the same as the file `other`, once `prepare` has had its say on that."""
    with database.explained(), closing(connect(other)) as source, closing(connect(copy.file)) as reader:
        version = _data_version(reader)
        source.execute("PRAGMA synchronous=OFF")
        prepare(source)
        write_state(source, replace(read_state(reader), alike=False, ahead=True))

        def check(status: int, left: int, _total: int) -> None:
            # From its first step to its last the copying holds the lock, so nobody can write unseen.
            if status == sqlite3.SQLITE_BUSY or (left and _data_version(reader) != version):
                raise busy(database.path)

        (pages,) = source.execute("PRAGMA page_count").fetchone()
        source.backup(database.connection, pages=pages - 1, progress=check)


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _data_version(reader: sqlite3.Connection) -> int:
    return int(reader.execute("PRAGMA data_version").fetchone()[0])
