"""Word vectors from untagged text: words with like neighbours get like vectors."""

import numpy as np

from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.tagging.hashing import Ints
from lexapp.tagging.learning import Table
from lexapp.tagging.tokens import Tokens

SIZE = 48
MOST_WORDS = 40_000
# A neighbour counts as itself if it is one of the commonest words, and else by its last two letters.
CONTEXT_WORDS, CONTEXT_ENDINGS = 200, 60


def _ranks(counts: np.ndarray) -> Ints:
    return np.argsort(np.argsort(-counts, kind="stable"))


def word_vectors(raw: Tokens, progress: Progress) -> Table:
    """By folded key: the main axes of each word's neighbour counts, then how it is capitalised."""
    keys, first, word_of_form = np.unique(raw.folded_keys, return_index=True, return_inverse=True)
    words = word_of_form[raw.ids]
    counts = np.bincount(words, minlength=len(keys))
    ranks = _ranks(counts)
    _, endings = np.unique(raw.plain.suffix(2)[first], return_inverse=True)
    ending_ranks = _ranks(np.bincount(endings, counts * (ranks >= CONTEXT_WORDS)))[endings]
    contexts = np.where(
        ranks < CONTEXT_WORDS, ranks, CONTEXT_WORDS + np.minimum(ending_ranks, CONTEXT_ENDINGS)
    )
    edge = CONTEXT_WORDS + CONTEXT_ENDINGS + 1
    rows, height = np.minimum(ranks, MOST_WORDS)[words], min(len(keys), MOST_WORDS)
    sides = []
    for offset in (-1, 1):
        progress(tr("Comparing the words of the untagged text"), None)
        cells = rows * (edge + 1) + raw.shifted(contexts[words], offset, edge)
        side = np.bincount(cells, minlength=height * (edge + 1))[: height * (edge + 1)].astype(np.float32)
        side = side.reshape(height, -1)
        sides.append(np.sqrt(side / side.sum(axis=1, keepdims=True).clip(1)))
    table = np.hstack(sides)
    table -= table.mean(axis=0)
    # A word met once or twice says little, and the axes should follow the words that say more.
    ordered = np.sort(counts)[::-1][:height, None]
    trust = (ordered / (ordered + 2)).astype(np.float32)
    table *= trust
    axes = np.linalg.eigh(table.T @ table)[1][:, : -SIZE - 1 : -1]
    vectors = table @ axes
    vectors *= 2 * trust / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)

    inside = raw.shifted(np.ones(len(words), np.int8), -1, 0) > 0
    capital = (raw.keys != raw.folded_keys)[raw.ids]
    cases = [np.bincount(rows[inside & case], minlength=height)[:height] for case in (capital, ~capital)]
    vectors = np.column_stack([vectors, *(case / (cases[0] + cases[1] + 1) for case in cases)])
    kept = ranks < MOST_WORDS
    return Table.of(keys[kept], vectors[ranks[kept]].astype(np.float32))
