"""An open corpus."""

import hashlib
import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from lexapp.corpus.container import Container, read_lock
from lexapp.corpus.edit_merging import items, record_changes
from lexapp.corpus.edits import Edits, read_edits, sidecar_path, write_edits
from lexapp.corpus.errors import PasswordError, QueryError
from lexapp.corpus.hits import CONTEXT_TOKENS, Hits
from lexapp.corpus.index import Index
from lexapp.corpus.keys import Keys, is_sealed
from lexapp.corpus.lines import Line, LineWriter, Passage
from lexapp.corpus.query.conditions import Conditions
from lexapp.corpus.query.cql import parse_cql
from lexapp.corpus.query.match import find
from lexapp.corpus.query.plan import Planner
from lexapp.corpus.query.simple import parse_words
from lexapp.corpus.query.tree import LONGEST_QUERY, QueryTree
from lexapp.corpus.references import References
from lexapp.corpus.spans import Spans
from lexapp.corpus.texts import Selection, Texts
from lexapp.corpus.vectors import Mask, pick
from lexapp.corpus.vocabulary import Vocabulary
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.text import Profile

if TYPE_CHECKING:
    from lexapp.corpus.good_examples import Ranker

MODES = ("simple", "regex", "cql")


@dataclass(frozen=True)
class Correction:
    """None leaves the tag or lemma as it was built."""

    tag: str | None = None
    lemma: str | None = None


class Corpus:
    """Searches may run in several threads at once. A search that overlaps an edit should be run again."""

    def __init__(self, container: Container, profile: Profile | None = None) -> None:
        self._container, self._info = container, container.info
        self.path, self.keys = container.path, container.keys
        self.profile = profile or Profile.from_data(self._info["profile"])
        self.index = Index(container, self.profile)
        self._editing = threading.Lock()
        self._edits = Edits()
        self._vocabularies: dict[str, Vocabulary] = {}
        self._corrected: dict[int, str] = {}  # position -> its key among the corrections
        self.texts = Texts(container, self.profile, {})

    @classmethod
    def open(
        cls,
        path: str | os.PathLike[str],
        password: str | None = None,
        *,
        keys: Keys | None = None,
        profile: Profile | None = None,
    ) -> "Corpus":
        """An encrypted corpus needs its `password`, the `keys` of an earlier opening, or a remembered
        password; else PasswordError. A `profile` replaces the one that the corpus was built with.
        """
        corpus = cls(Container(Path(path), password, keys), profile)
        corpus._apply(read_edits(corpus.path, corpus.keys))
        if corpus.keys and read_edits(corpus.path, None) == corpus._edits:
            with suppress(OSError):  # left in clear by an encryption that was interrupted at its very end
                sidecar_path(corpus.path, None).unlink(missing_ok=True)
        return corpus

    @staticmethod
    def is_encrypted(path: Path) -> bool:
        return read_lock(path) is not None

    def close(self) -> None:
        """Let go of the file, which Windows insists on before it is replaced."""
        self.index = Index(self._container, self.profile)
        self.texts = Texts(self._container, self.profile, {})
        self._forget_statistics()
        self._container.close()

    def _forget_statistics(self) -> None:
        self._vocabularies = {}
        vars(self).pop("ranker", None)

    def __enter__(self) -> "Corpus":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def verify(self, progress: Progress = silent) -> None:
        """Read the whole file; DamagedError if any of it has changed."""
        self._container.verify(progress)

    # What it holds

    @property
    def token_count(self) -> int:
        return self.index.size

    @property
    def sentence_count(self) -> int:
        return int(self._info["sentences"])

    @property
    def encrypted(self) -> bool:
        return self.keys is not None

    @property
    def has_tags(self) -> bool:
        return len(self.index.attribute("tag").lexicon) > 1

    @property
    def has_lemmas(self) -> bool:
        """Without lemmas, each word is its own."""
        return bool(self._info["lemmas"])

    @property
    def tagger_name(self) -> str | None:
        """The tagger that tagged any of the texts."""
        name: str | None = self._info["tagger"]
        return name

    @property
    def tags(self) -> dict[str, int]:
        """Each tag and its frequency, commonest first."""
        counts = zip(
            self.index.attribute("tag").lexicon.values.all(), self.index.tag_counts.tolist(), strict=True
        )
        return {tag: count for tag, count in sorted(counts, key=lambda pair: -pair[1]) if tag and count}

    @property
    def universal_tags(self) -> dict[str, str]:
        """Tag -> universal tag, for the tags that have one."""
        return {tag: universal for tag in self.tags if (universal := self.index.universal_tag(tag))}

    def vocabulary(self, attribute: str = "lemma") -> Vocabulary:
        if attribute not in self._vocabularies:
            self._container.prepare()
            self._vocabularies[attribute] = Vocabulary(self.index, attribute)
        return self._vocabularies[attribute]

    @cached_property
    def ranker(self) -> "Ranker":
        """Orders hits by how well they would serve as examples."""
        from lexapp.corpus.good_examples import Ranker

        return Ranker(self)

    def rows_tagged(self, tags: Iterable[str]) -> Mask:
        """Which rows of the index have one of these tags, or universal tags."""
        attribute, wanted = self.index.attribute("tag"), set(tags)
        chosen = [
            tag in wanted or self.index.universal_tag(tag) in wanted for tag in attribute.lexicon.values.all()
        ]
        return pick(np.array(chosen), attribute.ids)

    def lemma_hits(self, lemma: str, tags: Iterable[str] = ()) -> Hits:
        """Case is ignored. With no tags, any will do."""
        vocabulary, tags = self.vocabulary(), list(tags)
        item = vocabulary.find(lemma)
        return Hits(
            self,
            Spans.concatenate([])
            if item is None
            else Spans(vocabulary.positions(item, self.rows_tagged(tags) if tags else None)),
        )

    # Searching

    def search(
        self,
        query: str | QueryTree,
        mode: str = "simple",
        *,
        loose: bool = False,
        within: Selection | str | None = None,
        progress: Progress = silent,
    ) -> Hits:
        """Hits in corpus order; QueryError for a bad query.

        `loose` ignores accents and variant letters. `within` is a subcorpus's name, or a selection.
        """
        self._container.prepare(progress)
        try:
            tree = self.parse(query, mode) if isinstance(query, str) else query
            conditions = Conditions(self.index, loose, progress)
            scopes = [conditions.of_texts(condition, self.texts) for condition in tree.within]
            plan = Planner(self.index, conditions).plan(tree.pattern)
            hits = Hits(self, find(plan, self.index, progress) if plan else Spans.concatenate([]))
        except QueryError as error:
            raise QueryError(error.reason, error.position, query if isinstance(query, str) else "") from None
        for scope in scopes:
            hits = hits.within(scope)
        return hits.within(within) if within else hits

    def parse(self, query: str, mode: str = "simple") -> QueryTree:
        if mode not in MODES:
            raise LexappError(tr("“{mode}” is not a kind of query. Choose simple, regex or cql.", mode=mode))
        if not query.strip():
            raise QueryError(tr("Type a word to search for."))
        if len(query) > LONGEST_QUERY:
            raise QueryError(
                tr("a query can be at most {longest_query:,} characters long.", longest_query=LONGEST_QUERY),
                LONGEST_QUERY,
            )
        if mode == "cql":
            return parse_cql(query)
        tags = self.index.attribute("tag").lexicon.values.all()
        return parse_words(query, regex=mode == "regex", split=self.profile.words, tags=tags)

    def line(self, start: int, end: int, width: int = CONTEXT_TOKENS) -> Line:
        """The line for any stretch of tokens of one text."""
        return self._writer.line(start, end, width)

    def context(self, start: int, end: int, sentences: int = 2) -> Passage:
        """A stretch with so many more sentences on each side, and each word's tag and lemma."""
        return self._writer.passage(start, end, sentences)

    def reference(self, start: int, end: int, *, plain: bool = False) -> str:
        """A short string that `resolve` leads back to this stretch, also after rebuilding or retagging.

        A `plain` one is not encrypted, and so is only for `set_notes`.
        """
        return self._references.name(start, end, plain=plain)

    def resolve(self, references: Iterable[str]) -> list[tuple[int, int] | None]:
        """The start and end of each, or None if its sentence is no longer in the corpus."""
        return self._references.resolve(references)

    def hits_of(self, references: Iterable[str]) -> Hits:
        """Those that still resolve, in corpus order."""
        places = np.array(sorted(set(filter(None, self.resolve(references)))), np.int32).reshape(-1, 2)
        return Hits(self, Spans(places[:, 0].copy(), places[:, 1] - places[:, 0]))

    # Editing. Each change is stored at once.

    @property
    def corrections(self) -> dict[int, Correction]:
        """By token position."""
        return {at: Correction(**self._edits.corrections[key]) for at, key in self._corrected.items()}

    def correct(
        self, positions: Iterable[int], *, tag: str | None = None, lemma: str | None = None
    ) -> dict[int, Correction]:
        """Give tokens another tag or lemma. Returns what `set_corrections` takes to undo it."""
        old = self.corrections
        earlier = {int(position): old.get(position, Correction()) for position in positions}
        self.set_corrections(
            {at: Correction(tag or was.tag, lemma or was.lemma) for at, was in earlier.items()}
        )
        return earlier

    def set_corrections(self, corrections: Mapping[int, Correction]) -> None:
        """An empty Correction gives the token back what it was built with."""
        with self._changing() as edits:
            for position, correction in corrections.items():
                if not 0 <= position < self.token_count:
                    raise LexappError(
                        tr("The corpus has no token at position {position}.", position=position)
                    )
                key = self._references.name(position, position + 1, plain=True)
                for stale in (key, self._corrected.get(position, key)):
                    edits.corrections.pop(stale, None)
                if values := {name: value for name, value in vars(correction).items() if value}:
                    edits.corrections[key] = values

    def edit_texts(self, changes: Mapping[str, Mapping[str, str]]) -> None:
        """Text id -> metadata fields to set; the field "source" is the label. An empty value removes one."""
        with self._changing() as edits:
            for text_id, fields in changes.items():
                edits.texts[text_id] = {**edits.texts.get(text_id, {}), **fields}

    @property
    def subcorpora(self) -> Mapping[str, Selection]:
        return self._edits.subcorpora

    def subcorpus(self, name: str) -> Selection:
        if name not in self.subcorpora:
            raise LexappError(tr("{path} has no subcorpus “{name}”.", path=self.path, name=name))
        return self.subcorpora[name]

    def set_subcorpus(self, name: str, selection: Selection | None) -> None:
        """None removes it."""
        with self._changing() as edits:
            edits.subcorpora.pop(name, None)
            if selection is not None:
                self.texts.select(selection)
                edits.subcorpora[name] = {
                    field: [values] if isinstance(values, str) else list(values)
                    for field, values in selection.items()
                }

    def notes(self, kind: str) -> Mapping[str, Any]:
        return self._edits.notes.get(kind, {})

    def set_notes(self, kind: str, changes: Mapping[str, Any]) -> None:
        """Plain data that is as secret as the corpus. None removes a key."""
        with self._changing() as edits:
            merged = {**edits.notes.get(kind, {}), **changes}
            edits.notes[kind] = {key: value for key, value in merged.items() if value is not None}

    # Secrets. In a plain corpus these change nothing, so callers need not ask which it is.

    @property
    def is_owner(self) -> bool:
        """False only if the reader's password opened it."""
        return not self.keys or self.keys.owner

    def require_owner(self, action: str) -> None:
        """OwnerOnlyError for a reader. `action` completes "does not let you ..."."""
        if self.keys:
            self.keys.require_owner(action)

    def seal(self, data: bytes) -> bytes:
        """Data derived from the corpus, made as secret as the corpus is."""
        return self.keys.seal(data) if self.keys else data

    def unseal(self, data: bytes) -> bytes:
        """Data that was never sealed comes back as it is."""
        if not is_sealed(data):
            return data
        if not self.keys:
            raise PasswordError(tr("This data was encrypted with a key that the corpus no longer has."))
        return self.keys.unseal(data)

    def digest(self, data: bytes) -> str:
        """A name for the data that, if the corpus is encrypted, does not confirm a guess at it."""
        return (self.keys.digest("digest", data) if self.keys else hashlib.sha256(data).digest())[:16].hex()

    @cached_property
    def reference_keys(self) -> list[str]:
        """The keys of references made now or earlier, which a new build of this corpus must be given."""
        own = [self.keys.digest("references").hex()] if self.keys else []
        return list(dict.fromkeys([*own, *self._info["reference_keys"]]))

    @property
    def _references(self) -> References:
        return References(
            self.index, self.texts, list(map(bytes.fromhex, self.reference_keys)), self.encrypted
        )

    @property
    def _writer(self) -> LineWriter:
        return LineWriter(self.index, self.texts, self._references)

    @contextmanager
    def _changing(self) -> Iterator[Edits]:
        with self.editing() as edits:
            before = items(edits)
            yield edits
            record_changes(edits, before)

    @property
    def edits(self) -> Edits:
        return self._edits

    @contextmanager
    def editing(self) -> Iterator[Edits]:
        """The sidecar's contents, stored when the block ends. The caller keeps their history."""
        # Read afresh, so that what a colleague stored meanwhile is kept.
        with self._editing:
            lock = read_lock(self.path)
            if (lock and lock.id) != (self.keys and self.keys.lock.id):
                raise LexappError(
                    tr("{path} has been encrypted or decrypted meanwhile. Open it again.", path=self.path)
                )
            edits = read_edits(self.path, self.keys)
            yield edits
            write_edits(self.path, self.keys, edits)
            self._apply(edits)

    def _apply(self, edits: Edits) -> None:
        if edits.texts != self._edits.texts:
            self.texts = Texts(self._container, self.profile, edits.texts)
        if edits.corrections != self._edits.corrections:
            known = {key: position for position, key in self._corrected.items()}
            new = [key for key in edits.corrections if key not in known]
            for key, place in zip(new, self.resolve(new), strict=True):
                if place and place[1] - place[0] == 1:  # a token that has since been split is not guessed at
                    known[key] = place[0]
            self._corrected = {known[key]: key for key in edits.corrections if key in known}
            values = {position: edits.corrections[key] for position, key in self._corrected.items()}
            self.index.correct({at: (value.get("tag"), value.get("lemma")) for at, value in values.items()})
            self._forget_statistics()
        self._edits = edits
