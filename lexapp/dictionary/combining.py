"""Merging two stored bodies of a record, whether it is an entry or a document."""

import json
from typing import Any

from lexapp.dictionary import tree_merging
from lexapp.dictionary.bodies import decode_entry, encode
from lexapp.dictionary.kinds import Kinds
from lexapp.revisions import json_merging
from lexapp.revisions.choices import Chooser, Clash
from lexapp.revisions.lineage import Body


def combine(
    kinds: Kinds, kind: str, record: str, base: Body, first: Body, second: Body, prefer_first: bool = False
) -> tuple[Body, list[Clash]]:
    """Both sides' changes to `base`, and the places where they contradict each other."""
    if first == second or second == base:
        return first, []
    if first == base:
        return second, []
    chooser = Chooser(prefer_first)
    merged: Any
    if first is None or second is None:
        merged = chooser.clash(("whole",), *(body and json.loads(body) for body in (first, second)))
    elif kind == "entry":
        was = decode_entry(base) if base else None
        merged = tree_merging.merge_trees(was, decode_entry(first), decode_entry(second), chooser)
    else:
        declared = kinds[kind]
        start = json.loads(base) if base else declared.unedited(record.removeprefix(f"{kind}/"))
        merged = declared.merge(start, json.loads(first), json.loads(second), chooser)
    return None if merged is None else encode(merged), chooser.clashes


def with_choice(kind: str, body: Body, clash: Clash, side: int) -> Body:
    """The record as it would be with one side's value."""
    if clash.place == ("whole",):
        return None if clash.values[side] is None else body or encode(clash.values[side])
    if body is None:
        return None
    if kind == "entry":
        return encode(tree_merging.with_choice(decode_entry(body), clash, side))
    return encode(json_merging.with_choice(json.loads(body), clash, side))
