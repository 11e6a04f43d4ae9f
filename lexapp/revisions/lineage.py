"""Which of a record's revisions follow from which, and what several of them come to together."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Any

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.revisions.choices import Clash
from lexapp.revisions.ids import COMBINED, split_id

# None is a record that is deleted, or not made yet.
Body = bytes | None
# Both sides' changes to a base, and the places where they contradict each other.
Combine = Callable[[Body, Body, Body], tuple[Body, list[Clash]]]
# The ids of revisions of which none follows from another, sorted.
Tips = tuple[str, ...]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def combined_id(tips: Tips) -> str:
    return COMBINED + digest(tips)


@dataclass(frozen=True)
class Stored:
    seq: int
    parents: Tips
    author: str
    # None for a revision that counts; otherwise whether it is a proposal rather than withdrawn.
    proposal: bool | None


class Lineage:
    """A set of revisions is an integer with a bit for each."""

    def __init__(
        self, record: str, stored: Mapping[str, Stored], read: Callable[[int], Body], combine: Combine
    ) -> None:
        """`stored` are the record's revisions by id, and `read` gives the body of one by its `seq`."""
        self._record = record
        self._read = read
        self._combine = combine
        self.stored = stored
        # Those that people wrote.
        self.written = {name: r for name, r in self.stored.items() if not name.startswith(COMBINED)}
        earlier = {name: [p for p in r.parents if p in self.written] for name, r in self.written.items()}
        runs: dict[str, str] = {}
        for name in sorted(earlier, key=split_id):
            # A copy made in the middle of a run of typing holds an earlier state of the same revision.
            if (stem := split_id(name)[0]) in runs:
                earlier[name].append(runs[stem])
            runs[stem] = name
        try:
            self._names = list(TopologicalSorter(earlier).static_order())
        except CycleError as error:
            raise LexappError(
                tr("The history of {record} is damaged: it goes round in a circle.", record=record)
            ) from error
        self._reach: dict[str, int] = {}
        for bit, name in enumerate(self._names):
            self._reach[name] = 1 << bit | self.reach(earlier[name])
        self._bodies: dict[Tips, Body] = {}

    def reach(self, names: Iterable[str]) -> int:
        """The revisions and all that they follow from."""
        reached = 0
        for name in names:
            reached |= self._reach.get(name, 0)
        return reached

    def members(self, revisions: int) -> Iterator[str]:
        while revisions:
            last = revisions.bit_length() - 1
            revisions ^= 1 << last
            yield self._names[last]

    def tips(self, revisions: int) -> Tips:
        found = []
        while revisions:
            found.append(self._names[revisions.bit_length() - 1])
            revisions &= ~self._reach[found[-1]]
        return tuple(sorted(found))

    def counted(self) -> int:
        return self.reach(name for name, revision in self.written.items() if revision.proposal is None)

    def leading_to(self, seq: int | None) -> int:
        """What a head, written or combined, follows from."""
        heads = ((name, *revision.parents) for name, revision in self.stored.items() if revision.seq == seq)
        return self.reach(next(heads, ()))

    def authors(self, revisions: int) -> list[str]:
        return sorted({self.written[name].author for name in self.members(revisions)})

    def _bases(self, tips: Tips) -> list[Tips]:
        """For each tip after the first, the latest revisions that it shares with those before it."""
        return [self.tips(self.reach(tips[:at]) & self._reach[tips[at]]) for at in range(1, len(tips))]

    def body(self, tips: Tips) -> Body:
        # A base may itself be a combination, and so on back through years of crossing merges.
        waiting = [tips]
        while waiting:
            if (wanted := waiting[-1]) in self._bodies or not wanted:
                waiting.pop()
            elif stored := self.stored.get(wanted[0] if len(wanted) == 1 else combined_id(wanted)):
                self._bodies[wanted] = self._read(stored.seq)
            elif unknown := [base for base in self._bases(wanted) if base and base not in self._bodies]:
                waiting += unknown
            else:
                self.meet(wanted)
        return self._bodies.get(tips)

    def meet(self, tips: Tips) -> list[dict[str, Any]]:
        """Combine the tips, and return their clashes, each under an id that every copy gives it."""
        body = self.body(tips[:1])
        found = []
        for at, base in enumerate(self._bases(tips), 1):
            body, clashes = self._combine(self.body(base), body, self.body((tips[at],)))
            sides = (self.reach(side) & ~self.reach(base) for side in (tips[:at], [tips[at]]))
            authors = [self.authors(side) for side in sides] if clashes else []
            for clash in clashes:
                name = digest([self._record, base, clash.place, sorted(map(json.dumps, clash.values))])
                found.append({"id": name, "place": clash.place, "values": clash.values, "authors": authors})
        self._bodies[tips] = body
        return found
