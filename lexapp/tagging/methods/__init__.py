"""The ways of tagging, behind one interface."""

from collections.abc import Iterator
from importlib import import_module
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from lexapp.progress import Progress
from lexapp.tagging.hashing import Floats, Ints
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tokens import Gold, Tokens

# Forms × tags: which tags each form may get. None allows all.
Allowed = NDArray[np.bool_] | None
# Blocks of token positions, with each token's probabilities of the tags. Each token comes once.
Guesses = Iterator[tuple[Ints, Floats]]


class Method(Protocol):
    """A frozen dataclass of arrays, plain values and other such dataclasses: that is what gets stored."""

    @classmethod
    def train(cls, gold: Gold, settings: TrainingSettings, progress: Progress) -> Self: ...

    def guess(self, tokens: Tokens, allowed: Allowed) -> Guesses: ...


def method_class(name: str) -> type[Method]:
    module, member = {
        "crf": ("crf.model", "Crf"),
        "maxent": ("methods.maxent", "MaxEnt"),
        "tnt": ("methods.tnt", "Tnt"),
        "memory": ("methods.memory", "Memory"),
        "mle": ("methods.mle", "Mle"),
        "bayes": ("methods.bayes", "Bayes"),
        "knn": ("methods.knn", "Knn"),
    }[name]
    found: type[Method] = getattr(import_module(f"lexapp.tagging.{module}"), member)
    return found


def shares(odds: Floats, allowed: Allowed = None, forms: Ints | slice = slice(None)) -> Floats:
    """Rows of odds for these forms as probabilities, among the tags that are allowed."""
    if allowed is not None:
        odds = (odds + np.float32(1e-30)) * allowed[forms]
    return odds / odds.sum(axis=1, keepdims=True)


def softmax(scores: Floats, allowed: Allowed = None, forms: Ints | slice = slice(None)) -> Floats:
    if allowed is not None:
        scores = np.where(allowed[forms], scores, -np.inf)
    return shares(np.exp(scores - scores.max(axis=1, keepdims=True)))


def by_form(tokens: Tokens, probabilities: Floats) -> Guesses:
    """The guesses of a method that ignores context."""
    for start in range(0, len(tokens.ids), 8192):
        ids = tokens.ids[start : start + 8192]
        yield np.arange(start, start + len(ids)), probabilities.take(ids, axis=0)
