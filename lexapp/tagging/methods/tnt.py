"""TnT (Brants, 2000): a trigram hidden Markov model with deleted interpolation and a suffix model."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexapp.arrays import numbered_ranges, offsets_of
from lexapp.progress import Progress
from lexapp.tagging.chain import Steps, blocks
from lexapp.tagging.hashing import Floats, Ints, Keys, combine
from lexapp.tagging.lexicon import TagLexicon, form_tag_counts, word_lexicon
from lexapp.tagging.methods import Allowed, Guesses, shares, softmax
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tokens import Gold, Tokens

LONGEST_SUFFIX, RARE = 10, 10
# A path this much less likely than the best is dropped, as are the unlikeliest tags of an unknown word.
BEAM, MOST_GUESSES = np.log(1000), 12


def _suffixes(tokens: Tokens, length: int) -> Keys:
    """Capitalised words have a suffix model of their own. A shorter word has no such suffix: 0."""
    capital = tokens.keys != tokens.folded_keys
    return combine(length, tokens.written.suffix(length), capital) * (tokens.written.lengths >= length)


@dataclass(frozen=True)
class Tnt:
    lexicon: TagLexicon
    suffixes: TagLexicon
    # Counts. The sentence's edge is one more tag, the last. A trigram is its tags as digits of one number.
    bigrams: Floats
    trigrams: Ints
    trigram_counts: Ints
    # How often each pair of tags is followed by anything.
    histories: Floats
    # The weights of unigrams, bigrams and trigrams.
    lambdas: list[float]

    @classmethod
    def train(cls, gold: Gold, settings: TrainingSettings, progress: Progress) -> Self:
        tokens, edge = gold.tokens, len(gold.tag_names)
        size, tags = edge + 1, np.where(gold.sure, gold.answers, -1).astype(np.int64)
        second, first = (tokens.shifted(tags, by, edge) for by in (-2, -1))
        last = tokens.bounds[1:] - 1
        triples = np.hstack([[second, first, tags], [first[last], tags[last], np.full(len(last), edge)]])
        trigrams, counts = np.unique(
            [size**2, size, 1] @ triples[:, triples.min(axis=0) >= 0], return_counts=True
        )
        bigrams = np.bincount(trigrams % size**2, counts, size**2).reshape(size, size)
        counts = np.minimum(counts, settings.trigram_cap or counts.max())
        histories = np.bincount(trigrams // size, counts, size**2).reshape(size, size)
        a, b, c = np.unravel_index(trigrams, (size,) * 3)
        deleted = [
            (bigrams.sum(axis=0)[c] - 1) / max(bigrams.sum() - 1, 1),
            (bigrams[b, c] - 1) / (bigrams.sum(axis=1)[b] - 1).clip(1),
            (counts - 1) / (histories[a, b] - 1).clip(1),
        ]
        votes = np.bincount(np.argmax(deleted, axis=0), counts, 3) + 1

        forms, form_tags, times = form_tag_counts(gold)
        totals = np.bincount(forms, times)[forms]
        rare = totals <= max(RARE, totals.min())
        keys = np.stack([_suffixes(tokens, n)[forms[rare]] for n in range(LONGEST_SUFFIX + 1)])
        words = np.nonzero(keys)[1]
        suffixes = TagLexicon.count(keys[keys > 0], form_tags[rare][words], times[rare][words])
        pairs, seen = bigrams.astype(np.float32), histories.astype(np.float32)
        lambdas = (votes / votes.sum()).tolist()
        return cls(word_lexicon(gold, tokens.keys), suffixes, pairs, trigrams, counts, seen, lambdas)

    def _emissions(self, tokens: Tokens, allowed: Allowed) -> tuple[Ints, Ints, Floats]:
        """Form f may have tags[starts[f]:starts[f + 1]], each with the log of P(form | tag), to a
        constant."""
        prior = shares(self.bigrams.sum(axis=0)[None, :-1] + 0.1)[0]
        rows = self.lexicon.find(tokens.keys)
        rows = np.where(rows > 0, rows, self.lexicon.find(tokens.folded_keys))
        odds, unknown = self.lexicon.table(rows, len(prior)), np.flatnonzero(rows == 0)
        # Successive abstraction: each longer suffix refines the estimate from the shorter ones.
        guessed, theta = np.tile(prior, (len(unknown), 1)), max(float(prior.std(ddof=1)), 0.01)
        for length in range(LONGEST_SUFFIX + 1):
            found = self.suffixes.find(_suffixes(tokens, length)[unknown])
            seen = shares(self.suffixes.table(found[found > 0], len(prior)))
            guessed[found > 0] = (seen + theta * guessed[found > 0]) / (1 + theta)
        odds[unknown] = guessed
        odds = shares(odds, allowed)
        kept = odds >= odds.max(axis=1, keepdims=True) * np.where(rows > 0, 1e-6, 1e-3)[:, None]
        crowded = np.flatnonzero(kept.sum(axis=1) > MOST_GUESSES)
        kept[crowded[:, None], np.argsort(-odds[crowded], axis=1)[:, MOST_GUESSES:]] = False
        forms, tags = np.nonzero(kept)
        return offsets_of(kept.sum(axis=1)), tags, np.log(odds[forms, tags] / prior[tags])

    def guess(self, tokens: Tokens, allowed: Allowed) -> Guesses:
        emissions = self._emissions(tokens, allowed)
        unigrams = shares(self.bigrams.sum(axis=0)[None] + 0.1)
        shorter = self.lambdas[0] * unigrams + self.lambdas[1] * shares(self.bigrams + 1e-9)
        for steps in blocks(tokens.bounds, min(60_000, 2_000_000 // len(self.bigrams))):
            yield (
                steps.positions,
                softmax(self._best_paths(steps, tokens.ids[steps.positions], emissions, shorter)),
            )

    def _moves(self, pairs: Ints, tags: Ints | int, shorter: Floats) -> Floats:
        """The log probability of each tag after each pair of tags."""
        size = len(self.bigrams)
        wanted = pairs * size + tags
        places = np.searchsorted(self.trigrams, wanted).clip(max=len(self.trigrams) - 1)
        counts = self.trigram_counts[places] * (self.trigrams[places] == wanted)
        moves: Floats = np.log(
            shorter[pairs % size, tags] + self.lambdas[2] * counts / self.histories.take(pairs).clip(1)
        )
        return moves

    def _best_paths(
        self, steps: Steps, forms: Ints, emissions: tuple[Ints, Ints, Floats], shorter: Floats
    ) -> Floats:
        """Viterbi, in both directions: the score of the best path through each tag of each token."""
        starts, form_tags, form_scores = emissions
        size = len(self.bigrams)
        # A state is a sentence with its last two tags.
        sentences = np.arange(steps.first.stop)
        pairs, scores, lattice = np.full(len(sentences), size**2 - 1), np.zeros(len(sentences)), []
        for here in steps.slices:
            own = forms[here][sentences[sentences < here.stop - here.start]]
            sources, members = numbered_ranges(starts[own], starts[own + 1] - starts[own])
            tags, sentences = form_tags[members], sentences[sources]
            gains = self._moves(pairs[sources], tags, shorter) + form_scores[members]
            reached = scores[sources] + gains
            best = np.maximum.reduceat(reached, np.flatnonzero(np.diff(sentences, prepend=-1)))
            kept = reached >= best[sentences] - BEAM
            states, targets = np.unique(
                ((sentences * size + pairs[sources] % size) * size + tags)[kept], return_inverse=True
            )
            scores = np.full(len(states), -np.inf)
            np.maximum.at(scores, targets, reached[kept])
            sentences, pairs = np.divmod(states, size**2)
            lattice.append((here, sentences, pairs, scores, sources[kept], targets, gains[kept]))
        through = np.full((len(forms), size - 1), -np.inf, np.float32)
        width, later_sources, later_gains = 0, forms[:0], scores[:0]
        for here, sentences, pairs, scores, sources, targets, gains in reversed(lattice):
            rest, ending = np.full(len(pairs), -np.inf), sentences >= width
            rest[ending] = self._moves(pairs[ending], size - 1, shorter)
            np.maximum.at(rest, later_sources, later_gains)
            cells = (here.start + sentences) * (size - 1) + pairs % size
            np.maximum.at(through.ravel(), cells, (scores + rest).astype(np.float32))
            width, later_sources, later_gains = here.stop - here.start, sources, gains + rest[targets]
        return through
