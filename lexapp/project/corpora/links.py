"""Which corpus files a project uses, and those of them that are open."""

import os
import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from lexapp.dictionary import Dictionary
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.revisions.ids import new_id

if TYPE_CHECKING:
    from lexapp.corpus import Corpus
    from lexapp.corpus.keys import Keys

SUFFIX = ".lexcorpus"


class MissingCorpusError(LexappError):
    """The file is not where the project last saw it."""


@dataclass(frozen=True)
class CorpusLink:
    """A project's note of a corpus. The id lasts when the file is renamed, moved or rebuilt."""

    id: str
    name: str
    language: str
    path: Path


class Corpora:
    """Links are documents, so a colleague's copy has them too, but Undo leaves them alone.

    Which corpus a language uses now, and where this computer found a file, belong to this copy.
    """

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._opening = threading.RLock()
        # By link id: the corpus, and what its file and profile were when it was opened.
        self._open: dict[str, tuple[Corpus, object]] = {}
        # By link id. They outlast closing, so that a rebuilt corpus opens without its password.
        self._keys: dict[str, Keys] = {}

    def links(self, language: str | None = None) -> list[CorpusLink]:
        places = self._dictionary.local("corpus_places", {})
        return [
            CorpusLink(key, data["name"], data["language"], self._place(data["path"], places.get(key)))
            for key, data in self._dictionary.documents("corpus").items()
            if language is None or _same_language(language, data["language"])
        ]

    def current(self, language: str) -> CorpusLink | None:
        links, chosen = self.links(language), self._dictionary.local("corpus_order", [])
        return max(links, key=lambda link: chosen.index(link.id) if link.id in chosen else -1, default=None)

    def choose(self, link: CorpusLink) -> None:
        others = [key for key in self._dictionary.local("corpus_order", []) if key != link.id]
        self._dictionary.set_local("corpus_order", [*others, link.id])

    def attach(self, path: Path, language: str, name: str = "", keys: "Keys | None" = None) -> CorpusLink:
        """Make the file the current corpus of the language. A file that is linked already keeps its link."""
        path = path.resolve()
        known = next((link for link in self.links() if link.path.resolve() == path), None)
        key, name = (known.id, name or known.name) if known else (new_id(), name or path.stem)
        link = CorpusLink(key, name, language, path)
        self._store(link, {"name": name, "language": language, "path": self._relative(path)})
        self.relocate(link, path)
        self.choose(link)
        if keys:
            self._keys[link.id] = keys
        return link

    def rename(self, link: CorpusLink, name: str) -> None:
        self._store(link, {**(self._dictionary.document("corpus", link.id) or {}), "name": name})

    def detach(self, link: CorpusLink) -> None:
        """The file stays."""
        self._store(link, None)
        self.lock(link)

    def relocate(self, link: CorpusLink, path: Path) -> None:
        places = self._dictionary.local("corpus_places", {})
        self._dictionary.set_local("corpus_places", {**places, link.id: str(path.resolve())})

    def new_path(self, name: str) -> Path:
        """A free file name beside the project."""
        project = self._dictionary.path
        stem = " - ".join([project.stem, re.sub(r"[^\w ()-]+", " ", name).strip()[:60] or "corpus"])
        paths = (project.with_name(f"{stem}{f' {n}' if n > 1 else ''}{SUFFIX}") for n in count(1))
        taken = {link.path for link in self.links()}
        return next(path for path in paths if not path.exists() and path not in taken)

    def open(self, link: CorpusLink, password: str | None = None) -> "Corpus":
        """The same corpus each time, until its file or the language's profile changes. Any thread may ask."""
        from lexapp.corpus import Corpus

        profile = self._dictionary.profile(link.language)
        with self._opening:
            if not link.path.is_file():
                raise MissingCorpusError(
                    tr(
                        "The corpus “{name}” is no longer at {path}. Connect its disk, or show "
                        "where it is now.",
                        name=link.name,
                        path=link.path,
                    )
                )
            status = link.path.stat()
            state = (link.path, status.st_ino, status.st_size, status.st_mtime_ns, profile)
            if password is None and link.id in self._open and self._open[link.id][1] == state:
                return self._open[link.id][0]
            keys = None if password else self._keys.get(link.id)
            own = profile if self._dictionary.document("profile", link.language) else None
            corpus = Corpus.open(link.path, password, keys=keys, profile=own)
            self._open[link.id] = corpus, state
            if corpus.keys:
                self._keys[link.id] = corpus.keys
            return corpus

    def release(self, link: CorpusLink, keys: "Keys | None" = None) -> None:
        """Close the file so that it can be replaced. `keys` are those that it will have then."""
        with self._opening:
            if keys:
                self._keys[link.id] = keys
            if opened := self._open.pop(link.id, None):
                opened[0].close()

    def lock(self, link: CorpusLink) -> None:
        """Close the file and forget its keys."""
        self.release(link)
        self._keys.pop(link.id, None)

    def close(self) -> None:
        with self._opening:
            while self._open:
                self._open.popitem()[1][0].close()
            self._keys.clear()

    def _store(self, link: CorpusLink, data: Mapping[str, str] | None) -> None:
        with self._dictionary.transaction(tr("Change corpora"), undoable=False):
            self._dictionary.put_document("corpus", link.id, data)

    def _relative(self, path: Path) -> str:
        try:
            return Path(os.path.relpath(path, self._dictionary.path.resolve().parent)).as_posix()
        except ValueError:  # on another drive
            return path.as_posix()

    def _place(self, relative: str, found: str | None) -> Path:
        beside = Path(os.path.normpath(self._dictionary.path.resolve().parent / relative))
        return Path(found) if found and not beside.exists() and Path(found).exists() else beside


def _same_language(one: str, other: str) -> bool:
    from lexapp.text.languages import base_language

    return base_language(one) == base_language(other)
