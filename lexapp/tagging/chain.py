"""Many sentences walked in step, so that each numpy call covers one position of them all."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lexapp.arrays import numbered_ranges, offsets_of
from lexapp.tagging.hashing import Floats, Ints
from lexapp.tagging.tokens import cut

# Longer sentences are decoded in pieces: one tag has no measurable effect this far on.
LONGEST = 256


class Steps:
    """Sentences, longest first, laid out as all their first tokens, then all their second, and so on."""

    def __init__(self, starts: Ints, lengths: Ints) -> None:
        widths = np.searchsorted(-lengths, -np.arange(lengths[0]))
        step, sentence = numbered_ranges(np.zeros_like(widths), widths)
        # The position of each token in the text.
        self.positions: Ints = starts[sentence] + step
        edges = offsets_of(widths).tolist()
        self.slices = [slice(start, end) for start, end in pairwise(edges)]
        self.first = self.slices[0]
        # For each later step: its tokens, and the tokens just before them.
        self.links = [
            (here, slice(earlier.start, earlier.start + here.stop - here.start))
            for earlier, here in pairwise(self.slices)
        ]
        # The token before each token after `first`.
        self.previous: Ints = np.arange(edges[1], edges[-1]) - np.repeat(widths[:-1], widths[1:])


def blocks(bounds: Ints, size: int) -> Iterator[Steps]:
    """The whole text, about `size` tokens at a time, with sentences of like length together."""
    bounds = cut(bounds, LONGEST)
    lengths = np.diff(bounds)
    order = np.argsort(-lengths.astype(np.int16), kind="stable")
    for chosen in np.split(order, np.flatnonzero(np.diff(np.cumsum(lengths[order]) // size)) + 1):
        if len(chosen):
            yield Steps(bounds[chosen], lengths[chosen])


def exponentiate(scores: Floats) -> Floats:
    """In place. The limit keeps products within float32 without a search for each row's maximum."""
    np.clip(scores, -30, 30, out=scores)
    return np.exp(scores, out=scores)


class Posterior:
    """Forward–backward over odds (tokens × tags, in the order of `steps`) and moves (tags × tags)."""

    def __init__(self, odds: Floats, moves: Floats, steps: Steps) -> None:
        ones = np.ones((len(moves), 1), np.float32)
        # Each token's probabilities given the words up to it, and before its own odds are applied.
        forward, predicted = odds.copy(), np.ones_like(odds)
        forward[steps.first] /= forward[steps.first] @ ones
        for here, before in steps.links:
            now = forward[here]
            now *= np.dot(forward[before], moves, out=predicted[here])
            now /= np.dot(now, ones)
        # The probability of each tag at each token, given the whole sentence.
        self.tags: Floats = forward.copy()
        back = np.ascontiguousarray(moves.T)
        for here, before in reversed(steps.links):
            self.tags[before] *= np.dot(
                np.divide(self.tags[here], predicted[here], out=predicted[here]), back
            )
        self._forward, self._ratios, self._moves, self._steps = forward, predicted, moves, steps

    def pairs(self, weights: Floats) -> Floats:
        """How often each tag is expected to follow each other, with one weight a token."""
        later = slice(self._steps.first.stop, None)
        return self._moves * (self._forward[self._steps.previous].T @ (self._ratios * weights)[later])
