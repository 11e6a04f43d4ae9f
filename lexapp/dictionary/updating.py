"""An entry brought up to date from another version of it, which may know less. Nothing is taken away."""

from collections.abc import Collection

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


def updated(schema: Schema, old: Node, new: Node, same_record: bool, known: Collection[str] = ()) -> Node:
    """With `same_record`, what differs was changed elsewhere; without, it is more about the same word.

    `known` are the ids of nodes in `new` that say nothing new, however they differ.
    """
    if "draft" in new.attributes and "draft" not in old.attributes:
        # What is accepted stays so, and what would be added to it stays a draft.
        drafts = (child.with_attributes(draft=new.attributes["draft"]) for child in new.children)
        new = new.with_attributes(draft=None).with_text("").with_children(drafts)
    if new.text and new.text != old.text and not _same_target(old, new):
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
    free = list(old.children)
    pairs: dict[str, Node] = {}

    def elsewhere(child: Node) -> Node | None:
        """A format may have taken a sense out of the one that it stands in."""
        return next(filter(None, map(old.find, ids_of(child) - {old.id})), None) if child.children else None

    for test in (_same_id, _same_text, _same_meaning, _similar, _only_one):
        for child in new.children:
            if child.id not in pairs and (test is _same_id or not elsewhere(child)):
                alike = [each for each in free if _same_kind(schema, each, child)]
                if match := next(
                    (each for each in alike if test(schema, each, child, old, new, same_record)), None
                ):
                    pairs[child.id] = match
                    free.remove(match)
    for child in new.children if same_record else ():
        # A format may not say which language a text is in.
        twins = (each for each in free if each.field == child.field and _words(each) == _words(child))
        if child.id not in pairs and (twin := next(twins, None)):
            pairs[child.id] = twin
            free.remove(twin)
    for child in new.children:
        if child.id in known:
            continue
        match = pairs.get(child.id) or elsewhere(child)
        if match and (match := old.find(match.id)):
            old = old.replaced(updated(schema, match, child, same_record, known))
        else:
            old = placed(schema, old, old.id, child)
    return old


def _same_target(old: Node, new: Node) -> bool:
    """A reference to what has been deleted since is not resolved, but may still give its id."""
    return old.attributes.get("target") == (new.attributes.get("target") or own_id(new.text))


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
        return one.text == other.text or _same_target(one, other)
    mine, theirs = (
        {node.text for node in schema.having(part, "headword", "translation", "definition") if node.text}
        for part in (one, other)
    )
    return one.is_blank() or not mine.isdisjoint(theirs)


def _may_replace(one: Node, other: Node) -> bool:
    return "draft" in one.attributes or "draft" not in other.attributes


def _similar(schema: Schema, one: Node, other: Node, old: Node, new: Node, same_record: bool) -> bool:
    return (
        same_record
        and _may_replace(one, other)
        and "target" not in one.attributes
        and fuzz.ratio(" ".join(_words(one)), " ".join(_words(other))) >= _ALIKE
    )


def _only_one(schema: Schema, one: Node, other: Node, old: Node, new: Node, same_record: bool) -> bool:
    field = schema[one.field]
    alone = all(
        sum(_same_kind(schema, child, other) for child in parent.children) == 1 for parent in (old, new)
    )
    return (
        alone
        and _may_replace(one, other)
        and (
            not field.many
            or field.role == "headword"
            or (same_record and field.role not in ("example", "reference", "note"))
        )
    )
