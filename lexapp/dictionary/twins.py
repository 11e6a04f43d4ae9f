"""Trees in which one node has come to stand twice, or under two ids."""

from collections.abc import Iterable, Mapping

from lexapp.dictionary.node_ids import derived_ids, family, is_derived, stands_for
from lexapp.dictionary.nodes import Node


def ids_in(tree: Node) -> set[str]:
    return {node.id for node in tree.walk()}


def renamed(tree: Node, new: Mapping[str, str]) -> Node:
    if not new:
        return tree
    children = tuple(renamed(child, new) for child in tree.children)
    return tree._replace(id=new.get(tree.id, tree.id), children=children)


def distinct(entry: Node) -> Node:
    """The entry with an id of its own for each node that repeats an earlier one's."""
    ids = [node.id for node in entry.walk()]
    taken = set(ids)
    if len(taken) == len(ids):
        return entry
    free = {node_id: derived_ids(node_id, "") for node_id in taken}
    seen = set()

    def visit(node: Node) -> Node:
        node_id = node.id
        if node_id in seen:
            node_id = next(other for other in free[node_id] if other not in taken)
            taken.add(node_id)
        seen.add(node_id)
        return node._replace(id=node_id, children=tuple(map(visit, node.children)))

    return visit(entry)


def stand_ins(entry_id: str, own: Iterable[str], others: Iterable[str]) -> dict[str, str]:
    """Those of an entry's ids that it has in place of one of `others`, each with that one."""
    copies: dict[str, list[str]] = {}
    for node_id in filter(is_derived, own):
        copies.setdefault(family(node_id), []).append(node_id)
    return {
        copy: node_id
        for node_id in (others if copies else ())
        for copy in copies.get(family(node_id), ())
        if stands_for(copy, node_id, entry_id)
    }


def aligned(base: Node | None, first: Node, second: Node) -> tuple[Node | None, Node, Node]:
    """Versions of an entry with no id twice, and with one id for a node that only some have renamed."""
    base = base and distinct(base)
    first = distinct(first)
    second = distinct(second)
    was = ids_in(base) if base else set()
    versions = (was, ids_in(first), ids_in(second))
    every = sorted(set().union(*versions))
    new: dict[str, str] = {}
    paired: set[str] = set()
    for copy, original in stand_ins(first.id, every, every).items():
        pair = {copy, original}
        if first.id not in pair and paired.isdisjoint(pair) and not any(pair <= ids for ids in versions):
            paired |= pair
            new |= {copy: original} if copy in was else {original: copy}
    return base and renamed(base, new), renamed(first, new), renamed(second, new)
