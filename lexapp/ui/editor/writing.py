"""Commands that add to the open entry, reorder it and delete from it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from lexapp.dictionary import Node
from lexapp.dictionary.editing import demoted, moved, new_node, placed, promoted
from lexapp.dictionary.media import PICTURES, SOUNDS
from lexapp.dictionary.references import referrers
from lexapp.dictionary.restructuring import edit_with_inverses
from lexapp.dictionary.schema import HEADED
from lexapp.messages import tr
from lexapp.ui import menus
from lexapp.ui.chooser import ChooserDialog, narrowed
from lexapp.ui.dialogs import choose_file
from lexapp.ui.editor.actions import EntryActions
from lexapp.ui.editor.details import DetailsDialog
from lexapp.ui.editor.view import EntryEditor


class Writing(EntryActions):
    def __init__(self, editor: EntryEditor) -> None:
        super().__init__(editor)
        add = self.command
        add(menus.ADD_SENSE, self._add_sense)
        add(menus.ADD_SUBSENSE, self._add_subsense)
        add(menus.ADD_EXAMPLE, self._add_example)
        add(menus.ADD_PHRASE, self._add_phrase)
        add(menus.ADD_REFERENCE, self._add_reference)
        add(menus.ADD_ANOTHER, self._add_another)
        add(menus.ADD_FIELD, self._choose_field)
        add(menus.SENSE_UP, partial(self._move_part, -1))
        add(menus.SENSE_DOWN, partial(self._move_part, 1))
        add(menus.DEMOTE, partial(self._change_level, True))
        add(menus.PROMOTE, partial(self._change_level, False))
        add(menus.FIELD_UP, partial(self._move_field, -1))
        add(menus.FIELD_DOWN, partial(self._move_field, 1))
        add(menus.DETAILS, self._show_details)
        add(menus.ACCEPT_DRAFT, self._accept_draft)
        add(menus.DELETE_FIELD, self._delete_field)
        add(menus.DELETE_SENSE, lambda: self._delete(self.part()))
        add(menus.DELETE_ENTRY, self._delete_entry)

    def _add(self, parent: Node, name: str, after: Node | None = None, **attributes: str) -> None:
        """A group is stored at once. Any other field is an empty box until something is typed in it."""
        field = self.schema[name]
        node = new_node(self.dictionary, name, self.tree.language).with_attributes(**attributes)
        empty = [
            child for child in parent.children if child.field == name and (child.is_blank() or not field.many)
        ]
        if field.kind == "media":
            self.choose_media(parent, node)
        elif field.kind == "group":
            self._store(parent, node, after)
        elif empty and not attributes:
            self.workspace.go_to(self.tree.id, empty[0].id, edit=True)
        else:
            if after and after.field == name:
                node = node._replace(language=after.language)
            self.editor.draft.offer(parent.id, node, after.id if after else "")
            self.editor.arrange()
            self.workspace.go_to(self.tree.id, node.id, edit=True)

    def _store(self, parent: Node, node: Node, after: Node | None = None) -> None:
        def add(entry: Node) -> Node:
            if sibling := after and entry.find(after.id):
                return entry.spliced(sibling.id, sibling, node)
            return placed(self.schema, entry, parent.id, node)

        self.edit(tr("Add {}", self.schema[node.field].label.lower()), add, node.id)

    def _add_role(self, parent: Node, role: str, after: Node | None = None) -> None:
        self._add(parent, self.schema.for_role(role, parent.field).name, after)

    def _add_sense(self) -> None:
        # After the current sense at its level, or last under the current headword.
        part = self.around("sense", *HEADED) or self.tree
        if self.schema.role(part) == "sense":
            self._add(self.tree.path(part.id)[-2], part.field, part)
        else:
            self._add_role(part, "sense")

    def _sense(self) -> Node:
        """The sense at the cursor, or else the first, made if there is none."""
        part = self.around("sense", *HEADED) or self.tree
        if sense := next(iter(self.schema.below(part, "sense")), None):
            return sense
        self._add_role(part, "sense")
        return self.part()

    def _add_subsense(self) -> None:
        self._add_role(self._sense(), "sense")

    def _add_example(self) -> None:
        self._add_role(self._sense(), "example")

    def _add_phrase(self) -> None:
        self._add_role(self.around("entry", "subentry") or self.tree, "phrase")

    def _add_reference(self) -> None:
        self._add_role(self.around("sense", *HEADED) or self.tree, "reference")

    def _add_another(self) -> None:
        if len(path := self.path) > 1:
            kind = {"type": path[-1].attributes["type"]} if "type" in path[-1].attributes else {}
            self._add(path[-2], path[-1].field, path[-1], **kind)

    def _choose_field(self) -> None:
        offers, names = {}, {}
        for parent in filter(self.stored, reversed(self.path)):
            place = self.schema[parent.field].label.lower()
            for field in self.schema.offered_in(parent.field):
                for kind in ("", *(field.choices if field.kind == "reference" else ())):
                    name = kind.capitalize() or field.label
                    if (shown := f"{name}\t{place}") not in names:
                        names[shown] = shown
                        offers[shown] = partial(
                            self._add, parent, field.name, None, **({"type": kind} if kind else {})
                        )
        names[""] = tr("A field of your own…")
        offers[""] = partial(self.workspace.commands[menus.EDIT_SCHEMA].trigger)
        run = self.workspace.commands.run
        ChooserDialog(
            self.editor, tr("Add field"), partial(narrowed, names), lambda name: run(offers[name])
        ).open()

    def choose_media(self, parent: Node, node: Node) -> None:
        endings = {"picture": PICTURES, "sound": SOUNDS}.get(self.schema.role(node), PICTURES + SOUNDS)
        kinds = f"{self.schema[node.field].label} ({' '.join(f'*{ending}' for ending in endings)})"
        if file := choose_file(self.editor, tr("Choose a file"), kinds):
            self.add_media(parent, node, file)

    def add_media(self, parent: Node, node: Node, file: Path) -> None:
        name = self.dictionary.media.add(file.name, file.read_bytes())
        if stored := self.stored(node):
            self.edit(tr("Choose a file"), lambda entry: entry.replaced(stored.with_text(name)))
        else:
            self._store(parent, node.with_text(name))

    def take_files(self, files: list[Path]) -> bool:
        """Pictures and sounds dropped on the window join the open entry."""
        if not self.editor.tree or not all(file.suffix.lower() in PICTURES + SOUNDS for file in files):
            return False
        for file in files:
            role = "picture" if file.suffix.lower() in PICTURES else "sound"
            self.add_media(
                self.around("sense", *HEADED) or self.tree, Node.new(self.schema.for_role(role).name), file
            )
        return True

    def open_media(self) -> None:
        *_, parent, node = self.path
        file = self.dictionary.media.path(node.text)
        # An imported dictionary may name any file, and opening a program would run it.
        if file and file.suffix.lower() in PICTURES + SOUNDS:
            QDesktopServices.openUrl(QUrl.fromLocalFile(file))
        else:
            self.choose_media(parent, node)

    def _move_part(self, step: int) -> None:
        part = self.part()
        # A phrase with a single sense moves as a whole.
        parent = self.tree.path(part.id)[-2]
        alone = (
            parent is not self.tree
            and self.schema.role(parent) in HEADED
            and len(self.schema.having(parent, "sense")) == 1
        )
        self.edit(tr("Move sense"), lambda entry: moved(entry, parent.id if alone else part.id, step))

    def _move_field(self, step: int) -> None:
        node = self.around("example") or self.field()
        self.edit(
            tr("Move {}", self.schema[node.field].label.lower()),
            lambda entry: moved(entry, node.id, step),
        )

    def _change_level(self, deeper: bool) -> None:
        if sense := self.around("sense"):
            self.edit(
                tr("Move sense"),
                lambda entry: (demoted if deeper else promoted)(self.schema, entry, sense.id),
            )

    def set_reference_type(self, kind: str) -> None:
        if node := self.stored(self.path[-1]):
            self.edit(tr("Change type"), lambda entry: entry.replaced(node.with_attributes(type=kind)))

    def _show_details(self) -> None:
        node = next(stored for part in reversed(self.path) if (stored := self.stored(part)))

        def apply(language: str, attributes: dict[str, str]) -> None:
            changed = node._replace(language=language, attributes={**node.attributes, **attributes})
            self.edit(tr("Edit details"), lambda entry: entry.replaced(changed))

        DetailsDialog(
            self.editor, self.schema[node.field].label, node, self.dictionary.languages, apply
        ).open()

    def _accept_draft(self) -> None:
        def accepted(node: Node) -> Node:
            return node.with_attributes(draft=None).with_children(map(accepted, node.children))

        self.edit(tr("Accept draft"), accepted)

    def _delete_field(self) -> None:
        node = self.field()
        only_headword = (
            self.schema.having(self.tree.path(node.id)[-2], "headword") == [node]
            if node is not self.tree
            else True
        )
        if not only_headword:
            self._delete(node)

    def _delete(self, node: Node) -> None:
        inside = {part.id for part in node.walk()}
        boxes = self.editor.canvas.sheet.boxes if self.editor.canvas.sheet else []
        first = next((box.node.id for box in boxes if box.node.id in inside), "")
        then = box.node.id if (box := self.editor.neighbour(first, -1)) else self.tree.id
        if stored := self.stored(node):
            self.edit(
                tr("Delete {}", self.schema[node.field].label.lower()),
                lambda entry: entry.without(node.id),
                then,
                partial(self._tell_of_referrers, self._referrers(stored)),
            )
        else:
            self.editor.draft.withdraw(node.id)
            self.editor.arrange()
            self.workspace.go_to(self.tree.id, then, edit=True)

    def _delete_entry(self) -> None:
        entry, workspace = self.tree, self.workspace
        names = self._referrers(entry)

        def deleted(_: None) -> None:
            keys = workspace.commands.keys(menus.UNDO)
            workspace.tell(tr("Deleted “{}”. {} brings it back.", self.schema.headword(entry), keys))
            self._tell_of_referrers(names)

        workspace.change(
            tr("Delete entry"),
            lambda project: edit_with_inverses(project.dictionary, entry.id, lambda _: None),
            deleted,
        )

    def _referrers(self, part: Node) -> dict[str, str]:
        """Asked before the deletion, which takes the other half of a two-way reference with it."""
        return {entry.id: self.schema.headword(entry) for entry, _ in referrers(self.dictionary, part)}

    def _tell_of_referrers(self, names: dict[str, str]) -> None:
        if names:
            listed = ", ".join(list(names.values())[:6]) + ("…" if len(names) > 6 else "")
            show = partial(self.workspace.list_wanted.emit, tr("Referred to what was deleted"), list(names))
            self.workspace.warn(
                tr("What you deleted was referred to by: {}", listed),
                {
                    tr("Show them"): show,
                    tr("Undo"): self.workspace.commands[menus.UNDO].trigger,
                },
            )
