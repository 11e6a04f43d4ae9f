"""A project's entries and documents, read and changed as trees and plain data."""

import getpass
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

from lexapp.dictionary import heads
from lexapp.dictionary.bodies import decode_entry, encode
from lexapp.dictionary.database import Database
from lexapp.dictionary.documents import Data, DocumentKind
from lexapp.dictionary.index import EntryIndex, homonym_order
from lexapp.dictionary.kinds import PROFILE, SCHEMA, SETTINGS
from lexapp.dictionary.media import Media
from lexapp.dictionary.nodes import MAX_DEPTH, Node
from lexapp.dictionary.schema import Schema
from lexapp.dictionary.standard import standard_schema
from lexapp.dictionary.steps import UndoStep
from lexapp.dictionary.store import Change, Store
from lexapp.dictionary.twins import distinct
from lexapp.dictionary.undoing import travel
from lexapp.dictionary.uniqueness import Uniqueness
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.revisions.ids import new_id
from lexapp.text import Profile

_PAGE = 400

T = TypeVar("T")


class Dictionary:
    """Safe to read from any thread.

    A document is a JSON object filed under a kind and a key, with the same history, undo and merging
    as an entry. The schema, the settings and each edited language profile are documents.
    """

    def __init__(self, path: Path, author: str = "", copy: Path | None = None) -> None:
        """With `copy`, that file is used in the project's place. No write to it waits for the disk."""
        self.path = path
        self.media = Media(self)
        self.database = Database(copy or path)
        if copy:
            self.database.execute("PRAGMA synchronous=OFF")
            self.database.execute("PRAGMA cache_size=-360000")
        self.store = Store(self.database, author or getpass.getuser(), self._head_moved)
        self.kinds = self.store.kinds
        self.index = EntryIndex(self.database, self.profile)
        self._uniqueness = Uniqueness(self.store, self.index)
        self._data_version = self.database.value("PRAGMA data_version")
        self._unreported = False
        self._forget()

    @classmethod
    def create(
        cls,
        path: Path,
        languages: Sequence[str],
        title: str = "",
        schema: Schema | None = None,
        author: str = "",
    ) -> Self:
        """Make a project in place of whatever is at the path. The first language is that of the headwords."""
        with replacing(path) as draft:
            Database.create(draft)
            with closing(cls(draft, author)) as new, new.transaction(tr("Create project"), undoable=False):
                new.set_local("project", new_id())
                new.write(SETTINGS, "", {"title": title or path.stem, "languages": list(languages)})
                new.put_schema(schema or standard_schema(bilingual=len(languages) > 1))
        return cls(path, author)

    def close(self) -> None:
        self.database.close()

    @property
    def author(self) -> str:
        """The name under which revisions are written."""
        return self.store.author

    @author.setter
    def author(self, name: str) -> None:
        self.store.author = name

    def _forget(self) -> None:
        self._schema: Schema | None = None
        self._profiles: dict[str, Profile] = {}

    def changed_elsewhere(self) -> bool:
        """Whether another process has written the file since this was last asked."""
        with self.database.lock:
            self._notice_other_writers()
            changed = self._unreported
            self._unreported = False
            return changed

    def _notice_other_writers(self) -> None:
        if (version := self.database.value("PRAGMA data_version")) != self._data_version:
            self._data_version = version
            self.reload()

    def reload(self) -> None:
        """Drop what was remembered of a file whose contents have been exchanged."""
        self._forget()
        self.store.end_run()
        self._unreported = True

    @contextmanager
    def transaction(
        self, label: str, run: str | None = None, *, undoable: bool = True, progress: Progress = silent
    ) -> Iterator[Change]:
        """One named undo step. Successive transactions with the same `run` are one step."""
        with self.database.lock:
            outermost = not self.store.in_transaction
            try:
                with self.database.writing():
                    self._notice_other_writers()
                    upgraded = self._catch_up(progress) if outermost else set()
                    with self.store.transaction(label, run, undoable) as change:
                        yield change
                        if outermost:
                            self._conclude(change, progress)
                    change.entries |= upgraded
            except BaseException:
                self._forget()
                self.store.end_run()
                if outermost:
                    self.index.suspects.clear()
                raise

    def _conclude(self, change: Change, progress: Progress) -> None:
        if change.touches(SCHEMA.name, PROFILE.name, SETTINGS.name):
            self._refresh_keys(progress)
        self._uniqueness.enforce()
        self._uniqueness.note_checked()

    def _catch_up(self, progress: Progress) -> set[str]:
        """Put right what an earlier version of lexapp has written. Returns the entries that changed."""
        if not self._uniqueness.is_behind():
            return set()
        with self.store.transaction("", undoable=False) as change:
            self.store.steps.finish_sent_merges()
            self._uniqueness.catch_up(self.read_all(PROFILE), progress)
        return change.entries

    # Undo

    def next_step(self, redo: bool = False) -> UndoStep | None:
        return self.store.steps.next(redo)

    def undo(self, progress: Progress = silent, redo: bool = False) -> Change:
        self.store.end_run()
        with self.transaction("", undoable=False, progress=progress) as change:
            if step := self.next_step(redo):
                travel(self.store, step, redo, progress)
        return change

    def redo(self, progress: Progress = silent) -> Change:
        return self.undo(progress, redo=True)

    def add_outside_step(self, label: str, payload: Mapping[str, Any]) -> None:
        """Give a change made outside this file its place among the steps. The payload holds no user text."""
        with self.database.writing():
            self.store.steps.set_outside(self.store.steps.begin(label), payload)

    def pass_outside_step(self, step: UndoStep, payload: Mapping[str, Any] | None = None) -> None:
        """Its maker has undone or redone it."""
        self.store.end_run()
        with self.database.writing():
            self.store.steps.turn(step.number)
            if payload is not None:
                self.store.steps.set_outside(step.number, payload)

    def drop_step(self, step: UndoStep) -> None:
        with self.database.writing():
            self.store.steps.drop(step.number)

    # Entries

    def get(self, entry_id: str) -> Node | None:
        body = self.store.read(entry_id)
        return None if body is None else decode_entry(body)

    def entry(self, entry_id: str) -> Node:
        if (entry := self.get(entry_id)) is None:
            raise LexappError(tr("That entry has been deleted."))
        return entry

    def entries(self, ids: Iterable[str] | None = None) -> Iterator[Node]:
        """Those of the given entries that exist, or all in alphabetical order, read a page at a time."""
        wanted = iter(self.index.ids() if ids is None else ids)
        while page := list(islice(wanted, _PAGE)):
            yield from map(decode_entry, self.store.read_many(page))

    def put(self, entry: Node) -> Node:
        """Store an entry and return it as stored: if a homonym has its place, it becomes the last.

        A node that another entry still has when the transaction ends is then given a new id.
        """
        if headword := self.schema.headword(entry):
            others = self.index.homonyms(entry.language, headword)
            own = others.pop(entry.id, None)
            order = homonym_order(entry)
            if order != own and order in others.values():
                entry = entry.with_attributes(order=str(max(others.values()) + 1))
        nodes = list(entry.walk())
        if len(nodes) > MAX_DEPTH and entry.depth() > MAX_DEPTH:
            raise LexappError(
                tr(
                    "The entry “{headword}” is nested more than {max_depth} levels deep.",
                    headword=headword,
                    max_depth=MAX_DEPTH,
                )
            )
        if len({node.id for node in nodes}) < len(nodes):
            entry = distinct(entry)
            nodes = list(entry.walk())
        if row := self.store.write("entry", entry.id, encode(entry)):
            self.index.put(row, nodes, self.schema)
            self.index.suspects.typed.add(row)
        return entry

    def edit(self, entry_id: str, edit: Callable[[Node], Node]) -> Node:
        """Apply an edit to the entry as it is stored now, so that it cannot overwrite a newer one."""
        return self.put(edit(self.entry(entry_id)))

    def delete(self, entry_id: str) -> None:
        if row := self.store.write("entry", entry_id, None):
            self.index.remove(row)

    def homonym_number(self, entry: Node) -> int:
        """0 for an entry that has no homonyms."""
        headword = self.schema.headword(entry)
        homonyms = list(self.index.homonyms(entry.language, headword)) if headword else []
        return homonyms.index(entry.id) + 1 if len(homonyms) > 1 and entry.id in homonyms else 0

    def _head_moved(self, row: int, kind: str, record: str) -> None:
        if kind != "entry":
            self._forget()
            return
        if (entry := self.get(record)) is None:
            self.index.remove(row)
            return
        was = self.index.place(row)
        place = self.index.put(row, list(entry.walk()), self.schema)
        if place != was and len(self.index.at(*place)) > 1:
            heads.note_crowded(self.store, row)

    # Documents

    def read(self, kind: DocumentKind[T], key: str = "") -> T | None:
        stored = self._stored(kind.name, key)
        return None if stored is None else kind.read(stored)

    def read_all(self, kind: DocumentKind[T]) -> dict[str, T]:
        """By key, without any that only a later version can read."""
        found = {}
        for (_, key), body in self.store.read_documents(kind.name).items():
            with suppress(LexappError):
                found[key] = kind.read(json.loads(body))
        return found

    def write(self, kind: DocumentKind[T], key: str, value: T | None) -> None:
        """None deletes it."""
        data = None if value is None else kind.written(value, self._stored(kind.name, key))
        self._put_stored(kind.name, key, data)

    def stored_documents(self) -> dict[tuple[str, str], Data]:
        """All of them, by kind and key, whether or not this version knows their kinds."""
        return {name: json.loads(body) for name, body in self.store.read_documents().items()}

    def add_stored_document(self, kind: str, key: str, data: Data) -> bool:
        """Take one from `stored_documents`, unless this project has its own or it is malformed."""
        if kind == "entry" or "/" in kind or self._stored(kind, key) is not None:
            return False
        if accepted := self.kinds[kind].accepts(data):
            self._put_stored(kind, key, data)
        return accepted

    def _stored(self, kind: str, key: str) -> Data | None:
        body = self.store.read(f"{kind}/{key}")
        return None if body is None else dict(json.loads(body))

    def _put_stored(self, kind: str, key: str, data: Mapping[str, Any] | None) -> None:
        self.store.write(kind, f"{kind}/{key}", None if data is None else encode(data))
        if kind in (SCHEMA.name, PROFILE.name):
            self._forget()

    @property
    def schema(self) -> Schema:
        if (schema := self._schema) is None:
            with self.database.lock:
                schema = self._schema = self.read(SCHEMA) or Schema({})
        return schema

    def put_schema(self, schema: Schema) -> None:
        self.write(SCHEMA, "", schema)

    def profile(self, language: str) -> Profile:
        """The project's own profile for a language, or else the bundled one."""
        if (profile := self._profiles.get(language)) is None:
            with self.database.lock:
                own = self._stored(PROFILE.name, language)
                if own and PROFILE.understands(own):
                    profile = PROFILE.read(own)
                else:
                    profile = Profile.for_language(language or "und")
                self._profiles[language] = profile
        return profile

    def put_profile(self, language: str, profile: Profile) -> None:
        self.write(PROFILE, language, profile)

    def has_own_profile(self, language: str) -> bool:
        return self._stored(PROFILE.name, language) is not None

    @property
    def is_complete(self) -> bool:
        """False while a copy that is being filled from a server lacks its schema or settings."""
        return all(self._stored(kind.name, "") for kind in (SCHEMA, SETTINGS))

    @property
    def settings(self) -> dict[str, Any]:
        return self.read(SETTINGS) or {}

    def update_settings(self, **changes: Any) -> None:
        self.write(SETTINGS, "", {**self.settings, **changes})

    @property
    def title(self) -> str:
        return str(self.settings["title"])

    @property
    def languages(self) -> list[str]:
        """The language of the headwords first, then those translated into."""
        return list(self.settings["languages"])

    # What belongs to this copy alone

    def local(self, name: str, default: Any = None) -> Any:
        value = self.database.value("SELECT value FROM local WHERE name = ?", (name,))
        return default if value is None else json.loads(value)

    def set_local(self, name: str, value: Any) -> None:
        with self.database.writing():
            self.database.execute("REPLACE INTO local VALUES (?, ?)", (name, json.dumps(value)))

    def forget_local(self, *names: str) -> None:
        with self.database.writing():
            for name in names:
                self.database.execute("DELETE FROM local WHERE name = ?", (name,))

    def bookkeeping(self) -> AbstractContextManager[None]:
        """Inside it, local facts are read and written as one."""
        return self.database.writing()

    @property
    def project_id(self) -> str:
        """The same in every copy of one project."""
        return str(self.local("project"))

    def refresh_index(self, progress: Progress = silent) -> None:
        """On opening: bring what is derived from the entries up to date with this version of lexapp."""
        with self.database.lock:
            stale = self._key_rules() != self.local("indexed")
            # A file that cannot be written now is still read, and is put right before its first change.
            if (stale or self._uniqueness.is_behind()) and self._is_writable():
                with self.transaction("", undoable=False, progress=progress):
                    self._refresh_keys(progress)

    def _is_writable(self) -> bool:
        return os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)

    def _key_rules(self) -> dict[str, str]:
        """A hash of each thing that the index rests on: a language's profile, or a field's role."""
        languages = {*self.languages, *self.index.languages(), *self.read_all(PROFILE)}
        rules = {f"language {code}": self.profile(code).fingerprint for code in languages}
        return rules | {f"field {name}": field.role for name, field in self.schema.fields.items()}

    def _refresh_keys(self, progress: Progress) -> None:
        """Rebuild the derived tables if a profile or role that they rest on is no longer the same."""
        built: dict[str, str] = self.local("indexed", {})
        current = self._key_rules()
        if current == built:
            return
        # A language that came into use since the last time had no profile of its own, or it would be there.
        for code in self.read_all(PROFILE):
            built.setdefault(f"language {code}", Profile.for_language(code or "und").fingerprint)
        # One that has left the list may still be written in some field, and has lost any profile of its own.
        left = (
            name.removeprefix("language ") for name in built.keys() - current if name.startswith("language ")
        )
        now = current | {f"language {code}": self.profile(code).fingerprint for code in left}
        if any(now.get(name, was) != was for name, was in built.items()):
            rows = self.database.execute("SELECT row, id FROM entries")
            for done, (row, entry_id) in enumerate(rows):
                if done % _PAGE == 0:
                    progress(tr("Sorting the entries"), done / len(rows))
                self._head_moved(row, "entry", entry_id)
        self.set_local("indexed", current)
