"""What the editor's groups of commands have in common."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from lexapp.dictionary import Node, Schema
from lexapp.dictionary.editing import enclosing
from lexapp.dictionary.restructuring import edit_with_inverses
from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.ui.commands import Command
from lexapp.ui.editor.view import EntryEditor


class EntryActions(QObject):
    def __init__(self, editor: EntryEditor) -> None:
        super().__init__(editor)
        self.editor = editor
        self.workspace = editor.workspace
        self.dictionary = editor.workspace.dictionary
        self._needing_entry: list[QAction] = []
        self.workspace.selection.moved.connect(self._enable)

    def command(self, command: Command, act: Callable[[], object]) -> None:
        action = self.workspace.commands.add(command, act)
        action.setEnabled(False)
        self._needing_entry.append(action)

    def _enable(self) -> None:
        for action in self._needing_entry:
            action.setEnabled(self.workspace.selection.entry is not None)

    @property
    def schema(self) -> Schema:
        return self.dictionary.schema

    @property
    def tree(self) -> Node:
        """The open entry as shown, with its empty boxes."""
        if self.editor.tree is None:
            raise LexappError(tr("Open an entry first."))
        return self.editor.tree

    @property
    def path(self) -> tuple[Node, ...]:
        """From the entry down to the cursor."""
        return self.tree.path(self.workspace.selection.cursor.node_id) or (self.tree,)

    def around(self, *roles: str) -> Node | None:
        return enclosing(self.schema, self.tree, self.path[-1].id, *roles)

    def part(self) -> Node:
        """The sense, phrase or subentry at the cursor."""
        if part := self.around("sense", "phrase", "subentry"):
            return part
        raise LexappError(tr("Put the cursor in a sense or phrase first."))

    def field(self) -> Node:
        """The field at the cursor. An example's translation and source count as the example when empty."""
        *above, node = self.path
        return (
            above[-1]
            if above and not self.stored(node) and self.schema.role(above[-1]) == "example"
            else node
        )

    def stored(self, node: Node) -> Node | None:
        return self.workspace.selection.entry.find(node.id) if self.workspace.selection.entry else None

    def edit(
        self,
        label: Message,
        edit: Callable[[Node], Node],
        then: str = "",
        done: Callable[[], object] | None = None,
    ) -> None:
        """Change the open entry as one undo step, and put the cursor on a part of it."""
        entry_id, workspace = self.tree.id, self.workspace

        def changed(_: None) -> None:
            workspace.go_to(entry_id, then or workspace.selection.cursor.node_id, edit=True)
            if done:
                done()

        workspace.change(
            label, lambda project: edit_with_inverses(project.dictionary, entry_id, edit), changed
        )
