"""Keeping an open project whole, whatever other programs do to its file.

A version that a cloud folder puts in the file's place is merged into the working copy, which then takes its
place. So this copy's undo steps and local facts stay as they were. Half a download is never written to.
"""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from lexapp.dictionary.database import BusyProjectError, DamagedProjectError, Hooks
from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.file import write_through
from lexapp.dictionary.file.arrivals import find_moved, has_last_revision, lacks_work, take_in
from lexapp.dictionary.file.copying import Stamp, copy_file, identify, is_whole, stamp_of
from lexapp.dictionary.file.session import SMALL, FileSession
from lexapp.dictionary.file.working_copy import State
from lexapp.errors import LexappError, explain
from lexapp.files import free_path, remove_dead_drafts, scratch_folder
from lexapp.messages import Message, together, tr
from lexapp.progress import Progress, silent

# Seconds for which a file must stay as it is, or stay away, before it is taken that no download is going on.
PATIENCE = 30.0
# The same on closing, for a file that looks whole.
_LAST_WAIT = 1.0
# Seconds that the window waits for another program's lock.
_BRIEF_WAIT = 0.25


class _Found(Enum):
    # Whole and taken in, but it could be the start of a download over the rest of the earlier file.
    UNSURE = auto()
    DAMAGED = auto()
    MISSING = auto()


@dataclass(frozen=True)
class _Doubt:
    found: _Found
    stamp: Stamp | None
    since: float
    mark: str = ""


class FileGuard(Hooks):
    """Opens the dictionary. Without a watcher it looks at the file before every read and write."""

    def __init__(self, path: Path, author: str = "") -> None:
        self._session = FileSession(path, author)
        self.dictionary = self._session.dictionary
        self._database = self.dictionary.database
        self.notices: list[Message] = []
        self.clock: Callable[[], float] = time.time
        self._watched = False
        self._closed = False
        self._has_written = False
        # Held while the file is being dealt with, and while it must not be.
        self._turn = threading.Lock()
        self._doubt: _Doubt | None = None
        # The file's stamp when there was last nothing to do; never None for a file that is missing.
        self._calm: Stamp | None = None
        self._next_try = 0.0
        self._failure: Message | None = None
        self._database.hooks = self
        remove_dead_drafts(path.parent)

    def expect_watcher(self) -> None:
        """For the window, which calls `watch` on a thread: a read or write then never waits on the file."""
        self._watched = True
        self._database.set_wait(_BRIEF_WAIT)

    def watch(self, progress: Progress = silent) -> None:
        """Take in what has arrived, and write what the file lacks. A failure is told only once."""
        if self.clock() < self._next_try or not self._turn.acquire(blocking=False):
            return
        try:
            self._session.start(progress)
            self._catch_up(progress)
            self._failure = None
        except BusyProjectError:
            pass
        except (LexappError, OSError) as error:
            self._next_try = self.clock() + PATIENCE
            if self._failure is None and self._session.started:
                self._failure = self._unsaved(error).message
                self.notices.append(self._failure)
        finally:
            self._turn.release()

    def save(self, progress: Progress = silent) -> None:
        """Bring the file up to date now, unless it may be half downloaded."""
        if not self._session.started:
            return
        with self._turn:
            try:
                self._catch_up(progress, final=True)
            except (LexappError, OSError) as error:
                with suppress(LexappError):
                    self._session.note(wary=True)
                if self._session.state.ahead:
                    raise self._unsaved(error) from error

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        try:
            self.save()
        finally:
            self._session.close()

    def copy_to(self, path: Path, progress: Progress = silent) -> None:
        """Write the project as it is now. Nobody waits meanwhile."""
        self.before_read()
        copy_file(self._session.copy.file if self._session.started else self._database.path, path, progress)

    @contextmanager
    def replacing_contents(
        self, progress: Progress = silent
    ) -> Iterator[Callable[[Path, Callable[[sqlite3.Connection], None]], None]]:
        """Yields a function that makes the project the same as another file. Arrivals wait until the end."""

        def take_over(other: Path, prepare: Callable[[sqlite3.Connection], None]) -> None:
            write_through.take_over(self._database, self._session.copy, other, prepare)
            self.dictionary.reload()

        self._session.start(progress)
        self.watch(progress)
        with self._turn:
            if stamp_of(self._database.path) == self._session.state.stamp:
                write_through.check_writable(self._database)
            yield take_over
        self.watch()

    def before_read(self) -> None:
        if not self._session.started:
            self._session.follow_file()
        elif not self._watched and (self._calm is None or stamp_of(self._database.path) != self._calm):
            self.watch()

    def before_write(self) -> None:
        self._session.start()
        self.before_read()
        self._session.before_write()

    def before_commit(self) -> None:
        if state := self._session.before_commit():
            self._has_written = True
            self._calm = None if state.ahead else state.stamp

    def after_write(self) -> None:
        self.before_read()

    def _catch_up(self, progress: Progress, final: bool = False) -> None:
        self._calm = None
        state = self._session.state
        stamp = stamp_of(self._database.path)
        if stamp is None or stamp != state.stamp or (final and not self._is_as_left(state)):
            if not (self._doubt and self._doubt.stamp == stamp):
                self._doubt = self._look(progress)
            if self._doubt and not self._resolve(self._doubt, progress, final):
                return
            state = self._session.state
        self._doubt = None
        if not state.ahead:
            self._calm = state.stamp
        elif (
            not write_through.write_whole(self._database, self._session.copy, state.stamp, progress) and final
        ):
            self._catch_up(progress, final)

    def _is_as_left(self, state: State) -> bool:
        """For a file with an unchanged stamp. A small one can be overwritten within one of our commits."""
        path = self._database.path
        with suppress(DamagedProjectError):
            if identify(path, self._database.wait)[1] == state.mark:
                return not self._has_written or path.stat().st_size > SMALL or is_whole(path, thorough=True)
        return False

    def _look(self, progress: Progress) -> _Doubt | None:
        """Find out what is at the path. Without a doubt, the working copy's state then fits the file."""
        path = self._database.path
        state = self._session.locked_state()
        stamp = stamp_of(path)
        if stamp is None:
            if moved := find_moved(path, state.stamp):
                self._move_to(moved)
                self.notices.append(
                    tr("The project has been moved or renamed. It is now {path}.", path=moved)
                )
                return None
            return _Doubt(_Found.MISSING, None, self.clock())
        if stamp == state.stamp and self._is_as_left(state):
            return None
        status = path.stat()
        since = min(max(status.st_mtime, status.st_ctime), self.clock())
        try:
            mark = self._take_in_file(stamp, state, progress)
        except DamagedProjectError:
            self._session.note(stamp=None, wary=True)
            return _Doubt(_Found.DAMAGED, stamp, since)
        return _Doubt(_Found.UNSURE, stamp, since, mark) if mark else None

    def _take_in_file(self, stamp: Stamp, state: State, progress: Progress) -> str:
        """Returns the file's mark if it may not have arrived whole."""
        path = self._database.path
        with scratch_folder() as folder:
            arrived = folder / "arrived"
            copy_file(path, arrived, progress)
            if not is_whole(arrived, thorough=True, progress=progress):
                raise DamagedProjectError(tr("{path} is damaged.", path=path))
            if not (mark := self._mark_if_own(arrived)):
                self._step_aside()
                return ""
            with closing(Dictionary(path, copy=arrived)) as other:
                in_place = state.stamp is None or state.stamp[0] == stamp[0]
                unsure = in_place and (mark == state.mark or not has_last_revision(other))
                self._merge(other, arrived, progress)
        if unsure:
            self._session.note(wary=True)
            return mark
        self._session.note(stamp=stamp, mark=mark, alike=False, wary=False)
        return ""

    def _mark_if_own(self, arrived: Path) -> str:
        try:
            project_id, mark = identify(arrived)
        except DamagedProjectError:
            raise
        except LexappError:  # It is of a newer format.
            return ""
        return mark if project_id == self.dictionary.project_id else ""

    def _merge(self, other: Dictionary, arrived: Path, progress: Progress) -> None:
        if not is_whole(self._session.copy.file, thorough=True, progress=progress):
            # The project was opened in the middle of a download, so the arrival is the better start.
            with suppress(DamagedProjectError):
                take_in(other, self.dictionary, progress, nullcontext)
            write_through.take_over(self._database, self._session.copy, arrived, lambda _: None)
        elif lacks_work(other, self.dictionary, progress):
            take_in(self.dictionary, other, progress, self._session.taking_in)
            self._session.note(ahead=True, alike=False)
            self.notices.append(
                tr(
                    "Another version of this project was put in its place. The edits of both are kept, and "
                    "any that contradict each other are under Team › Conflicts."
                )
            )
        else:
            # The file stays as it is, or two idle computers would send it back and forth for ever.
            take_in(self.dictionary, other, progress, self._session.taking_in)
        self.dictionary.reload()

    def _resolve(self, doubt: _Doubt, progress: Progress, final: bool) -> bool:
        """Whether the doubt is over."""
        path, waited = self._database.path, self.clock() - doubt.since
        if doubt.found is _Found.MISSING and not self._session.state.ahead:
            self._session.note(ahead=True, wary=True)
        if waited < PATIENCE and (not final or doubt.found is _Found.DAMAGED):
            if final:
                self.notices.append(
                    tr(
                        "{path} is damaged or still being downloaded. Your work is kept on this computer, "
                        "and goes into the file when you next open it.",
                        path=path,
                    )
                )
            return False
        if doubt.found is _Found.UNSURE:
            if self._session.state.ahead and waited < _LAST_WAIT:
                time.sleep(_LAST_WAIT - waited)
            self._session.note(stamp=doubt.stamp, mark=doubt.mark, alike=False)
            return True
        damaged = doubt.found is _Found.DAMAGED
        if not write_through.write_whole(
            self._database, self._session.copy, doubt.stamp, progress, damaged=damaged
        ):
            return False
        if damaged:
            notice = tr(
                "{path} was damaged by another program. It has been set aside and made anew.", path=path
            )
        else:
            notice = tr(
                "{path} was deleted or moved while open, and has been saved there again. If you moved it, "
                "merge this file into that one.",
                path=path,
            )
        self.notices.append(notice)
        return True

    def _step_aside(self) -> None:
        """Leave the path to a file that cannot be merged."""
        path = self._database.path
        own = free_path(path.with_stem(tr("{name} (this computer)", name=path.stem)))
        self._move_to(own)
        self._session.note(stamp=None, ahead=True, alike=False)
        self.notices.append(
            tr(
                "{path} was replaced by another project, or by one from a newer lexapp. Your work goes on in "
                "{own}.",
                path=path,
                own=own,
            )
        )

    def _move_to(self, path: Path) -> None:
        with self._database.lock:
            self._session.note(place=str(path))
            self.dictionary.path = path
            self._database.path = path
            self.dictionary.reload()

    def _unsaved(self, error: LexappError | OSError) -> LexappError:
        kept = tr(
            "Your work is kept on this computer, and goes into {path} as soon as that can be written.",
            path=self._database.path,
        )
        return LexappError(together(explain(error), kept, by=" "))
