"""Merging two versions of a JSON document, key by key."""

from typing import Any

from lexapp.revisions.choices import Chooser, Clash, arranged

# A key's value in a list of one, or None where the key is absent: JSON's null is a value too.
_Slot = list[Any] | None


def merge_documents(
    base: Any,
    first: Any,
    second: Any,
    chooser: Chooser,
    *,
    name_lists: bool = False,
    ordered_keys: bool = False,
) -> Any:
    def merged(path: tuple[str, ...], was: _Slot, one: _Slot, two: _Slot) -> _Slot:
        if one is None or two is None:
            return chooser.value(("key", *path), was, one, two)  # type: ignore[no-any-return]
        if isinstance(one[0], dict) and isinstance(two[0], dict):
            sides = [was[0] if was and isinstance(was[0], dict) else {}, one[0], two[0]]
            slots = {
                key: merged((*path, key), *([side[key]] if key in side else None for side in sides))
                for key in {**one[0], **two[0]}
            }
            values = {key: slot[0] for key, slot in slots.items() if slot}
            place = ("keys", *path) if ordered_keys else None
            return [{key: values[key] for key in chooser.order(place, values, *map(list, sides))}]
        if name_lists and was and all(_is_names(side[0]) for side in (was, one, two)):
            old, ours, theirs = (set(side[0]) for side in (was, one, two))
            names = (ours & theirs) | ((ours | theirs) - old)
            return [chooser.order(("keys", *path), names, was[0], one[0], two[0])]
        return chooser.value(("key", *path), was, one, two)  # type: ignore[no-any-return]

    return (merged((), [base], [first], [second]) or [None])[0]


def _is_names(value: Any) -> bool:
    return (
        isinstance(value, list) and all(isinstance(x, str) for x in value) and len(set(value)) == len(value)
    )


def with_choice(document: Any, clash: Clash, side: int) -> Any:
    """The document with one of a clash's values, as far as it still has a place."""
    what, *path = clash.place
    value = clash.values[side]

    def changed(data: Any, rest: list[str]) -> Any:
        if what == "keys" and not rest and isinstance(data, dict | list):
            order = arranged(list(data), value)
            return {key: data[key] for key in order} if isinstance(data, dict) else order
        if not rest or not isinstance(data, dict):
            return data
        if what == "key" and len(rest) == 1:
            return {**data, rest[0]: value[0]} if value else {k: v for k, v in data.items() if k != rest[0]}
        return {**data, rest[0]: changed(data[rest[0]], rest[1:])} if rest[0] in data else data

    return changed(document, path)
