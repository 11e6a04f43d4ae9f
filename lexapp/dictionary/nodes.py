"""An entry is a tree of nodes. Trees are immutable: each edit returns a new root."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from lexapp.dictionary.node_ids import new_node_id
from lexapp.errors import LexappError
from lexapp.messages import tr

MAX_DEPTH = 60


def is_imported_id(attribute: str) -> bool:
    return attribute == "id" or attribute.lower().endswith((":id", "}id", ":guid"))


class Span(NamedTuple):
    """A marked stretch of a node's text, in code points. Spans may overlap.

    Kinds: italic, bold, headword, language (value: its code), link (value: the id of an entry or
    sense), and markup (value: whatever an importer needs to write the stretch back).
    """

    start: int
    end: int
    kind: str
    value: str = ""


class Node(NamedTuple):
    """A tuple rather than a dataclass, so that `json` writes a whole tree at C speed."""

    id: str
    field: str
    text: str
    language: str
    # Ours: order (of homonyms), target and type (of a reference), line and original (of an example
    # from the corpus), draft. An imported entry's id is kept as "id", and all else that a format
    # needs to write the node back under that format's name. Never changed in place.
    attributes: Mapping[str, str]
    spans: tuple[Span, ...]
    children: tuple["Node", ...]

    @classmethod
    def new(
        cls,
        field: str,
        text: str = "",
        *,
        language: str = "",
        attributes: Mapping[str, str] | None = None,
        spans: Iterable[Span] = (),
        children: Iterable["Node"] = (),
    ) -> "Node":
        return cls(new_node_id(), field, text, language, attributes or {}, tuple(spans), tuple(children))

    @classmethod
    def from_data(cls, data: Sequence[Any]) -> "Node":
        """The inverse of writing a node as JSON."""
        node_id, field, text, language, attributes, spans, children = data
        spans = tuple(map(Span._make, spans)) if spans else ()
        children = tuple(map(cls.from_data, children)) if children else ()
        return tuple.__new__(cls, (node_id, field, text, language, attributes, spans, children))

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in reading order."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            if node.children:
                waiting += node.children[::-1]

    def depth(self) -> int:
        depth = 0
        level = [self]
        while level:
            depth = depth + 1
            level = [child for node in level for child in node.children]
        return depth

    def path(self, node_id: str) -> tuple["Node", ...]:
        """The nodes from this one down to the one with the id; empty if it is not here."""
        if self.id == node_id:
            return (self,)
        for child in self.children:
            if below := child.path(node_id):
                return (self, *below)
        return ()

    def find(self, node_id: str) -> "Node | None":
        path = self.path(node_id)
        return path[-1] if path else None

    def is_blank(self) -> bool:
        return not any(node.text.strip() or "target" in node.attributes for node in self.walk())

    def with_text(self, text: str, spans: Iterable[Span] = ()) -> "Node":
        return Node(self.id, self.field, text, self.language, self.attributes, tuple(spans), self.children)

    def with_children(self, children: Iterable["Node"]) -> "Node":
        return Node(
            self.id, self.field, self.text, self.language, self.attributes, self.spans, tuple(children)
        )

    def with_attributes(self, **changes: str | None) -> "Node":
        """None removes an attribute."""
        merged = {**self.attributes, **changes}
        return self._replace(attributes={name: value for name, value in merged.items() if value is not None})

    def spliced(self, node_id: str, *replacements: "Node") -> "Node":
        """This tree with any number of nodes in place of the one with the id."""
        *above, old = self._path_to(node_id)
        for parent in reversed(above):
            at = next(i for i, child in enumerate(parent.children) if child is old)
            children = parent.children[:at] + replacements + parent.children[at + 1 :]
            old = parent
            replacements = (parent.with_children(children),)
        (root,) = replacements
        return root

    def replaced(self, node: "Node") -> "Node":
        return self.spliced(node.id, node)

    def without(self, node_id: str) -> "Node":
        return self.spliced(node_id)

    def inserted(self, parent_id: str, node: "Node", position: int | None = None) -> "Node":
        """This tree with the node among a parent's children; last unless a position is given."""
        parent = self._path_to(parent_id)[-1]
        at = len(parent.children) if position is None else position
        return self.replaced(parent.with_children((*parent.children[:at], node, *parent.children[at:])))

    def copied(self) -> "Node":
        """The same tree under new ids, and without those that an imported file gave it."""
        attributes = {name: value for name, value in self.attributes.items() if not is_imported_id(name)}
        return self._replace(
            id=new_node_id(), attributes=attributes, children=tuple(child.copied() for child in self.children)
        )

    def _path_to(self, node_id: str) -> tuple["Node", ...]:
        if not (path := self.path(node_id)):
            raise LexappError(tr("That part of the entry has been deleted or moved meanwhile."))
        return path


def retargeted(tree: Node, new: Mapping[str, str]) -> Node:
    """The tree with its references and links to some ids turned to others."""
    if (target := tree.attributes.get("target", "")) in new:
        tree = tree.with_attributes(target=new[target])
    spans = (s._replace(value=new.get(s.value, s.value)) if s.kind == "link" else s for s in tree.spans)
    return tree._replace(spans=tuple(spans), children=tuple(retargeted(c, new) for c in tree.children))
