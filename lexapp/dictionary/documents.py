"""A document is a JSON object filed under a kind and a key, with an entry's history, undo and merging."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from lexapp.revisions.choices import Chooser
from lexapp.revisions.json_merging import merge_documents

T = TypeVar("T")
Data = dict[str, Any]

# Absent in version 1.
_VERSION = "$version"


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

    def read(self, stored: Mapping[str, Any]) -> T:
        return self.parse({key: value for key, value in stored.items() if key != _VERSION})

    def written(self, value: T, stored: Mapping[str, Any] | None) -> Data:
        """The data that takes the place of `stored`."""
        data = dict(self.dump(value))
        if stored:
            data = _with_unknown(data, stored, self.dump(self.read(stored)))
        if (version := max(self.version, data.get(_VERSION, 1))) > 1:
            data[_VERSION] = version
        return data

    def merge(self, base: Data, first: Data, second: Data, chooser: Chooser) -> Any:
        return merge_documents(
            base, first, second, chooser, name_lists=self.name_lists, ordered_keys=self.ordered_keys
        )


def _with_unknown(new: Any, stored: Any, understood: Any) -> Any:
    """`new`, with the keys of `stored` that do not survive being read and written, at any depth."""
    if all(isinstance(side, list | tuple) for side in (new, stored, understood)):
        if len(stored) != len(understood):
            return new
        # An item is recognised by its content, or else by its place in a list that has kept its length.
        items = []
        for place, item in enumerate(new):
            was = understood.index(item) if item in understood else place if len(new) == len(stored) else None
            items.append(item if was is None else _with_unknown(item, stored[was], understood[was]))
        return items
    if not all(isinstance(side, Mapping) for side in (new, stored, understood)):
        return new
    known = {key: _with_unknown(value, stored.get(key), understood.get(key)) for key, value in new.items()}
    return known | {key: value for key, value in stored.items() if key not in understood and key not in new}
