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
from lexapp.ui.chooser import Chooser, narrowed
from lexapp.ui.dialogs import choose_file
from lexapp.ui.editor.actions import EntryActions
from lexapp.ui.editor.details import DetailsDialog
from lexapp.ui.editor.view import EntryEditor


class Writing(EntryActions):
    def __init__(self, editor: EntryEditor) -> None:
        super().__init__(editor)
        add = self.command
        add("add_sense", self.tr("Add sense"), self._add_sense, "Ctrl+Return; Ctrl+Enter", 1)
        add(
            "add_subsense",
            self.tr("Add subsense"),
            self._add_subsense,
            "Ctrl+Shift+Return; Ctrl+Shift+Enter",
            1,
        )
        add("add_example", self.tr("Add example"), self._add_example, "Ctrl+E", 1)
        add("add_phrase", self.tr("Add phrase"), self._add_phrase, "Ctrl+J", 1)
        add("add_reference", self.tr("Add cross-reference"), self._add_reference, "Ctrl+R", 1)
        add("add_another", self.tr("Add another of this field"), self._add_another, "Shift+Return", 1)
        add("add_field", self.tr("Add field…"), self._choose_field, "Ctrl+K", 1)
        add("sense_up", self.tr("Move sense up"), partial(self._move_part, -1), "Alt+Up", 2)
        add("sense_down", self.tr("Move sense down"), partial(self._move_part, 1), "Alt+Down", 2)
        add("demote", self.tr("Make it a subsense"), partial(self._change_level, True), "Ctrl+]", 2)
        add("promote", self.tr("Make it a main sense"), partial(self._change_level, False), "Ctrl+[", 2)
        add("field_up", self.tr("Move example or field up"), partial(self._move_field, -1), "Ctrl+Up", 2)
        add("field_down", self.tr("Move example or field down"), partial(self._move_field, 1), "Ctrl+Down", 2)
        add("details", self.tr("Language and details of this field…"), self._show_details, "", 6)
        add("accept_draft", self.tr("Accept draft"), self._accept_draft, "Ctrl+Shift+A", 6)
        add("delete_field", self.tr("Delete example or field"), self._delete_field, "Ctrl+D", 8)
        add(
            "delete_sense",
            self.tr("Delete sense or phrase"),
            lambda: self._delete(self.part()),
            "Ctrl+Shift+D",
            8,
        )
        add("delete_entry", self.tr("Delete entry"), self._delete_entry, "Ctrl+Shift+Del", 8)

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

        self.edit(self.tr("Add {}").format(self.schema[node.field].label.lower()), add, node.id)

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
        if edit_schema := self.workspace.commands.actions.get("edit_schema"):
            names[""], offers[""] = self.tr("A field of your own…"), partial(edit_schema.trigger)
        run = self.workspace.commands.run
        Chooser(
            self.editor, self.tr("Add field"), partial(narrowed, names), lambda name: run(offers[name])
        ).open()

    def choose_media(self, parent: Node, node: Node) -> None:
        endings = {"picture": PICTURES, "sound": SOUNDS}.get(self.schema.role(node), PICTURES + SOUNDS)
        kinds = f"{self.schema[node.field].label} ({' '.join(f'*{ending}' for ending in endings)})"
        if file := choose_file(self.editor, self.tr("Choose a file"), kinds):
            self.add_media(parent, node, file)

    def add_media(self, parent: Node, node: Node, file: Path) -> None:
        name = self.dictionary.media.add(file.name, file.read_bytes())
        if stored := self.stored(node):
            self.edit(self.tr("Choose a file"), lambda entry: entry.replaced(stored.with_text(name)))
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
        self.edit(self.tr("Move sense"), lambda entry: moved(entry, parent.id if alone else part.id, step))

    def _move_field(self, step: int) -> None:
        node = self.around("example") or self.field()
        self.edit(
            self.tr("Move {}").format(self.schema[node.field].label.lower()),
            lambda entry: moved(entry, node.id, step),
        )

    def _change_level(self, deeper: bool) -> None:
        if sense := self.around("sense"):
            self.edit(
                self.tr("Move sense"),
                lambda entry: (demoted if deeper else promoted)(self.schema, entry, sense.id),
            )

    def set_reference_type(self, kind: str) -> None:
        if node := self.stored(self.path[-1]):
            self.edit(self.tr("Change type"), lambda entry: entry.replaced(node.with_attributes(type=kind)))

    def _show_details(self) -> None:
        node = next(stored for part in reversed(self.path) if (stored := self.stored(part)))

        def apply(language: str, attributes: dict[str, str]) -> None:
            changed = node._replace(language=language, attributes={**node.attributes, **attributes})
            self.edit(self.tr("Edit details"), lambda entry: entry.replaced(changed))

        DetailsDialog(
            self.editor, self.schema[node.field].label, node, self.dictionary.languages, apply
        ).open()

    def _accept_draft(self) -> None:
        def accepted(node: Node) -> Node:
            return node.with_attributes(draft=None).with_children(map(accepted, node.children))

        self.edit(self.tr("Accept draft"), accepted)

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
                self.tr("Delete {}").format(self.schema[node.field].label.lower()),
                lambda entry: entry.without(node.id),
                then,
            )
            self._tell_of_referrers(stored)
        else:
            self.editor.draft.withdraw(node.id)
            self.editor.arrange()
            self.workspace.go_to(self.tree.id, then, edit=True)

    def _delete_entry(self) -> None:
        entry = self.tree
        self.workspace.change(
            self.tr("Delete entry"),
            lambda project: edit_with_inverses(project.dictionary, entry.id, lambda _: None),
        )
        self.workspace.tell(
            self.tr("Deleted “{}”. {} brings it back.").format(
                self.schema.headword(entry), self.workspace.commands.keys("undo")
            )
        )
        self._tell_of_referrers(entry)

    def _tell_of_referrers(self, deleted: Node) -> None:
        names = {entry.id: self.schema.headword(entry) for entry, _ in referrers(self.dictionary, deleted)}
        if names:
            listed = ", ".join(list(names.values())[:6]) + ("…" if len(names) > 6 else "")
            show = partial(self.workspace.list_wanted.emit, self.tr("Refer to what was deleted"), list(names))
            self.workspace.warn(
                self.tr("What you deleted is still referred to by: {}").format(listed),
                {
                    self.tr("Show them"): show,
                    self.tr("Undo"): self.workspace.commands.actions["undo"].trigger,
                },
            )
