"""The dictionary against its corpus: what each has that the other lacks."""

import hashlib
import hmac
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from lexapp.corpus import Corpus, Hits, QueryError
from lexapp.corpus.lexicon import Level
from lexapp.corpus.vectors import Array, Mask, pick
from lexapp.dictionary import Dictionary, Node
from lexapp.dictionary.replacing import Editor, RemoveField, SetField, apply
from lexapp.dictionary.schema import HEADED
from lexapp.dictionary.search import reading
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.document_kinds import IGNORED
from lexapp.project.evidence.auto_search import Subject, entry_query, subject_at
from lexapp.project.opened import OpenProject
from lexapp.project.tags import chosen_tags, tags_for, universal_tag

MOST_LISTED = 20_000
_NO_HEADWORDS = ("PUNCT", "SYM", "NUM", "X", "PROPN")


@dataclass(frozen=True)
class Gap:
    """A lemma, in one word class if the corpus is tagged, that has no entry."""

    lemma: str
    tag: str
    frequency: int

    def hits(self, corpus: Corpus) -> Hits:
        return corpus.lemma_hits(self.lemma, [self.tag] if self.tag else [])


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


def digests(corpus: Corpus, gap: Gap) -> list[str]:
    """The names under which a gap may have been ignored; the first is the one to store now.

    That of an encrypted corpus's word is keyed as references are, since those keys outlast decrypting.
    """
    data = f"{corpus.profile.fold(gap.lemma)}\t{gap.tag}".encode()
    plain = hashlib.sha256(data).hexdigest()[:32]
    keyed = [
        hmac.digest(bytes.fromhex(key), b"ignored\0" + data, "sha256")[:16].hex()
        for key in corpus.reference_keys
    ]
    # Projects of version 0.1 hold `corpus.digest`.
    return [*keyed, plain, corpus.digest(data)] if corpus.encrypted else [plain, *keyed]


def ignore(dictionary: Dictionary, corpus: Corpus, language: str, gaps: Iterable[Gap]) -> None:
    ignored = dictionary.read(IGNORED, language) or {}
    dictionary.write(IGNORED, language, ignored | {digests(corpus, gap)[0]: True for gap in gaps})


class _Rows:
    """Which rows of the index a headword stands for."""

    def __init__(self, corpus: Corpus, chosen: Mapping[str, list[str]]) -> None:
        self._corpus, self._chosen = corpus, chosen
        known = corpus.universal_tags
        self._universal = {tag: known.get(tag, "") for tag in corpus.tags}
        self._masks: dict[str, Mask | None] = {}
        keys = corpus.vocabulary().lexicon.keys(Level.FOLDED).all()
        self._items = dict(zip(keys, corpus.vocabulary().lexicon.first_alike.tolist(), strict=True))
        # Attribute -> the rows in order of their item, and where each item's rows begin.
        self._sorted = {}
        for name in ("lemma", "word"):
            items = corpus.vocabulary(name).of_rows
            order = np.argsort(items, kind="stable")
            self._sorted[name] = order, items[order].searchsorted(np.arange(len(keys) + 1))

    def spelled(self, subject: Subject) -> Array:
        """Of any tag."""
        profile = self._corpus.profile
        kind = next(filter(None, map(universal_tag, subject.parts_of_speech)), None)
        spellings = profile.fold_all(profile.headword_forms(subject.headword, kind, self._corpus.has_lemmas))
        forms = profile.fold_all(subject.forms)
        own = self._of("lemma", spellings) or self._of("word", spellings) + self._of("lemma", forms)
        return np.unique(np.array(own + self._of("word", forms), np.int64))

    def classed(self, rows: Array, parts_of_speech: Sequence[str]) -> Array:
        """Those with a tag of one of the parts of speech; all, if any of these has no tags."""
        for name in set(parts_of_speech) - set(self._masks):
            tags = tags_for(name, self._universal, self._chosen)
            self._masks[name] = self._corpus.rows_tagged(tags) if tags else None
        fitting = [mask[rows] for name in parts_of_speech if (mask := self._masks[name]) is not None]
        if not fitting or len(fitting) < len(parts_of_speech):
            return rows
        kept: Array = rows[np.logical_or.reduce(fitting)]
        return kept

    def _of(self, attribute: str, keys: Iterable[str]) -> list[int]:
        order, bounds = self._sorted[attribute]
        items = filter(None, map(self._items.get, keys))
        return [row for item in items for row in order[bounds[item] : bounds[item + 1]].tolist()]


def compare(dictionary: Dictionary, corpus: Corpus, language: str, progress: Progress = silent) -> Coverage:
    schema, counts = dictionary.schema, corpus.index.row_counts
    chosen = chosen_tags(dictionary, language)
    rows = _Rows(corpus, chosen)
    # Whether each row has an entry, and whether it has one of its own part of speech.
    listed, classed = np.zeros((2, len(counts)), np.bool_)
    frequencies: dict[str, int] = {}
    initials = Counter[str]()
    for entry in reading(dictionary, dictionary.index.ids(language), progress, tr("Comparing")):
        initials[corpus.profile.initial(schema.headword(entry))] += 1
        for head in schema.below(entry, *HEADED):
            if not (subject := subject_at(schema, entry, head.id)):
                continue
            spelled = rows.spelled(subject)
            own = rows.classed(spelled, subject.parts_of_speech)
            listed[spelled] = classed[own] = True
            if head is not entry:
                continue
            if subject.own_query or not (len(own) or subject.headword.isalpha()):
                with suppress(QueryError):  # The entry's own query is wrong, which its concordance says.
                    made = entry_query(corpus, subject, chosen)
                    frequencies[entry.id] = len(corpus.search(made.query, made.mode))
            frequencies.setdefault(entry.id, int(counts[own].sum()))
    lemmas = corpus.vocabulary()
    words = pick(lemmas.is_word, lemmas.of_rows)
    eligible = words & ~corpus.rows_tagged(_NO_HEADWORDS)
    ignored = dictionary.read(IGNORED, language) or {}

    def gaps(mask: Mask, least_share: float) -> list[Gap]:
        return [
            gap
            for gap in _gaps(corpus, counts * mask, least_share)
            if not ignored or ignored.keys().isdisjoint(digests(corpus, gap))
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
class _Bands:
    """A bulk edit: stars for the commonest entries."""

    stars: dict[str, str]

    @classmethod
    def of(cls, coverage: Coverage, limits: Sequence[int]) -> "_Bands":
        """The `limits[0]` commonest get most stars, those up to `limits[1]` one fewer, and so on."""
        attested = [entry_id for entry_id, count in coverage.frequencies.items() if count]
        ranked = sorted(attested, key=coverage.frequencies.__getitem__, reverse=True)
        return cls({each: "★" * sum(rank < limit for limit in limits) for rank, each in enumerate(ranked)})

    def editor(self, dictionary: Dictionary) -> Editor:
        name = dictionary.schema.for_role("frequency", "entry").name

        def edit(entry: Node) -> Node:
            stars = self.stars.get(entry.id)
            return (SetField(name, stars) if stars else RemoveField(name)).editor(dictionary)(entry)

        return edit


def fill_bands(
    coverage: Coverage, limits: Sequence[int], project: OpenProject, progress: Progress = silent
) -> int:
    """Set the frequency band of every entry that was compared. Returns how many changed."""
    bands = _Bands.of(coverage, limits)
    return apply(project.dictionary, bands, list(coverage.frequencies), tr("Frequency bands"), progress)
