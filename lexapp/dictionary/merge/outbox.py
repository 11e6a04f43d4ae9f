"""What this copy has yet to send to the team's server."""

from collections.abc import Iterator
from dataclasses import dataclass

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.heads import SENT
from lexapp.dictionary.merge.intake import Parcel, outgoing_ids, parcels


@dataclass(frozen=True)
class OutgoingPage:
    parcels: list[Parcel]
    # The share of the work that earlier pages were.
    done: float
    # It runs from after one place in this file up to another.
    after: int
    last: int


class Outbox:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._database = dictionary.database

    def _sent(self) -> int:
        return int(self._dictionary.local(SENT, 0))

    def is_empty(self) -> bool:
        return not outgoing_ids(self._dictionary, self._sent(), 1)

    def pages(self, size: int) -> Iterator[OutgoingPage]:
        """The unsent revisions, up to those that are there now. A page comes again until it is confirmed."""
        store = self._dictionary.store
        newest = store.revisions.newest()
        while True:
            with self._database.writing():
                after = self._sent()
                if after >= newest or not (places := outgoing_ids(self._dictionary, after, size)):
                    return
                store.end_run()
                for merge in store.steps.merges():
                    if not store.steps.is_undone(merge):
                        store.steps.make_final(merge)
                waiting = parcels(self._dictionary, list(places.values()))
            yield OutgoingPage(waiting, after / newest, after, max(places.values()))

    def confirm(self, page: OutgoingPage) -> bool:
        """Note that the server has the page. False if earlier revisions have meanwhile become unsent."""
        with self._database.writing():
            if self._sent() != page.after:
                return False
            self._dictionary.set_local(SENT, page.last)
            return True

    def mark_all_sent(self) -> None:
        with self._database.writing():
            self._dictionary.set_local(SENT, self._dictionary.store.revisions.newest())

    def start_over(self) -> None:
        """For a server that may have nothing of this copy's."""
        with self._database.writing():
            self._dictionary.forget_local(SENT)
            self._database.execute("DELETE FROM synced_media")

    def media_stamps(self) -> dict[str, str]:
        """By name, what each picture or sound was like when it was last exchanged."""
        return dict(self._database.execute("SELECT name, stamp FROM synced_media"))

    def note_media(self, name: str, stamp: str) -> None:
        with self._database.writing():
            self._database.execute("REPLACE INTO synced_media VALUES (?, ?)", (name, stamp))
