"""A user's earlier and saved queries of one corpus.

They are kept in the user's own folder, sealed if the corpus is. In the project they would live on in its
revisions and backups, in clear, when a corpus is encrypted later.
"""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from lexapp.corpus.derived import read_derived, write_derived
from lexapp.corpus.errors import ReplacedError
from lexapp.corpus.keys import Secrets
from lexapp.errors import LexappError
from lexapp.folders import user_folder
from lexapp.side_files import safe_name

VERSION = 1
_HISTORY = 50


class QueryLog:
    """Opening it gathers the corpus's logs from under its former keys, and those of version 1."""

    def __init__(self, secrets: Secrets, link_id: str) -> None:
        self._secrets = secrets
        # Each is a query and its mode. The newest is first.
        self.history: list[tuple[str, str]] = []
        self.saved: dict[str, tuple[str, str]] = {}
        self.subcorpus = ""
        (folder := user_folder("data") / "queries").mkdir(exist_ok=True)
        name = safe_name(secrets.corpus)
        self._path = folder / f"{name}.{safe_name(secrets.key)}.v{VERSION}"
        by_link = hashlib.sha256(link_id.encode()).hexdigest()[:16]
        files = dict.fromkeys([self._path, *folder.glob(f"{name}.*"), *folder.glob(f"[!.]*.{by_link}")])
        others = [file for file in files if self._take(file) and file != self._path]
        if others and self._write():
            for file in others:
                file.unlink(missing_ok=True)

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

    def _take(self, file: Path) -> bool:
        """A log that is damaged, newer or under another key must not keep the corpus from opening."""
        with suppress(LexappError, OSError, ValueError, TypeError, KeyError, AttributeError):
            data = json.loads(read_derived(file, self._secrets))
            if data["version"] <= VERSION:
                history = [(query, mode) for query, mode in data["history"]]
                saved = {name: (query, mode) for name, (query, mode) in data["saved"].items()}
                self.history = list(dict.fromkeys([*self.history, *history]))[:_HISTORY]
                self.saved = saved | self.saved
                self.subcorpus = self.subcorpus or data["subcorpus"]
                return True
        return False

    def _write(self) -> bool:
        data = {"version": VERSION, "history": self.history, "saved": self.saved, "subcorpus": self.subcorpus}
        # Another program has encrypted the corpus since it was opened.
        with suppress(ReplacedError):
            write_derived(self._path, json.dumps(data).encode(), self._secrets)
            return True
        return False
