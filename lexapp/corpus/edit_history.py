"""What the revisions of a corpus's edits come to, item by item. `lexapp.revisions` does the merging."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lexapp.corpus.edit_revisions import EditRevision, Item
from lexapp.revisions.choices import Chooser, Clash
from lexapp.revisions.json_merging import merge_documents
from lexapp.revisions.lineage import Body, Lineage, Stored, Tips


@dataclass(frozen=True)
class EditConflict:
    """An item that colleagues changed in two ways. The first value is in use. None is a removal."""

    table: str
    key: str
    values: tuple[Any, Any]
    authors: tuple[tuple[str, ...], tuple[str, ...]]
    # The revisions that give either value. Settling follows from them, and leaves a third value open.
    tips: tuple[Tips, Tips]


def merged(base: Any, first: Any, second: Any, chooser: Chooser) -> Any:
    if first is None or second is None:
        return chooser.value(("key",), base, first, second)
    return merge_documents(base, first, second, chooser)


def _body(value: Any) -> Body:
    return None if value is None else json.dumps(value).encode()


def _value(body: Body) -> Any:
    return None if body is None else json.loads(body)


def _combine(base: Body, first: Body, second: Body) -> tuple[Body, list[Clash]]:
    chooser = Chooser()
    return _body(merged(_value(base), _value(first), _value(second), chooser)), chooser.clashes


class EditHistory:
    def __init__(self) -> None:
        self.revisions: dict[str, EditRevision] = {}
        # Table -> key -> the value now.
        self.tables: dict[str, dict[str, Any]] = {}
        self.conflicts: dict[Item, list[EditConflict]] = {}
        self._of_item: dict[Item, list[EditRevision]] = {}
        self._tips: dict[Item, Tips] = {}

    def value(self, item: Item) -> Any:
        return self.tables.get(item[0], {}).get(item[1])

    def tips(self, item: Item) -> Tips:
        return self._tips.get(item, ())

    def tips_giving(self, item: Item) -> Tips:
        """Those that the value in use comes from, without any that contradict it."""
        conflicts = self.conflicts.get(item, [])
        lost = {tip for conflict in conflicts for tip in conflict.tips[1]}
        return tuple(tip for tip in self.tips(item) if tip not in lost)

    def value_before(self, revision: EditRevision) -> Any:
        if len(revision.parents) > 1:
            known = tuple(parent for parent in revision.parents if parent in self.revisions)
            return _value(self._lineage((revision.table, revision.key)).body(known))
        parent = self.revisions.get(revision.parents[0]) if revision.parents else None
        return parent.value if parent else None

    def unknown(self, revisions: Iterable[EditRevision]) -> list[EditRevision]:
        return list({new.id: new for new in revisions if new.id not in self.revisions}.values())

    def add(self, revisions: Iterable[EditRevision]) -> list[Item]:
        """In any order. Returns the items whose values or conflicts changed."""
        before: dict[Item, Any] = {}
        forked: dict[Item, None] = {}
        for revision in self.unknown(revisions):
            item = revision.table, revision.key
            if item not in before:
                before[item] = self._state(item) if item in self._tips else (None, 0)
            self.revisions[revision.id] = revision
            self._of_item.setdefault(item, []).append(revision)
            if revision.parents == self.tips(item) and item not in forked:
                self._set(item, (revision.id,), revision.value, [])
            else:
                forked[item] = None
        for item in forked:
            self._merge(item)
        return [item for item, value in before.items() if value != self._state(item)]

    def _state(self, item: Item) -> tuple[Any, int]:
        return self.value(item), len(self.conflicts.get(item, ()))

    def _set(self, item: Item, tips: Tips, value: Any, conflicts: list[EditConflict]) -> None:
        self._tips[item] = tips
        table = self.tables.setdefault(item[0], {})
        if value is None:
            table.pop(item[1], None)
        else:
            table[item[1]] = value
        if conflicts:
            self.conflicts[item] = conflicts
        else:
            self.conflicts.pop(item, None)

    def _lineage(self, item: Item) -> Lineage:
        revisions = sorted(self._of_item[item], key=lambda revision: revision.id)
        released = {each.id: set(each.changes) for each in revisions if each.changes is not None}
        stored = {}
        for seq, revision in enumerate(revisions):
            # A state of version 1 follows from those that had only some of its changes.
            earlier = [
                name for name, changes in released.items() if changes < released.get(revision.id, set())
            ]
            stored[revision.id] = Stored(seq, (*revision.parents, *earlier), revision.author, None)
        return Lineage(item[0], stored, lambda seq: _body(revisions[seq].value), _combine)

    def _merge(self, item: Item) -> None:
        lineage = self._lineage(item)
        tips = lineage.tips(lineage.counted())
        places = [clash["place"][1:] for clash in lineage.meet(tips)]
        value = _value(lineage.body(tips))
        # Each tip's version: what the merge gives, but with the tip's own side of every clash.
        versions = {tip: _with_own(value, self.revisions[tip].value, places) for tip in tips}
        agreeing = [tip for tip in tips if versions[tip] == value]
        conflicts = []
        for other in {json.dumps(each, sort_keys=True): each for each in versions.values()}.values():
            if other != value:
                differing = [tip for tip in tips if versions[tip] == other]
                authors = self._authors(agreeing), self._authors(differing)
                both = tuple(agreeing), tuple(differing)
                conflicts.append(EditConflict(*item, (value, other), authors, both))
        self._set(item, tips, value, conflicts)

    def _authors(self, tips: list[str]) -> tuple[str, ...]:
        return tuple(sorted({self.revisions[tip].author for tip in tips} - {""}))


def _with_own(value: Any, own: Any, places: list[tuple[str, ...]]) -> Any:
    """`value`, with what `own` has at each place: a path of keys."""
    if not places:
        return value
    if () in places or not isinstance(value, dict) or not isinstance(own, dict):
        return own
    version = {
        key: _with_own(value.get(key), own.get(key), [place[1:] for place in places if place[0] == key])
        for key in {**value, **own}
    }
    return {key: part for key, part in version.items() if part is not None}
