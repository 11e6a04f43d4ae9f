"""Until project/team has moved to the Outbox."""

from lexapp.dictionary.store import Store

SENT = "sent"


def make_merges_final(store: Store) -> None:
    for merge in store.steps.merges():
        if not store.steps.is_undone(merge):
            store.steps.make_final(merge)
