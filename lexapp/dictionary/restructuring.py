"""Changes that reach beyond one entry. Parts keep their ids as they move, so references to them hold."""

from collections.abc import Callable, Iterable, Iterator

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.doubles import absorbed, redirect
from lexapp.dictionary.editing import placed
from lexapp.dictionary.index import homonym_order
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.references import describe, holder
from lexapp.dictionary.schema import HEADED, Schema
from lexapp.dictionary.twins import ids_in, renamed, stand_ins
from lexapp.errors import LexappError
from lexapp.messages import tr

_TARGETS = ("sense", *HEADED)


def edit_with_inverses(dictionary: Dictionary, entry_id: str, edit: Callable[[Node], Node | None]) -> None:
    """Edit an entry, or delete it if the edit gives None, and make its targets refer back or stop
    doing so."""
    before = dictionary.entry(entry_id)
    put_with_inverses(dictionary, before, edit(before))


def put_with_inverses(dictionary: Dictionary, before: Node | None, after: Node | None) -> None:
    """Store `after` in place of `before`, where None is no entry."""
    if after:
        dictionary.put(after)
    elif before:
        dictionary.delete(before.id)
    schema = dictionary.schema
    was, now = (set(_returns(schema, entry)) if entry else set() for entry in (before, after))
    for wanted in sorted(was ^ now):
        target_id, field, kind, source_id = wanted
        if not (entry := holder(dictionary, target_id)) or not (target := entry.find(target_id)):
            continue
        marks = {"target": source_id, "type": kind}
        present = [c for c in target.children if c.field == field and marks.items() <= c.attributes.items()]
        if wanted in was and present:
            dictionary.put(entry.without(present[0].id))
        elif wanted in now and after and not present:
            name = describe(dictionary, after, source_id).headword
            dictionary.put(placed(schema, entry, target_id, Node.new(field, name, attributes=marks)))


def _returns(schema: Schema, entry: Node) -> Iterator[tuple[str, str, str, str]]:
    """The references that other parts owe this entry: (their id, field, type, the id they refer to)."""
    for part in schema.below(entry, *_TARGETS):
        for node in part.children:
            if "target" in node.attributes and (
                kind := schema[node.field].inverses.get(node.attributes.get("type", ""))
            ):
                yield node.attributes["target"], node.field, kind, part.id


def home_for(schema: Schema, entry: Node, near_id: str, part: Node) -> Node:
    """The innermost node around the cursor in which a part may stand, other than one of its own kind."""
    allowed = schema[part.field].parents
    for node in reversed(entry.path(near_id) or (entry,)):
        if node.field in allowed and node.field != part.field:
            return node
    if inner := next((node for node in entry.walk() if node.field in allowed), None):
        return inner
    raise LexappError(
        tr("This entry has no place for “{label}”. Add a sense first.", label=schema[part.field].label)
    )


def paste(dictionary: Dictionary, entry_id: str, near_id: str, part: Node) -> Node:
    """Add a copied part. One that was cut keeps its ids, and so the references to it."""
    schema = dictionary.schema
    entry = dictionary.entry(entry_id)
    if schema.role(part) not in _TARGETS or any(
        holder(dictionary, n.id) for n in schema.below(part, *_TARGETS)
    ):
        part = part.copied()
    home = home_for(schema, entry, near_id, part)
    edit_with_inverses(dictionary, entry_id, lambda now: placed(schema, now, home.id, part))
    return part


def move_to_entry(dictionary: Dictionary, entry_id: str, part_id: str, other_id: str) -> None:
    schema = dictionary.schema
    entry = dictionary.entry(entry_id)
    if (part := entry.find(part_id)) and other_id != entry_id:
        dictionary.put(entry.without(part_id))
        other = dictionary.entry(other_id)
        dictionary.put(placed(schema, other, home_for(schema, other, other_id, part).id, part))


def split_entry(dictionary: Dictionary, entry_id: str, sense_id: str) -> Node:
    """Make a homonym of a sense and those after it."""
    schema = dictionary.schema
    entry = dictionary.entry(entry_id)
    senses = schema.having(entry, "sense")
    first = next((i for i, sense in enumerate(senses) if sense.find(sense_id)), 0)
    if first == 0:
        raise LexappError(
            tr("Put the cursor in the sense with which the new entry is to begin, after the first.")
        )
    shared = [node.copied() for node in schema.having(entry, "headword", "pos", "pronunciation", "sort_as")]
    dictionary.put(entry.with_children(child for child in entry.children if child not in senses[first:]))
    homonym = Node.new(entry.field, language=entry.language, children=shared + senses[first:])
    return dictionary.put(_as_unaccepted_as([entry], homonym))


def promote_subentry(dictionary: Dictionary, entry_id: str, part_id: str) -> Node:
    """Make a phrase or subentry an entry of its own, leaving a reference in its place."""
    schema = dictionary.schema
    entry = dictionary.entry(entry_id)
    *_, parent, part = entry.path(part_id)
    pointer = Node.new(
        schema.for_role("reference").name, schema.headword(part), attributes={"target": part_id}
    )
    dictionary.put(placed(schema, entry.without(part_id), parent.id, pointer))
    promoted = part._replace(field=entry.field, language=part.language or entry.language)
    return dictionary.put(_as_unaccepted_as(entry.path(part_id), promoted))


def _as_unaccepted_as(sources: Iterable[Node], entry: Node) -> Node:
    """An entry made out of a draft is a draft too."""
    marks = (source.attributes["draft"] for source in sources if "draft" in source.attributes)
    return entry.with_attributes(draft=next(marks, None))


def merge_entries(dictionary: Dictionary, kept_id: str, other_id: str) -> None:
    """Add all that another entry says to this one, and turn its references here."""
    if kept_id == other_id:
        raise LexappError(tr("Choose another entry to merge into this one."))
    schema = dictionary.schema
    kept, other = dictionary.entry(kept_id), dictionary.entry(other_id)
    were = (kept, other)
    kept, other, new = _without_doubles(dictionary, kept, other)
    if len({schema.text(kept, "pos"), schema.text(other, "pos")} - {""}) > 1:
        kept, other = _pos_in_senses(schema, kept), _pos_in_senses(schema, other)
    for child in other.children:
        role = schema.role(child)
        if child.is_blank() and not dictionary.index.holders("link", child.id):
            continue
        if role == "status" and schema.text(kept, role):
            continue
        if not child.children and any(child[1:] == own[1:] for own in kept.children):
            continue
        if role == "headword" and child.language in {own.language for own in schema.having(kept, role)}:
            child = child._replace(field=schema.for_role("variant").name)
        kept = placed(schema, kept, kept_id, child)
    dictionary.delete(other_id)
    dictionary.put(kept)
    for entry in were:
        redirect(dictionary, entry, new | {other_id: kept_id})


def _without_doubles(dictionary: Dictionary, kept: Node, other: Node) -> tuple[Node, Node, dict[str, str]]:
    """A part that stands in both, as after an earlier merge, goes into the first.

    Also returns the ids that the two had for such parts, with the ones that these have from now on.
    """
    ours, theirs = ids_in(kept), ids_in(other)
    new = stand_ins(kept.id, ours, theirs - {other.id}) | stand_ins(other.id, theirs, ours - {kept.id})
    kept, other = renamed(kept, new), renamed(other, new)
    for part_id in [node.id for node in other.walk() if node.id in new.values()]:
        if part := other.find(part_id):
            kept = absorbed(dictionary, kept, other.id, part)
            other = other.without(part_id)
    return kept, other, new


def _pos_in_senses(schema: Schema, entry: Node) -> Node:
    senses, parts = schema.having(entry, "sense"), schema.having(entry, "pos")
    bare = [sense for sense in senses if not schema.text(sense, "pos")]
    for part in parts if bare else ():
        entry = entry.without(part.id)
        for sense in bare:
            entry = placed(schema, entry, sense.id, part.copied())
    return entry


def move_homonym(dictionary: Dictionary, entry_id: str, step: int) -> None:
    """Change places with the previous (-1) or next (+1) homonym."""
    entry = dictionary.entry(entry_id)
    ids = list(dictionary.index.homonyms(entry.language, dictionary.schema.headword(entry)))
    at = ids.index(entry_id)
    if not 0 <= at + step < len(ids):
        return
    ids[at], ids[at + step] = ids[at + step], ids[at]
    homonyms = list(dictionary.entries(ids))
    # All step aside first, since no two may hold one place.
    for start in (max(map(homonym_order, homonyms)) + len(ids), 1):
        for order, homonym in enumerate(homonyms, start):
            dictionary.put(homonym.with_attributes(order=str(order), reordered="yes"))
