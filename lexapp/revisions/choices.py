"""Choosing between two people's versions of one value, or of one ordering."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

# Two reorderings of a longer list are a conflict, since combining them compares every pair.
_MOST_PAIRED = 400


@dataclass(frozen=True)
class Clash:
    """One thing that both changed. A value of None is a deletion."""

    # What it is, then where: ("text", node id), ("key", "fields", "pos", "label").
    place: tuple[str, ...]
    values: tuple[Any, Any]


@dataclass
class Chooser:
    """Collects the clashes of one merge. Until one is settled, the value shown is never a deletion."""

    prefer_first: bool = False
    clashes: list[Clash] = field(default_factory=list)

    def value(self, place: tuple[str, ...], base: Any, first: Any, second: Any) -> Any:
        if first == second or second == base:
            return first
        return second if first == base else self.clash(place, first, second)

    def clash(self, place: tuple[str, ...], first: Any, second: Any) -> Any:
        self.clashes.append(Clash(place, (first, second)))
        if self.prefer_first:
            return first
        # By the values alone, so that later edits elsewhere in the record cannot change which is shown.
        return max((value for value in (first, second) if value is not None), key=json.dumps)

    def order(
        self,
        place: tuple[str, ...] | None,
        members: Collection[str],
        base: Sequence[str],
        first: Sequence[str],
        second: Sequence[str],
    ) -> list[str]:
        """The members in an order that has both sides' changes. Without a place, it is never a clash."""
        one, two = ([item for item in side if item in members] for side in (first, second))
        shared = set(one) & set(two)
        ours, theirs, was = ([item for item in side if item in shared] for side in (one, two, base))
        agreed = ours if ours == theirs else _reordered(was, ours, theirs)
        if agreed is None:
            agreed = self.clash(place, ours, theirs) if place else ours
        # What only one side has follows the shared item that it follows there.
        following: dict[str | None, list[str]] = {}
        for side in (one, two):
            last = None
            for item in side:
                if item in shared:
                    last = item
                else:
                    following.setdefault(last, []).append(item)
        ordered = following.get(None, []) + [x for item in agreed for x in (item, *following.get(item, ()))]
        return ordered + sorted(set(members).difference(ordered))


def _reordered(base: list[str], first: list[str], second: list[str]) -> list[str] | None:
    """The order in which each pair stands as whoever turned it round left it; None if there is none."""
    if base in (first, second):
        return second if base == first else first
    if len(first) > _MOST_PAIRED:
        return None
    was, one, two = ({item: at for at, item in enumerate(side)} for side in (base, first, second))

    def precedes(a: str, b: str) -> bool:
        kept = a in was and b in was and (was[a] < was[b]) == (one[a] < one[b])
        return two[a] < two[b] if kept else one[a] < one[b]

    rank = {b: sum(precedes(a, b) for a in first) for b in first}
    return sorted(first, key=rank.__getitem__) if len(set(rank.values())) == len(first) else None


def arranged(items: Sequence[str], order: Sequence[str]) -> list[str]:
    """The items, with those named in `order` put in that order in the places that they take up."""
    named = set(order).intersection(items)
    wanted = (item for item in order if item in named)
    return [next(wanted) if item in named else item for item in items]
