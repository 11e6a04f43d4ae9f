"""Ranking lines by how well their sentences would serve as dictionary examples."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexapp.arrays import offsets_of, ranges
from lexapp.corpus.collocations import Collocations, window
from lexapp.corpus.contents import Contents
from lexapp.corpus.hits import Hits
from lexapp.corpus.lexicon import Level
from lexapp.corpus.vectors import Array, Mask, changes, pick, stable_order
from lexapp.errors import LexappError
from lexapp.messages import Message, together, tr
from lexapp.progress import Progress, silent

# Fault -> what a line that has it is told. The profile gives each a weight.
FAULTS = {
    "fragment": tr("not a whole sentence"),
    "length": tr("too short or too long"),
    "rare_words": tr("rare words"),
    "names": tr("names"),
    "numbers": tr("numbers"),
    "signs": tr("brackets, quotation marks or other signs"),
    "clauses": tr("many commas"),
    "leaning": tr("leans on the sentence before"),
    "pronouns": tr("pronouns with nothing to refer to"),
    "repeated": tr("the word stands more than once"),
    "no_collocate": tr("no typical collocate"),
    "duplicate": tr("nearly the same as a better line"),
    "same_source": tr("better lines come from the same text"),
}
# Bits of a row of the index.
_RARE, _CAPITAL, _NAME, _NUMBER, _SIGN, _COMMA, _PRONOUN, _WORD, _LEANS, _STOP, _SMALL = range(11)
# No more than this many lines are ranked; beyond them a sample is as good.
MOST_RANKED = 100_000
_LONGEST, _COMPARED = 60, 60


@dataclass(frozen=True)
class Ranking:
    """`hits` are in order, the best first. The arrays are in corpus order."""

    hits: Hits
    penalties: dict[str, Array]

    def why(self, start: int) -> Message:
        at = int(self.hits.spans.starts.searchsorted(start))
        if at == len(self.hits) or self.hits.spans.starts[at] != start:
            return together()
        faults = sorted(
            (
                (float(values[at]), FAULTS[name])
                for name, values in self.penalties.items()
                if values[at] >= 0.05
            ),
            reverse=True,
        )
        total = sum(float(values[at]) for values in self.penalties.values())
        score = round(100 * float(np.exp(-total / 4)))
        if not faults:
            return tr("Score {score} of 100: a whole, short sentence of common words", score=score)
        return together(
            tr("Score {score} of 100", score=score), *(tr("− {fault}", fault=text) for _, text in faults)
        )


class Ranker:
    """`ranker_of` keeps one, since it first describes every word of the corpus."""

    def __init__(self, corpus: Contents) -> None:
        self.corpus, self._index = corpus, corpus.index
        self._settings = corpus.profile.section("evidence")
        try:
            self._weights = {name: float(self._settings["weights"][name]) for name in FAULTS}
            self._shortest, self._longest = map(int, self._settings["length"])
        except (KeyError, TypeError, ValueError) as error:
            raise LexappError(
                tr("The profile's settings for best examples lack a weight or the lengths.")
            ) from error

    @cached_property
    def _traits(self) -> Array:
        """The bits of each row."""
        words, lemmas = self.corpus.vocabulary("word"), self.corpus.vocabulary()
        values, ids = words.lexicon.values, self._index.attribute("word").ids

        def containing(characters: str) -> Mask:
            wanted = np.zeros(len(values), np.bool_)
            for character in characters:
                wanted[values.containing(character)] = True
            return pick(wanted, ids)

        def listed(name: str) -> Mask:
            wanted = np.zeros(len(values), np.bool_)
            wanted[
                [
                    n
                    for word in str(self._settings.get(name, "")).split()
                    for n in words.lexicon.find(word, Level.FOLDED)
                ]
            ] = True
            return pick(wanted, ids)

        firsts = [value[:1] for value in values.all()]
        capital, small, digit = (
            pick(np.fromiter(map(test, firsts), np.bool_, len(firsts)), ids)
            for test in (str.isupper, str.islower, str.isdigit)
        )
        is_word, frequencies = pick(words.is_word, ids), lemmas.frequencies
        # Common words are those that make up 92% of the running text.
        ordered = np.sort(frequencies)[::-1]
        enough = max(
            ordered[min(int(np.cumsum(ordered).searchsorted(0.92 * self._index.size)), len(ordered) - 1)], 3
        )
        stop, comma = containing(".!?؟۔।。") & ~is_word & ~digit, containing(",،") & ~digit
        bits = {
            _RARE: is_word & (pick(frequencies, lemmas.of_rows) < enough),
            _CAPITAL: capital & ~listed("capitalised_words"),
            _NAME: self.corpus.rows_tagged(["PROPN"]),
            _NUMBER: digit | containing("0123456789"),
            _SIGN: (~is_word & ~digit & ~stop & ~comma & ~listed("plain_signs")) | containing("/@*_|"),
            _COMMA: comma,
            _PRONOUN: listed("pronouns"),
            _WORD: is_word,
            _LEANS: listed("leaning_words"),
            _STOP: stop & ~containing("…") & ~listed("trailing_off"),
            _SMALL: small,
        }
        traits = np.zeros(len(ids), np.uint16)
        for bit, mask in bits.items():
            traits |= mask.astype(np.uint16) << bit
        return traits

    def rank(self, hits: Hits, progress: Progress = silent) -> Ranking:
        hits = hits.sample(MOST_RANKED).sorted()
        if not len(hits):
            return Ranking(hits, {})
        index, spans = self._index, hits.spans
        sentences = index.sentences_at(spans.starts)
        starts, ends = index.sentence_bounds[sentences], index.sentence_bounds[sentences + 1]
        sizes = np.minimum(ends - starts, _LONGEST)
        firsts = offsets_of(sizes)[:-1]
        rows = pick(index.stream, ranges(starts, starts + sizes))
        traits, first, last = (
            pick(self._traits, rows),
            *(pick(self._traits, pick(index.stream, at)) for at in (starts, ends - 1)),
        )
        progress(tr("Ranking"), 0.3)

        def count(bit: int, among: Array = traits) -> Array:
            return np.add.reduceat((among >> bit & 1).astype(np.uint8), firsts).astype(np.float32)

        own = pick(self._traits, pick(index.stream, spans.starts))
        inner = traits.copy()
        inner[firsts] &= np.uint16(0xFFFF ^ 1 << _CAPITAL)
        words = count(_WORD) * (ends - starts) / sizes
        lemmas = self.corpus.vocabulary()
        same = pick(lemmas.of_rows, rows) == np.repeat(lemmas.at(spans.starts), sizes)
        faults = {
            "fragment": (first >> _SMALL & 1)
            + (~first >> _WORD & 1) * 0.5
            + (~last >> _STOP & 1)
            + (count(_STOP) > 1),
            "length": np.maximum(self._shortest - words, 0) + np.maximum(words - self._longest, 0) / 2,
            "rare_words": np.maximum(count(_RARE) - (own >> _RARE & 1), 0),
            "names": np.maximum(count(_NAME, inner | inner << (_NAME - _CAPITAL)) - (own >> _NAME & 1), 0),
            "numbers": count(_NUMBER),
            "signs": np.minimum(count(_SIGN), 3),
            "clauses": np.maximum(count(_COMMA) - 0.6, 0),
            "leaning": first >> _LEANS & 1,
            "pronouns": np.minimum(count(_PRONOUN), 3),
            "repeated": np.add.reduceat(same.view(np.uint8), firsts) > 1,
            "no_collocate": 1 - self._typicality(hits),
        }
        penalties = {name: values.astype(np.float32) * self._weights[name] for name, values in faults.items()}
        progress(tr("Ranking"), 0.8)
        order = _best_first(penalties)
        penalties["duplicate"] = self._duplicates(order, sentences, starts, ends) * self._weights["duplicate"]
        penalties["same_source"] = (
            np.minimum(_earlier(order, self.corpus.texts.bounds.searchsorted(starts, "right")), 3).astype(
                np.float32
            )
            * self._weights["same_source"]
        )
        return Ranking(hits.reordered(_best_first(penalties)), penalties)

    def _typicality(self, hits: Hits) -> Array:
        """From 0 to 1: how near the strongest collocate in each line comes to the word's strongest of all."""
        lemmas = self.corpus.vocabulary()
        found, best = Collocations(hits, 3, 3), np.zeros(len(hits), np.float32)
        strength, scores = np.zeros(len(lemmas), np.float32), found.scores("log_dice")[:40]
        strength[found.items[:40]] = np.clip(1 - (scores.max(initial=0) - scores) / 5, 0, 1)
        for _, items in window(self._index, lemmas, hits.spans, 3, 3):
            np.maximum(best, pick(strength, items), out=best)
        return best

    def _duplicates(self, order: Array, sentences: Array, starts: Array, ends: Array) -> Array:
        repeated = (
            _earlier(order, np.unique(self._index.sentence_hashes[sentences], return_inverse=True)[1]) > 0
        ).astype(np.float32)
        lemmas, kept = self.corpus.vocabulary(), list[set[int]]()
        for at in order[repeated[order] == 0][:_COMPARED].tolist():
            words = set(lemmas.of_rows[self._index.stream[starts[at] : ends[at]]].tolist())
            if any(len(words & other) > 0.6 * len(words | other) for other in kept):
                repeated[at] = 1
            else:
                kept.append(words)
        return repeated


def ranker_of(corpus: Contents) -> Ranker:
    known = corpus.statistics
    if Ranker not in known:
        known[Ranker] = Ranker(corpus)
    ranker: Ranker = known[Ranker]
    return ranker


def _best_first(penalties: dict[str, Array]) -> Array:
    return np.argsort(sum(penalties.values()), kind="stable")


def _earlier(order: Array, groups: Array) -> Array:
    """For each hit, how many of its group come before it in the order."""
    by_group = order[stable_order([groups[order]])]
    places = np.arange(len(order))
    counts = np.empty(len(order), np.int64)
    counts[by_group] = places - np.maximum.accumulate(places * changes(groups[by_group]))
    return counts
