"""Running a plan over the corpus, a block of sentences at a time."""

from itertools import pairwise

import numpy as np

from lexapp.corpus.index import Index
from lexapp.corpus.query.steps import SentenceBlock, Step, TokenRun
from lexapp.corpus.spans import Spans
from lexapp.corpus.vectors import BLOCK, in_parallel, pick
from lexapp.messages import tr
from lexapp.progress import Progress

_SCANNED_AT_ONCE = 1 << 20
# The array elements that a query may handle: about a second in a block, half a minute in all.
_BLOCK_ALLOWANCE = 80_000_000
_ALLOWANCE = 5_000_000_000


def find(plan: Step, index: Index, progress: Progress) -> Spans:
    """The longest match at each start, without those that lie inside an earlier one."""
    anchors = plan.anchors()
    for run in anchors:
        run.look_up(progress)
    if isinstance(plan, TokenRun) and len(plan.tests) == 1 and not plan.scans and not plan.tests[0].further:
        return Spans(plan.postings)
    count = 1 + plan.count // (BLOCK // 2)
    if any(run.scans for run in anchors):
        count = max(count, 1 + index.size // _SCANNED_AT_ONCE)
    sentences = index.sentence_bounds
    edges = sentences[[(len(sentences) - 1) * part // count for part in range(count + 1)]].tolist()
    allowance = min(_BLOCK_ALLOWANCE, _ALLOWANCE // count)
    blocks = [SentenceBlock(start, end, allowance) for start, end in pairwise(edges) if start < end]
    return Spans.concatenate(
        in_parallel(lambda block: _longest(plan, block), blocks, progress, tr("Searching"))
    )


def _longest(plan: Step, block: SentenceBlock) -> Spans:
    starts, frontier = plan.matches(block)
    frontier.pop(0, None)
    if len(frontier) <= 1:
        length, origins = next(iter(frontier.items()), (1, starts[:0]))
        return Spans(origins.astype(np.int32), length)
    first, last = int(starts[0]), int(starts[-1])
    dense = last - first < 64 * len(starts)  # then a table by position is cheaper than searching
    table = np.zeros(last - first + 1 if dense else len(starts), np.min_scalar_type(max(frontier)))
    for length in sorted(frontier):
        table[frontier[length] - first if dense else starts.searchsorted(frontier[length])] = length
    lengths = pick(table, starts - first) if dense else table
    ends = starts + lengths
    kept = lengths > 0
    kept[1:] &= ends[1:] > np.maximum.accumulate(ends)[:-1]
    places = np.flatnonzero(kept)
    return Spans(pick(starts, places).astype(np.int32), pick(lengths, places))
