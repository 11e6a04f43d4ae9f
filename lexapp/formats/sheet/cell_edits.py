"""The change that was made to one cell, made to the nodes that the cell showed."""

from collections.abc import Collection, Sequence

from rapidfuzz import fuzz

from lexapp.dictionary import Node, Schema
from lexapp.dictionary.editing import placed
from lexapp.dictionary.spans import retyped
from lexapp.formats.incoming import Incoming
from lexapp.formats.marking import DRAFT, PRIVATE
from lexapp.formats.private_fields import distinct_label, is_private
from lexapp.formats.sheet.layout import CellLine, own_nodes, plain
from lexapp.formats.sheet.resaving import is_resaved

_ALIKE = 50


def nodes_in_cell(schema: Schema, part: Node, name: str) -> list[Node]:
    return [node for node in own_nodes(schema, part) if node.field == name and node.text.strip()]


def with_cell(
    incoming: Incoming,
    part: Node,
    name: str,
    was: Sequence[Node],
    lines: Sequence[CellLine],
    spared: Collection[str] = (),
) -> Node:
    """`was` are the nodes that the cell showed. What else the part has, or has made of them, stays.

    Nodes with the ids in `spared` are not removed.
    """
    schema = incoming.schema
    present = nodes_in_cell(schema, part, name)
    standing = [_standing(part, present, node) for node in was]
    claimed = {node.id for node in standing if node}
    others = {plain(node.text) for node in present if node.id not in claimed}
    origins = _origins([plain(node.text) for node in was], [plain(line.text) for line in lines])
    in_order = []
    for place, line in enumerate(lines):
        text = plain(line.text)
        origin = origins.get(place)
        old = None if origin is None else standing[origin]
        untouched = origin is not None and is_resaved(plain(was[origin].text), text)
        if old:
            if not untouched:
                part = part.replaced(_retyped(incoming, part.path(old.id)[-1], line))
            in_order.append(old.id)
        elif text and not untouched and text not in others:
            new = _node(incoming, part, name, line)
            part = placed(incoming.schema, part, _holder(incoming.schema, part, new.field, place).id, new)
            in_order.append(new.id)
    for origin, old in enumerate(standing):
        if old and origin not in origins.values() and old.id not in spared:
            part = _without_text(part, old.id)
    return _arranged(part, in_order) if was else part


def _standing(part: Node, present: Sequence[Node], node: Node) -> Node | None:
    """The node as the part has it, if it still says the same."""
    same = (each for each in (part.find(node.id), *present) if each and each.text == node.text)
    return next(same, None)


def _origins(was: Sequence[str], now: Sequence[str]) -> dict[int, int]:
    """The place of each line -> that of the one that it was made from."""
    origins: dict[int, int] = {}
    old = list(range(len(was)))
    for place, text in enumerate(now):
        if (same := next((at for at in old if text and is_resaved(was[at], text)), None)) is not None:
            origins[place] = same
            old.remove(same)
    new = [place for place, text in enumerate(now) if text and place not in origins]
    pairs = sorted(
        ((fuzz.ratio(was[at], now[place]), -at, -place) for at in old for place in new), reverse=True
    )
    for likeness, at, place in pairs:
        if likeness >= _ALIKE and -at in old and -place in new:
            origins[-place] = -at
            old.remove(-at)
            new.remove(-place)
    return origins | dict(zip(new, old, strict=False))


def _retyped(incoming: Incoming, node: Node, line: CellLine) -> Node:
    if incoming.schema[node.field].kind == "choice":
        incoming.note_choice(node.field, line.text)
    return retyped(node, line.text, 0)[0].with_attributes(target=None)


def _node(incoming: Incoming, part: Node, name: str, line: CellLine) -> Node:
    if line.mark == PRIVATE and not is_private(incoming.schema[name]):
        name = incoming.private_field(distinct_label(incoming.schema, name), part.field).name
    if incoming.schema[name].kind == "choice":
        incoming.note_choice(name, line.text)
    return Node.new(name, line.text, attributes={DRAFT: "import"} if line.mark == DRAFT else {})


def _holder(schema: Schema, part: Node, name: str, place: int) -> Node:
    """The part, or for a field such as an example's translation, the example on the same line."""
    parents = schema[name].parents
    if part.field in parents:
        return part
    holders = [node for node in own_nodes(schema, part) if node.field in parents]
    return holders[min(place, len(holders) - 1)] if holders else part


def _without_text(part: Node, node_id: str) -> Node:
    """What stands in the node is in other cells, and stays until they are emptied too."""
    if not (path := part.path(node_id)):
        return part
    part = part.replaced(path[-1].with_text("").with_attributes(target=None))
    blank = next((node for node in part.path(node_id)[1:] if node.is_blank()), None)
    return part.without(blank.id) if blank else part


def _arranged(parent: Node, ids: Sequence[str]) -> Node:
    """With the nodes that have these ids in this order, among the places that they hold."""
    own = {child.id: child for child in parent.children}
    wanted = (own[node_id] for node_id in dict.fromkeys(ids) if node_id in own)
    return parent.with_children(
        next(wanted) if child.id in ids else _arranged(child, ids) for child in parent.children
    )
