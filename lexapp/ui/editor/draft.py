"""The open entry as the editor shows it: what is stored, empty boxes to fill, and typing not yet stored."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from lexapp.dictionary import Node
from lexapp.dictionary.editing import language_of, placed
from lexapp.dictionary.merge.concurrent import edit_from
from lexapp.messages import tr
from lexapp.project import Project
from lexapp.ui.workspace import Workspace

# Milliseconds from a key to its being stored.
_DELAY = 350
# And from a failure to the next attempt.
_RETRY = 2000


@dataclass(frozen=True)
class _Blank:
    """An empty box. It becomes part of the entry when something is typed in it."""

    parent_id: str
    node: Node
    # The sibling it follows, if not the last of its field.
    after_id: str = ""


@dataclass(frozen=True)
class _Typing:
    # The entry as it was stored when the typing began.
    base: Node
    parent_id: str
    after_id: str
    node: Node


class Draft(QObject):
    saved_changed = Signal(bool)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._prompts: dict[tuple[str, str], Node] = {}
        self._blanks: dict[str, _Blank] = {}
        self._unsaved: dict[str, _Typing] = {}
        self._prompted: tuple[Node, Node] | None = None
        self._runs = 0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.store)
        workspace.flushing.connect(self.store)
        workspace.closing.connect(self._give_up)

    def _give_up(self) -> None:
        self._timer.stop()
        self._unsaved.clear()

    def reset(self, keep_blanks: bool) -> None:
        self._prompted = None
        if not keep_blanks:
            self._prompts.clear()
            self._blanks.clear()

    def tree(self) -> Node | None:
        if (stored := self._workspace.selection.entry) is None:
            return None
        if not self._prompted or self._prompted[0] is not stored:
            self._prompted = stored, self._with_prompts(stored, stored, self._workspace.dictionary.languages)
        entry = self._prompted[1]
        for blank in self._blanks.values():
            if not entry.find(blank.node.id) and entry.find(blank.parent_id):
                entry = self._added(entry, blank.parent_id, blank.after_id, blank.node)
        for typing in self._unsaved.values():
            if typing.base.id == entry.id and (node := entry.find(typing.node.id)):
                entry = entry.replaced(typing.node.with_children(node.children))
        return entry

    def _with_prompts(self, node: Node, entry: Node, languages: list[str]) -> Node:
        schema = self._workspace.dictionary.schema
        role, present = schema.role(node), {child.field for child in node.children}
        if node.children:
            node = node.with_children(self._with_prompts(child, entry, languages) for child in node.children)
        if role == "sense" and schema.having(node, "sense"):
            return node
        for field in schema.offered_in(node.field):
            usual = field.name == field.role in ("status", "form_type") or (
                field.name == "pos" and role in ("entry", "subentry") and not schema.parts_of_speech(node)
            )
            if (
                field.name not in present
                and field.kind in ("text", "choice")
                and (field.prompted or field.required or usual)
            ):
                key = node.id, field.name
                # A prompt that was filled and then moved away keeps its id.
                if key not in self._prompts or entry.find(self._prompts[key].id):
                    self._prompts[key] = Node.new(
                        field.name, language=language_of(field, entry.language, languages)
                    )
                node = placed(schema, node, node.id, self._prompts[key])
        return node

    def _added(self, entry: Node, parent_id: str, after_id: str, node: Node) -> Node:
        if after_id and (after := entry.find(after_id)):
            return entry.spliced(after_id, after, node)
        return placed(self._workspace.dictionary.schema, entry, parent_id, node)

    def offer(self, parent_id: str, node: Node, after_id: str = "") -> None:
        self._blanks[node.id] = _Blank(parent_id, node, after_id)

    def withdraw(self, node_id: str) -> None:
        self._blanks.pop(node_id, None)

    def note(self, node: Node) -> None:
        """Remember typing. It is stored soon, however long the typing goes on."""
        stored = self._workspace.selection.entry
        if stored and (entry := self.tree()) and len(path := entry.path(node.id)) > 1:
            blank = self._blanks.get(node.id)
            base = earlier.base if (earlier := self._unsaved.get(node.id)) else stored
            self._unsaved[node.id] = _Typing(base, path[-2].id, blank.after_id if blank else "", node)
            if not self._timer.isActive():
                self._timer.start(_DELAY)

    def end_run(self) -> None:
        """Store the typing, and let whatever is typed next be another undo step."""
        self.store()
        self._runs += 1

    def store(self) -> None:
        self._timer.stop()
        typings, self._unsaved = self._unsaved, {}
        if not typings:
            return
        run = f"{self._runs} {list(typings)}"
        saved: list[bool] = []
        self._workspace.change(
            tr("Typing"), partial(self._write, list(typings.values())), saved.append, run=run
        )
        if saved:
            self._blanks = {
                node_id: blank for node_id, blank in self._blanks.items() if node_id not in typings
            }
        else:
            # Kept on screen and tried again, for instance once the disk has room.
            self._unsaved = typings | self._unsaved
            self._timer.start(_RETRY)
        self.saved_changed.emit(bool(saved))

    def _write(self, typings: list[_Typing], project: Project) -> bool:
        for typing in typings:
            edit_from(project.dictionary, typing.base, self._typed(typing))
        return True

    def _typed(self, typing: _Typing) -> Node:
        entry = typing.base
        if stored := entry.find(typing.node.id):
            return entry.replaced(typing.node.with_children(stored.children))
        if typing.node.is_blank():
            return entry
        # The place may itself be an empty box. The words are kept even so.
        parent_id = typing.parent_id if entry.find(typing.parent_id) else entry.id
        return self._added(entry, parent_id, typing.after_id, typing.node.with_children(()))
