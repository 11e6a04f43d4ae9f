"""The notes that `marking` writes, as private text and drafts again."""

import re

from lexapp.dictionary import Node
from lexapp.dictionary.editing import placed
from lexapp.formats.incoming import Incoming
from lexapp.formats.marking import DRAFT, PARTS, PRIVATE, WHOLE_FIELD, WHOLE_PART
from lexapp.formats.private_fields import distinct_label

_MARKED = re.compile(rf"\s*(.+?) \(({PRIVATE}|{DRAFT})\): (.*)", re.DOTALL)


class Unmarking:
    def __init__(self, incoming: Incoming) -> None:
        self._incoming = incoming
        schema = incoming.schema
        self._by_label: dict[str, str] = {}
        for name, field in schema.fields.items():
            for label in (field.label, f"{field.label} [{name}]", distinct_label(schema, name)):
                self._by_label.setdefault(label, name)
        # Version 1 put only the field's label before private text.
        self._bare = tuple(f"{label}: " for label in incoming.private_labels)

    def entry(self, entry: Node) -> Node:
        for node in entry.walk():
            if "): " in node.text or node.text.startswith(self._bare):
                return self._restored(entry, entry.attributes.get("id", "").startswith("lx-"))
        return entry

    def _read(self, note: Node, ours: bool) -> tuple[str, str, str] | None:
        """The label, state and text."""
        schema = self._incoming.schema
        if note.children or schema.role(note) == "headword":
            return None
        if found := _MARKED.fullmatch(note.text):
            return found[1], found[2], found[3]
        if note.text.startswith(self._bare) and schema.role(note) in ("note", "label"):
            label, _, text = note.text.partition(": ")
            field = schema[self._incoming.private_labels.get(label, "")]
            # Other dictionaries print notes such as "Status: obsolete".
            if ours or field.role != "status" or text in field.choices:
                return label, PRIVATE, text
        return None

    def _restored(self, parent: Node, ours: bool) -> Node:
        incoming = self._incoming
        children = parent.children
        parent = parent.with_children(())
        for child in children:
            if not (found := self._read(child, ours)):
                parent = parent.with_children((*parent.children, self._restored(child, ours)))
                continue
            incoming.choices.get(child.field, {}).pop(child.text.strip(), None)
            label, state, text = found
            if (label, state) == (WHOLE_PART, DRAFT):
                parent = parent.with_attributes(draft=text.strip() or "yes")
            elif (label, state) == (WHOLE_FIELD, PRIVATE):
                incoming.make_private(text.strip())
            elif state == PRIVATE:
                field = incoming.private_field(label, parent.field)
                if field.kind == "choice":
                    incoming.note_choice(field.name, text)
                parent = parent.with_children((*parent.children, Node.new(field.name, text)))
            else:
                parent = self._with_draft(parent, label, text)
        return parent

    def _with_draft(self, parent: Node, label: str, text: str) -> Node:
        """What cannot stand in the parent, such as an example's translation, joins the node before it."""
        schema = self._incoming.schema
        name = self._by_label.get(label)
        if name is None or schema[name].role in PARTS:
            name = "note"
            text = f"{label}: {text}"
        draft = Node.new(name, text, attributes={DRAFT: "import"})
        if parent.field not in schema[name].parents:
            for holder in reversed(parent.children):
                if holder.field in schema[name].parents and schema.role(holder) not in PARTS:
                    return placed(schema, parent, holder.id, draft)
        return parent.with_children((*parent.children, draft))
