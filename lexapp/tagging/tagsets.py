"""Making a large tag set smaller."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

_SEPARATOR = re.compile(r"(?<=\w)[_\-.:+|,=](?=\w)")


def _cut(tag: str, depth: int) -> str:
    """The first `depth` parts: N_SING_PR cut to 2 is N_SING."""
    ends = [separator.start() for separator in _SEPARATOR.finditer(tag)]
    return tag[: ends[depth - 1]] if 0 < depth <= len(ends) else tag


@dataclass(frozen=True)
class Reduction:
    """Applied in this order: rename, cut, merge. A renamed tag is not cut."""

    renames: Mapping[str, str] = field(default_factory=dict)
    # Keep this many parts of each tag; 0 keeps all.
    depth: int = 0
    # A tag with fewer tokens loses its last part, again and again; if that is not enough, it joins `other`.
    rarest: int = 0
    other: str = "X"

    def shorten(self, tag: str) -> str:
        return self.renames.get(tag) or _cut(tag, self.depth)

    def table(self, counts: Mapping[str, int]) -> dict[str, str]:
        """The new name of each tag, given how many tokens have it."""
        table = {tag: self.shorten(tag) for tag in counts}
        deepest = max((len(_SEPARATOR.findall(tag)) for tag in table.values()), default=0)
        for depth in range(deepest, -1, -1):
            totals: Counter[str] = Counter()
            for tag, new in table.items():
                totals[new] += counts[tag]
            for tag, new in table.items():
                if totals[new] < self.rarest:
                    table[tag] = _cut(new, depth) if depth else self.other
        return table
