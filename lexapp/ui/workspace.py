"""What the views of one open project share, and the two wrappers that carry all work: change and query."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMainWindow

from lexapp.dictionary import Change
from lexapp.errors import LexappError
from lexapp.log import log_event
from lexapp.messages import Message
from lexapp.progress import Progress, silent
from lexapp.project import Project
from lexapp.project.opened import OpenProject
from lexapp.ui.activity import Activity, WaitDialog
from lexapp.ui.background import Query
from lexapp.ui.commands import Commands
from lexapp.ui.language_fonts import LanguageFonts
from lexapp.ui.notices import Notices
from lexapp.ui.selection import Cursor, EntrySelection
from lexapp.ui.settings import Settings

T = TypeVar("T")

# Changing this many entries takes about a tenth of a second.
_FEW = 300


@dataclass(frozen=True)
class Bulk(Generic[T]):
    """A change that may be long. `work` opens its own transaction, and can be sent to a child process."""

    work: Callable[[OpenProject, Progress], T]
    # How many entries it touches, if that is known.
    entries: int | None = None

    @property
    def is_long(self) -> bool:
        return self.entries is None or self.entries > _FEW


@dataclass(frozen=True)
class Workflow(Generic[T]):
    """A long change that runs on a thread, and itself gives its heavy part to `staging.change`."""

    work: Callable[[OpenProject, Progress], T]


class Workspace(QObject):
    changed = Signal(Change)
    # The editor is asked to take the keyboard, at the cursor.
    editing_wanted = Signal()
    # Whoever holds typing that is not stored yet must store it now.
    flushing = Signal()
    daily_wanted = Signal()
    # A title and entry ids for the headword list to show.
    list_wanted = Signal(str, object)
    # A part of the open entry was dropped on another entry: their ids.
    part_dropped = Signal(str, str)
    # Sense id -> a few words to show at its corner.
    remarks_wanted = Signal(object)
    # Whether typing could be stored.
    saved_changed = Signal(bool)
    # Every feature is in place.
    opened = Signal()
    closing = Signal()

    def __init__(self, window: QMainWindow, project: Project, commands: Commands, notices: Notices) -> None:
        super().__init__(window)
        self.window = window
        self.project = project
        self.dictionary = project.dictionary
        self.commands = commands
        self.notices = notices
        self.preferences = Settings()
        # How this user left this project.
        self.settings = Settings(f"projects/{project.dictionary.project_id}/")
        self.selection = EntrySelection(self, project.dictionary)
        self.fonts = LanguageFonts(self, project.dictionary, self.preferences)
        self._queries: list[Query] = []
        self._long_change = self.query(self)
        project.file.expect_watcher()
        self._looking = Query(self, self.report)
        self._watch = QTimer(self, interval=1500)
        self._watch.timeout.connect(self.look_at_file)
        self._watch.start()
        self.opened.connect(self._show_notices)
        commands.starting.connect(self.flushing)

    def go_to(self, entry_id: str, node_id: str = "", edit: bool = False, part_id: str = "") -> None:
        """Open an entry, perhaps at a part of it. With `edit`, the editor takes the keyboard."""
        if entry_id != self.selection.cursor.entry_id:
            self.flushing.emit()
        self.selection.move(Cursor(entry_id, node_id, part_id))
        if edit and self.selection.entry:
            self.daily_wanted.emit()
            self.editing_wanted.emit()

    def change(
        self,
        label: Message,
        work: Callable[[Project], T] | Bulk[T] | Workflow[T],
        done: Callable[[T], object] | None = None,
        *,
        run: str | None = None,
    ) -> None:
        """Make a change as one undo step, then call `done`. If it fails, the user is told instead.

        Successive changes with the same `run` are one step.
        """
        self.flushing.emit()
        if isinstance(work, Workflow) or (isinstance(work, Bulk) and work.is_long):
            self._change_in_child(label, work, done)
            return
        try:
            with self.dictionary.transaction(label, run) as change:
                result = work.work(self.project, silent) if isinstance(work, Bulk) else work(self.project)
        except (LexappError, OSError) as error:
            self.report(error)
            return
        self.announce(change)
        if done:
            done(result)

    def _change_in_child(
        self, label: Message, bulk: Bulk[T] | Workflow[T], done: Callable[[T], object] | None
    ) -> None:
        from lexapp.project.storage.staging import change_in_child

        def finished(result: T) -> None:
            self.dictionary.changed_elsewhere()
            self.announce(Change(label, everything=True))
            if done:
                done(result)

        log_event(label)
        dialog = WaitDialog(self.window, label, self._long_change)
        if isinstance(bulk, Workflow):
            work = partial(bulk.work, self.project)
        else:
            work = partial(change_in_child, self.project, bulk.work)
        self._long_change.start(dialog.watched(work), finished)

    def query(self, owner: QObject | None = None, *, title: Message | None = None) -> Query:
        """A line of background work. It is stopped when its owner or the project goes.

        With a `title` it is one piece of work that the user asked for, shown in the status bar with Cancel.
        """
        query = Query(self, self.report)
        self._queries.append(query)
        if owner:
            owner.destroyed.connect(query.cancel)
        if title:
            log_event(title)
            self.flushing.emit()
            activity = Activity(title, query)
            self.window.statusBar().addPermanentWidget(activity)
            query.stopped.connect(activity.deleteLater)
            self.closing.connect(activity.deleteLater)
        return query

    @property
    def busy(self) -> bool:
        """Whether any work is going on in the background."""
        return any(query.busy for query in self._queries)

    @property
    def changing(self) -> bool:
        """Whether a long change is under way: timers and background work must leave the project alone."""
        return self._long_change.busy

    def announce(self, change: Change) -> None:
        """Tell the views of a change that has been stored."""
        if not change:
            return
        self.selection.follow(change)
        self.changed.emit(change)
        if self.selection.entry is None:
            self.go_to("")

    def look_at_file(self) -> None:
        """Take in what other programs have done to the project's file."""

        def look(progress: Progress) -> bool:
            self.project.file.watch(progress)
            return self.dictionary.changed_elsewhere()

        def show(changed: bool) -> None:
            self.announce(Change("", everything=changed))
            self._show_notices()

        if not (self.changing or self._looking.busy):
            # If the file cannot be read for long, the next edit reports it.
            self._looking.start(look, show, lambda _: None)

    def _show_notices(self) -> None:
        for notice in self.project.take_notices():
            self.warn(notice)

    def tell(self, message: Message) -> None:
        """A passing remark in the status bar."""
        self.window.statusBar().showMessage(message, 6000)

    def warn(self, message: Message, offers: Mapping[Message, Callable[[], object]] | None = None) -> None:
        """A message that stays until closed, perhaps with buttons."""
        run = self.commands.run
        self.notices.add(message, {name: partial(run, act) for name, act in (offers or {}).items()})

    def report(self, error: LexappError | OSError) -> None:
        self.notices.report(error)

    def close(self) -> None:
        self.flushing.emit()
        self._watch.stop()
        self.closing.emit()
        for query in (self._looking, *self._queries):
            query.close()
        self.commands.starting.disconnect(self.flushing)
        try:
            self.project.close()
        except (LexappError, OSError) as error:
            self.report(error)
        self.settings.flush()
