"""What version 1 kept of a corpus in the user's own folder, by its path and without an envelope."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from lexapp import side_files
from lexapp.corpus.derived import adopt, derived_from
from lexapp.corpus.keys import Secrets
from lexapp.errors import LexappError
from lexapp.folders import user_folder


def adopt_query_logs(secrets: Secrets) -> None:
    mark = hashlib.sha256(os.fsencode(secrets.path.resolve())).hexdigest()[:16]
    for log in (user_folder("data") / "queries").glob(f"{mark}.*"):
        if not derived_from(log):
            with suppress(LexappError, OSError):
                adopt(log, secrets)


def adopt_backups(secrets: Secrets, changes: Iterable[str]) -> None:
    """Copies of the corpus's edits: those from its present path, and those that share a change with it."""
    copies = {copy: place for copy, place in _backed_up_edits() if copy.exists() and not derived_from(copy)}
    known = set(changes) if copies else set()
    for copy, place in copies.items():
        with suppress(LexappError, OSError):
            if place.startswith(f"{secrets.path.resolve()}.") or not known.isdisjoint(_changes_in(copy)):
                adopt(copy, secrets)


def _backed_up_edits() -> Iterator[tuple[Path, str]]:
    for about in side_files.backups_root().glob("*/*/about.json"):
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
            backup = json.loads(about.read_bytes())
            for place, name in backup["files"].items() if backup["version"] == 1 else ():
                if place.endswith(".edits"):
                    yield about.parent.parent / "files" / name, place


def _changes_in(copy: Path) -> list[str]:
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        return [change for changes in json.loads(copy.read_bytes())["history"].values() for change in changes]
    return []
