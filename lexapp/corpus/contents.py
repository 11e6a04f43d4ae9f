"""What a corpus holds: its tokens, texts and lines. Hits and statistics stand on this."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np

from lexapp.corpus.container import Container
from lexapp.corpus.errors import OwnerOnlyError, QueryError
from lexapp.corpus.index import Index
from lexapp.corpus.keys import Heritage, Right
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
from lexapp.messages import plural, tr
from lexapp.progress import Progress, silent
from lexapp.text import Profile

MODES = ("simple", "regex", "cql")
CONTEXT_TOKENS = 15


class Contents:
    """By itself it is the file as it was built. `Corpus` lays its users' edits over it."""

    def __init__(self, container: Container, profile: Profile | None = None) -> None:
        self._container = container
        self._info = container.info
        self.path = container.path
        self.keys = container.keys
        self.secrets = container.secrets
        self.id = container.header.id
        self.key_id = container.header.key_id
        self.profile = profile or Profile.from_data(self._info["profile"])
        self.index = Index(container, self.profile)
        self.texts = Texts(container, self.profile, {})
        self.subcorpora: Mapping[str, Selection] = {}
        # What has been worked out from the tags and lemmas, by whose it is. A correction empties it.
        self.statistics: dict[object, Any] = {}

    def close(self) -> None:
        """Let go of the file, which Windows insists on before it is replaced."""
        self.index = Index(self._container, self.profile)
        self.texts = Texts(self._container, self.profile, {})
        self.statistics = {}
        self._container.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def superseded(self) -> bool:
        """Whether it has been closed, or its file has been replaced, since it was opened."""
        return self._container.superseded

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
        known, name = self.statistics, (Vocabulary, attribute)
        if name not in known:
            self._container.prepare()
            known[name] = Vocabulary(self.index, attribute)
        vocabulary: Vocabulary = known[name]
        return vocabulary

    def rows_tagged(self, tags: Iterable[str]) -> Mask:
        """Which rows of the index have one of these tags, or universal tags."""
        attribute, wanted = self.index.attribute("tag"), set(tags)
        chosen = [
            tag in wanted or self.index.universal_tag(tag) in wanted for tag in attribute.lexicon.values.all()
        ]
        return pick(np.array(chosen), attribute.ids)

    def subcorpus(self, name: str) -> Selection:
        if name not in self.subcorpora:
            raise LexappError(tr("{path} has no subcorpus “{name}”.", path=self.path, name=name))
        return self.subcorpora[name]

    # Searching

    def matches(
        self, query: str | QueryTree, mode: str, loose: bool, progress: Progress
    ) -> tuple[Spans, list[Mask]]:
        """Where the query's pattern matches, and the texts that each of its `within` clauses allows."""
        self._container.prepare(progress)
        try:
            tree = self.parse(query, mode) if isinstance(query, str) else query
            conditions = Conditions(self.index, loose, progress)
            scopes = [conditions.of_texts(condition, self.texts) for condition in tree.within]
            plan = Planner(self.index, conditions).plan(tree.pattern)
            return find(plan, self.index, progress) if plan else Spans.concatenate([]), scopes
        except QueryError as error:
            raise QueryError(error.reason, error.position, query if isinstance(query, str) else "") from None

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

    # Secrets. In a plain corpus these change nothing, so callers need not ask which it is.

    @property
    def is_owner(self) -> bool:
        """False only if the reader's password opened it."""
        return not self.keys or self.keys.owner

    def require_owner(self, right: Right) -> None:
        """OwnerOnlyError for a reader."""
        if self.keys:
            self.keys.require_owner(right)

    def limit_reader(self, lines: int, most: int) -> None:
        """OwnerOnlyError if a reader takes more than `most` lines, which would be an export."""
        if lines > most and not self.is_owner:
            raise OwnerOnlyError(
                plural(
                    "The reader's password lets you take {count:,} line at a time. Take a sample, or ask "
                    "the corpus's owner.",
                    "The reader's password lets you take {count:,} lines at a time. Take a sample, or ask "
                    "the corpus's owner.",
                    most,
                )
            )

    def digest(self, data: bytes) -> str:
        """A name for the data that, if the corpus is encrypted, does not confirm a guess at it."""
        return (self.keys.digest("digest", data) if self.keys else hashlib.sha256(data).digest())[:16].hex()

    @cached_property
    def reference_keys(self) -> list[str]:
        """The keys of references made now or earlier."""
        own = [self.keys.digest("references").hex()] if self.keys else []
        return list(dict.fromkeys([*own, *self._info["reference_keys"]]))

    @property
    def heritage(self) -> Heritage:
        return Heritage(self.id, self.reference_keys, self.secrets.sealing)

    @property
    def _references(self) -> References:
        keys = list(map(bytes.fromhex, self.reference_keys))
        return References(self.index, self.texts, keys, self.encrypted)

    @property
    def _writer(self) -> LineWriter:
        return LineWriter(self.index, self.texts, self._references)
