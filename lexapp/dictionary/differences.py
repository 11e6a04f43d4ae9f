"""What differs between two versions of an entry, part by part and word by word."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

import regex

from lexapp.dictionary.nodes import Node
from lexapp.dictionary.schema import HEADED, Schema

Mark = Literal["", "old", "new"]
Piece = tuple[str, Mark]

_TOKEN = regex.compile(r"\w+|\s+|.", regex.S)
_MAX_COMPARED = 2000


@dataclass(frozen=True)
class Difference:
    kind: Literal["added", "removed", "changed", "moved", "restyled"]
    before: Node | None
    after: Node | None
    # The later of the two that exists.
    node: Node
    place: str


def places(schema: Schema, entry: Node) -> dict[str, str]:
    """Node id -> where it stands, as "Sense 2" or "break the bank, Sense 1"; empty at the top."""
    found: dict[str, str] = {}

    def visit(node: Node, place: str, head: str, numbers: dict[str, str]) -> None:
        if schema.role(node) in HEADED:
            numbers = {sense.id: number for number, sense in schema.senses(node)}
            place = head = "" if node is entry else schema.headword(node) or schema[node.field].label
        elif node.id in numbers:
            place = ", ".join(filter(None, (head, f"{schema[node.field].label} {numbers[node.id]}")))
        found[node.id] = place
        for child in node.children:
            visit(child, place, head, numbers)

    visit(entry, "", "", {})
    return found


def differences(schema: Schema, before: Node | None, after: Node | None) -> list[Difference]:
    """In reading order, with what was removed last. None is an entry that does not exist."""
    old, new = _by_id(before), _by_id(after)
    old_places, new_places = (places(schema, entry) if entry else {} for entry in (before, after))
    moved = set(_moved(old, new))
    found = []
    for node_id, (node, _) in new.items():
        was = old[node_id][0] if node_id in old else None
        place = new_places[node_id]
        if was is None or (not _said(was) and _said(node)):
            if _said(node):
                found.append(Difference("added", None, node, node, place))
        elif _said(was) and not _said(node):
            found.append(Difference("removed", was, None, was, place))
        elif _content(was) != _content(node):
            found.append(Difference("changed", was, node, node, place))
        elif node_id in moved or was.field != node.field:
            found.append(Difference("moved", was, node, node, place))
        elif (was.spans, was.attributes, was.language) != (node.spans, node.attributes, node.language):
            found.append(Difference("restyled", was, node, node, place))
    gone = (node for node_id, (node, _) in old.items() if node_id not in new and _said(node))
    return found + [Difference("removed", node, None, node, old_places[node.id]) for node in gone]


def _said(node: Node) -> bool:
    return bool(node.text.strip()) or "target" in node.attributes


def _content(node: Node) -> tuple[str, str | None, str | None]:
    return node.text, node.attributes.get("target"), node.attributes.get("type")


def _by_id(entry: Node | None) -> dict[str, tuple[Node, str]]:
    """Each node with its parent's id."""
    if entry is None:
        return {}
    parents = {child.id: node.id for node in entry.walk() for child in node.children}
    return {node.id: (node, parents.get(node.id, "")) for node in entry.walk()}


def _moved(old: dict[str, tuple[Node, str]], new: dict[str, tuple[Node, str]]) -> Iterator[str]:
    for node_id, (node, parent) in new.items():
        if node_id not in old:
            continue
        if old[node_id][1] != parent:
            yield node_id
        now = [child.id for child in node.children if child.id in old and old[child.id][1] == node_id]
        then = [
            child.id for child in old[node_id][0].children if child.id in new and new[child.id][1] == node_id
        ]
        if now != then:
            blocks = SequenceMatcher(None, then, now, autojunk=False).get_matching_blocks()
            yield from set(now).difference(*(now[block.b : block.b + block.size] for block in blocks))


def compare(before: str, after: str) -> list[Piece]:
    """One text that shows both. Whole words are marked, so that joined scripts keep their shapes."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    pieces: list[Piece] = []
    matcher = SequenceMatcher(None, old, new, autojunk=len(new) > _MAX_COMPARED)
    for tag, a, b, c, d in matcher.get_opcodes():
        if tag == "equal":
            pieces.append(("".join(old[a:b]), ""))
        else:
            pieces += [("".join(old[a:b]), "old"), ("".join(new[c:d]), "new")]
    return [piece for piece in pieces if piece[0]]
