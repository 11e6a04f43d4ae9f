"""Merging two versions of an entry, node by node."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from lexapp.dictionary.nodes import Node, Span
from lexapp.dictionary.twins import aligned, ids_in, renamed, stand_ins
from lexapp.revisions.choices import Chooser, Clash, arranged


class _Version:
    def __init__(self, root: Node | None) -> None:
        self.nodes = {node.id: node for node in root.walk()} if root else {}
        self.parents = {child.id: node.id for node in self.nodes.values() for child in node.children}

    def children(self, node_id: str) -> list[str]:
        return [child.id for child in self.nodes[node_id].children] if node_id in self.nodes else []


def _own(node: Node) -> tuple[Any, ...]:
    """What a node says, without its id and children."""
    return node[1:6]


def merge_trees(base: Node | None, first: Node, second: Node, chooser: Chooser) -> Node:
    base, first, second = aligned(base, first, second)
    was, one, two = _Version(base), _Version(first), _Version(second)
    nodes: dict[str, Node] = {}
    parents: dict[str, str] = {}
    for node_id, node in one.nodes.items():
        if node_id in two.nodes:
            nodes[node_id] = _merge_node(was.nodes.get(node_id), node, two.nodes[node_id], chooser)
            if node_id != first.id:
                parents[node_id] = chooser.value(
                    ("parent", node_id), *(side.parents.get(node_id) for side in (was, one, two))
                )
    for side, other in ((one, two), (two, one)):
        kept = [node_id for node_id in side.nodes if node_id not in other.nodes and node_id not in was.nodes]
        if side is one or not chooser.prefer_first:
            kept += _rescued(was, side, other, chooser, side is one)
        for node_id in kept:
            nodes[node_id] = side.nodes[node_id]
            parents[node_id] = side.parents[node_id]
    _break_circles(parents, first.id, one, chooser)

    members: dict[str, set[str]] = defaultdict(set)
    for node_id, parent in parents.items():
        members[parent].add(node_id)

    def built(node_id: str) -> Node:
        sides = [side.children(node_id) for side in (was, one, two)]
        here = members[node_id] - _added_twice(node_id, was, one, two, chooser)
        return nodes[node_id].with_children(map(built, chooser.order(("order", node_id), here, *sides)))

    return built(first.id)


def _merge_node(base: Node | None, first: Node, second: Node, chooser: Chooser) -> Node:
    if _own(first) == _own(second):
        return first
    sides = (base or Node.new(""), first, second)
    text, spans = chooser.value(("text", first.id), *((node.text, node.spans) for node in sides))
    attributes = {
        name: chooser.value(("attribute", first.id, name), *(node.attributes.get(name) for node in sides))
        for name in {**first.attributes, **second.attributes}
    }
    return first._replace(
        field=chooser.value(("field", first.id), *(node.field for node in sides)),
        language=chooser.value(("language", first.id), *(node.language for node in sides)),
        attributes={name: value for name, value in attributes.items() if value is not None},
    ).with_text(text, spans)


def _rescued(was: _Version, keeper: _Version, deleter: _Version, chooser: Chooser, first: bool) -> list[str]:
    """The nodes of each part that one side deleted and the other worked on. The whole part stays."""
    gone = {node_id for node_id in keeper.nodes if node_id in was.nodes and node_id not in deleter.nodes}
    tops: dict[str, str] = {}
    touched: dict[str, None] = {}
    for node_id, node in keeper.nodes.items():
        if node_id in gone:
            parent = keeper.parents[node_id]
            tops[node_id] = tops.get(parent, node_id)
            if (
                _own(node) != _own(was.nodes[node_id])
                or parent != was.parents.get(node_id)
                or any(was.parents.get(child.id) != node_id for child in node.children)
            ):
                touched[tops[node_id]] = None
    for top in touched:
        parent = keeper.parents[top]
        part = (parent, keeper.children(parent).index(top), keeper.nodes[top])
        chooser.clashes.append(Clash(("part", top), (part, None) if first else (None, part)))
    return [node_id for node_id, top in tops.items() if top in touched]


def _break_circles(parents: dict[str, str], root: str, first: _Version, chooser: Chooser) -> None:
    """Each side may have moved one sense under the other. The first side's move is then the one shown."""
    for start in list(parents):
        path: list[str] = []
        at = start
        while at in parents:
            if at not in path:
                path.append(at)
                at = parents[at]
                continue
            moved = next(n for n in path[path.index(at) :] if first.parents.get(n, parents[n]) != parents[n])
            chooser.clashes.append(Clash(("parent", moved), (first.parents[moved], parents[moved])))
            parents[moved] = first.parents[moved] if first.parents[moved] in parents else root
            path = []
            at = start


def _added_twice(parent: str, was: _Version, one: _Version, two: _Version, chooser: Chooser) -> set[str]:
    """Of the same words added by both, the copy to leave out. Different words in one field are a clash."""
    ours, theirs = (
        [
            n
            for n in side.nodes[parent].children
            if n.text and n.id not in was.nodes and n.id not in other.nodes
        ]
        if parent in side.nodes
        else []
        for side, other in ((one, two), (two, one))
    )
    spare: set[str] = set()
    for field in dict.fromkeys(node.field for node in ours if theirs):
        mine, yours = ([node for node in added if node.field == field] for added in (ours, theirs))
        leaves = {node.text: node for node in mine if not node.children}
        same = [(twin, n) for n in yours if (twin := leaves.get(n.text)) and twin[1:] == n[1:]]
        spare.update(max(twin.id, node.id) for twin, node in same)
        if len(mine) == len(yours) == 1 and not same:
            chooser.clashes.append(Clash(("added", parent, field), (mine[0], yours[0])))
    return spare


def with_choice(entry: Node, clash: Clash, side: int) -> Node:
    """The entry with one of a clash's values, as read back from JSON, as far as it still has a place."""
    # A part that has come to stand in another entry too may have other ids here than the clash knows.
    own = ids_in(entry)
    originals = stand_ins(entry.id, own, set(_texts([clash.place, clash.values])) - own)
    chosen = _with_choice(renamed(entry, originals), clash, side)
    return renamed(chosen, {original: copy for copy, original in originals.items()})


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _texts(item)


def _with_choice(entry: Node, clash: Clash, side: int) -> Node:
    what, node_id, *detail = clash.place
    value = clash.values[side]
    node = entry.find(node_id)
    if what == "part":
        if value is None or node:
            return entry.without(node_id) if node and value is None else entry
        parent, position, part = value
        return entry.inserted(parent if entry.find(parent) else entry.id, _new_to(entry, part), position)
    if node is None:
        return entry
    match what:
        case "text":
            node = node.with_text(value[0], map(Span._make, value[1]))
        case "attribute":
            node = node.with_attributes(**{detail[0]: value})
        case "field" | "language":
            node = node._replace(**{what: value})
        case "order":
            children = {child.id: child for child in node.children}
            node = node.with_children(children[child] for child in arranged(list(children), value))
        case "added":
            node = node.with_children(n for n in node.children if n.id != clash.values[1 - side][0])
            if not entry.find(value[0]):
                node = node.inserted(node.id, _new_to(entry, value))
        case "parent":
            return _moved(entry, node, value)
    return entry.replaced(node)


def _new_to(entry: Node, data: Any) -> Node:
    """A part without whatever of it has meanwhile been moved elsewhere in the entry."""
    taken = ids_in(entry)

    def pruned(node: Node) -> Node:
        return node.with_children(pruned(child) for child in node.children if child.id not in taken)

    return pruned(Node.from_data(data))


def _moved(entry: Node, node: Node, parent_id: str) -> Node:
    parent = entry.find(parent_id)
    if parent is None or entry.path(node.id)[-2] is parent:
        return entry
    if node.find(parent_id):
        rest = node.without(parent_id)
        return entry.spliced(node.id, parent.inserted(parent_id, rest))
    return entry.without(node.id).inserted(parent_id, node)
