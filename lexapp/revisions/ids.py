"""The ids of nodes, records and revisions."""

import os
import time

# Begins the id of a revision that combines others. Every copy works these out for itself, so they
# are never exchanged, and a revision that follows one names its parents instead.
COMBINED = "merge-"


def split_id(revision_id: str) -> tuple[str, int]:
    """A revision that takes the place of another in a run of typing has its id, with a higher count."""
    stem, _, count = revision_id.partition(".")
    return stem, int(count or 0)


def new_id() -> str:
    """A version 7 UUID. Ids made together sort together, which keeps large imports off random pages."""
    chance = os.urandom(9).hex()
    return f"{time.time_ns() // 1_000_000:012x}7{chance[:3]}8{chance[3:]}"
