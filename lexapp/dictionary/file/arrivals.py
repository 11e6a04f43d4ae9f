"""Taking in a version of the project that was put in place of the open file."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.file.copying import Stamp, stamp_of
from lexapp.dictionary.merge.intake import Arrivals, Intake, outgoing_ids, parcels
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.revisions.ids import split_id

# The window's edits wait while a page is stored.
_PAGE = 250


def lacks_work(dictionary: Dictionary, other: Dictionary, progress: Progress) -> bool:
    """Whether `other` has a revision of which `dictionary` has neither that state nor a later one."""
    counts = dict(sorted(map(split_id, _all_ids(dictionary, progress))))
    wanted = (split_id(name) for name, _ in _outgoing(other))
    return any(counts.get(stem, -1) < count for stem, count in wanted)


def _all_ids(dictionary: Dictionary, progress: Progress) -> Iterator[str]:
    """Withdrawn ones too: an earlier version of the file must not redo a merge that was undone."""
    after = 0
    query = "SELECT seq, id FROM revisions WHERE seq > ? ORDER BY seq LIMIT 5000"
    while rows := dictionary.database.execute(query, (after,)):
        progress(tr("Comparing the copies"), None)
        yield from (name for _, name in rows)
        after = rows[-1][0]


def _outgoing(dictionary: Dictionary) -> Iterator[tuple[str, int]]:
    after = 0
    while page := outgoing_ids(dictionary, after, 5000):
        yield from page.items()
        after = max(page.values())


def take_in(
    dictionary: Dictionary,
    other: Dictionary,
    progress: Progress,
    turn: Callable[[], AbstractContextManager[object]],
) -> None:
    """Add what only `other` has, a page in each `turn`. It is no undo step, as a sync is none."""
    known = set(_all_ids(dictionary, progress))
    wanted = [seq for name, seq in _outgoing(other) if name not in known]
    report = Arrivals()
    for start in range(0, len(wanted), _PAGE):
        progress(tr("Merging"), start / len(wanted))
        page = parcels(other, wanted[start : start + _PAGE])
        with turn(), dictionary.transaction(tr("Keep both versions"), undoable=False):
            intake = Intake(dictionary, report)
            for parcel in page:
                intake.add(parcel)
            intake.finish()


def has_revision(dictionary: Dictionary, revision_id: str) -> bool:
    """It, or a later state of the same run of typing."""
    stem, count = split_id(revision_id)
    found = dictionary.database.column(
        "SELECT id FROM revisions WHERE id >= ? AND id < ?", (stem, f"{stem}/")
    )
    return any(split_id(name)[1] >= count for name in found)


def has_last_revision(dictionary: Dictionary) -> bool:
    """The counter is near the start of the file and the revision near its end, so half a download has not."""
    return bool(
        dictionary.database.value(
            "SELECT seq = (SELECT max(seq) FROM revisions) FROM sqlite_sequence WHERE name = 'revisions'"
        )
    )


def find_moved(path: Path, stamp: Stamp | None) -> Path | None:
    """The file with this stamp, if it or a folder above it was renamed, or moved a folder up or down."""
    standing = next((folder for folder in path.parents if folder.is_dir()), path.parent)
    name = f"[!.]*{path.suffix}"
    if standing == path.parent:
        near = [(folder, pattern) for folder in path.parents[:2] for pattern in (name, f"[!.]*/{name}")]
    else:
        between = "*/" * (len(path.relative_to(standing).parts) - 2)
        near = [(standing, f"{above}{between}{name}") for above in ("[!.]*/", "[!.]*/*/")]
    files = (file for folder, pattern in near for file in folder.glob(pattern))
    return next((file for file in files if stamp and stamp_of(file) == stamp), None)
