"""Edits to an entry's tree that know the schema."""

from collections.abc import Sequence

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.schema import HEADED, Field, Schema


def language_of(field: Field, entry_language: str, languages: Sequence[str]) -> str:
    """The language in which a field is written, in an entry of one of the project's languages."""
    if field.language == "entry":
        return entry_language
    if field.language == "other":
        return next((code for code in languages if code != entry_language), "")
    return field.language


def new_node(dictionary: Dictionary, name: str, entry_language: str, text: str = "") -> Node:
    """A node of a field. A phrase or subentry takes the text as its headword, and has one empty sense."""
    schema = dictionary.schema
    field = schema[name]
    if field.role not in HEADED:
        return Node.new(name, text, language=language_of(field, entry_language, dictionary.languages))
    headword = new_node(dictionary, schema.for_role("headword", name).name, entry_language, text)
    sense = Node.new(schema.for_role("sense", name).name)
    return Node.new(name, language=entry_language, children=(headword, sense))


def new_entry(dictionary: Dictionary, headword: str, language: str | None = None, pos: str = "") -> Node:
    """An entry that is not stored yet."""
    entry = new_node(dictionary, "entry", language or dictionary.languages[0], headword)
    return placed(dictionary.schema, entry, entry.id, Node.new("pos", pos)) if pos else entry


def placed(schema: Schema, entry: Node, parent_id: str, node: Node) -> Node:
    """The entry with a node added after the others of its field, or else where the schema puts it."""
    parent = entry.find(parent_id)
    siblings = [child.field for child in parent.children] if parent else []
    if node.field in siblings:
        return entry.inserted(parent_id, node, len(siblings) - siblings[::-1].index(node.field))
    names = list(schema.fields)
    earlier = set(names[: names.index(node.field)] if node.field in names else names)
    position = max((i + 1 for i, name in enumerate(siblings) if name in earlier), default=0)
    return entry.inserted(parent_id, node, position)


def enclosing(schema: Schema, entry: Node, node_id: str, *roles: str) -> Node | None:
    """The innermost node with one of the roles that is, or holds, the node with the id."""
    return next((node for node in reversed(entry.path(node_id)) if schema.role(node) in roles), None)


def moved(entry: Node, node_id: str, step: int) -> Node:
    """The entry with a node changed places with the previous (-1) or next (+1) one of its field."""
    path = entry.path(node_id)
    if len(path) < 2:
        return entry
    children = list(path[-2].children)
    places = [i for i, child in enumerate(children) if child.field == path[-1].field]
    at = next(n for n, i in enumerate(places) if children[i].id == node_id)
    if not 0 <= at + step < len(places):
        return entry
    here, there = places[at], places[at + step]
    children[here], children[there] = children[there], children[here]
    return entry.replaced(path[-2].with_children(children))


def demoted(schema: Schema, entry: Node, sense_id: str) -> Node:
    """The entry with a sense made the last subsense of the one before it."""
    *_, parent, sense = entry.path(sense_id)
    before = [
        child for child in parent.children[: parent.children.index(sense)] if child.field == sense.field
    ]
    return placed(schema, entry.without(sense_id), before[-1].id, sense) if before else entry


def promoted(schema: Schema, entry: Node, sense_id: str) -> Node:
    """The entry with a subsense made the sense that follows its parent."""
    *_, parent, sense = entry.path(sense_id)
    if schema.role(parent) != "sense":
        return entry
    return entry.spliced(parent.id, parent.without(sense_id), sense)


def dropped(schema: Schema, entry: Node, part_id: str, target_id: str, side: int) -> Node:
    """The entry with a part put before (-1), in (0) or after (1) another, if it may stand there."""
    part = entry.find(part_id)
    path = entry.path(target_id)
    if not part or len(path) < 2 or part.find(target_id):
        return entry
    allowed = schema[part.field].parents
    rest = entry.without(part_id)
    if side and path[-2].field in allowed and schema[part.field].kind == "group":
        target = rest.path(target_id)[-1]
        return rest.spliced(target_id, *((part, target) if side < 0 else (target, part)))
    return placed(schema, rest, target_id, part) if path[-1].field in allowed else entry
