"""Commands that carry parts between entries, and merge and split them."""

import json
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from lexapp.dictionary import Node, restructuring
from lexapp.dictionary.editing import dropped
from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.editor.actions import EntryActions
from lexapp.ui.editor.picker import pick_entry
from lexapp.ui.editor.view import EntryEditor

_PART = "application/x-lexapp-part"


class Restructuring(EntryActions):
    def __init__(self, editor: EntryEditor) -> None:
        super().__init__(editor)
        add = self.command
        add(menus.CUT_PART, self._cut)
        add(menus.COPY_PART, self._copy)
        add(menus.PASTE_PART, self._paste)
        add(menus.MOVE_TO_ENTRY, self._ask_where)
        add(menus.MERGE_ENTRIES, self._ask_which)
        add(menus.SPLIT_ENTRY, self._split)
        add(menus.PROMOTE_SUBENTRY, self._promote)
        add(menus.HOMONYM_UP, partial(self._move_homonym, -1))
        add(menus.HOMONYM_DOWN, partial(self._move_homonym, 1))
        editor.canvas.dropped.connect(self._drop)

    def _copy(self) -> Node | None:
        if part := self.stored(self.around("example") or self.part()):
            data = QMimeData()
            data.setData(_PART, json.dumps(part).encode())
            data.setText("\n".join(node.text for node in part.walk() if node.text))
            QApplication.clipboard().setMimeData(data)
            self.workspace.tell(tr("Copied the {}.", self.schema[part.field].label.lower()))
        return part

    def _cut(self) -> None:
        if part := self._copy():
            self.edit(tr("Cut"), lambda entry: entry.without(part.id))

    def _paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        if not data or not data.hasFormat(_PART):
            self.workspace.tell(tr("Copy a sense or example first."))
            return
        part = Node.from_data(json.loads(bytes(data.data(_PART).data())))
        entry_id, near = self.tree.id, next(node.id for node in reversed(self.path) if self.stored(node))
        self.workspace.change(
            tr("Paste"),
            lambda p: restructuring.paste(p.dictionary, entry_id, near, part),
            lambda pasted: self.workspace.go_to(entry_id, pasted.id, edit=True),
        )

    def _drop(self, part_id: str, card_id: str, side: int) -> None:
        self.edit(tr("Move"), lambda entry: dropped(self.schema, entry, part_id, card_id, side), part_id)

    def _ask_where(self) -> None:
        pick_entry(self.workspace, tr("Move this sense to the entry…"), partial(self.move_to, self.part().id))

    def move_to(self, part_id: str, other_id: str) -> None:
        entry_id = self.tree.id
        self.workspace.change(
            tr("Move to another entry"),
            lambda p: restructuring.move_to_entry(p.dictionary, entry_id, part_id, other_id),
            lambda _: self.workspace.go_to(other_id, part_id, edit=True),
        )

    def _ask_which(self) -> None:
        entry_id, headword = self.tree.id, self.schema.headword(self.tree)

        def merge(other_id: str) -> None:
            self.workspace.change(
                tr("Merge entries"),
                lambda p: restructuring.merge_entries(p.dictionary, entry_id, other_id),
            )

        pick_entry(self.workspace, tr("Merge into “{}” the entry…", headword), merge, headword)

    def _split(self) -> None:
        entry_id, sense = self.tree.id, self.part()
        self.workspace.change(
            tr("Split entry"),
            lambda p: restructuring.split_entry(p.dictionary, entry_id, sense.id),
            lambda new: self.workspace.go_to(new.id, edit=True),
        )

    def _promote(self) -> None:
        entry_id, part = self.tree.id, self.around("phrase", "subentry")
        if not part:
            self.workspace.tell(tr("Put the cursor in a phrase or subentry first."))
        else:
            self.workspace.change(
                tr("Make an entry"),
                lambda p: restructuring.promote_subentry(p.dictionary, entry_id, part.id),
                lambda _: self.workspace.go_to(part.id, edit=True),
            )

    def _move_homonym(self, step: int) -> None:
        entry_id = self.tree.id
        self.workspace.change(
            tr("Move homonym"), lambda p: restructuring.move_homonym(p.dictionary, entry_id, step)
        )
