"""Cross-references. They hold the id of an entry or a part of one, so names and numbers may change."""

from collections.abc import Iterator
from dataclasses import dataclass

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.schema import HEADED

_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Target:
    """An entry, or a sense, phrase or subentry in it, under the name that it has now."""

    entry_id: str
    node_id: str
    headword: str
    # 0 and "" where none is needed.
    homonym: int
    sense: str

    def __str__(self) -> str:
        homonym = str(self.homonym or "").translate(_SUPERSCRIPT)
        return f"{self.headword}{homonym} {self.sense}".strip()


def describe(dictionary: Dictionary, entry: Node, node_id: str | None = None) -> Target:
    schema = dictionary.schema
    node_id = node_id or entry.id
    head = next(
        (n for n in reversed(entry.path(node_id)) if schema.role(n) in HEADED and schema.headword(n)), entry
    )
    number = next((number for number, sense in schema.senses(head) if sense.id == node_id), "")
    homonym = dictionary.homonym_number(entry) if head is entry else 0
    return Target(entry.id, node_id, schema.headword(head), homonym, number)


def holder(dictionary: Dictionary, node_id: str) -> Node | None:
    """The entry that is, or holds, the part with this id."""
    ids = dictionary.index.holders("part", node_id)
    return dictionary.get(ids[0] if ids else node_id) if "/" not in node_id else None


def resolve(dictionary: Dictionary, node_id: str) -> Target | None:
    entry = holder(dictionary, node_id)
    return describe(dictionary, entry, node_id) if entry else None


def targets(node: Node) -> list[str]:
    """The ids that a node refers to, as a reference or through links in its text."""
    own = [node.attributes["target"]] if "target" in node.attributes else []
    return own + [span.value for span in node.spans if span.kind == "link"]


def referrers(dictionary: Dictionary, part: Node) -> Iterator[tuple[Node, Node]]:
    """Each (entry, node) outside the part that refers to it or to something in it."""
    inside = {node.id for node in part.walk()}
    wanted = [part.id] + [node.id for node in dictionary.schema.below(part, "sense", *HEADED)]
    holders = dict.fromkeys(
        entry for node_id in wanted for entry in dictionary.index.holders("link", node_id)
    )
    for entry in dictionary.entries(holders):
        for node in entry.walk():
            if node.id not in inside and not inside.isdisjoint(targets(node)):
                yield entry, node
