"""The trained CRF, and tagging with it.

A token's scores are the mean of two experts': a linear one, and a network with one hidden layer over
a window of five words. All that depends on one form is worked out once, into a table for each place
in the window, so a token costs five row look-ups and one small matrix product.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexapp.progress import Progress
from lexapp.tagging.chain import Posterior, blocks, exponentiate
from lexapp.tagging.crf import features
from lexapp.tagging.hashing import Floats
from lexapp.tagging.learning import Table
from lexapp.tagging.lexicon import TagLexicon
from lexapp.tagging.methods import Allowed, Guesses
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tokens import Gold, Tokens


@dataclass(frozen=True)
class Crf:
    lexicon: TagLexicon
    dictionary: TagLexicon | None
    vectors: Table | None
    # A form's features, and its vector, give its embedding followed by the linear expert's scores.
    forms: Table
    from_vector: Floats
    # The linear expert's scores for neighbours and pairs of words.
    context: Table
    # The embedding beyond a sentence's ends.
    edge: Floats
    # Window × embedding × (hidden units, then scores).
    window: Floats
    bias: Floats
    # Hidden units × tags.
    output: Floats
    # Tags × tags: the score of one tag after another.
    moves: Floats

    @classmethod
    def train(cls, gold: Gold, settings: TrainingSettings, progress: Progress) -> Self:
        from lexapp.tagging.crf.training import Training

        return cls(**Training(gold, progress).run(settings.passes))

    def _tables(self, tokens: Tokens) -> list[Floats]:
        """For each place in the window, (forms and the edge) × (hidden units, then scores)."""
        keys = [features.spelling(tokens), features.possible_tags(tokens, self.lexicon, features.TEXT)]
        if self.dictionary:
            keys.append(features.possible_tags(tokens, self.dictionary, features.DICTIONARY))
        sums = self.forms.sums(np.concatenate(keys))
        if self.vectors:
            sums += self.vectors.sums(tokens.folded_keys[None]) @ self.from_vector
        size, hidden = len(self.edge), len(self.output)
        embeddings = np.vstack([sums[:, :size], self.edge])
        tables = []
        for offset, weights in zip(features.WINDOW, self.window, strict=True):
            table = embeddings @ weights
            if offset:
                table[:, hidden:] += self.context.sums(features.as_neighbour(tokens, offset))
            else:
                table[:-1, hidden:] += sums[:, size:]
                table += self.bias
            tables.append(table)
        return tables

    def guess(self, tokens: Tokens, allowed: Allowed) -> Guesses:
        tables = self._tables(tokens)
        keys = np.append(tokens.folded_keys, np.uint64(1))
        around = [tokens.shifted(tokens.ids, offset, len(tokens.forms)) for offset in features.WINDOW]
        hidden, moves = len(self.output), np.exp(self.moves / 2)
        # Zero cuts off the hidden units, and leaves the scores as they are.
        floor = np.repeat(np.array([0, -np.inf], np.float32), [hidden, len(moves)])
        for steps in blocks(tokens.bounds, max(300_000 // len(moves), 4096)):
            forms = [ids.take(steps.positions) for ids in around]
            scores = self.context.sums(features.pairs(*(keys.take(forms[i]) for i in (2, 1, 3))))
            # A few hundred rows at a time stay in the processor's cache.
            for start in range(0, len(scores), 512):
                part = slice(start, start + 512)
                units = tables[0].take(forms[0][part], axis=0)
                for table, ids in zip(tables[1:], forms[1:], strict=True):
                    units += table.take(ids[part], axis=0)
                np.maximum(units, floor, out=units)
                scores[part] += units[:, :hidden] @ self.output + units[:, hidden:]
            scores *= 0.5
            odds = exponentiate(scores)
            if allowed is not None:
                odds *= allowed.take(forms[2], axis=0)
            yield steps.positions, Posterior(odds, moves, steps).tags
