"""Parts that have come to stand in two entries, and making one of the two again."""

from collections.abc import Iterator
from dataclasses import dataclass

from lexapp.dictionary import marks
from lexapp.dictionary.bodies import decode_entry
from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.node_ids import family
from lexapp.dictionary.nodes import Node, retargeted
from lexapp.dictionary.twins import ids_in, renamed, stand_ins


@dataclass(frozen=True)
class Double:
    # The entry that has the original ids, then the one that has stand-ins.
    entry_ids: tuple[str, str]
    # The original ids of the outermost nodes that both have.
    parts: tuple[str, ...]


def doubles(dictionary: Dictionary) -> Iterator[Double]:
    for ids in dictionary.index.sharing():
        entries = list(dictionary.entries(ids))
        for first in entries:
            for second in entries:
                if first is not second and (parts := _outermost(dictionary, first, second)):
                    yield Double((first.id, second.id), parts)


def _outermost(dictionary: Dictionary, first: Node, second: Node) -> tuple[str, ...]:
    originals = stand_ins(second.id, ids_in(second), ids_in(first))
    # An entry that was merged into another and has come back needs its headword.
    needed = {node.id for entry in (first, second) for node in dictionary.schema.having(entry, "headword")}

    def visit(node: Node) -> Iterator[str]:
        if node.id not in originals:
            for child in node.children:
                yield from visit(child)
        elif needed.isdisjoint((node.id, originals[node.id])):
            yield originals[node.id]

    return tuple(visit(second))


def keep_in(dictionary: Dictionary, double: Double, side: int) -> None:
    """Leave the parts in one of the entries only, with whatever was written in them in the other."""
    first, second = map(dictionary.entry, double.entry_ids)
    originals = stand_ins(second.id, ids_in(second), ids_in(first))
    restored = renamed(second, originals)
    inside = {node.id for part in double.parts if (top := restored.find(part)) for node in top.walk()}
    originals = {copy: original for copy, original in originals.items() if original in inside}
    entries = (first, renamed(second, originals))
    kept, other = entries[side], entries[1 - side]
    for part_id in double.parts:
        if (part := other.find(part_id)) and kept.find(part_id):
            kept = absorbed(dictionary, kept, other.id, part)
            if part is not other:
                other = other.without(part_id)
    if other.id in double.parts:
        dictionary.delete(other.id)
    else:
        dictionary.put(other)
    dictionary.put(kept)
    redirect(dictionary, second, originals)


def redirect(dictionary: Dictionary, gone: Node, new: dict[str, str]) -> None:
    """Turn the references and marks of some of an entry's former parts to those that take their place."""
    pointing = dict.fromkeys(entry for old in new for entry in dictionary.index.holders("link", old))
    for entry_id in pointing:
        dictionary.edit(entry_id, lambda entry: retargeted(entry, new))
    marks.hand_over(dictionary, gone, new)


def absorbed(dictionary: Dictionary, entry: Node, other_id: str, part: Node) -> Node:
    """The entry with all that another's version of one of its parts says, under the same ids.

    A wording replaces one that its entry once had. Where neither is the later, both stay.
    """
    ours, theirs = _past_wordings(dictionary, entry.id), _past_wordings(dictionary, other_id)
    parents = {child.id: node.id for node in part.walk() for child in node.children}
    for node in part.walk():
        own = entry.find(node.id)
        if own is None:
            entry = entry.inserted(parents[node.id], node.with_children(()))
        elif _wording(node) in ours:
            continue
        elif _wording(own) in theirs or not own.text.strip():
            entry = entry.replaced(node._replace(field=own.field, children=own.children))
        elif node.text.strip() and node.text != own.text and own is not entry:
            entry = entry.spliced(own.id, own, node.with_children(()).copied())
    return entry


def _wording(node: Node) -> str:
    return repr((family(node.id), node.text, node.spans, sorted(node.attributes.items())))


def _past_wordings(dictionary: Dictionary, entry_id: str) -> set[str]:
    revisions = dictionary.store.revisions
    bodies = (revisions.body(revision.seq) for revision in revisions.of(entry_id))
    return {_wording(node) for body in bodies if body for node in decode_entry(body).walk()}
