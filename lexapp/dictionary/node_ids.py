"""The ids of nodes: making them, deriving one from another, and writing many down in few bytes.

An id is 32 hexadecimal digits. Its first and last twelve are its family, which a derived id keeps.
"""

import os
import re
from collections.abc import Iterable, Iterator

from lexapp.revisions.ids import new_id
from lexapp.revisions.lineage import digest

_LENGTH = 32
# How many digits of an id name its bucket: the millisecond in which it was made.
BUCKET = 12
# Stands where a UUID has its version.
_DERIVED = "d"
_HEXADECIMAL = re.compile("[0-9a-f]*")
_RUN = re.compile("(....)(?:-(....))?")

# Ids that count up compress to almost nothing, and an entry's are indexed as one range.
_unused: list[str] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unused.clear)


def new_node_id() -> str:
    while True:
        try:
            return _unused.pop()
        except IndexError:
            stem = new_id()[:-2]
            _unused.extend([f"{stem}{count:02x}" for count in range(255, -1, -1)])


def _regular(node_id: str) -> str:
    """An imported file may give a node any text as its id."""
    return node_id if len(node_id) == _LENGTH and _HEXADECIMAL.fullmatch(node_id) else digest(node_id)


def family(node_id: str) -> str:
    regular = _regular(node_id)
    return regular[:BUCKET] + regular[-12:]


def derived_ids(node_id: str, place: str) -> Iterator[str]:
    """Ids for further copies of a node, which every copy of the project works out alike."""
    regular = _regular(node_id)
    for attempt in range(1 << 28):
        yield regular[:BUCKET] + _DERIVED + digest([node_id, place, attempt])[:7] + regular[-12:]


def is_derived(node_id: str) -> bool:
    return node_id[BUCKET : BUCKET + 1] == _DERIVED


def stands_for(copy_id: str, node_id: str, entry_id: str) -> bool:
    """Whether an entry got this id for its copy of a node that another entry has too."""
    # Later attempts are made only when the same node is doubled again and again.
    attempts = derived_ids(node_id, entry_id)
    return is_derived(copy_id) and any(copy_id == next(attempts) for _ in range(3))


def fingerprints(ids: list[str]) -> list[str]:
    """For each bucket among the ids, its name and then their last four digits, with runs as "0a10-0a2f".

    Ids of one family have the same fingerprint. Others seldom do.
    """
    if set(map(len, ids)) != {_LENGTH} or not _HEXADECIMAL.fullmatch("".join(ids)):
        ids = list(map(_regular, ids))
    first = min(ids)
    last = max(ids)
    if first != last and first[:-4] == last[:-4] and int(last[-4:], 16) - int(first[-4:], 16) < len(set(ids)):
        # As for nearly every imported entry.
        return [f"{first[:BUCKET]}{first[-4:]}-{last[-4:]}"]
    buckets: dict[str, set[int]] = {}
    for node_id in ids:
        buckets.setdefault(node_id[:BUCKET], set()).add(int(node_id[-4:], 16))
    return [bucket + _runs(tails) for bucket, tails in buckets.items()]


def _runs(tails: set[int]) -> str:
    firsts = sorted([tail for tail in tails if tail - 1 not in tails])
    lasts = sorted([tail for tail in tails if tail + 1 not in tails])
    pairs = zip(firsts, lasts, strict=True)
    return "".join([f"{first:04x}" if first == last else f"{first:04x}-{last:04x}" for first, last in pairs])


def overlapping(held: Iterable[tuple[int, str]]) -> set[int]:
    """Of rows that each have a fingerprint in one bucket, those that may have a family in common."""
    runs = sorted(
        (first, last or first, row) for row, key in held for first, last in _RUN.findall(key, BUCKET)
    )
    found: set[int] = set()
    end = ""
    holder = 0
    for first, last, row in runs:
        if first <= end:
            found.update((row, holder))
        if last > end:
            end = last
            holder = row
    return found
