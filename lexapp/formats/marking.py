"""Private text and drafts, as notes that say what they are. Every format has a place for a note."""

from collections.abc import Callable, Iterator

from lexapp.dictionary import Field, Node
from lexapp.dictionary.schema import HEADED
from lexapp.formats.outgoing import Outgoing
from lexapp.formats.private_fields import distinct_label, is_private

# The field of such a note on its way out. Its "type" is the label that goes before its text.
MARKED = "#marked"
DRAFT = "draft"
PRIVATE = "private"
# Labels of notes about other things: the part that holds the note, and a field that stays in its own place.
WHOLE_PART = "Unaccepted"
WHOLE_FIELD = "lexapp field"
PARTS = (*HEADED, "sense")
# Every format keeps these inside their sense. Anything else might be read as the entry's.
_OF_SENSE = ("translation", "definition", "example", "example_translation", "source")


def _note(label: str, state: str, text: str) -> Node:
    return Node.new(MARKED, text, attributes={"type": f"{label} ({state})"})


class PrivacyMarking:
    def __init__(self, outgoing: Outgoing, reads_as_private: Callable[[Field], bool]) -> None:
        """`reads_as_private` knows the fields that this format's reader makes private by itself."""
        self._outgoing = outgoing
        self._schema = outgoing.schema
        fields = self._schema.fields.values()
        private = [field for field in fields if is_private(field) and not reads_as_private(field)]
        # The program that these came from needs them where they were.
        self._native = {field.name for field in private if field.source.startswith(f"{outgoing.format}:")}
        self._private = {field.name for field in private} - self._native
        self._watched = self._native | self._private
        self._labels = {name: distinct_label(self._schema, name) for name in self._schema.fields}

    def entry(self, entry: Node) -> Node:
        if not self._outgoing.marks:
            return entry
        for node in entry.walk():
            if node.field in self._watched or (
                node.attributes and (DRAFT in node.attributes or self._outgoing.leads_to_unpublished(node))
            ):
                return self._part(entry, "")
        return entry

    def notes(self, node: Node, state: str) -> Iterator[Node]:
        """One for each text in the node."""
        if is_private(self._schema[node.field]):
            state = PRIVATE
        if node.text.strip():
            yield _note(self._labels.get(node.field, node.field), state, node.text)
        for child in node.children:
            yield from self.notes(child, state)

    def _part(self, part: Node, inherited: str) -> Node:
        """Each part of a draft is marked itself, since a format may take it out of the one it stands in."""
        draft = (part.attributes[DRAFT] or "yes") if DRAFT in part.attributes else inherited
        children = list(self._children(part, draft, bool(draft) and self._schema.role(part) == "sense"))
        marks = [_note(WHOLE_PART, DRAFT, draft)] if draft else []
        if self._native:
            used = {self._schema[node.field].source for node in part.walk() if node.field in self._native}
            marks += [_note(WHOLE_FIELD, PRIVATE, source) for source in sorted(used)]
        inner = (at for at, child in enumerate(children) if self._schema.role(child) in PARTS)
        at = next(inner, len(children))
        return part.with_children((*children[:at], *marks, *children[at:]))

    def _children(self, parent: Node, draft: str, in_draft_sense: bool) -> Iterator[Node]:
        for child in parent.children:
            role = self._schema.role(child)
            if child.field in self._private:
                yield from self.notes(child, PRIVATE)
            elif role in PARTS:
                yield self._part(child, draft)
            elif (
                DRAFT in child.attributes
                or (in_draft_sense and role not in _OF_SENSE)
                or self._outgoing.leads_to_unpublished(child)
            ):
                yield from self.notes(child, DRAFT)
            elif child.children:
                yield child.with_children(self._children(child, draft, in_draft_sense))
            else:
                yield child
