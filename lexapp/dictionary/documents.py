"""A document is a JSON object filed under a kind and a key, with an entry's history, undo and merging."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Generic, TypeVar

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.revisions.choices import Chooser
from lexapp.revisions.json_merging import merge_documents

T = TypeVar("T")
Data = dict[str, Any]

# Absent in version 1.
_VERSION = "$version"
# What parsing raises for JSON of the wrong shape.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, RecursionError, LexappError)


def _empty(key: str) -> Data:
    return {}


@dataclass(frozen=True)
class DocumentKind(Generic[T]):
    """All that lexapp knows of one kind of document.

    A later version may add keys, but never gives an old key a new meaning. So a colleague's newer document
    is read as far as it is understood, and what is not understood is written back as it was.
    """

    name: str
    # Ignores keys that it does not know, and raises for data that is not of this kind.
    parse: Callable[[Data], T]
    dump: Callable[[T], Mapping[str, Any]]
    version: int = 1
    # Whether a list of distinct names, such as an alphabet, merges name by name. Otherwise its items may
    # mean something by their position, so it is one value.
    name_lists: bool = False
    # Whether the order of an object's keys is the user's, so that two reorderings can conflict.
    ordered_keys: bool = False
    # What two people both started from, when each made the document with this key.
    unedited: Callable[[str], Data] = _empty
    # Whether a project cannot be without it.
    essential: bool = False
    # Whether each key stands by itself, so that having no document is like having an empty one.
    itemised: bool = False

    def read(self, stored: Mapping[str, Any]) -> T:
        try:
            return self.parse({key: value for key, value in stored.items() if key != _VERSION})
        except MALFORMED as error:
            if self.is_newer(stored):
                problem = tr(
                    "This project's “{kind}” needs a newer version of lexapp. Update lexapp.", kind=self.name
                )
            else:
                problem = tr(
                    "This project's “{kind}” is damaged. Undo its last change, or restore a backup.",
                    kind=self.name,
                )
            raise LexappError(problem) from error

    def is_newer(self, stored: Mapping[str, Any]) -> bool:
        # Filters and profiles are also files, which say "version".
        versions = (stored.get(_VERSION), stored.get("version"))
        return any(isinstance(version, int) and version > self.version for version in versions)

    def understands(self, stored: Mapping[str, Any]) -> bool:
        try:
            self.read(stored)
        except LexappError:
            return False
        return True

    def accepts(self, stored: object) -> bool:
        """Whether a document from elsewhere may be stored. A newer one waits, whole, for an update."""
        if not isinstance(stored, dict):
            return False
        return self.understands(stored) or (self.is_newer(stored) and not self.essential)

    def written(self, value: T, stored: Mapping[str, Any] | None) -> Data:
        """The data that takes the place of `stored`."""
        data = dict(self.dump(value))
        if stored and (self.is_newer(stored) or self.understands(stored)):
            data = _with_unknown(data, stored, self.dump(self.read(stored)))
        if self.version > 1 and not self.is_newer(data):
            data[_VERSION] = self.version
        return data

    def merge(self, base: Data, first: Data, second: Data, chooser: Chooser) -> Any:
        return merge_documents(
            base, first, second, chooser, name_lists=self.name_lists, ordered_keys=self.ordered_keys
        )


def plain_kind(name: str, itemised: bool = False) -> DocumentKind[Data]:
    """A mapping that is used as it is, and merges key by key."""
    return DocumentKind(name, dict, dict, itemised=itemised)


def known_fields(cls: Any, data: Mapping[str, Any]) -> Data:
    """The keys that a dataclass has fields for."""
    return {field.name: data[field.name] for field in fields(cls) if field.name in data}


def _with_unknown(new: Any, stored: Any, understood: Any) -> Any:
    """`new`, with the keys of `stored` that do not survive being read and written, at any depth."""
    if stored == understood:
        return new
    if all(isinstance(side, list | tuple) for side in (new, stored, understood)):
        if len(stored) != len(understood):
            return new
        places = _counterparts(new, understood)
        return [
            item if was is None else _with_unknown(item, stored[was], understood[was])
            for item, was in zip(new, places, strict=True)
        ]
    if not all(isinstance(side, Mapping) for side in (new, stored, understood)):
        return new
    known = {key: _with_unknown(value, stored.get(key), understood.get(key)) for key, value in new.items()}
    return known | {key: value for key, value in stored.items() if key not in understood and key not in new}


def _counterparts(new: Sequence[Any], old: Sequence[Any]) -> list[int | None]:
    """Where each item stood. One that has changed is the free one with which it shares most values."""
    free = list(range(len(old)))
    places: dict[int, int] = {}
    for at, item in enumerate(new):
        if same := [place for place in free if old[place] == item]:
            places[at] = same[0]
            free.remove(same[0])
    for at, item in enumerate(new):
        if at not in places and free:
            likeness = [_shared_values(item, old[place]) for place in free]
            places[at] = free.pop(likeness.index(max(likeness)))
    return [places.get(at) for at in range(len(new))]


def _shared_values(one: Any, other: Any) -> int:
    if not (isinstance(one, Mapping) and isinstance(other, Mapping)):
        return 0
    return sum(other.get(key) == value for key, value in one.items())
