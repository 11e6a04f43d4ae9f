"""Which corpora a project uses, and those of them that are open."""

import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from lexapp.corpus import passwords
from lexapp.corpus.edits_file import deliver_edits, edits_files, missing_edits
from lexapp.corpus.header import SUFFIX, header_at, read_header
from lexapp.corpus.keys import Keys
from lexapp.dictionary import Dictionary
from lexapp.errors import LexappError
from lexapp.files import remove_dead_drafts
from lexapp.messages import Message, tr
from lexapp.project.corpora.places import (
    CORPUS,
    ORDER,
    StoredLink,
    confine,
    note_place,
    read_links,
    relative_path,
)
from lexapp.project.corpora.places import CorpusLink as CorpusLink
from lexapp.project.corpora.query_log import QueryLog
from lexapp.project.corpora.swapping import Holder
from lexapp.project.jobs import Runner, run_here
from lexapp.revisions.ids import new_id
from lexapp.text import Profile
from lexapp.text.languages import base_language

if TYPE_CHECKING:
    from lexapp.corpus import Corpus

# "closing": hits of the open corpus must be let go. "changed": its file, keys or link are new, so open it
# again. "chosen": it is now its language's corpus. "edited": it has other tags, metadata or subcorpora.
Happening = Literal["closing", "changed", "chosen", "edited"]


@dataclass(frozen=True)
class CorpusEvent:
    what: Happening
    link: CorpusLink
    # The one that is closing.
    corpus: "Corpus | None" = None


class MissingCorpusError(LexappError):
    """The file is not where the project last saw it."""


class OtherCorpusError(MissingCorpusError):
    """Another corpus is in its place."""


class Corpora(Holder):
    """Links are documents, so a colleague's copy has them too, but Undo leaves them alone.

    Which corpus a language uses now, and where this computer found a file, belong to this copy.
    """

    def __init__(
        self, dictionary: Dictionary, run: Runner = run_here, notices: list[Message] | None = None
    ) -> None:
        """What the user should be told is appended to `notices`."""
        super().__init__(run)
        self.dictionary = dictionary
        self.notices = [] if notices is None else notices
        # Both are called on whichever thread is at work.
        self.watchers: list[Callable[[CorpusEvent], None]] = []
        self.on_open: list[Callable[[CorpusLink, Corpus], None]] = []
        self._opening = threading.RLock()
        # By link id: the link, the corpus, and the language's profile when it was opened.
        self._open: dict[str, tuple[CorpusLink, Corpus, Profile]] = {}
        # By their lock's id. They outlast closing, so that a rebuilt corpus opens without its password.
        self._keys: dict[str, Keys] = {}

    def links(self, language: str | None = None) -> list[CorpusLink]:
        return [
            link
            for link in read_links(self.dictionary)
            if language is None or base_language(language) == base_language(link.language)
        ]

    def link(self, link_id: str) -> CorpusLink | None:
        return next((link for link in self.links() if link.id == link_id), None)

    def current(self, language: str) -> CorpusLink | None:
        links, chosen = self.links(language), self.dictionary.local(ORDER, [])
        return max(links, key=lambda link: chosen.index(link.id) if link.id in chosen else -1, default=None)

    def choose(self, link: CorpusLink) -> None:
        others = [key for key in self.dictionary.local(ORDER, []) if key != link.id]
        self.dictionary.set_local(ORDER, [*others, link.id])
        self.tell_watchers("chosen", link)

    def attach(
        self,
        path: Path,
        language: str = "",
        name: str = "",
        keys: Keys | None = None,
        password: str | None = None,
    ) -> CorpusLink:
        """Make the file the current corpus of a language. A corpus that is linked already keeps its link.

        Without a `language` it is the corpus's own, and to read that an encrypted one must be unlocked.
        """
        path = path.resolve()
        corpus_id = read_header(path).id
        if not language:
            from lexapp.corpus.container import Container
            from lexapp.corpus.contents import Contents

            with Contents(Container(path, password, keys)) as contents:
                language, keys = contents.profile.code, contents.keys
        links = self.links()
        same = [link for link in links if link.path.resolve() == path]
        same += [link for link in links if link.corpus_id == corpus_id and not link.found]
        key, name = (same[0].id, name or same[0].name) if same else (new_id(), name or path.stem)
        link = CorpusLink(key, name, language, path, corpus_id, True)
        self._store(link, StoredLink(name, language, relative_path(self.dictionary, path), corpus_id))
        note_place(self.dictionary, link.id, path, corpus_id)
        if keys:
            self._keys[keys.lock.id] = keys
        self.choose(link)
        return link

    def rename(self, link: CorpusLink, name: str) -> None:
        if stored := self.dictionary.read(CORPUS, link.id):
            self._store(link, replace(stored, name=name))
            self.tell_watchers("changed", link)

    def detach(self, link: CorpusLink) -> None:
        """The file stays."""
        self._store(link, None)
        self._forget_keys(link)

    def relocate(self, link: CorpusLink, path: Path, *, replacing: bool = False) -> None:
        """Say where the corpus is now, or will be put. Another is refused, unless it is `replacing`."""
        corpus_id = read_header(path).id if path.exists() else link.corpus_id
        if link.corpus_id not in ("", corpus_id) and not replacing:
            raise OtherCorpusError(
                tr(
                    "{path} is a different corpus. Choose the file of “{name}”.",
                    path=path,
                    name=link.name,
                )
            )
        if not link.corpus_id and path.exists() and not link.path.exists():
            # Renamed before it was ever opened by this version, so its edits have only their name.
            for edits in edits_files(link.path):
                deliver_edits(edits, path)
                edits.unlink()
        note_place(self.dictionary, link.id, path, corpus_id)
        self.tell_watchers("changed", link)

    def confine(self, paths: Mapping[str, Path]) -> None:
        """Look for these links' files only there and beside the project, as an unpacked copy must."""
        confine(self.dictionary, paths)

    def new_path(self, name: str) -> Path:
        """A free file name beside the project."""
        project = self.dictionary.path
        stem = " - ".join([project.stem, re.sub(r"[^\w ()-]+", " ", name).strip()[:60] or "corpus"])
        paths = (project.with_name(f"{stem}{f' {n}' if n > 1 else ''}{SUFFIX}") for n in count(1))
        taken = {link.path for link in self.links()}
        return next(path for path in paths if not path.exists() and path not in taken)

    def open(self, link: CorpusLink, password: str | None = None) -> "Corpus":
        """The same corpus each time, until its file or the language's profile changes. Any thread may ask."""
        profile = self.dictionary.profile(link.language)
        own_profile = profile if self.dictionary.has_own_profile(link.language) else None
        link = self._located(link)
        with self._opening:
            _, corpus, opened_with = self._open.get(link.id, (None, None, None))
            current = corpus and not corpus.superseded and (corpus.path, opened_with) == (link.path, profile)
            if corpus and current and password is None:
                fresh = False
            else:
                corpus, fresh = self._open_anew(link, password, own_profile), True
                self._open[link.id] = link, corpus, profile
        if fresh:
            self._welcome(link, corpus)
        elif corpus.edits.outdated:
            corpus.edits.refresh()
        return corpus

    def is_open(self, link_id: str) -> bool:
        opened = self._open.get(link_id)
        return opened is not None and not opened[1].superseded

    def lock(self, link: CorpusLink) -> None:
        """Close the corpus, and have the project and the keyring forget how to open it."""
        if (header := header_at(link.path)) and header.lock:
            passwords.forget(header.lock)
        self._forget_keys(link)

    @contextmanager
    def letting_go(self, path: Path, keys: Keys | None) -> Iterator[None]:
        links = [link for link in self.links() if link.path.resolve() == path.resolve()]
        try:
            with self._opening:
                for link in links:
                    self._close(link.id)
                if keys:
                    self._keys[keys.lock.id] = keys
                yield
        finally:
            for link in links:
                self.tell_watchers("changed", link)

    def tell_watchers(self, what: Happening, link: CorpusLink, corpus: "Corpus | None" = None) -> None:
        for watcher in list(self.watchers):
            watcher(CorpusEvent(what, link, corpus))

    def close(self) -> None:
        with self._opening:
            for link_id in list(self._open):
                self._close(link_id)
            self._keys.clear()

    def _located(self, link: CorpusLink) -> CorpusLink:
        link = self.link(link.id) or replace(link, found=False)
        if link.found:
            return link
        was_open = self._open.get(link.id)
        self._close(link.id)
        if not link.path.is_file():
            raise MissingCorpusError(
                tr(
                    "The corpus “{name}” is not at {path}. Connect its disk, or show where it is now.",
                    name=link.name,
                    path=link.path,
                )
            )
        header = read_header(link.path)
        if not was_open or was_open[0].path != link.path:
            raise OtherCorpusError(
                tr(
                    "The corpus “{name}” is not at {path}: another corpus is there. Show where it is "
                    "now, or use the other one.",
                    name=link.name,
                    path=link.path,
                )
            )
        self.notices.append(
            tr(
                "Another corpus was put in the place of {path}. The project uses that one now.",
                path=link.path,
            )
        )
        return replace(link, corpus_id=header.id, found=True)

    def _open_anew(self, link: CorpusLink, password: str | None, profile: Profile | None) -> "Corpus":
        from lexapp.corpus import Corpus

        if link.id in self._open and self._open[link.id][1].superseded:
            self._close(link.id)
        keys = None if password else self._keys.get(read_header(link.path).key_id)
        corpus = Corpus.open(link.path, password, keys=keys, profile=profile, author=self.dictionary.author)
        self._close(link.id)
        if corpus.keys:
            self._keys[corpus.key_id] = corpus.keys
        return corpus

    def _welcome(self, link: CorpusLink, corpus: "Corpus") -> None:
        remove_dead_drafts(link.path.parent)
        if missing := missing_edits(corpus.secrets):
            self.notices.append(missing)
        # A project that is read-only, or busy, can still be read.
        with suppress(LexappError, OSError):
            note_place(self.dictionary, link.id, link.path, corpus.id)
        QueryLog(corpus.secrets, link.id)
        for hook in self.on_open:
            hook(link, corpus)

    def _close(self, link_id: str) -> None:
        with self._opening:
            if opened := self._open.pop(link_id, None):
                link, corpus, _ = opened
                self.tell_watchers("closing", link, corpus)
                corpus.close()

    def _forget_keys(self, link: CorpusLink) -> None:
        with self._opening:
            self._close(link.id)
            if header := header_at(link.path):
                self._keys.pop(header.key_id, None)
        self.tell_watchers("changed", link)

    def _store(self, link: CorpusLink, stored: StoredLink | None) -> None:
        with self.dictionary.transaction(tr("Change corpora"), undoable=False):
            self.dictionary.write(CORPUS, link.id, stored)
