"""An open project's hold on its working copy, through which every commit reaches the project's file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexapp.dictionary.database import DamagedProjectError, busy
from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.file.changed_rows import ChangedRows
from lexapp.dictionary.file.copying import copy_file, copy_from, identify, stamp_of
from lexapp.dictionary.file.working_copy import State, WorkingCopy, copies_at, read_state, write_state
from lexapp.dictionary.file.write_through import write_rows
from lexapp.errors import LexappError
from lexapp.progress import Progress, silent

# A file of up to this many bytes is copied on opening. A larger one is read where it is until it is changed.
SMALL = 8 << 20


class FileSession:
    def __init__(self, path: Path, author: str) -> None:
        self._stamp = stamp_of(path)
        self._rows: ChangedRows | None = None
        self._taking_in = False
        self.copy, served = _working_copy(path)
        self.dictionary = Dictionary(path, author, self.copy.file if served else None)
        self.database = self.dictionary.database
        self.database.path = path
        self._project_id = self.dictionary.project_id
        if served:
            self._begin()
        elif self._stamp and self._stamp[1] <= SMALL:
            # With no room for a copy the project can still be read.
            with suppress(LexappError, OSError):
                self.start()
                self.dictionary.changed_elsewhere()

    @property
    def started(self) -> bool:
        """Whether the dictionary is on its working copy, rather than reading the file itself."""
        return self._rows is not None

    def start(self, progress: Progress = silent) -> None:
        if self.started:
            return
        path = self.database.path
        stamp = stamp_of(path)
        mark = self._own_mark()

        def copy(draft: Path) -> None:
            copy_file(path, draft, progress)
            if stamp_of(path) != stamp:
                raise busy(path)

        if mark:
            self.copy.fill(path, stamp, mark, copy)
        with self.database.explained():
            if self.started:
                return
            if not mark:
                # The file has gone from its place, and only the connection still has it.
                self.copy.fill(
                    path, self._stamp, "", lambda draft: copy_from(self.database.connection, draft)
                )
            self.database.connect_to(self.copy.file)
            self._begin()
            self.dictionary.reload()

    def _own_mark(self) -> str:
        """Empty unless this project is at the path."""
        with suppress(DamagedProjectError, FileNotFoundError):
            project_id, mark = identify(self.database.path, self.database.wait)
            if project_id == self._project_id:
                return mark
        return ""

    def _begin(self) -> None:
        with self.database.explained():
            connection = self.database.connection
            connection.execute("PRAGMA synchronous=NORMAL")
            connection.execute("PRAGMA cache_size=-24000")
            connection.execute("PRAGMA journal_size_limit=8000000")
            connection.execute("PRAGMA temp_store=MEMORY")
            self._rows = ChangedRows(connection)

    def follow_file(self) -> None:
        """Before reading the file itself: forget what is cached of it if another program has written it."""
        stamp = stamp_of(self.database.path)
        if stamp != self._stamp and self._own_mark():
            self._stamp = stamp
            self.database.connect_to(self.database.path)
            self.dictionary.reload()

    @property
    def state(self) -> State:
        with self.database.explained():
            return read_state(self.database.connection)

    def locked_state(self) -> State:
        """Waits for another lexapp that has written the file, and is about to say so in the working copy."""
        with self.database.unhooked_writing():
            return self.state

    def note(self, **changes: Any) -> None:
        with self.database.unhooked_writing():
            state = self.state
            if (changed := replace(state, **changes)) != state:
                write_state(self.database.connection, changed)

    @contextmanager
    def taking_in(self) -> Iterator[None]:
        """What is written in the block comes from the file, which need not be written for it."""
        with self.database.lock:
            self._taking_in = True
            try:
                yield
            finally:
                self._taking_in = False

    def before_write(self) -> None:
        self.start()
        assert self._rows is not None
        self._rows.start()

    def before_commit(self) -> State | None:
        """The state that the commit leaves, if it changes anything."""
        if not self._rows:
            return None
        if self._taking_in:
            state = replace(self.state, alike=False)
        else:
            state = write_rows(self.database, self._rows, self.state)
        write_state(self.database.connection, state)
        return state

    def close(self) -> None:
        self.dictionary.close()
        if self.started and self.database.found_damage:
            # The project's file may be sound, and then a new copy of it will be.
            state = self.copy.state()
            if not (self.copy.in_use or (state and state.ahead)):
                self.copy.remove()


def _working_copy(path: Path) -> tuple[WorkingCopy, bool]:
    """The project's working copy, and whether it can be used as it is."""
    try:
        project_id, mark = identify(path)
    except (DamagedProjectError, FileNotFoundError):
        # It may be arriving, or may have gone, while its work is safe in a copy.
        for copy in copies_at(path)[:1]:
            in_use = copy.in_use
            state = copy.state()
            if state and (state.ahead or (path.exists() and (in_use or state.wary))):
                return copy, True
        raise
    copy = WorkingCopy.of(path, project_id)
    try:
        return copy, copy.serves(stamp_of(path), mark)
    except (LexappError, OSError):
        return copy, False
