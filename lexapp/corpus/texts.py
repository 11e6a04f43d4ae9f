"""The texts of a corpus: where each lies, its name, metadata and source label."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from lexapp.corpus.lexicon import Lexicon, lexicon_arrays
from lexapp.corpus.strings import Arrays, Strings
from lexapp.corpus.vectors import Array, Mask
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.readers.batch import TextStart
from lexapp.text import Profile

# Field -> the values allowed. A text must have one of them in every field named.
Selection = Mapping[str, Collection[str]]


class Tagging(IntEnum):
    """Where a text's tags came from."""

    NONE = 0
    TAGGER = 1
    SOURCE = 2


@dataclass(frozen=True)
class KeptText(TextStart):
    """A text carried over from an earlier build."""

    id: str = ""
    tagging: Tagging = Tagging.NONE


@dataclass(frozen=True)
class Text:
    """`id` lasts through rebuilds; `number` is the text's place in this one. Examples cite `source`."""

    number: int
    id: str
    name: str
    source: str
    tokens: int
    tagging: Tagging
    metadata: Mapping[str, str] = field(default_factory=dict)


def text_arrays(texts: Sequence[KeptText], bounds: Sequence[int]) -> dict[str, Array]:
    return {
        "texts.bounds": np.array(bounds, np.int64),
        "texts.ids": np.array([int(text.id, 16) for text in texts], np.int64),
        "texts.tagging": np.array([text.tagging for text in texts], np.uint8),
        **Strings.of(text.name for text in texts).arrays("texts.names"),
        **Strings.of(json.dumps(dict(text.metadata)) for text in texts).arrays("texts.metadata"),
    }


class Texts:
    """A sequence of `Text`. `edits` holds, by text id, the user's changes of metadata and source label."""

    def __init__(self, arrays: Arrays, profile: Profile, edits: Mapping[str, Mapping[str, str]]) -> None:
        self._arrays, self._profile, self._edits = arrays, profile, edits
        self._columns: dict[str, tuple[Lexicon, Array]] = {}

    @property
    def bounds(self) -> Array:
        """The position at which each text starts, closed by the number of tokens."""
        return self._arrays["texts.bounds"]

    @property
    def ids(self) -> Array:
        return self._arrays["texts.ids"]

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Text]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, number: int) -> Text:
        number = range(len(self))[number]
        text_id, name = f"{self.ids[number]:010x}", self._names[number]
        metadata = json.loads(self._metadata[number]) | dict(self._edits.get(text_id, {}))
        return Text(
            number,
            text_id,
            name,
            metadata.pop("source", "") or name,
            int(self.bounds[number + 1] - self.bounds[number]),
            Tagging(self._arrays["texts.tagging"][number]),
            {key: value for key, value in metadata.items() if value},
        )

    def number_at(self, position: int) -> int:
        return int(self.bounds.searchsorted(position, "right")) - 1

    def fields(self) -> list[str]:
        """What texts can be selected or counted by: source, name, and each metadata field."""
        return list(dict.fromkeys(["source", "name", *(key for row in self._table for key in row)]))

    def values(self, name: str) -> list[tuple[str, int]]:
        """A field's values in alphabetical order, each with its number of texts."""
        counts = Counter(self._values(name))
        return sorted(counts.items(), key=lambda pair: self._profile.sort_key(pair[0]))

    def column(self, name: str) -> tuple[Lexicon, Array]:
        """A field's distinct values, and the id of each text's value."""
        if name not in self._columns:
            ids = {"": 0}
            numbers = np.array([ids.setdefault(value, len(ids)) for value in self._values(name)], np.int32)
            arrays = lexicon_arrays(name, list(ids), self._profile)
            self._columns[name] = Lexicon(arrays, name, self._profile), numbers
        return self._columns[name]

    def select(self, selection: Selection) -> Mask:
        chosen = np.ones(len(self), np.bool_)
        for name, allowed in selection.items():
            wanted = {allowed} if isinstance(allowed, str) else set(allowed)
            chosen &= np.array([value in wanted for value in self._values(name)], np.bool_)
        return chosen

    def _values(self, name: str) -> list[str]:
        if name not in self.fields():
            raise LexappError(
                tr(
                    "The texts have no field “{name}”. They have: {names}.",
                    name=name,
                    names=", ".join(self.fields()),
                )
            )
        if name in ("source", "name"):
            return [row.get(name) or own for row, own in zip(self._table, self._names.all(), strict=True)]
        return [row.get(name, "") for row in self._table]

    @cached_property
    def _table(self) -> list[dict[str, Any]]:
        table: list[dict[str, Any]] = json.loads(f"[{','.join(self._metadata.all())}]")
        if self._edits:
            for row, text_id in zip(table, self.ids.tolist(), strict=True):
                row.update(self._edits.get(f"{text_id:010x}", {}))
        return table

    @cached_property
    def _names(self) -> Strings:
        return Strings.load(self._arrays, "texts.names")

    @cached_property
    def _metadata(self) -> Strings:
        return Strings.load(self._arrays, "texts.metadata")
