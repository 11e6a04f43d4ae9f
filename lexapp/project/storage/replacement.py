"""Keeping this window's edits when a cloud folder puts another version of the file in its place."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager

from lexapp.dictionary import Dictionary
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.dictionary.merge.intake import Arrivals, Intake, Parcel, outgoing_ids, parcels
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.revisions.ids import split_id

# So many of the newest revisions are held in memory, for a file that is written over in place.
_HELD = 5000


class Keeper:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary, self._database = dictionary, dictionary.database
        self._held: dict[str, Parcel] = {}
        self._seen = self._dictionary.store.revisions.newest()
        self._mending = False
        # Whether versions have been joined since the owner last cleared this.
        self.mended = False
        self._database.guard = self._guard

    @contextmanager
    def _guard(self) -> Iterator[None]:
        if self._mending:
            yield
            return
        self.check()
        yield
        newest = self._dictionary.store.revisions.newest()
        made = outgoing_ids(self._dictionary, max(self._seen, newest - _HELD), _HELD)
        self._held |= {
            split_id(parcel.id)[0]: parcel for parcel in parcels(self._dictionary, list(made.values()))
        }
        self._seen = newest
        if len(self._held) > 2 * _HELD:
            self._held = dict(list(self._held.items())[-_HELD:])

    def check(self) -> None:
        """If the file is no longer the one that was written, merge the two."""
        with self._database.lock:
            self._mending = True
            try:
                if self._database.path.exists() and self._database.replaced():
                    self._join_files()
                elif self._held and self._is_lost(next(reversed(self._held))):
                    self._put_back()
                else:
                    return
                self._seen, self.mended = self._dictionary.store.revisions.newest(), True
            finally:
                self._mending = False

    def _is_lost(self, stem: str) -> bool:
        found = self._database.column("SELECT id FROM revisions WHERE id >= ? AND id < ?", (stem, f"{stem}/"))
        return max(map(split_id, found), default=("", 0)) < split_id(self._held[stem].id)

    def _join_files(self) -> None:
        path, own = self._database.path, self._dictionary.project_id
        with closing(Dictionary(path)) as arrived:
            if arrived.project_id != own:
                raise LexappError(
                    tr(
                        "{path} has been replaced by another project. Pack this one from the "
                        "File menu, to keep "
                        "it.",
                        path=path,
                    )
                )
        # Beside the project, where it can be merged by hand should this be cut short.
        ours = path.with_name(f"{path.stem} (this computer {secrets.token_hex(2)}){path.suffix}")
        self._database.copy_to(ours)
        self._database.reopen()
        self._dictionary.reload()
        merge_copy(self._dictionary, ours)
        ours.unlink()

    def _put_back(self) -> None:
        self._dictionary.reload()
        with self._dictionary.transaction(tr("Keep both versions"), undoable=False):
            intake = Intake(self._dictionary, Arrivals())
            for stem in filter(self._is_lost, self._held):
                intake.add(self._held[stem])
            intake.finish()
