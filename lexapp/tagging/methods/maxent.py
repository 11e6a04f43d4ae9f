"""MaxTag (De Schryver and De Pauw, 2007): a maximum-entropy classifier that tags from left to right."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Self

import numpy as np

from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.tagging.chain import blocks
from lexapp.tagging.hashing import Keys, Spellings, combine
from lexapp.tagging.learning import SparseWeights, Table, feature_table, lessons
from lexapp.tagging.lexicon import TagLexicon, jackknife, word_lexicon
from lexapp.tagging.methods import Allowed, Guesses, softmax
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tokens import Gold, Tokens

EDGE, UNKNOWN = "#", "?"


def word_before(word: str) -> list[str]:
    return [f"W-1={word}"]


def tag_before(tag: str) -> list[str]:
    return [f"T-1={tag}"]


def focus(word: str, possible: str) -> list[str]:
    return [f"FW={word}", f"FT={possible}"]


def word_after(word: str, possible: str) -> list[str]:
    return [f"W+1={word}", f"T+1={possible}"]


def orthography(word: str) -> list[str]:
    sizes = range(1, min(len(word), 3) + 1)
    ends = [feature for n in sizes for feature in (f"P{n}={word[:n]}", f"S{n}={word[-n:]}")]
    return [*ends, "CAP"] if word != word.lower() else ends


def _keys(described: Sequence[list[str]], slots: int) -> Keys:
    """Slots × items, 0 where an item has fewer features."""
    keys = np.zeros((slots, len(described)), np.uint64)
    for slot, names in enumerate(zip_longest(*described, fillvalue="")):
        spellings = Spellings.of(names)
        keys[slot] = combine(0, spellings.whole) * (spellings.lengths > 0)
    return keys


def _form_keys(tokens: Tokens, lexicon: TagLexicon, tags: Sequence[str]) -> dict[int, Keys]:
    """By offset from the word being tagged: the features of each form there, and lastly of the edge."""
    starts, members = lexicon.starts.tolist(), lexicon.tags.tolist()
    rows = lexicon.find(tokens.keys).tolist()
    possible = [
        "_".join([tags[t] for t in members[starts[row] : starts[row + 1]]]) or UNKNOWN for row in rows
    ]
    words = list(zip([*tokens.forms, EDGE], [*possible, EDGE], strict=True))
    return {
        -1: _keys([word_before(word) for word, _ in words], 1),
        0: _keys([focus(word, its) + orthography(word) for word, its in words], 9),
        1: _keys([word_after(word, its) for word, its in words], 2),
    }


def _tag_keys(tags: Sequence[str]) -> Keys:
    return _keys([tag_before(tag) for tag in (*tags, EDGE)], 1)


def instances(tokens: Tokens, lexicon: TagLexicon, tags: Sequence[str], answers: np.ndarray) -> Keys:
    """Slots × tokens: what the classifier learns from."""
    keys = [
        part[:, tokens.shifted(tokens.ids, by, -1)] for by, part in _form_keys(tokens, lexicon, tags).items()
    ]
    return np.concatenate([*keys, _tag_keys(tags)[:, tokens.shifted(np.minimum(answers, len(tags)), -1, -1)]])


@dataclass(frozen=True)
class MaxEnt:
    lexicon: TagLexicon
    tags: list[str]
    weights: Table

    @classmethod
    def train(cls, gold: Gold, settings: TrainingSettings, progress: Progress) -> Self:
        tokens, tags, stretches = gold.tokens, list(gold.tag_names), []
        for stretch, lexicon in jackknife(gold, tokens.keys):
            progress(tr("Describing the words"), None)
            part, _ = tokens.within(np.unique(tokens.bounds.clip(stretch.start, stretch.stop)))
            stretches.append(instances(part, lexicon, tags, gold.answers[stretch]))
        keys, answers = np.hstack(stretches)[:, gold.sure], gold.answers[gold.sure]
        weights = SparseWeights(feature_table(keys, len(tags)), (len(tags), 0.8), caution=3)
        rows = np.ascontiguousarray(weights.features.find(keys).T)
        batches, random = max(len(rows) // 256, 20), np.random.default_rng(0)
        for batch, rate in lessons(len(rows), batches, settings.passes or 6, random, progress):
            errors = softmax(weights.sums(rows[batch])) - gold.choices[answers[batch]]
            weights.learn(rows[batch], errors, rate)
        return cls(
            word_lexicon(gold, tokens.keys), tags, Table.of(weights.features.keys, weights.values[1:], 0.01)
        )

    def guess(self, tokens: Tokens, allowed: Allowed) -> Guesses:
        tables = [
            (self.weights.sums(keys), tokens.shifted(tokens.ids, by, -1))
            for by, keys in _form_keys(tokens, self.lexicon, self.tags).items()
        ]
        after_tag = self.weights.sums(_tag_keys(self.tags))
        for steps in blocks(tokens.bounds, 500_000 // len(self.tags)):
            previous = np.full(steps.first.stop, -1)
            for here in steps.slices:
                positions = steps.positions[here]
                scores = after_tag[previous[: len(positions)]]
                for table, forms in tables:
                    scores += table[forms[positions]]
                probabilities = softmax(scores, allowed, tokens.ids[positions])
                previous = probabilities.argmax(axis=1)
                yield positions, probabilities
