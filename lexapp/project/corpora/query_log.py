"""A user's earlier and saved queries of one corpus.

They are kept in the user's own folder, sealed if the corpus is. In the project they would live on in its
revisions and backups, in clear, when a corpus is encrypted later.
"""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.folders import user_folder
from lexapp.messages import tr

if TYPE_CHECKING:
    from lexapp.corpus import Corpus, Keys

VERSION = 1
_HISTORY = 50


def _folder() -> Path:
    folder = user_folder("data") / "queries"
    folder.mkdir(exist_ok=True)
    return folder


def _mark(corpus: Path) -> str:
    return hashlib.sha256(os.fsencode(corpus.resolve())).hexdigest()[:16]


def reseal_queries(corpus: Path, old: "Keys | None", new: "Keys | None") -> None:
    """Call when a corpus has been encrypted or decrypted. It covers every project that uses the corpus."""
    from lexapp.corpus.keys import is_sealed

    for path in _folder().glob(f"{_mark(corpus)}.*"):
        data = path.read_bytes()
        with suppress(LexappError):  # sealed for an earlier corpus at that place
            if is_sealed(data) and not old:
                continue
            data = old.unseal(data) if old and is_sealed(data) else data
            with replacing(path) as draft:
                draft.write_bytes(new.seal(data) if new else data)


class QueryLog:
    """Its file is named after both the corpus's place and its link, so that either can find it."""

    def __init__(self, corpus: "Corpus", link_id: str) -> None:
        self._corpus = corpus
        name = hashlib.sha256(link_id.encode()).hexdigest()[:16]
        self._path = _folder() / f"{_mark(corpus.path)}.{name}"
        if not self._path.exists() and (moved := next(_folder().glob(f"[!.]*.{name}"), None)):
            self._path.write_bytes(moved.read_bytes())
            moved.unlink()
        data = self._read()
        # Each is a query and its mode. The newest is first.
        self.history: list[tuple[str, str]] = [(query, mode) for query, mode in data.get("history", [])]
        self.saved: dict[str, tuple[str, str]] = {n: (q, m) for n, (q, m) in data.get("saved", {}).items()}
        self.subcorpus: str = data.get("subcorpus", "")
        if data and corpus.encrypted and self._path.read_bytes().startswith(b"{"):
            self._write()

    def add(self, query: str, mode: str) -> None:
        self.history = list(dict.fromkeys([(query, mode), *self.history]))[:_HISTORY]
        self._write()

    def clear_history(self) -> None:
        self.history = []
        self._write()

    def save(self, name: str, query: str, mode: str) -> None:
        self.saved[name] = query, mode
        self._write()

    def forget(self, name: str) -> None:
        self.saved.pop(name, None)
        self._write()

    def choose_subcorpus(self, name: str) -> None:
        self.subcorpus = name
        self._write()

    def _read(self) -> dict[str, Any]:
        if not self._path.exists():
            return {}
        try:
            data = dict(json.loads(self._corpus.unseal(self._path.read_bytes())))
        except (LexappError, ValueError, TypeError):
            return {}  # The corpus has been made anew under other keys. That must not keep it from opening.
        if data.get("version", 0) > VERSION:
            raise LexappError(
                tr("{path} was written by a newer version of lexapp. Update lexapp.", path=self._path)
            )
        return data

    def _write(self) -> None:
        from lexapp.corpus import Corpus

        if not self._corpus.encrypted and Corpus.is_encrypted(self._corpus.path):
            return  # Another program has encrypted it since it was opened.
        data = {"version": VERSION, "history": self.history, "saved": self.saved, "subcorpus": self.subcorpus}
        with replacing(self._path) as draft:
            draft.write_bytes(self._corpus.seal(json.dumps(data).encode()))
