"""The dictionary against its corpus: what each has that the other lacks."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lexapp.corpus import Corpus
from lexapp.corpus.lexicon import Level
from lexapp.corpus.vectors import Array, Mask, pick
from lexapp.dictionary import Dictionary, Node
from lexapp.dictionary.replacing import Editor, RemoveField, SetField
from lexapp.dictionary.schema import HEADED
from lexapp.dictionary.search import reading
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.evidence.auto_search import entry_query, subject_at
from lexapp.project.tags import chosen_tags, tags_for, universal_tag

MOST_LISTED = 20_000
_NO_HEADWORDS = ("PUNCT", "SYM", "NUM", "X", "PROPN")


@dataclass(frozen=True)
class Gap:
    """A lemma, in one word class if the corpus is tagged, that has no entry."""

    lemma: str
    tag: str
    frequency: int


@dataclass(frozen=True)
class Coverage:
    # The share of running words that have an entry.
    share: float
    missing: list[Gap]
    # Of lemmas that have an entry, but none of this part of speech.
    other_classes: list[Gap]
    # Entry id -> its hits.
    frequencies: dict[str, int]
    # Letter, its percentage of the entries, and of the corpus's lemmas.
    letters: list[tuple[str, float, float]]

    @property
    def unattested(self) -> list[str]:
        return [entry_id for entry_id, count in self.frequencies.items() if not count]


def _digests(corpus: Corpus, gap: Gap) -> tuple[str, str]:
    """Words of an encrypted corpus are not stored in clear. The second is from before it was encrypted."""
    data = f"{corpus.profile.fold(gap.lemma)}\t{gap.tag}".encode()
    return corpus.digest(data), hashlib.sha256(data).digest()[:16].hex()


def ignore(dictionary: Dictionary, corpus: Corpus, language: str, gaps: Iterable[Gap]) -> None:
    ignored = dictionary.document("ignored", language) or {}
    dictionary.put_document("ignored", language, ignored | {_digests(corpus, gap)[0]: True for gap in gaps})


class _Rows:
    """The rows of the index by their lemma's and their word's folded spelling."""

    def __init__(self, corpus: Corpus) -> None:
        keys = corpus.vocabulary().lexicon.keys(Level.FOLDED).all()
        self._items = dict(zip(keys, corpus.vocabulary().lexicon.first_alike.tolist(), strict=True))
        self._sides = []
        for name in ("lemma", "word"):
            items = corpus.vocabulary(name).of_rows
            order = np.argsort(items, kind="stable")
            self._sides.append((order, items[order].searchsorted(np.arange(len(keys) + 1))))

    def of(self, keys: Iterable[str], side: int) -> list[int]:
        order, bounds = self._sides[side]
        items = filter(None, map(self._items.get, keys))
        return [row for item in items for row in order[bounds[item] : bounds[item + 1]].tolist()]


def compare(dictionary: Dictionary, corpus: Corpus, language: str, progress: Progress = silent) -> Coverage:
    schema, profile, counts = dictionary.schema, corpus.profile, corpus.index.row_counts
    rows, chosen, known = _Rows(corpus), chosen_tags(dictionary, language), corpus.universal_tags
    universal = {tag: known.get(tag, "") for tag in corpus.tags}
    listed, classed = np.zeros(len(counts), np.bool_), np.zeros(len(counts), np.bool_)
    masks: dict[str, Mask | None] = {}
    frequencies, initials = dict[str, int](), Counter[str]()
    for entry in reading(dictionary, dictionary.index.ids(language), progress, tr("Comparing")):
        initials[profile.initial(schema.headword(entry))] += 1
        for head in schema.below(entry, *HEADED):
            if not (subject := subject_at(schema, entry, head.id)):
                continue
            kind = next(filter(None, map(universal_tag, subject.parts_of_speech)), None)
            spellings = profile.fold_all(profile.headword_forms(subject.headword, kind, corpus.has_lemmas))
            forms = profile.fold_all(subject.forms)
            own = np.unique(
                np.array(
                    (rows.of(spellings, 0) or rows.of(spellings, 1) + rows.of(forms, 0)) + rows.of(forms, 1),
                    np.int64,
                )
            )
            listed[own] = True
            for name in set(subject.parts_of_speech) - set(masks):
                tags = tags_for(name, universal, chosen)
                masks[name] = corpus.rows_tagged(tags) if tags else None
            fitting = [mask[own] for name in subject.parts_of_speech if (mask := masks[name]) is not None]
            own = (
                own[np.logical_or.reduce(fitting)]
                if fitting and len(fitting) == len(subject.parts_of_speech)
                else own
            )
            classed[own] = True
            if head is entry:
                simple = subject.headword.isalpha() and not subject.own_query
                made = None if simple or len(own) else entry_query(corpus, subject, chosen)
                frequencies[entry.id] = (
                    len(corpus.search(made.query, made.mode)) if made else int(counts[own].sum())
                )
    lemmas = corpus.vocabulary()
    words = pick(lemmas.is_word, lemmas.of_rows)
    eligible = words & ~corpus.rows_tagged(_NO_HEADWORDS)
    ignored = dictionary.document("ignored", language) or {}

    def gaps(mask: Mask, least_share: float) -> list[Gap]:
        return [
            gap
            for gap in _gaps(corpus, counts * mask, least_share)
            if not ignored or ignored.keys().isdisjoint(_digests(corpus, gap))
        ]

    share = float(counts[words & listed].sum() / max(counts[words].sum(), 1))
    return Coverage(
        share,
        gaps(eligible & ~listed, 0),
        gaps(eligible & listed & ~classed, 0.1),
        frequencies,
        _letters(corpus, initials, counts * eligible),
    )


def _gaps(corpus: Corpus, counts: Array, least_share: float) -> list[Gap]:
    """A class that is a small share of its lemma's lines is likelier to be the tagger's error."""
    lemmas, classes = corpus.vocabulary(), corpus.index.attribute("upos")
    pairs, places = np.unique(
        lemmas.of_rows.astype(np.int64) * len(classes.lexicon) + classes.ids, return_inverse=True
    )
    totals = np.bincount(places, counts).astype(np.int64)
    items, kinds = np.divmod(pairs, len(classes.lexicon))
    kept = np.flatnonzero((totals > 1) & (totals >= max(least_share, 0.05) * lemmas.frequencies[items]))
    found = (
        Gap(lemmas.name(items[at]), classes.lexicon.values[kinds[at]], int(totals[at]))
        for at in kept[np.argsort(-totals[kept], kind="stable")][:MOST_LISTED].tolist()
    )
    # Without tags, a word that is mostly written with a capital is taken for a name.
    return [
        gap
        for gap in found
        if (gap.tag or not gap.lemma[0].isupper()) and not any(map(str.isdigit, gap.lemma))
    ]


def _letters(corpus: Corpus, entries: Counter[str], counts: Array) -> list[tuple[str, float, float]]:
    lemmas = corpus.vocabulary()
    keys = lemmas.lexicon.values.some(np.flatnonzero(lemmas.count(counts) > 1))
    starts, initials = Counter(key[:4] for key in keys), Counter[str]()
    for start, count in starts.items():
        initials[corpus.profile.initial(start)] += count
    letters = sorted({*entries, *initials}, key=corpus.profile.sort_key)
    return [
        (
            letter,
            100 * entries[letter] / max(entries.total(), 1),
            100 * initials[letter] / max(initials.total(), 1),
        )
        for letter in letters
    ]


@dataclass(frozen=True)
class Bands:
    """A bulk edit: stars for the commonest entries."""

    stars: dict[str, str]

    @classmethod
    def of(cls, coverage: Coverage, limits: Sequence[int]) -> "Bands":
        """The `limits[0]` commonest get most stars, those up to `limits[1]` one fewer, and so on."""
        ranked = sorted(coverage.frequencies, key=lambda entry_id: -coverage.frequencies[entry_id])
        return cls(
            {
                entry_id: "★" * sum(rank < limit for limit in limits) * bool(coverage.frequencies[entry_id])
                for rank, entry_id in enumerate(ranked)
            }
        )

    def editor(self, dictionary: Dictionary) -> Editor:
        name = dictionary.schema.for_role("frequency", "entry").name

        def edit(entry: Node) -> Node:
            stars = self.stars.get(entry.id)
            return (SetField(name, stars) if stars else RemoveField(name)).editor(dictionary)(entry)

        return edit
