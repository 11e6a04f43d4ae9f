"""A copy of the project that is changed apart, and that the project then becomes."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexapp.dictionary.file.guard import FileGuard
from lexapp.errors import LexappError
from lexapp.files import scratch_folder
from lexapp.messages import tr
from lexapp.progress import Progress

# They grow with every revision and every undo step.
_COUNTERS = "SELECT name, seq FROM sqlite_sequence ORDER BY name"


@contextmanager
def staged(guard: FileGuard, progress: Progress) -> Iterator[Path]:
    """Yield the copy. If the block fails or is cancelled, nothing has changed."""
    database = guard.dictionary.database
    with guard.replacing_contents(progress) as take_over, scratch_folder() as folder:
        counters = database.execute(_COUNTERS)
        facts = set(database.execute("SELECT * FROM local"))

        def keep_what_came_meanwhile(copy: sqlite3.Connection) -> None:
            if database.execute(_COUNTERS) != counters:
                raise LexappError(
                    tr("{path} was changed by another program meanwhile. Try again.", path=database.path)
                )
            newer = set(database.execute("SELECT * FROM local")) - facts
            copy.executemany("REPLACE INTO local VALUES (?, ?)", newer)

        copy = folder / "staged.lexproject"
        guard.copy_to(copy, progress)
        yield copy
        progress(tr("Saving"), None)
        take_over(copy, keep_what_came_meanwhile)
