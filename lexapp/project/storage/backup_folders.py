"""Where backups lie among the user's own data, and what each says of itself.

A project's folder holds a folder for each backup, and `files`, where they share their other files.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexapp.dictionary.database import DamagedProjectError
from lexapp.dictionary.file.copying import identify
from lexapp.dictionary.file.working_copy import copies_at
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.project.storage.belongings import TAGGER_SUFFIX, Belonging, Role
from lexapp.side_files import backups_root, safe_name

VERSION = 2
ABOUT, PROJECT, FILES = "about.json", "project.lexproject", "files"


@dataclass(frozen=True)
class Backup:
    folder: Path
    project_id: str
    # Where the project's file was; None if version 1 made the backup, and not at the path asked about.
    place: Path | None
    time: float
    entries: int
    senses: int
    # The id and description of the last change.
    revision: str
    last_change: str
    files: tuple[Belonging, ...]
    # Whether it holds what a restoring was about to replace.
    before_restoring: bool = False

    @property
    def project_file(self) -> Path:
        return self.folder / PROJECT

    def describe_in(self, folder: Path) -> None:
        about = {
            **vars(self),
            "version": VERSION,
            "place": str(self.place),
            "files": [{**vars(each), "file": each.file.name} for each in self.files],
        }
        del about["folder"]
        with replacing(folder / ABOUT) as draft:
            draft.write_text(json.dumps(about), "utf-8")


def backups_folder(project_id: str) -> Path:
    return backups_root() / safe_name(project_id)


def backups(path: Path) -> list[Backup]:
    """Of the project at `path` and of its copies on this computer, newest first. The file may be damaged."""
    path = path.resolve()
    with suppress(DamagedProjectError, FileNotFoundError):
        return backups_of(identify(path)[0], path)
    for copy in copies_at(path):
        with suppress(LexappError, OSError):
            return backups_of(identify(copy.file)[0], path)
    every = _newest_first(_read_all(backups_root().glob("*"), path))
    if last := next((backup for backup in every if backup.place == path), None):
        return [backup for backup in every if backup.project_id == last.project_id]
    # It was moved before it was damaged, so it may be any project that is no longer where it was.
    present = {backup.project_id for backup in every if backup.place and backup.place.exists()}
    return [backup for backup in every if backup.project_id not in present] if path.exists() else []


def can_restore(path: Path) -> bool:
    return bool(copies_at(path) or backups(path))


def backups_of(project_id: str, path: Path) -> list[Backup]:
    # Version 1 named a folder after the project's name and path.
    folders = [backups_folder(project_id), *backups_root().glob("*-*")]
    found = _newest_first(_read_all(iter(folders), path.resolve()))
    return [backup for backup in found if backup.project_id == project_id]


def files_in_use(folder: Path) -> set[Path] | None:
    """None if one of the folder's backups cannot be read, as when a later version made it."""
    found = [_read(about, folder) for about in _abouts(folder)]
    return {each.file for backup in found if backup for each in backup.files} if all(found) else None


def _newest_first(found: Iterator[Backup]) -> list[Backup]:
    return sorted(found, key=lambda backup: -backup.time)


def _abouts(folder: Path) -> Iterator[Path]:
    return folder.glob(f"[0-9]*/{ABOUT}")


def _read_all(folders: Iterator[Path], path: Path) -> Iterator[Backup]:
    return filter(None, (_read(about, path) for folder in folders for about in _abouts(folder)))


def _read(about: Path, path: Path) -> Backup | None:
    store = about.parent.parent / FILES
    with suppress(ValueError, TypeError, KeyError, AttributeError, LexappError, OSError):
        data = json.loads(about.read_bytes())
        version = data.pop("version")
        if version == 1:
            return _from_version_1(about.parent, data, path)
        if version == VERSION:
            files = tuple(Belonging(**each | {"file": store / each["file"]}) for each in data["files"])
            return Backup(about.parent, **data | {"place": Path(data["place"]), "files": files})
    return None


def _from_version_1(folder: Path, data: dict[str, Any], path: Path) -> Backup:
    files = []
    for place, stored in data.pop("files").items():
        file = Path(place)
        role: Role = "edits"
        if file.parent.suffix == ".media":
            role = "media"
        elif file.suffix == TAGGER_SUFFIX:
            role = "released tagger"
        files.append(Belonging(role, file.name, folder.parent / FILES / stored))
    made_here = folder.parent.name.endswith(hashlib.sha256(os.fsencode(path)).hexdigest()[:10])
    project_id = identify(folder / PROJECT)[0]
    return Backup(folder, project_id, path if made_here else None, files=tuple(files), **data)
