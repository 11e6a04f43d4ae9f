"""Merging two copies of a corpus's sidecar, item by item. Order comes from each item's history."""

import json
import secrets
from typing import Any

from lexapp.corpus.edits import Edits

_TABLES = ("corrections", "texts", "subcorpora")
Items = dict[tuple[str, str], Any]


def items(edits: Edits) -> Items:
    """(Table or kind of note, key) -> value, as they are now."""
    tables = {**edits.notes, **{name: getattr(edits, name) for name in _TABLES}}
    return {(name, key): value for name, table in tables.items() for key, value in table.items()}


def _put(edits: Edits, address: str, value: Any) -> None:
    name, _, key = address.partition("\t")
    table = getattr(edits, name) if name in _TABLES else edits.notes.setdefault(name, {})
    table.pop(key, None)
    if value is not None:
        table[key] = value


def value_at(found: Items, address: str) -> Any:
    name, _, key = address.partition("\t")
    return found.get((name, key))


def record_changes(edits: Edits, before: Items) -> None:
    now, change = items(edits), secrets.token_hex(5)
    for name, key in before.keys() | now.keys():
        if before.get((name, key)) != now.get((name, key)):
            edits.history.setdefault(f"{name}\t{key}", {})[change] = True
            edits.disputed.pop(f"{name}\t{key}", None)


def merge_edits(ours: Edits, theirs: Edits) -> int:
    """Returns how many items changed. Where both changed one, both values are kept."""
    own, other, changed = items(ours), items(theirs), 0
    for address, history in theirs.history.items():
        known = ours.history.setdefault(address, {})
        if history.keys() <= known.keys():
            continue
        mine, yours = value_at(own, address), value_at(other, address)
        values = [yours, *theirs.disputed.get(address, {}).values()]
        if not known.keys() <= history.keys():
            values += [mine, *ours.disputed.get(address, {}).values()]
            ranked = {(value is not None, json.dumps(value, sort_keys=True)): value for value in values}
            values = [ranked[rank] for rank in sorted(ranked, reverse=True)]
        _put(ours, address, values[0])
        ours.disputed.pop(address, None)
        if values[1:]:
            ours.disputed[address] = {str(place): value for place, value in enumerate(values[1:])}
        known.update(history)
        changed += 1
    return changed


def settle_edit(edits: Edits, address: str, value: Any) -> None:
    _put(edits, address, value)
    edits.disputed.pop(address, None)
    edits.history.setdefault(address, {})[secrets.token_hex(5)] = True
