"""An entry brought up to date from another version of it, which may know less. Nothing is taken away."""

from rapidfuzz import fuzz

from lexapp.dictionary.editing import placed
from lexapp.dictionary.nodes import Node, is_imported_id
from lexapp.dictionary.schema import Schema

_ALIKE = 70


def own_id(imported: str) -> str:
    """Our id, if this is how one of our exports wrote it."""
    return imported.removeprefix("lx-").replace("-", "")


def ids_of(node: Node) -> set[str]:
    return {node.id, *(own_id(value) for name, value in node.attributes.items() if is_imported_id(name))}


def updated(schema: Schema, old: Node, new: Node, same_record: bool) -> Node:
    """With `same_record`, what differs was changed elsewhere; without, it is more about the same word."""
    if new.text and new.text != old.text:
        old = old.with_text(new.text, new.spans).with_attributes(target=None)
    attributes = {
        name: value
        for name, value in new.attributes.items()
        if name != "order" and not (is_imported_id(name) and own_id(value) == old.id)
    }
    old = old._replace(attributes={**old.attributes, **attributes}, language=old.language or new.language)
    if (
        schema.role(new) == "entry"
        and schema.text(old, "pos")
        and schema.parts_of_speech(new) == schema.parts_of_speech(old)
        and not schema.text(new, "pos")
    ):
        new = new.with_children(
            child.with_children(part for part in child.children if schema.role(part) != "pos")
            for child in new.children
        )
    free, pairs = list(old.children), dict[str, Node]()
    for test in (_same_id, _same_text, _same_meaning, _similar, _only_one):
        for child in new.children:
            if child.id not in pairs:
                alike = [each for each in free if _same_kind(schema, each, child)]
                if match := next(
                    (each for each in alike if test(schema, each, child, old, new, same_record)), None
                ):
                    pairs[child.id] = match
                    free.remove(match)
    for child in new.children:
        old = (
            old.replaced(updated(schema, pairs[child.id], child, same_record))
            if child.id in pairs
            else placed(schema, old, old.id, child)
        )
    return old


def _same_kind(schema: Schema, one: Node, other: Node) -> bool:
    return one.field == other.field and (
        one.language == other.language or not (one.language and other.language)
    )


def _same_id(schema: Schema, one: Node, other: Node, *_: object) -> bool:
    return not ids_of(one).isdisjoint(ids_of(other))


def _words(node: Node) -> list[str]:
    return [part.attributes.get("target") or part.text for part in node.walk() if part.text]


def _same_text(schema: Schema, one: Node, other: Node, *_: object) -> bool:
    return _words(one) == _words(other)


def _same_meaning(schema: Schema, one: Node, other: Node, *_: object) -> bool:
    if schema[one.field].kind != "group":
        return one.text == other.text or one.attributes.get("target", "a") == other.attributes.get(
            "target", "b"
        )
    mine, theirs = (
        {node.text for node in schema.having(part, "headword", "translation", "definition") if node.text}
        for part in (one, other)
    )
    return one.is_blank() or not mine.isdisjoint(theirs)


def _similar(schema: Schema, one: Node, other: Node, old: Node, new: Node, same_record: bool) -> bool:
    return (
        same_record
        and "target" not in one.attributes
        and fuzz.ratio(" ".join(_words(one)), " ".join(_words(other))) >= _ALIKE
    )


def _only_one(schema: Schema, one: Node, other: Node, old: Node, new: Node, same_record: bool) -> bool:
    field = schema[one.field]
    alone = all(
        sum(_same_kind(schema, child, other) for child in parent.children) == 1 for parent in (old, new)
    )
    return alone and (
        not field.many
        or field.role == "headword"
        or (same_record and field.role not in ("example", "reference", "note"))
    )
