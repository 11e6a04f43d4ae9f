"""Learning the CRF's weights. Its two experts learn apart, each as a CRF of its own: their mean then
makes fewer errors than either, or than the two learnt together."""

from typing import Any

import numpy as np

from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.tagging.chain import Posterior, Steps, exponentiate
from lexapp.tagging.crf import features
from lexapp.tagging.crf.vectors import word_vectors
from lexapp.tagging.hashing import Floats, Ints, Spellings, combine
from lexapp.tagging.learning import DenseWeights, SparseWeights, Table, feature_table, lessons
from lexapp.tagging.lexicon import TagLexicon, jackknife, word_lexicon
from lexapp.tagging.tokens import Gold, cut, number

# Chosen on held-out parts of the training sets.
EMBEDDING, HIDDEN = 48, 96
BATCH_TOKENS, LONGEST_PIECE = 200, 40
EMBEDDING_RATE, LINEAR_RATE, DENSE_RATE, MOVE_RATE = 0.17, 0.8, 0.003, 0.015
CAUTION = 120.0
FEATURE_DROPOUT, UNIT_DROPOUT = 0.25, 0.2
# A word seen n times is hidden from the model at this / (this + n) of its tokens.
WORD_DROPOUT = 0.5
# The right tag must win by this much.
MARGIN = 2.0
# Features whose weights all stay below this are not stored.
NEGLIGIBLE = 0.02
LEAST_DICTIONARY_DROPOUT = 0.1


def usual_passes(tokens: int) -> int:
    return round(min(max(10 * (10_000 / tokens) ** 0.5, 8 if tokens < 500_000 else 4), 40))


class Training:
    def __init__(self, gold: Gold, progress: Progress) -> None:
        self.gold, self.progress, self.random = gold, progress, np.random.default_rng(0)
        tags, size = len(gold.tag_names), len(features.WINDOW) * EMBEDDING
        self.dictionary = _dictionary_lexicon(gold) if gold.dictionary else None
        self.vectors = word_vectors(gold.raw, progress) if gold.raw else None
        self.form_vectors = (
            self.vectors.sums(gold.tokens.folded_keys[None])
            if self.vectors
            else np.zeros((len(gold.tokens.forms), 0), np.float32)
        )
        self._find_form_features()
        self._find_context_features()
        window = self.random.standard_normal((size, HIDDEN + tags)) / size**0.5
        window[:, HIDDEN:] = 0
        self.window = DenseWeights(window, DENSE_RATE)
        self.bias = DenseWeights(np.repeat([0.01, 0], [HIDDEN, tags]), DENSE_RATE)
        self.output = DenseWeights(self.random.standard_normal((HIDDEN, tags)) / HIDDEN**0.5, DENSE_RATE)
        self.edge = DenseWeights(np.zeros(EMBEDDING), DENSE_RATE)
        self.from_vector = DenseWeights(np.zeros((self.form_vectors.shape[1], EMBEDDING + tags)), DENSE_RATE)
        self.moves = [DenseWeights(np.zeros((tags, tags)), MOVE_RATE) for _ in range(2)]

    def _find_form_features(self) -> None:
        """A form has one row of features for each stretch of the text that it occurs in."""
        tokens = self.gold.tokens
        self.row_of_token = np.zeros(len(tokens.ids), np.int64)
        stretches, rows = [], 0
        for stretch, lexicon in jackknife(self.gold, tokens.folded_keys):
            self.progress(tr("Describing the words"), None)
            part, _ = tokens.within(np.array([stretch.start, stretch.stop]))
            keys = [features.spelling(part), features.possible_tags(part, lexicon, features.TEXT)]
            self.dictionary_slots = slice(sum(map(len, keys)), None)
            if self.dictionary:
                keys.append(features.possible_tags(part, self.dictionary, features.DICTIONARY))
            stretches.append(np.concatenate(keys))
            self.row_of_token[stretch] = rows + part.ids
            rows += len(part.forms)
        all_keys = np.hstack(stretches)
        tags = len(self.gold.tag_names)
        table = feature_table(all_keys, EMBEDDING + tags)
        self.forms = SparseWeights(table, (EMBEDDING, EMBEDDING_RATE), (tags, LINEAR_RATE), caution=CAUTION)
        self.form_rows = np.ascontiguousarray(table.find(all_keys).T)
        counts = np.bincount(tokens.ids)[tokens.ids]
        self.word_dropout = WORD_DROPOUT / (WORD_DROPOUT + counts)
        self.dictionary_dropout = _dictionary_dropout(self.gold, self.dictionary) if self.dictionary else 0

    def _find_context_features(self) -> None:
        tokens, tags = self.gold.tokens, len(self.gold.tag_names)
        around = {by: tokens.shifted(tokens.ids, by, len(tokens.forms)) for by in features.WINDOW}
        words = np.append(tokens.folded_keys, np.uint64(1))
        keys = np.concatenate(
            [features.as_neighbour(tokens, by)[:, ids] for by, ids in around.items() if by]
            + [features.pairs(*(words[around[by]] for by in (0, -1, 1)))]
        )
        self.context = SparseWeights(feature_table(keys, tags), (tags, LINEAR_RATE), caution=CAUTION)
        self.context_rows = np.stack([self.context.features.find(row) for row in keys], axis=1)

    def run(self, passes: int | None) -> dict[str, Any]:
        """The fields of a Crf."""
        bounds = cut(self.gold.tokens.bounds, LONGEST_PIECE)
        lengths, size = np.diff(bounds), int(bounds[-1])
        batches = max(size // BATCH_TOKENS, 10)
        for batch, rate in lessons(
            len(lengths), batches, passes or usual_passes(size), self.random, self.progress
        ):
            batch = batch[np.argsort(-lengths[batch])]
            self._learn(Steps(bounds[batch], lengths[batch]), _neighbours(lengths[batch]), rate)
        return {
            "lexicon": word_lexicon(self.gold, self.gold.tokens.folded_keys),
            "dictionary": self.dictionary,
            "vectors": self.vectors,
            "forms": Table.of(self.forms.features.keys, self.forms.values[1:], NEGLIGIBLE),
            "context": Table.of(self.context.features.keys, self.context.values[1:], NEGLIGIBLE),
            "from_vector": self.from_vector.values,
            "edge": self.edge.values,
            "window": self.window.values.reshape(len(features.WINDOW), EMBEDDING, -1),
            "bias": self.bias.values,
            "output": self.output.values,
            "moves": self.moves[0].values + self.moves[1].values,
        }

    def _kept(self, shape: tuple[int, ...], dropout: float) -> np.ndarray:
        return self.random.integers(0, 256, shape, np.uint8) >= round(256 * dropout)

    def _dropout(self, shape: tuple[int, ...], dropout: float) -> Floats:
        return self._kept(shape, dropout) * np.float32(1 / (1 - dropout))

    def _learn(self, steps: Steps, neighbours: Ints, rate: float) -> None:
        positions, count = steps.positions, len(steps.positions)
        form_rows, context_rows = self.form_rows[self.row_of_token[positions]], self.context_rows[positions]
        form_rows *= self._kept(form_rows.shape, FEATURE_DROPOUT)
        context_rows *= self._kept(context_rows.shape, FEATURE_DROPOUT)
        form_rows[self.random.random(count) < self.word_dropout[positions], : features.WORD_ROWS] = 0
        if self.dictionary:
            listed = form_rows[:, self.dictionary_slots]
            listed[~self._kept((count,), self.dictionary_dropout), : features.OWN_TAG_ROWS] = 0
        vectors = self.form_vectors[self.gold.tokens.ids[positions]] * self._dropout((count, 1), UNIT_DROPOUT)

        sums = self.forms.sums(form_rows) / (1 - FEATURE_DROPOUT) + vectors @ self.from_vector.values
        embedding_mask = self._dropout((count, EMBEDDING), UNIT_DROPOUT)
        embeddings = np.vstack([sums[:, :EMBEDDING] * embedding_mask, self.edge.values])
        windows = embeddings.take(neighbours, axis=0).reshape(count, -1)
        units = windows @ self.window.values + self.bias.values
        hidden_mask = self._dropout((count, HIDDEN), UNIT_DROPOUT) * (units[:, :HIDDEN] > 0)
        hidden = units[:, :HIDDEN] * hidden_mask
        deep = self._errors(hidden @ self.output.values + units[:, HIDDEN:], self.moves[0], steps, rate)
        linear_scores = sums[:, EMBEDDING:] + self.context.sums(context_rows) / (1 - FEATURE_DROPOUT)
        linear = self._errors(linear_scores, self.moves[1], steps, rate)

        unit_errors = np.hstack([deep @ self.output.values.T * hidden_mask, deep])
        window_errors = (unit_errors @ self.window.values.T).reshape(count, -1, EMBEDDING)
        embedding_errors = np.zeros_like(embeddings)
        for place in range(neighbours.shape[1]):
            embedding_errors[neighbours[:, place]] += window_errors[:, place]
        sum_errors = np.hstack([embedding_errors[:count] * embedding_mask, linear])
        self.output.learn(hidden.T @ deep, rate)
        self.window.learn(windows.T @ unit_errors, rate)
        self.bias.learn(unit_errors.sum(axis=0), rate)
        self.edge.learn(window_errors[neighbours == count].sum(axis=0), rate)
        self.from_vector.learn(vectors.T @ sum_errors, rate)
        self.forms.learn(form_rows, sum_errors, rate)
        self.context.learn(context_rows, linear, rate)

    def _errors(self, scores: Floats, moves: DenseWeights, steps: Steps, rate: float) -> Floats:
        """Corrects an expert's moves, and gives the gradient of its scores: what it expects, less
        what it expects among the tags that the gold text allows."""
        right = self.gold.choices[self.gold.answers[steps.positions]].astype(np.float32)
        weights = self.gold.weights[steps.positions, None]
        sure = self.gold.sure[steps.positions, None]
        odds, move_odds = exponentiate(scores - np.float32(MARGIN) * (right * sure)), np.exp(moves.values)
        free = Posterior(odds, move_odds, steps)
        if sure.all():
            right_pairs = right[steps.previous].T @ (right * weights)[steps.first.stop :]
        else:
            bound = Posterior(odds * right, move_odds, steps)
            right, right_pairs = bound.tags, bound.pairs(weights)
        moves.learn(free.pairs(weights) - right_pairs, rate)
        return (free.tags - right) * weights


def _neighbours(lengths: Ints) -> Ints:
    """Tokens × window, in the order of Steps: each neighbour's number, or the token count for the edge."""
    reach, count = features.WINDOW[-1], int(lengths.sum())
    places = Steps(np.cumsum(lengths + reach) - lengths, lengths).positions
    tokens = np.full(count + reach * (len(lengths) + 1), count)
    tokens[places] = np.arange(count)
    return tokens[places[:, None] + features.WINDOW]


def _dictionary_lexicon(gold: Gold) -> TagLexicon:
    entries = sorted((word, label) for word, labels in gold.dictionary.items() for label in labels)
    keys = combine(0, Spellings.of([word for word, _ in entries]).whole)
    return TagLexicon.count(keys, number(label for _, label in entries)[1])


def _dictionary_dropout(gold: Gold, dictionary: TagLexicon) -> float:
    """How often to hide the dictionary in training. One compiled from the tagged text lists its rare
    words but not those of other text, and a model that never saw it fail would lean on it too much."""
    keys, counts = np.unique(gold.tokens.folded_keys[gold.tokens.ids], return_counts=True)
    listed = (dictionary.find(keys[counts == 1]) > 0).sum() / max((counts == 1).sum(), 1)
    if gold.raw is None:
        return max(LEAST_DICTIONARY_DROPOUT, 0.5 * listed)
    new = ~np.isin(gold.raw.folded_keys, keys)[gold.raw.ids]
    listed_new = (dictionary.find(gold.raw.folded_keys) > 0)[gold.raw.ids][new].sum() / max(new.sum(), 1)
    return float(np.clip(1 - listed_new / max(listed, 1e-6), LEAST_DICTIONARY_DROPOUT, 0.8))
