"""Entries reshaped for formats that are flatter than ours."""

from collections.abc import Iterator

from lexapp.dictionary import Node, Schema


def separated(schema: Schema, entry: Node, relation: str) -> Iterator[Node]:
    """The entry without its phrases and subentries, then each of them as an entry that refers to it."""
    parts: list[Node] = []

    def without_parts(node: Node) -> Node:
        if not node.children:
            return node
        kept: list[Node] = []
        for child in node.children:
            (parts if schema.role(child) in ("phrase", "subentry") else kept).append(child)
        return node.with_children(map(without_parts, kept))

    used = {node.field for node in entry.walk()}
    if not any(schema[name].role in ("phrase", "subentry") for name in used):
        yield entry
        return
    yield without_parts(entry)
    for part in parts:
        back = Node.new(
            "reference", schema.headword(entry), attributes={"type": relation, "target": entry.id}
        )
        yield from separated(
            schema,
            part._replace(field="entry", language=entry.language, children=(*part.children, back)),
            relation,
        )


def pos_in_senses(schema: Schema, entry: Node) -> Node:
    """Each sense that has no part of speech takes the entry's."""
    if not (parts := [node for node in schema.having(entry, "pos") if node.text]):
        return entry
    children = [child for child in entry.children if child not in parts]
    if not schema.having(entry, "sense"):
        children.append(Node(entry.id[::-1], "sense", "", "", {}, (), ()))

    def given(child: Node) -> Node:
        lacking = schema.role(child) == "sense" and not schema.text(child, "pos")
        return child.with_children((*parts, *child.children)) if lacking else child

    return entry.with_children(map(given, children))
