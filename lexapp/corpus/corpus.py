"""An open corpus: searching it, and editing it."""

import getpass
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lexapp.corpus.container import Container
from lexapp.corpus.contents import Contents
from lexapp.corpus.edit_history import EditConflict
from lexapp.corpus.edit_revisions import CORRECTIONS, SUBCORPORA, TEXTS, EditRevision, Item
from lexapp.corpus.edits import Edits
from lexapp.corpus.good_examples import Ranker, ranker_of
from lexapp.corpus.header import read_header
from lexapp.corpus.hits import Hits
from lexapp.corpus.keys import Keys
from lexapp.corpus.query.tree import QueryTree
from lexapp.corpus.rekeying import rekey
from lexapp.corpus.spans import Spans
from lexapp.corpus.texts import Selection, Texts
from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent
from lexapp.text import Profile


@dataclass(frozen=True)
class Correction:
    """None leaves the tag or lemma as it was built."""

    tag: str | None = None
    lemma: str | None = None


class Corpus(Contents):
    """Searches may run in several threads at once. A search that overlaps an edit should be run again."""

    def __init__(self, container: Container, profile: Profile | None = None, author: str = "") -> None:
        super().__init__(container, profile)
        # A correction's key -> its token, and back. A token has several keys if its text was renamed.
        self._positions: dict[str, int] = {}
        self._keys_at: dict[int, list[str]] = {}
        # Rises when tags, lemmas, metadata or subcorpora change.
        self.generation = 0
        self.edits = Edits(self.secrets, author or getpass.getuser(), self._apply, self._fits)

    @classmethod
    def open(
        cls,
        path: str | os.PathLike[str],
        password: str | None = None,
        *,
        keys: Keys | None = None,
        profile: Profile | None = None,
        author: str = "",
    ) -> "Corpus":
        """An encrypted corpus needs its `password`, the `keys` of an earlier opening, or a remembered
        password; else PasswordError. A `profile` replaces the one that the corpus was built with.
        """
        container = Container(Path(path).absolute(), password, keys)
        try:
            corpus = cls(container, profile, author)
            corpus.edits.refresh()
            if corpus.encrypted:
                rekey(corpus.secrets, corpus.edits.released_changes())
        except BaseException:
            container.close()
            raise
        return corpus

    def close(self) -> None:
        # If a cloud folder has swapped the edits file, some revisions may be only in memory.
        with suppress(LexappError, OSError):
            if not self._container.closed and self.edits.outdated:
                self.edits.refresh()
        super().close()

    @staticmethod
    def is_encrypted(path: Path) -> bool:
        return read_header(path).lock is not None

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
        hits = Hits.of_query(self, query, mode, loose, progress)
        return hits.within(within) if within else hits

    def lemma_hits(self, lemma: str, tags: Iterable[str] = ()) -> Hits:
        """Case is ignored. With no tags, any will do."""
        return Hits.of_lemma(self, lemma, tags)

    def hits_of(self, references: Iterable[str]) -> Hits:
        """Those that still resolve, in corpus order."""
        places = np.array(sorted(set(filter(None, self.resolve(references)))), np.int32).reshape(-1, 2)
        return Hits(self, Spans(places[:, 0].copy(), places[:, 1] - places[:, 0]))

    @property
    def ranker(self) -> Ranker:
        """Orders hits by how well they would serve as examples."""
        return ranker_of(self)

    # Editing. Each change is stored at once.

    @property
    def corrections(self) -> dict[int, Correction]:
        """By token position."""
        found = {position: self._correction_at(position) for position in list(self._keys_at)}
        return {position: each for position, each in found.items() if each.tag or each.lemma}

    def correct(
        self, positions: Iterable[int], *, tag: str | None = None, lemma: str | None = None
    ) -> dict[int, Correction]:
        """Give tokens another tag or lemma. Returns what `set_corrections` takes to undo it."""
        earlier: dict[int, Correction] = {}

        def changes() -> dict[Item, Any]:
            earlier.update({position: self._correction_at(position) for position in map(int, positions)})
            return self._items_for(
                {at: Correction(tag or was.tag, lemma or was.lemma) for at, was in earlier.items()}
            )

        self.edits.change(changes)
        return earlier

    def set_corrections(self, corrections: Mapping[int, Correction]) -> None:
        """An empty Correction gives the token back what it was built with."""
        self.edits.change(lambda: self._items_for(corrections))

    def edit_texts(self, changes: Mapping[str, Mapping[str, str]]) -> None:
        """Text id -> metadata fields to set; the field "source" is the label. An empty value removes one."""
        self.edits.change(
            lambda: {
                (TEXTS, text_id): {**(self.edits.value(TEXTS, text_id) or {}), **_as_text(fields)}
                for text_id, fields in changes.items()
            }
        )

    def set_subcorpus(self, name: str, selection: Selection | None) -> None:
        """None removes it."""
        stored = None
        if selection is not None:
            self.texts.select(selection)
            stored = {
                field: [values] if isinstance(values, str) else list(map(str, values))
                for field, values in selection.items()
            }
        self.edits.change(lambda: {(SUBCORPORA, name): stored})

    def notes(self, kind: str) -> Mapping[str, Any]:
        return self.edits.table(kind)

    def set_notes(self, kind: str, changes: Mapping[str, Any]) -> None:
        """Plain data that is as secret as the corpus. None removes a key."""
        self.edits.change(lambda: {(kind, key): value for key, value in changes.items()})

    def describe(self, conflict: EditConflict) -> Message:
        """What a conflict is about."""
        if conflict.table == SUBCORPORA:
            return tr("The subcorpus “{name}”", name=conflict.key)
        if conflict.table == TEXTS:
            names = (text.name for text in self.texts if text.id == conflict.key)
            return tr("The metadata of “{name}”", name=next(names, conflict.key))
        if place := self.resolve([conflict.key])[0]:
            line = self.line(*place)
            if conflict.table == CORRECTIONS:
                return tr("“{word}” in “{sentence}”", word=line.node, sentence=line.sentence)
            return tr("The tags of “{sentence}”", sentence=line.sentence)
        if conflict.table == CORRECTIONS:
            return tr("A word in a text that this corpus no longer has")
        return tr("A note on “{name}”", name=conflict.key)

    def _correction_at(self, position: int) -> Correction:
        for key in self._keys_at.get(position, ()):
            if value := self.edits.value(CORRECTIONS, key):
                return Correction(value.get("tag"), value.get("lemma"))
        return Correction()

    def _items_for(self, corrections: Mapping[int, Correction]) -> dict[Item, Any]:
        items: dict[Item, Any] = {}
        references = self._references
        for position, correction in corrections.items():
            if not 0 <= position < self.token_count:
                raise LexappError(tr("The corpus has no token at position {position}.", position=position))
            key = references.name(position, position + 1, plain=True)
            self._place(key, int(position))
            items |= {(CORRECTIONS, other): None for other in self._keys_at[position]}
            values = {name: value for name, value in vars(correction).items() if value}
            items[CORRECTIONS, key] = _as_text(values) or None
        return items

    def _place(self, key: str, position: int) -> None:
        if key not in self._positions:
            self._positions[key] = position
            self._keys_at[position] = sorted([*self._keys_at.get(position, ()), key])

    def _fits(self, revisions: list[EditRevision]) -> bool:
        """Whether most of the places that they name are in this corpus."""
        places = self.resolve([each.key for each in revisions if self._references.is_one(each.key)][:200])
        return 2 * places.count(None) < len(places)

    def _apply(self, items: list[Item]) -> None:
        tables = {table for table, _ in items}
        if TEXTS in tables:
            self.texts = Texts(self._container, self.profile, self.edits.table(TEXTS))
        if SUBCORPORA in tables:
            self.subcorpora = self.edits.table(SUBCORPORA)
        keys = [key for table, key in items if table == CORRECTIONS]
        new = [key for key in keys if key not in self._positions]
        for key, place in zip(new, self.resolve(new), strict=True):
            if place and place[1] - place[0] == 1:  # a token that has since been split is not guessed at
                self._place(key, place[0])
        if positions := {self._positions[key] for key in keys if key in self._positions}:
            now = {position: self._correction_at(position) for position in positions}
            self.index.correct({position: (each.tag, each.lemma) for position, each in now.items()})
            self.statistics = {}
        if tables & {CORRECTIONS, TEXTS, SUBCORPORA}:
            self.generation += 1


def _as_text(fields: Mapping[str, object]) -> dict[str, str]:
    """A number from a script would make the stored revision unreadable."""
    return {str(name): "" if value is None else str(value) for name, value in fields.items()}
