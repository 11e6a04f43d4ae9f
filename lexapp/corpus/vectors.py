"""Array operations that the index is made of."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from lexapp.messages import Message, tr
from lexapp.progress import UNNAMED, Progress, silent

Array = NDArray[Any]
Mask = NDArray[np.bool_]
Item = TypeVar("Item")
Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 4)
# Elements handled at a time: large enough to hide the cost of a numpy call, small enough for the cache.
BLOCK = 1 << 17


def in_parallel(
    work: Callable[[Item], Result],
    items: Sequence[Item],
    progress: Progress = silent,
    stage: Message = UNNAMED,
) -> list[Result]:
    """`work` on each item, in threads. `progress` is called from the caller's thread."""
    progress(stage, 0)
    if len(items) < 2:
        return [work(item) for item in items]
    pool = ThreadPoolExecutor(THREADS)
    try:
        results = []
        for result in pool.map(work, items):
            results.append(result)
            progress(stage, len(results) / len(items))
        return results
    finally:
        pool.shutdown(cancel_futures=True)


def blocks(count: int) -> list[slice]:
    return [slice(start, min(start + BLOCK, count)) for start in range(0, count, BLOCK)]


def pick(table: Array, places: Array) -> Array:
    """`table[places]`, twice as fast; a place outside the table gives its nearest end."""
    return table.take(places, mode="clip")


def joined(parts: Sequence[Array], dtype: type = np.int64) -> Array:
    return np.concatenate(parts, dtype=dtype) if parts else np.empty(0, dtype)


def narrowest(count: int) -> type:
    """The smallest type that holds ids below `count`."""
    return np.uint8 if count <= 1 << 8 else np.uint16 if count <= 1 << 16 else np.int32


def changes(values: Array) -> Mask:
    """Where a value differs from the one before it."""
    changed = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def union(parts: Sequence[Array]) -> Array:
    """The distinct values of sorted arrays, sorted."""
    if len(parts) == 1:
        return parts[0]
    values = np.sort(joined(parts), kind="stable")  # a merge, since the parts are sorted
    return values.compress(changes(values))


def among(ids: Array, wanted: Array, count: int) -> Mask:
    """Which of `ids` are `wanted`. Both are below `count`."""
    if len(wanted) <= 4:
        found = np.zeros(len(ids), np.bool_)
        for one in wanted.tolist():
            found |= ids == one
        return found
    table = np.zeros(count, np.bool_)
    table[wanted] = True
    return pick(table, ids)


def stable_order(keys: Sequence[Array], progress: Progress = silent) -> Array:
    """The order that sorts by the first key, then the second and so on, keeping ties as they stand.

    Keys are not negative. As many as fit are packed into one integer above the index, and the
    integers are sorted: several times faster than `np.lexsort` or `np.argsort`.
    """
    count = len(keys[0])
    index_bits = count.bit_length()
    pending = [(key, int(key.max(initial=0)).bit_length()) for key in keys]
    order: Array | None = None
    while pending:
        progress(tr("Sorting"), 1 - len(pending) / len(keys))
        key, bits = pending.pop()
        packed = key.astype(np.int64)
        while pending and index_bits + bits + pending[-1][1] <= 63:
            key, more = pending.pop()
            packed |= np.left_shift(key, bits, dtype=np.int64)
            bits += more
        if order is not None:
            packed = pick(packed, order)
        packed <<= index_bits
        packed |= np.arange(count)
        packed.sort()
        packed &= (1 << index_bits) - 1
        order = packed if order is None else pick(order, packed)
    assert order is not None
    return order


def group(keys: Sequence[Array]) -> tuple[Array, Array]:
    """Number the distinct combinations of keys in sorted order: each item's number, each group's first."""
    order = stable_order(keys)
    new = np.logical_or.reduce([changes(pick(key, order)) for key in keys])
    numbers = np.empty(len(order), np.int32)
    numbers[order] = np.cumsum(new, dtype=np.int32) - 1
    return numbers, order.compress(new)
