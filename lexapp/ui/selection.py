"""Where the user is: the side of the dictionary, the listed and selected entries, and the cursor."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from lexapp.dictionary import Change, Dictionary, Node


@dataclass(frozen=True)
class Cursor:
    """Where the user is writing. Both are empty when no entry is open."""

    entry_id: str = ""
    node_id: str = ""
    # If the node is an empty box, which is not stored, the part of the entry that it stands in.
    part_id: str = ""


class EntrySelection(QObject):
    # Another entry was opened, or the cursor went to another part of the same one.
    moved = Signal(Cursor)
    side_changed = Signal()

    def __init__(self, parent: QObject, dictionary: Dictionary) -> None:
        super().__init__(parent)
        self._dictionary = dictionary
        self.cursor = Cursor()
        # The language of the headwords being worked on.
        self.side = dictionary.languages[0]
        # The open entry as stored.
        self.entry: Node | None = None
        # The entries that the headword list shows.
        self.listed: list[str] = []
        self._selected_rows: Sequence[range] = ()

    def move(self, cursor: Cursor) -> None:
        if cursor.entry_id != self.cursor.entry_id:
            self.entry = self._dictionary.get(cursor.entry_id) if cursor.entry_id else None
        if not self.entry:
            cursor = Cursor()
        if cursor != self.cursor:
            self.cursor = cursor
            self.moved.emit(cursor)

    def follow(self, change: Change) -> None:
        if self.cursor.entry_id and (change.everything or self.cursor.entry_id in change.entries):
            self.entry = self._dictionary.get(self.cursor.entry_id)

    def set_side(self, language: str) -> None:
        if language != self.side:
            self.side = language
            self.side_changed.emit()

    def set_list(self, listed: list[str], selected_rows: Sequence[range]) -> None:
        self.listed, self._selected_rows = listed, selected_rows

    @property
    def selected(self) -> list[str]:
        return [entry for rows in self._selected_rows for entry in self.listed[rows.start : rows.stop]]

    @property
    def chosen(self) -> list[str]:
        """The entries selected in the list, or else the open one."""
        return self.selected or ([self.entry.id] if self.entry else [])

    @property
    def stored_cursor(self) -> str:
        """The id of the stored node that the cursor is on or in."""
        cursor = self.cursor
        return cursor.node_id if self.entry and self.entry.find(cursor.node_id) else cursor.part_id
