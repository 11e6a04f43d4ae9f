"""How strongly two words keep company. `both` is how often together, `node` and `other` how often each."""

import numpy as np

from lexapp.corpus.vectors import Array


def log_dice(both: Array, node: int, other: Array) -> Array:
    """Rychlý (2008)."""
    return 14 + np.log2(2 * both / (node + other))


def mutual_information(both: Array, node: int, other: Array, size: int) -> Array:
    """Church and Hanks (1990)."""
    return np.log2(both * float(size) / (float(node) * other))


def t_score(both: Array, node: int, other: Array, size: int) -> Array:
    """Church, Gale, Hanks and Hindle (1991)."""
    return (both - float(node) * other / size) / np.sqrt(both)


def log_likelihood(both: Array, node: int | Array, other: Array, size: int) -> Array:
    """Dunning (1993), over the two-by-two table."""

    def x_log_x(*counts: Array | int) -> Array:
        return sum((np.maximum(x, 0) * np.log(np.maximum(x, 1)) for x in counts), np.zeros(1))

    cells = x_log_x(both, node - both, other - both, size - node - other + both)
    return 2 * (cells - x_log_x(node, size - node, other, size - other) + x_log_x(size))
