"""A frequency table of what stands at or beside some stretches of a corpus."""

from collections.abc import Sequence
from pathlib import Path
from typing import overload

import numpy as np

from lexapp.corpus.contents import Contents
from lexapp.corpus.lexicon import Level
from lexapp.corpus.sort_keys import SortKey, SortKeys
from lexapp.corpus.spans import Spans
from lexapp.corpus.vectors import Array, Mask, pick, stable_order


class FrequencyTable(Sequence[tuple[str, int]]):
    """(value, count), commonest first. The value is empty where a place lies beyond the edge of the text."""

    def __init__(
        self, corpus: Contents, spans: Spans, sort_keys: SortKeys, sort_key: SortKey, ignore_case: bool
    ) -> None:
        self._corpus, self._spans, self._sort_key = corpus, spans, sort_key
        lexicon = sort_keys.lexicon(sort_key)
        self._values = lexicon.keys(Level.FOLDED) if ignore_case else lexicon.values
        self._phrases = sort_keys.is_phrase(sort_key)
        same = lexicon.first_alike if ignore_case else None
        # groups: for each hit, a number that stands for its value
        if self._phrases:
            self._groups = sort_keys.phrases(sort_key, lambda ids: ids if same is None else pick(same, ids))
            self._examples = np.zeros(int(self._groups.max(initial=0)) + 1, np.int64)
            self._examples[self._groups] = np.arange(len(spans))
        else:
            self._groups = sort_keys.ids(sort_key, same)
        counts = np.zeros(len(self._examples if self._phrases else lexicon), np.int32)
        np.add.at(counts, self._groups, np.int32(1))
        present = np.flatnonzero(counts > 0)
        ties = present if self._phrases else pick(lexicon.ranks, present)
        self._rows = pick(present, stable_order([counts.max() - pick(counts, present), ties]))
        self.counts: Array = pick(counts, self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, row: int) -> tuple[str, int]: ...

    @overload
    def __getitem__(self, row: slice) -> list[tuple[str, int]]: ...

    def __getitem__(self, row: int | slice) -> tuple[str, int] | list[tuple[str, int]]:
        if isinstance(row, slice):
            return [self[one] for one in range(len(self))[row]]
        return self._value(int(self._rows[row])), int(self.counts[row])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self)} frequencies: {self[:5]}>"

    def counted_in(self, rows: Sequence[int]) -> Mask:
        """Which of the stretches these rows count."""
        return np.isin(self._groups, self._rows[list(rows)])

    def export(self, path: Path) -> None:
        """As .txt, .tsv, .csv or .xlsx."""
        from lexapp.readers.tables import write_table

        self._corpus.require_owner("export")
        write_table(path, ["value", "frequency"], self)

    def _value(self, group: int) -> str:
        if not self._phrases:
            return self._values[group]
        index, attribute = self._corpus.index, self._sort_key.attribute
        example = self._spans[self._examples[group : group + 1]]
        start, end = int(example.starts[0]), int(example.ends[0])
        starts, ends, forms = index.wholes
        whole = int(starts.searchsorted(np.int32(start)))
        if attribute == "word" and whole < len(starts) and (starts[whole], ends[whole]) == (start, end):
            return self._values[forms[whole]]
        return " ".join(self._values.some(index.ids_at(attribute, np.arange(start, end))))
