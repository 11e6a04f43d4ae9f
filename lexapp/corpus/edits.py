"""What users change about a corpus. It is kept beside it as append-only revisions, and outlasts a rebuild."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from typing import Any

from lexapp.corpus import envelope
from lexapp.corpus.edit_history import EditConflict, EditHistory, merged
from lexapp.corpus.edit_revisions import EditRevision, Item, encode
from lexapp.corpus.edits_file import EditsFile, read_edits
from lexapp.corpus.errors import BusyError, ReplacedError
from lexapp.corpus.keys import Secrets
from lexapp.corpus.locks import writing_derived
from lexapp.revisions.choices import Chooser
from lexapp.revisions.ids import new_id
from lexapp.revisions.lineage import Tips


class Edits:
    """Any thread may use it, and other programs may use the same file meanwhile.

    A *batch* is the revisions of one change. Their ids are the batch's, each with a number.
    """

    def __init__(
        self,
        secrets: Secrets,
        author: str,
        apply: Callable[[list[Item]], None],
        fits: Callable[[list[EditRevision]], bool],
    ) -> None:
        """`apply` hears of the items whose values changed. `fits` is as for `EditsFile.strays`."""
        self.author = author
        self._secrets = secrets
        self._apply = apply
        self._fits = fits
        self._history = EditHistory()
        self._file = EditsFile(secrets)
        self._using = threading.RLock()
        # Known here, but not in the file: it has been swapped, or they came from another.
        self._unstored: dict[str, EditRevision] = {}
        self._recordings: list[list[str]] = []

    def value(self, table: str, key: str) -> Any:
        return self._history.value((table, key))

    def table(self, name: str) -> dict[str, Any]:
        return dict(self._history.tables.get(name, {}))

    @property
    def outdated(self) -> bool:
        """Whether `refresh` may find something. It reads no file."""
        return self._file.changed

    def refresh(self) -> None:
        """Take in what others have stored, and gather the corpus's other edits files into its own."""
        with self._using:
            self._read_on()
            revisions, spare = self._file.strays(self._fits)
            self._unstored |= {revision.id: revision for revision in self._history.unknown(revisions)}
            self._add(revisions)
            if spare or self._unstored or (self._history.revisions and not self._file.appendable):
                # A corpus on a read-only disk can still be searched.
                with suppress(OSError, BusyError, ReplacedError), self._writing():
                    self._store([])
                    self._file.remove(spare)

    def change(self, changes: Callable[[], Mapping[Item, Any]]) -> None:
        """Store new values, as one batch. `changes` is called when all that others stored has been read."""
        with self._using, self._writing():
            self._write({item: (value, self._history.tips(item)) for item, value in self._news(changes())})

    # Undoing

    @contextmanager
    def recording(self) -> Iterator[list[str]]:
        """Gives the batches that are written inside the block. Other threads wait."""
        with self._using:
            batches: list[str] = []
            self._recordings.append(batches)
            try:
                yield batches
            finally:
                self._recordings.pop()

    def revert(self, batches: Iterable[str]) -> tuple[int, int]:
        """Take batches back, in a new one. Returns how many items changed, and how many were left.

        What has been changed again since is left as it is.
        """
        with self._using, self._writing():
            spans: dict[Item, tuple[Any, EditRevision]] = {}
            for revision in (each for batch in batches for each in self._batch(batch)):
                item = revision.table, revision.key
                before = spans[item][0] if item in spans else self._history.value_before(revision)
                spans[item] = before, revision
            changes: dict[Item, tuple[Any, Tips]] = {}
            left = 0
            for item, (before, last) in spans.items():
                now, tips = self._history.value(item), self._history.tips(item)
                if last.id in tips:
                    # Only this branch, so that what a colleague did apart stays.
                    changes[item] = before, (last.id,)
                    continue
                chooser = Chooser(prefer_first=True)
                if (value := _reverted(before, last.value, now, chooser)) != now:
                    changes[item] = value, self._history.tips_giving(item)
                if chooser.clashes:
                    left += 1
            return self._write(changes), left

    # Exchanging with other copies

    def ids(self) -> list[str]:
        """Of all revisions, in the order in which this copy got them."""
        with self._using:
            self.refresh()
            return list(self._history.revisions)

    def export(self, ids: Iterable[str], key: str | None = None) -> bytes:
        """A parcel for `take_in`, sealed under `key`: by default the corpus's own, and "" for none."""
        return envelope.wrap([encode(self._history.revisions[name] for name in ids)], self._secrets, key)

    def take_in(self, content: bytes, name: str) -> int:
        """Merge a parcel, or a whole edits file of any version. Returns how many items changed.

        PasswordError if it is sealed under a key that this corpus never had.
        """
        revisions = read_edits(content, self._secrets, name)
        with self._using:
            if not self._history.unknown(revisions):
                return 0
            with self._writing():
                return len(self._store(self._history.unknown(revisions)))

    def conflicts(self) -> list[EditConflict]:
        with self._using:
            return [each for _, found in sorted(self._history.conflicts.items()) for each in found]

    def settle(self, conflict: EditConflict, side: int) -> None:
        with self._using, self._writing():
            parents = tuple(sorted([*conflict.tips[0], *conflict.tips[1]]))
            self._write({(conflict.table, conflict.key): (conflict.values[side], parents)})

    def released_changes(self) -> Iterator[str]:
        """The ids of the changes that version 1 made."""
        for revision in list(self._history.revisions.values()):
            yield from revision.changes or ()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with writing_derived(self._secrets.corpus):
            self._file.check_corpus()
            self._read_on()
            yield

    def _read_on(self) -> None:
        revisions, whole = self._file.read_on()
        if whole:
            self._unstored = dict(self._history.revisions)
        for revision in revisions if self._unstored else ():
            self._unstored.pop(revision.id, None)
        self._add(revisions)

    def _news(self, values: Mapping[Item, Any]) -> Iterator[tuple[Item, Any]]:
        """The values that change something, as they will be when they are read back."""
        for item, value in zip(values, json.loads(json.dumps(list(values.values()))), strict=True):
            if value != self._history.value(item) or item in self._history.conflicts:
                yield item, value

    def _batch(self, batch: str) -> Iterator[EditRevision]:
        names = takewhile(self._history.revisions.__contains__, (f"{batch}-{n}" for n in count()))
        return (self._history.revisions[name] for name in names)

    def _write(self, changes: Mapping[Item, tuple[Any, Tips]]) -> int:
        if not changes:
            return 0
        batch = new_id()
        changed = self._store(
            [
                EditRevision(f"{batch}-{number}", *item, value, parents, self.author)
                for number, (item, (value, parents)) in enumerate(changes.items())
            ]
        )
        for batches in self._recordings:
            batches.append(batch)
        return len(changed)

    def _store(self, revisions: list[EditRevision]) -> list[Item]:
        if not self._file.appendable and (self._history.revisions or revisions):
            self._file.rewrite(self._history.revisions.values())
            self._unstored = {}
        if self._unstored or revisions:
            self._file.append([*self._unstored.values(), *revisions])
            self._unstored = {}
        return self._add(revisions)

    def _add(self, revisions: list[EditRevision]) -> list[Item]:
        if changed := self._history.add(revisions):
            self._apply(changed)
        return changed


def _reverted(before: Any, after: Any, now: Any, chooser: Chooser) -> Any:
    """An item that was made and has since got another field keeps that field."""
    if before is None and isinstance(after, dict) and isinstance(now, dict) and now != after:
        return merged(after, now, {}, chooser) or None
    return merged(after, now, before, chooser)
