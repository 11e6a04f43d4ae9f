"""The distinct values of an attribute, with their search keys and alphabetical ranks."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cached_property

import numpy as np

from lexapp.corpus.strings import Arrays, Strings
from lexapp.corpus.vectors import Array, pick
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.text import Profile


class Level(Enum):
    """Which differences of spelling a comparison overlooks."""

    EXACT = "exact"  # only those that never count, such as a curly or straight apostrophe
    FOLDED = "folded"  # and case
    LOOSE = "loose"  # and accents and variant letters
    UNACCENTED = "unaccented"  # accents and variant letters, but not case

    @classmethod
    def ignoring(cls, *, case: bool, accents: bool) -> "Level":
        return (cls.LOOSE if case else cls.UNACCENTED) if accents else cls.FOLDED if case else cls.EXACT

    def key_function(self, profile: Profile) -> Callable[[str], str]:
        def unaccented(text: str) -> str:
            letters = profile.normalise(text)
            if letters.isascii():
                return letters
            return "".join(profile.loose(c).upper() if c.isupper() else profile.loose(c) for c in letters)

        functions = {Level.EXACT: profile.normalise, Level.FOLDED: profile.fold, Level.LOOSE: profile.loose}
        return functions.get(self, unaccented)


_STORED = (Level.EXACT, Level.FOLDED, Level.LOOSE)


def lexicon_arrays(
    name: str, values: Sequence[str], profile: Profile, progress: Progress = silent
) -> dict[str, Array]:
    """A level's keys are stored only if they differ from those of the level before."""
    arrays = Strings.of(values).arrays(name)
    previous = list(values)
    for level, make_keys in zip(
        _STORED, (profile.normalise_all, profile.fold_all, profile.loose_all), strict=True
    ):
        progress(tr("Ordering the words"), None)
        keys = make_keys(values)
        if keys != previous:
            arrays |= Strings.of(keys).arrays(f"{name}.{level.value}")
        if level is Level.FOLDED:
            arrays[f"{name}.ranks"] = alphabetical_ranks(keys, profile)
        previous = keys
    arrays[f"{name}.order"] = np.array(sorted(range(len(values)), key=previous.__getitem__), np.int32)
    return arrays


def alphabetical_ranks(keys: Sequence[str], profile: Profile) -> Array:
    """Each key's place among the distinct keys, in the language's order."""
    places = {key: place for place, key in enumerate(sorted(dict.fromkeys(keys), key=profile.sort_key))}
    return np.fromiter(map(places.__getitem__, keys), np.int32, len(keys))


class Lexicon:
    """A value's id is its place in `values`. Value 0 is always the empty string."""

    def __init__(self, arrays: Arrays, name: str, profile: Profile) -> None:
        self._arrays, self._name, self.profile = arrays, name, profile
        self._keys: dict[Level, Strings] = {}

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def values(self) -> Strings:
        return Strings.load(self._arrays, self._name)

    @property
    def ranks(self) -> Array:
        """Each value's place in the language's order. Values that differ only in case share one."""
        return self._arrays[f"{self._name}.ranks"]

    @cached_property
    def first_alike(self) -> Array:
        """For each value, the id of one chosen value that differs from it at most in case."""
        return pick(self._rank_holders, self.ranks)

    def keys(self, level: Level) -> Strings:
        if level not in self._keys:
            name = f"{self._name}.{level.value}"
            if level is Level.UNACCENTED:
                self._keys[level] = Strings.of(map(level.key_function(self.profile), self.values.all()))
            elif f"{name}.data" in self._arrays:
                self._keys[level] = Strings.load(self._arrays, name)
            else:
                place = _STORED.index(level)
                self._keys[level] = self.keys(_STORED[place - 1]) if place else self.values
        return self._keys[level]

    def find(self, text: str, level: Level) -> list[int]:
        """The ids of the values that equal `text` at this level."""
        key = level.key_function(self.profile)
        wanted = key(text)
        return [
            number
            for number in self._order[self._loosely(text)].tolist()
            if key(self.values[number]) == wanted
        ]

    def id_of(self, value: str) -> int | None:
        return next((n for n in self.find(value, Level.EXACT) if self.values[n] == value), None)

    def including(self, values: Sequence[str]) -> "Lexicon":
        """This lexicon with any of the values that it lacks added at its end."""
        new = sorted({value for value in values if self.id_of(value) is None}, key=self.profile.loose)
        if not new:
            return self
        name = self._name
        arrays = (self.values + Strings.of(new)).arrays(name)
        for level in _STORED:
            keys = Strings.of(map(level.key_function(self.profile), new))
            arrays |= (self.keys(level) + keys).arrays(f"{name}.{level.value}")
        places = [self._loosely(value).start for value in new]
        arrays[f"{name}.order"] = np.insert(self._order, places, np.arange(len(self), len(self) + len(new)))
        arrays[f"{name}.ranks"] = self._ranks_including(self.profile.fold_all(new))
        return Lexicon(arrays, name, self.profile)

    @property
    def _order(self) -> Array:
        """Ids in the code-point order of their loose keys. What is equal at any level stands together."""
        return self._arrays[f"{self._name}.order"]

    @cached_property
    def _rank_holders(self) -> Array:
        """The id of one value of each rank."""
        holders = np.empty(int(self.ranks.max()) + 1, np.int32)
        holders[self.ranks] = np.arange(len(self))
        return holders

    def _loosely(self, text: str) -> slice:
        wanted, key, order = self.profile.loose(text), self.keys(Level.LOOSE).__getitem__, self._order
        start = bisect_left(order, wanted, key=key)
        return slice(start, bisect_right(order, wanted, start, key=key))

    def _ranks_including(self, new: list[str]) -> Array:
        folded, sort_key = self.keys(Level.FOLDED), self.profile.sort_key
        holders = self._rank_holders
        places = {key: bisect_left(holders, sort_key(key), key=lambda n: sort_key(folded[n])) for key in new}
        unseen = sorted(
            (key for key, place in places.items() if place == len(holders) or folded[holders[place]] != key),
            key=sort_key,
        )
        insertions = np.array([places[key] for key in unseen], np.int64)
        moved = np.arange(len(holders)) + insertions.searchsorted(np.arange(len(holders)), "right")
        inserted = {key: places[key] + count for count, key in enumerate(unseen)}
        added = [inserted[key] if key in inserted else moved[places[key]] for key in new]
        return np.concatenate([moved[self.ranks], added]).astype(np.int32)
