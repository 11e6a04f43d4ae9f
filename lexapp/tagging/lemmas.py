"""Lemmas: remembered for words seen in training, and otherwise the best of the spellings that the
changes seen at either end of other words would give. A log-linear model ranks those candidates."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate
from typing import Self

import numpy as np

from lexapp.arrays import numbered_ranges, offsets_of
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.tagging.hashing import BASE, Floats, Ints, Keys, Spellings, combine, powers
from lexapp.tagging.lexicon import TagLexicon
from lexapp.tagging.tokens import Gold, Tokens

WEIGHT_BITS = 19
LONGEST_CHANGE = 14
# Of the changes that remove the same letters, the commonest few are tried.
MOST_ADDITIONS = 6
MOST_LESSONS = 40_000


def _alignment(word: str, lemma: str) -> tuple[tuple[str, str], tuple[str, str]]:
    """What is removed and added at the start, and at the end, around the longest shared stretch."""
    a, b, size = word.find(lemma), 0, len(lemma)
    if a < 0:
        a, b, size = SequenceMatcher(None, word[:60], lemma[:60], autojunk=False).find_longest_match()
    return (word[:a], lemma[:b]), (word[a + size :], lemma[b + size :])


@dataclass(frozen=True)
class Changes:
    """The ways in which one end of a word differs from its lemma's. The first changes nothing."""

    removed: list[str]
    added: list[str]

    @classmethod
    def usual(cls, changes: Iterable[tuple[str, str]]) -> Self:
        kept, additions = [("", "")], Counter[str]()
        for (removed, added), count in Counter(changes).most_common():
            additions[removed] += 1
            likely = count > 1 or len(removed) > 2
            if likely and additions[removed] <= MOST_ADDITIONS and 0 < len(removed + added) <= LONGEST_CHANGE:
                kept.append((removed, added))
        return cls([removed for removed, _ in kept], [added for _, added in kept])

    @cached_property
    def cuts(self) -> Spellings:
        return Spellings.of(self.removed)

    @cached_property
    def additions(self) -> Spellings:
        return Spellings.of(self.added)

    @cached_property
    def _by_removed(self) -> TagLexicon:
        return TagLexicon.count(combine(0, self.cuts.whole), np.arange(len(self.removed)))

    def fitting(self, end: Callable[[int], Keys], lengths: Ints) -> tuple[Ints, Ints]:
        """Each word and change that fits it, in order of word. `end` gives the keys of n letters."""
        index, sizes = self._by_removed, range(self.cuts.lengths.max() + 1)
        rows = np.stack(
            [index.find(combine(0, end(n))) * (lengths > n if n else 1) for n in sizes], 1
        ).ravel()
        owners, members = numbered_ranges(index.starts[rows], index.sizes[rows])
        return owners // len(sizes), index.tags[members]


@dataclass(frozen=True)
class _Candidates:
    """In order of word: the change at its start and end, whether capitals stay, and the folded result."""

    words: Ints
    heads: Ints
    tails: Ints
    cased: Ints
    keys: Keys
    # Features × candidates: places among the weights.
    features: Ints

    @cached_property
    def starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.words, prepend=-1))

    def scores(self, weights: np.ndarray) -> Floats:
        """Less the best score of the same word."""
        scores: Floats = weights.take(self.features).sum(axis=0, dtype=np.float32)
        return scores - np.maximum.reduceat(scores, self.starts)[self.words]


@dataclass(frozen=True)
class Lemmatiser:
    lemmas: list[str]
    # In these lexicons a "tag" is a place in `lemmas`: of a form with its tag, and of a normalised lemma.
    remembered: TagLexicon
    spellings: TagLexicon
    # The tags of each folded lemma, counted once for each form; and the words met anywhere.
    stems: TagLexicon
    attested: TagLexicon
    # Whether a form nearly always keeps its lemma under another tag.
    ignores_tag: bool
    heads: Changes
    tails: Changes
    weights: np.ndarray

    @classmethod
    def train(cls, gold: Gold, lemmas: Tokens, written: list[str], given: Ints, progress: Progress) -> Self:
        """lemmas: one for each token at the positions `given`; `written` has its forms as spelt."""
        tokens = gold.tokens
        forms, tags = tokens.ids[given], gold.answers[given]
        folded = tokens.folded_keys[forms]
        looked_up = [combine(1, tokens.keys[forms], tags), combine(2, folded, tags), combine(3, folded)]
        remembered = TagLexicon.count(np.concatenate(looked_up), np.tile(lemmas.ids, 3))
        _, first = np.unique(combine(0, looked_up[0], lemmas.ids), return_index=True)
        forms, tags, answers = forms[first], tags[first], lemmas.ids[first]
        by_tag, by_form = (remembered.find(keys[first]) for keys in looked_up[1:])
        lesser = 2 * remembered.totals[by_tag] <= remembered.totals[by_form]
        same = remembered.ranked(by_tag[lesser]) == remembered.ranked(by_form[lesser])
        _, distinct = np.unique(
            combine(0, tokens.folded_keys[forms], tags, lemmas.folded_keys[answers]), True
        )
        aligned = [
            _alignment(tokens.folded[form], lemmas.folded[lemma])
            for form, lemma in zip(forms[distinct].tolist(), answers[distinct].tolist(), strict=True)
        ]
        met = [tokens.folded_keys, combine(0, Spellings.of(list(gold.dictionary)).whole)]
        met += [gold.raw.folded_keys[np.bincount(gold.raw.ids) > 1]] if gold.raw else []
        untrained = cls(
            written,
            remembered,
            TagLexicon.count(lemmas.keys[lemmas.ids], lemmas.ids),
            TagLexicon.count(lemmas.folded_keys[answers[distinct]], tags[distinct]),
            TagLexicon.count(np.concatenate(met), np.repeat(np.arange(len(met)), list(map(len, met)))),
            bool(same.sum() > 0.8 * len(same)),
            Changes.usual(head for head, _ in aligned),
            Changes.usual(tail for _, tail in aligned),
            np.zeros(1 << WEIGHT_BITS, np.float32),
        )
        cased = lemmas.keys != lemmas.folded_keys
        return untrained._learn(tokens, forms, tags, lemmas.folded_keys[answers], cased[answers], progress)

    def _learn(
        self, tokens: Tokens, forms: Ints, tags: Ints, right: Keys, cased: Ints, progress: Progress
    ) -> Self:
        weights, squares = self.weights, np.full(len(self.weights), 1.0, np.float32)
        order = np.random.default_rng(0).permutation(len(forms))[:MOST_LESSONS]
        batches = []
        for part in np.array_split(order, len(order) // 100 + 1):
            progress(tr("Learning the lemmas"), None)
            found = self._candidates(_words(tokens, forms[part]), tags[part], right[part])
            capitals = (tokens.keys != tokens.folded_keys)[forms[part]] & cased[part]
            batches.append(
                (found, (found.keys == right[part][found.words]) & (found.cased == capitals[found.words]))
            )
        for _ in range(4):
            progress(tr("Learning the lemmas"), None)
            for found, correct in batches:
                odds = np.exp(found.scores(weights).clip(-30))
                all_odds, right_odds = (
                    np.bincount(found.words, o)[found.words] for o in (odds, odds * correct)
                )
                errors = (odds / all_odds - odds * correct / right_odds.clip(1e-30)) * (right_odds > 0)
                felt = np.flatnonzero(np.abs(errors) > 0.002)
                places, owners = np.unique(found.features[:, felt].ravel(), return_inverse=True)
                steps = np.bincount(owners, np.tile(errors[felt], len(found.features)))
                squares[places] += steps * steps
                weights[places] -= 0.4 * steps / np.sqrt(squares[places])
        return replace(self, weights=(np.rint(weights * 32) / 32).astype(np.float16))

    def _candidates(self, words: Tokens, tags: Ints, own: Keys | None = None) -> _Candidates:
        """own: in training, each word's lemma, which must not count as known through this word."""
        plain = words.plain
        word, head = self.heads.fitting(plain.prefix, plain.lengths)
        tail_words, tails = self.tails.fitting(plain.suffix, plain.lengths)
        edges = offsets_of(np.bincount(tail_words))
        capitals = words.keys != words.folded_keys
        pair, cased = numbered_ranges(np.zeros_like(word), 1 + capitals[word])
        triple, places = numbered_ranges(edges[word[pair]], np.diff(edges)[word[pair]])
        word, head, tail, cased = word[pair][triple], head[pair][triple], tails[places], cased[triple]
        start, end = self.heads.cuts.lengths[head], plain.lengths[word] - self.tails.cuts.lengths[tail]
        fits = (end > start) | (head + tail == 0)
        word, head, tail, cased, start, end = (part[fits] for part in (word, head, tail, cased, start, end))

        lead, shifts = (
            self.heads.additions.lengths[head],
            powers(BASE, plain.lengths.max() + LONGEST_CHANGE + 1),
        )
        keys = self.heads.additions.whole[head] + plain.part(start, end, word) * shifts[lead]
        keys = combine(0, keys + self.tails.additions.whole[tail] * shifts[lead + end - start])
        tag, rows = tags[word], self.stems.find(keys)
        others = np.minimum(self.stems.totals[rows] - (0 if own is None else keys == own[word]), 3)
        met = self.attested.classes[self.attested.find(keys)] * (keys != words.folded_keys[word])
        first = [plain.part(start, np.minimum(start + n, end), word) for n in (1, 2, 3)]
        last = [plain.part(np.maximum(end - n, start), end, word) for n in (1, 2, 3)]
        size = np.minimum(lead + end - start + self.tails.additions.lengths[tail], 12)
        head_tag, tail_tag, shape = combine(1, head, tag), combine(2, tail, tag), words.shapes[word]
        described = [
            *((head,), (head_tag,), (head, first[0]), (head, first[1]), (head_tag, first[0])),
            *(
                (tail,),
                (tail_tag,),
                (tail, last[0]),
                (tail, last[2]),
                (tail_tag, last[0]),
                (tail_tag, last[1]),
            ),
            *((self.heads.additions.whole[head], part) for part in first[1:]),
            *((self.tails.additions.whole[tail], part) for part in last[1:]),
            *((head, tail), (size,), (others,), (others, tag), (others, size), (met, others > 0)),
            (others > 1, self.stems.ranked(rows) * (others > 1), tag),
            *(
                (met, tail_tag),
                (cased, capitals[word], tag),
                (cased, shape, tag),
                (tail > 0, head > 0, shape),
            ),
        ]
        slots = [combine(kind, *parts) >> np.uint64(64 - WEIGHT_BITS) for kind, parts in enumerate(described)]
        return _Candidates(word, head, tail, cased, keys, np.stack(slots, dtype=np.int32, casting="unsafe"))

    def lemmatise(
        self, tokens: Tokens, written: Sequence[str], forms: Ints, tags: Ints, fold: Callable[[str], str]
    ) -> list[str]:
        """The lemma of each pair of a form and a tag. `written` has the forms before normalising."""
        folded = tokens.folded_keys[forms]
        rows = self.remembered.find(combine(1, tokens.keys[forms], tags))
        for keys in [combine(2, folded, tags), combine(3, folded)][: 1 + self.ignores_tag]:
            rows = np.where(rows > 0, rows, self.remembered.find(keys))
        lemmas = [self.lemmas[place] for place in self.remembered.ranked(rows).tolist()]
        unknown = np.flatnonzero(rows == 0)
        for at in range(0, len(unknown), 1000):
            part = unknown[at : at + 1000]
            words = _words(tokens, forms[part])
            found = self._candidates(words, tags[part])
            best = np.flatnonzero(found.scores(self.weights) == 0)
            best = best[np.diff(found.words[best], prepend=-1) > 0]
            listed = self.spellings.ranked(self.spellings.find(found.keys[best]))
            columns = (part, forms[part], found.heads[best], found.tails[best], found.cased[best], listed)
            for place, form, head, tail, cased, known in zip(*(c.tolist() for c in columns), strict=True):
                if known >= 0 and not cased:
                    lemmas[place] = self.lemmas[known]
                    continue
                start, end = (
                    len(self.heads.removed[head]),
                    len(tokens.folded[form]) - len(self.tails.removed[tail]),
                )
                if len(written[form]) == len(tokens.folded[form]):
                    stem = (tokens.forms if cased else tokens.folded)[form][start:end]
                else:
                    stem = _as_written(written[form], start, end, fold)
                    stem = stem if cased else stem.lower()
                lemmas[place] = self.heads.added[head] + stem + self.tails.added[tail] or written[form]
        return lemmas


def _words(tokens: Tokens, forms: Ints) -> Tokens:
    chosen = forms.tolist()
    return Tokens([tokens.forms[i] for i in chosen], [tokens.folded[i] for i in chosen], forms[:0], forms[:0])


def _as_written(word: str, start: int, end: int, fold: Callable[[str], str]) -> str:
    """The letters of `word` from `start` to `end` of its folded form, with the half-spaces between them."""
    ends = list(accumulate(len(fold(letter)) for letter in word))
    first = next((i for i, done in enumerate(ends) if done > start), 0)
    last = next((i for i, done in enumerate(ends) if done >= end), len(word))
    return word[first : last + 1]
