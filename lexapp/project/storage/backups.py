"""Rotating backups of a project, its media and its sidecar files, kept among the user's own data."""

import hashlib
import json
import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from lexapp.dictionary.database import DamagedProjectError
from lexapp.files import replacing
from lexapp.folders import user_folder
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.opened import OpenProject
from lexapp.project.storage.packing import companions

VERSION = 1
_ABOUT, _PROJECT = "about.json", "project.lexproject"
# The newest backup of each of so many periods is kept: moments, days and months.
_KEPT = (("%Y%m%d%H%M%S", 6), ("%Y%m%d", 7), ("%Y%m", 12))


@dataclass(frozen=True)
class Backup:
    folder: Path
    time: float
    entries: int
    senses: int
    # The id and description of the last change.
    revision: str
    last_change: str
    # Where each other file belongs -> its name here, which changes with its size and time.
    files: dict[str, str]


def backups_folder(path: Path) -> Path:
    """By the project's place, since a damaged project cannot say what it is."""
    return (
        user_folder("data")
        / "backups"
        / f"{path.stem[:40]}-{hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:10]}"
    )


def backups(path: Path) -> list[Backup]:
    """Newest first."""
    return _backups_in(backups_folder(path))


def _backups_in(folder: Path) -> list[Backup]:
    found = []
    for about in folder.glob(f"[0-9]*/{_ABOUT}"):
        with suppress(ValueError, TypeError, KeyError):
            data = json.loads(about.read_bytes())
            if data.pop("version") <= VERSION:
                found.append(Backup(about.parent, **data))
    return sorted(found, key=lambda backup: -backup.time)


def _stored_name(file: Path) -> str:
    status = file.stat()
    return hashlib.sha256(repr((file, status.st_size, status.st_mtime_ns)).encode()).hexdigest()[:32]


def back_up(project: OpenProject, progress: Progress = silent, rotate: bool = True) -> Backup:
    """Nothing is written if nothing has changed. A file that several backups hold is stored once."""
    dictionary, folder, earlier = project.dictionary, backups_folder(project.path), backups(project.path)
    revision, label, author = dictionary.database.execute(
        "SELECT id, label, author FROM revisions ORDER BY seq DESC LIMIT 1"
    )[0]
    files = {str(file.resolve()): _stored_name(file) for file in companions(project)}
    if earlier and (earlier[0].revision, earlier[0].files) == (revision, files):
        return earlier[0]
    (store := folder / "files").mkdir(parents=True, exist_ok=True)
    for place, name in files.items():
        progress(tr("Backing up"), None)
        if not (store / name).exists():
            with replacing(store / name) as draft:
                shutil.copyfile(place, draft)
    with tempfile.TemporaryDirectory(dir=folder, prefix="part") as part:
        (made := Path(part, "backup")).mkdir()
        with replacing(made / _PROJECT) as draft:
            project.file.copy_to(draft, progress)
            _check(draft, project.path)
        counts, now = dictionary.index.counts(), time.time()
        about = {
            "time": now,
            "entries": counts.entries,
            "senses": counts.senses,
            "revision": revision,
            "last_change": f"{label} ({author})",
            "files": files,
        }
        (made / _ABOUT).write_text(json.dumps({"version": VERSION, **about}), "utf-8")
        made.rename(folder / f"{now:.6f}")
    if rotate:
        _rotate(project.path)
    return backups(project.path)[0]


def _check(copy: Path, path: Path) -> None:
    """So that good backups are never pushed out by damaged ones."""
    with closing(sqlite3.connect(copy)) as connection, suppress(sqlite3.DatabaseError):
        if connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
            return
    raise DamagedProjectError(tr("{path} is damaged. Restore a backup from the File menu.", path=path))


def _rotate(path: Path) -> None:
    found, kept = backups(path), set[Path]()
    for period, count in _KEPT:
        newest: dict[str, Path] = {}
        for backup in found:
            newest.setdefault(time.strftime(period, time.localtime(backup.time)), backup.folder)
        kept.update(list(newest.values())[:count])
    for backup in found:
        if backup.folder not in kept:
            shutil.rmtree(backup.folder)
    used = {name for backup in found if backup.folder in kept for name in backup.files.values()}
    for file in (backups_folder(path) / "files").iterdir():
        if file.name not in used:
            file.unlink()


def forget_file(place: Path) -> None:
    """Take a file out of every project's backups: it holds text from a corpus that is now encrypted."""
    for folder in (user_folder("data") / "backups").glob("*"):
        for backup in _backups_in(folder):
            if name := backup.files.get(str(place.resolve())):
                (folder / "files" / name).unlink(missing_ok=True)


def restore(path: Path, backup: Backup, progress: Progress = silent) -> None:
    """The project must be closed. What it holds now is backed up first or, if damaged, set aside."""
    _check(backup.folder / _PROJECT, backup.folder)
    try:
        with OpenProject.open(path) as project:
            back_up(project, progress, rotate=False)
    except (DamagedProjectError, FileNotFoundError):
        for file in (path, Path(f"{path}-journal")):
            if file.exists():
                file.rename(file.with_name(f"{file.name}.damaged-{time.time():.0f}"))
    stored = backups_folder(path) / "files"
    for place, source in (
        *((Path(place), stored / name) for place, name in backup.files.items()),
        (path, backup.folder / _PROJECT),
    ):
        if source.exists() and place.parent.parent.exists():
            place.parent.mkdir(exist_ok=True)
            with replacing(place) as draft:
                shutil.copyfile(source, draft)
