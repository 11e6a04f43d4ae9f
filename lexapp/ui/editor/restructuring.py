"""Commands that carry parts between entries, and merge and split them."""

import json
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from lexapp.dictionary import Node, restructuring
from lexapp.dictionary.editing import dropped
from lexapp.ui.editor.actions import EntryActions
from lexapp.ui.editor.picker import pick_entry
from lexapp.ui.editor.view import EntryEditor

_PART = "application/x-lexapp-part"


class Restructuring(EntryActions):
    def __init__(self, editor: EntryEditor) -> None:
        super().__init__(editor)
        add = self.command
        add("cut_part", self.tr("Cut sense or example"), self._cut, "Ctrl+Shift+X", 1, "edit")
        add("copy_part", self.tr("Copy sense or example"), self._copy, "Ctrl+Shift+C", 1, "edit")
        add("paste_part", self.tr("Paste sense or example"), self._paste, "Ctrl+Shift+V", 1, "edit")
        add("move_to_entry", self.tr("Move sense to another entry…"), self._ask_where, "", 4)
        add("merge_entries", self.tr("Merge another entry into this one…"), self._ask_which, "", 4)
        add("split_entry", self.tr("Split the entry at this sense"), self._split, "", 4)
        add("promote_subentry", self.tr("Make this phrase or subentry an entry"), self._promote, "", 4)
        add("homonym_up", self.tr("Move homonym up"), partial(self._move_homonym, -1), "", 4)
        add("homonym_down", self.tr("Move homonym down"), partial(self._move_homonym, 1), "", 4)
        editor.canvas.dropped.connect(self._drop)

    def _copy(self) -> Node | None:
        if part := self.stored(self.around("example") or self.part()):
            data = QMimeData()
            data.setData(_PART, json.dumps(part).encode())
            data.setText("\n".join(node.text for node in part.walk() if node.text))
            QApplication.clipboard().setMimeData(data)
            self.workspace.tell(self.tr("Copied the {}.").format(self.schema[part.field].label.lower()))
        return part

    def _cut(self) -> None:
        if part := self._copy():
            self.edit(self.tr("Cut"), lambda entry: entry.without(part.id))

    def _paste(self) -> None:
        data = QApplication.clipboard().mimeData()
        if not data or not data.hasFormat(_PART):
            self.workspace.tell(self.tr("Copy a sense or example first."))
            return
        part = Node.from_data(json.loads(bytes(data.data(_PART).data())))
        entry_id, near = self.tree.id, next(node.id for node in reversed(self.path) if self.stored(node))
        if pasted := self.workspace.change(
            self.tr("Paste"), lambda p: restructuring.paste(p.dictionary, entry_id, near, part)
        ):
            self.workspace.go_to(entry_id, pasted.id, edit=True)

    def _drop(self, part_id: str, card_id: str, side: int) -> None:
        self.edit(self.tr("Move"), lambda entry: dropped(self.schema, entry, part_id, card_id, side), part_id)

    def _ask_where(self) -> None:
        pick_entry(
            self.workspace, self.tr("Move this sense to the entry…"), partial(self.move_to, self.part().id)
        )

    def move_to(self, part_id: str, other_id: str) -> None:
        entry_id = self.tree.id
        self.workspace.change(
            self.tr("Move to another entry"),
            lambda p: restructuring.move_to_entry(p.dictionary, entry_id, part_id, other_id),
        )
        self.workspace.go_to(other_id, part_id, edit=True)

    def _ask_which(self) -> None:
        entry_id, headword = self.tree.id, self.schema.headword(self.tree)

        def merge(other_id: str) -> None:
            self.workspace.change(
                self.tr("Merge entries"),
                lambda p: restructuring.merge_entries(p.dictionary, entry_id, other_id),
            )

        pick_entry(self.workspace, self.tr("Merge into “{}” the entry…").format(headword), merge, headword)

    def _split(self) -> None:
        entry_id, sense = self.tree.id, self.part()
        if new := self.workspace.change(
            self.tr("Split entry"), lambda p: restructuring.split_entry(p.dictionary, entry_id, sense.id)
        ):
            self.workspace.go_to(new.id, edit=True)

    def _promote(self) -> None:
        entry_id, part = self.tree.id, self.around("phrase", "subentry")
        if not part:
            self.workspace.tell(self.tr("Put the cursor in a phrase or subentry first."))
        elif self.workspace.change(
            self.tr("Make an entry"),
            lambda p: restructuring.promote_subentry(p.dictionary, entry_id, part.id),
        ):
            self.workspace.go_to(part.id, edit=True)

    def _move_homonym(self, step: int) -> None:
        entry_id = self.tree.id
        self.workspace.change(
            self.tr("Move homonym"), lambda p: restructuring.move_homonym(p.dictionary, entry_id, step)
        )
