"""Sentences as arrays: what every method trains on and tags."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from lexapp.arrays import numbered_ranges, offsets_of
from lexapp.tagging.hashing import Ints, Keys, Spellings, combine

Value = TypeVar("Value", bound=Hashable)


@dataclass(frozen=True)
class Example:
    """A sentence to learn from. A word has one tag, a set of possible tags, or None for any tag."""

    words: Sequence[str]
    tags: Sequence[str | frozenset[str] | None]
    lemmas: Sequence[str | None] | None = None
    weight: float = 1.0
    # The kind of text it is from, for accuracy by text type.
    text_type: str = ""


def number(values: Iterable[Value]) -> tuple[list[Value], NDArray[np.int32]]:
    """The distinct values in order of appearance, and each value's place among them."""
    places: defaultdict[Value, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(places.__getitem__, values), np.int32)
    return list(places), ids


def compact(ids: Ints, count: int) -> tuple[Ints, Ints]:
    """Which of `count` values are used, and the ids renumbered among those."""
    used = np.zeros(count, np.bool_)
    used[ids] = True
    return np.flatnonzero(used), (np.cumsum(used, dtype=np.int32) - 1).take(ids)


def flatten(sentences: Sequence[Sequence[str]]) -> tuple[list[str], NDArray[np.int32], NDArray[np.int64]]:
    """The distinct words, each token's place among them, and the sentence bounds."""
    return *number(chain.from_iterable(sentences)), offsets_of(list(map(len, sentences)))


def fingerprints(examples: Iterable[Example]) -> NDArray[np.uint32]:
    """A number for each sentence, by its words. Stored models depend on it."""
    texts = (" ".join(example.words).encode(errors="surrogatepass") for example in examples)
    return np.fromiter(map(zlib.crc32, texts), np.uint32)


def cut(bounds: Ints, longest: int) -> NDArray[np.int64]:
    """Bounds without empty sentences, and with longer ones divided evenly."""
    lengths = np.diff(bounds)
    pieces = -(-lengths // longest)
    sentence, piece = numbered_ranges(np.zeros_like(pieces), pieces)
    return np.append(bounds[sentence] + piece * lengths[sentence] // pieces[sentence], bounds[-1])


@dataclass(frozen=True)
class Tokens:
    """Token i is `forms[ids[i]]`. Forms are normalised; `folded` has them without case as well."""

    forms: Sequence[str]
    folded: Sequence[str]
    ids: Ints
    bounds: Ints

    @cached_property
    def written(self) -> Spellings:
        return Spellings.of(self.forms)

    @cached_property
    def plain(self) -> Spellings:
        return Spellings.of(self.folded)

    @cached_property
    def keys(self) -> Keys:
        """Of each form, for looking it up in a lexicon."""
        return combine(0, self.written.whole)

    @cached_property
    def folded_keys(self) -> Keys:
        return combine(0, self.plain.whole)

    @cached_property
    def shapes(self) -> Keys:
        return self.written.shapes()

    def shifted(self, values: Ints, by: int, edge: int) -> Ints:
        """For each token, the value of the token `by` places on, or `edge` outside its sentence."""
        moved = np.roll(values, -by)
        starts, ends = self.bounds[:-1], self.bounds[1:]
        for step in range(abs(by)):
            moved[(ends - 1 - step if by > 0 else starts + step)[ends - starts > step]] = edge
        return moved

    def within(self, bounds: Ints) -> tuple[Self, Ints]:
        """The sentences between these bounds with their own forms only, and those forms' old ids."""
        used, ids = compact(self.ids[bounds[0] : bounds[-1]], len(self.forms))
        forms, folded = ([values[i] for i in used.tolist()] for values in (self.forms, self.folded))
        return type(self)(forms, folded, ids, bounds - bounds[0]), used


@dataclass(frozen=True)
class Gold:
    """All that a method learns from."""

    tokens: Tokens
    tag_names: Sequence[str]
    # Each token's row of `choices`, which marks the tags it may have. The first rows are the
    # single tags, so an answer below len(tag_names) is a tag.
    answers: Ints
    choices: NDArray[np.bool_]
    weights: NDArray[np.float32]
    raw: Tokens | None = None
    # Folded word -> its parts of speech, under any names.
    dictionary: Mapping[str, Collection[str]] = field(default_factory=dict)

    @cached_property
    def sure(self) -> NDArray[np.bool_]:
        return self.answers < len(self.tag_names)
