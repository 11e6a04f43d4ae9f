"""What the views of one open project share: the cursor, and the wrappers that carry all work."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QMainWindow

from lexapp.dictionary import Change, Node
from lexapp.errors import LexappError, explain
from lexapp.progress import Cancelled, Progress, silent
from lexapp.project import Project
from lexapp.ui.activity import Activity, WaitDialog
from lexapp.ui.background import Query
from lexapp.ui.commands import Commands
from lexapp.ui.notices import Notices
from lexapp.ui.settings import Settings

T = TypeVar("T")

# Changing this many entries takes about a tenth of a second.
_FEW = 300


@dataclass(frozen=True)
class Cursor:
    """Where the user is writing. Both are empty when no entry is open."""

    entry_id: str = ""
    node_id: str = ""
    # If the node is an empty box, which is not stored, the part of the entry that it stands in.
    part_id: str = ""


class Workspace(QObject):
    changed = Signal(Change)
    # Another entry was opened, or the cursor went to another part of the same one.
    moved = Signal(Cursor)
    # The editor is asked to take the keyboard, at the cursor.
    editing_wanted = Signal()
    # Whoever holds typing that is not stored yet must store it now.
    flushing = Signal()
    daily_wanted = Signal()
    fonts_changed = Signal()
    side_changed = Signal()
    # A title and entry ids for the headword list to show.
    list_wanted = Signal(str, object)
    # A part of the open entry was dropped on another entry: their ids.
    part_dropped = Signal(str, str)
    # Sense id -> a few words to show at its corner.
    remarks_wanted = Signal(object)
    # Whether typing could be stored.
    saved_changed = Signal(bool)
    # A change outside the project file, for Undo and Redo: its label, and a function for each.
    stepped_outside = Signal(str, object, object)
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
        self.cursor = Cursor()
        # The language of the headwords being worked on.
        self.side = project.dictionary.languages[0]
        # The open entry as stored.
        self.entry: Node | None = None
        # The entries that the headword list shows and those selected in it, for commands that work on many.
        self.listed: Callable[[], list[str]] = list
        self.selected: Callable[[], list[str]] = list
        # A long change is under way: timers and background work must leave the project alone.
        self.changing = False
        self._queries: list[Query] = []
        self._fonts: dict[str, tuple[str, int]] = self.preferences.get("fonts", {})
        self._watch = QTimer(self, interval=1500)
        self._watch.timeout.connect(self._notice_other_writers)
        self._watch.start()
        commands.starting.connect(self.flushing)

    def go_to(self, entry_id: str, node_id: str = "", edit: bool = False, part_id: str = "") -> None:
        """Open an entry, perhaps at a part of it. With `edit`, the editor takes the keyboard."""
        if entry_id != self.cursor.entry_id:
            self.flushing.emit()
            self.entry = self.dictionary.get(entry_id) if entry_id else None
        cursor = Cursor(entry_id, node_id, part_id) if self.entry else Cursor()
        if cursor != self.cursor:
            self.cursor = cursor
            self.moved.emit(cursor)
        if edit and self.entry:
            self.daily_wanted.emit()
            self.editing_wanted.emit()

    @property
    def stored_cursor(self) -> str:
        """The id of the stored node that the cursor is on or in."""
        cursor = self.cursor
        return cursor.node_id if self.entry and self.entry.find(cursor.node_id) else cursor.part_id

    def chosen(self) -> list[str]:
        """The entries selected in the list, or else the open one."""
        return self.selected() or ([self.entry.id] if self.entry else [])

    def set_side(self, language: str) -> None:
        if language != self.side:
            self.side = language
            self.side_changed.emit()

    def change(self, label: str, work: Callable[[Project], T], run: str | None = None) -> T | None:
        """Make a quick change as one undo step. If it fails, the user is told and None is returned."""
        self.flushing.emit()
        try:
            with self.dictionary.transaction(label, run) as change:
                result = work(self.project)
        except (LexappError, OSError) as error:
            self.report(error)
            return None
        self.announce(change)
        return result

    def long_change(
        self, title: str, work: Callable[[Project, Progress], T], done: Callable[[T], object] | None = None
    ) -> None:
        """Make a change in a child process, with progress and Cancel. `work` opens its own transaction."""
        from lexapp.project.staging import change_in_child

        self.flushing.emit()
        query = self.query(self)
        dialog = WaitDialog(QApplication.activeModalWidget() or self.window, title, query)

        def staged(progress: Progress) -> T:
            def watched(stage: str, share: float | None) -> None:
                if dialog.cancelled:
                    raise Cancelled
                progress(stage, share)

            return change_in_child(self.project, work, watched)

        def finished(result: T) -> None:
            self.dictionary.changed_elsewhere()
            self.announce(Change(title, everything=True))
            if done:
                done(result)

        query.busy_changed.connect(partial(setattr, self, "changing"))
        query.start(staged, finished)

    def sized_change(
        self,
        title: str,
        entries: int,
        work: Callable[[Project, Progress], T],
        done: Callable[[T], object] | None = None,
    ) -> None:
        """A change to so many entries: made at once if they are few, and else as a long change."""
        if entries > _FEW:
            self.long_change(title, work, done)
        elif (result := self.change(title, lambda project: [work(project, silent)])) and done:
            done(result[0])

    def change_soon(self, title: str, entries: int, work: Callable[[Project, Progress], object]) -> None:
        """A sized change that begins once the dialog that asked for it has closed."""
        QTimer.singleShot(0, self, partial(self.sized_change, title, entries, work))

    def query(self, owner: QObject) -> Query:
        """A view's own line of background questions. It is stopped when its owner or the project goes."""
        query = Query(self, self.report)
        self._queries.append(query)
        owner.destroyed.connect(query.cancel)
        return query

    @property
    def busy(self) -> bool:
        """Whether any work is going on in the background."""
        return any(query.busy for query in self._queries)

    def job(
        self,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[LexappError | OSError], object] | None = None,
    ) -> Query:
        """Run picklable work that does not change the project in a child process, shown in the status bar."""
        from lexapp.project.jobs import run_in_child

        return self.task(title, partial(run_in_child, work), done, failed)

    def task(
        self,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[LexappError | OSError], object] | None = None,
    ) -> Query:
        """Run work on a thread, shown in the status bar."""
        self.flushing.emit()
        query = self.query(self)
        activity = Activity(title, query)
        self.window.statusBar().addPermanentWidget(activity)
        query.start(work, done, failed)
        query.busy_changed.connect(activity.deleteLater)
        self.closing.connect(activity.deleteLater)
        return query

    def announce(self, change: Change) -> None:
        """Tell the views of a change that has been stored."""
        if not change:
            return
        if self.cursor.entry_id and (change.everything or self.cursor.entry_id in change.entries):
            self.entry = self.dictionary.get(self.cursor.entry_id)
        self.changed.emit(change)
        if self.entry is None:
            self.go_to("")

    def _notice_other_writers(self) -> None:
        if not self.changing and self.dictionary.database.lock.acquire(blocking=False):
            try:
                changed = self.dictionary.changed_elsewhere()
            except LexappError:
                return  # The next edit reports it, if it lasts.
            finally:
                self.dictionary.database.lock.release()
            self.announce(Change("", everything=changed))

    def tell(self, message: str) -> None:
        """A passing remark in the status bar."""
        self.window.statusBar().showMessage(message, 6000)

    def warn(self, message: str, offers: Mapping[str, Callable[[], object]] | None = None) -> None:
        """A message that stays until closed, perhaps with buttons."""
        run = self.commands.run
        self.notices.add(message, {name: partial(run, act) for name, act in (offers or {}).items()})

    def report(self, error: LexappError | OSError) -> None:
        self.warn(explain(error))

    def font(self, language: str) -> QFont:
        """The user's font for a language. Arabic script needs a larger size to be as legible."""
        font = QApplication.font()
        family, percent = self._fonts.get(language) or ("", 115 if self.right_to_left(language) else 100)
        if family:
            font.setFamily(family)
        font.setPointSizeF(font.pointSizeF() * percent / 100)
        return font

    def set_font(self, language: str, family: str, percent: int) -> None:
        self._fonts[language] = family, percent
        self.preferences.set("fonts", self._fonts)
        self.fonts_changed.emit()

    def right_to_left(self, language: str) -> bool:
        return bool(language) and self.dictionary.profile(language).right_to_left

    def direction(self, language: str) -> Qt.LayoutDirection:
        return (
            Qt.LayoutDirection.RightToLeft if self.right_to_left(language) else Qt.LayoutDirection.LeftToRight
        )

    def close(self) -> None:
        self.flushing.emit()
        self._watch.stop()
        self.closing.emit()
        for query in self._queries:
            query.close()
        self.commands.starting.disconnect(self.flushing)
        self.project.close()
        self.settings.flush()
