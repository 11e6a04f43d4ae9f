"""Files and folders that lie beside a project or corpus, and belong to its id rather than to its name."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lexapp.files import draft_folder, replacing
from lexapp.folders import user_folder

VERSION = 1
# In a side folder: whose it is.
MARKER = ".lexapp-owner"


def folder_owner(folder: Path) -> str | None:
    try:
        return str(json.loads((folder / MARKER).read_bytes())["owner"])
    except (OSError, ValueError, TypeError, KeyError):
        return None


def mark_folder(folder: Path, owner_id: str) -> None:
    """Make the folder if need be, and say in it whose it is."""
    folder.mkdir(exist_ok=True)
    with replacing(folder / MARKER) as draft:
        draft.write_text(json.dumps({"version": VERSION, "owner": owner_id}), "utf-8")


@dataclass(frozen=True)
class SideFile:
    """One owner's file or folder of one kind. Each copy of the owner has its own."""

    owner: Path
    owner_id: str
    # Where it lies unless a stranger's is there: the owner's name or stem, and one suffix for the kind.
    usual: Path
    # The id that a file or folder of this kind carries; None if it carries none.
    read_id: Callable[[Path], str | None] = folder_owner

    @property
    def path(self) -> Path:
        """Where it is beside the owner, or else where to make it."""
        return self._beside() or next(name for name in self._names() if not os.path.lexists(name))

    def find(self, *, far: bool = True) -> Path | None:
        """Where it is, changing nothing. Without `far`, only the owner's folder is searched."""
        if beside := self._beside():
            return beside
        others = sorted(self.usual.parent.glob(f"[!.]*{self.usual.suffix}"))
        if far:
            others += [place for place in places(self.owner_id) if self._is_side_file(place)]
        own = [place for place in others if self._is_own(place)]
        # One that its owner has left behind is this owner's, rather than that of another copy.
        return min(own, key=self._is_in_use, default=None)

    def fetch(self, *, far: bool = True) -> Path | None:
        """Bring it beside the owner, and return where it is now. None if it is really missing.

        It is moved if its owner has left it behind, and copied if another copy of the owner still uses it.
        """
        if (found := self.find(far=far)) is None:
            return None
        if found != (path := self.path):
            # Beside an owner on a read-only disk there is no room, and it is read where it is.
            with suppress(OSError):
                self._bring(found, path)
                found = path
        remember(self.owner_id, found)
        return found

    def _names(self) -> Iterator[Path]:
        yield self.usual
        for number in range(2, 100):
            yield self.usual.with_name(f"{self.usual.stem}.{number}~{self.usual.suffix}")

    def _beside(self) -> Path | None:
        if self._is_own(self.usual):
            return self.usual
        present = set(self.usual.parent.glob(f"*~{self.usual.suffix}"))
        return next((name for name in self._names() if name in present and self._is_own(name)), None)

    def _is_own(self, place: Path) -> bool:
        return place.exists() and self.read_id(place) == self.owner_id

    def _is_side_file(self, place: Path) -> bool:
        return place.suffix == self.usual.suffix and not place.is_relative_to(backups_root().resolve())

    def _is_in_use(self, place: Path) -> bool:
        name = place.stem.rpartition(".")[0] if place.stem.endswith("~") else place.stem
        if self.usual.stem != self.owner.name:
            name += self.owner.suffix
        return (place.parent / name).exists()

    def _bring(self, found: Path, path: Path) -> None:
        if self._is_in_use(found):
            _copy(found, path)
            return
        try:
            found.rename(path)
        except OSError:  # It is on another disk.
            _copy(found, path)
            with suppress(OSError):
                shutil.rmtree(found) if found.is_dir() else found.unlink()
        if not found.exists():
            forget(self.owner_id, found)


def _copy(source: Path, path: Path) -> None:
    if source.is_dir():
        with draft_folder(path) as draft:
            drafts = shutil.ignore_patterns(".*.part*")
            shutil.copytree(source, draft, True, drafts, _link_or_copy, dirs_exist_ok=True)
            draft.rename(path)
    else:
        with replacing(path) as draft:
            shutil.copyfile(source, draft)


def _link_or_copy(source: str, target: str) -> None:
    """Hours of sound take no time or room this way. What is in a side folder is never changed in place."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def backups_root() -> Path:
    """What lies here is listed among an owner's places, but is never taken for its side file."""
    return user_folder("data") / "backups"


def remember(owner_id: str, place: Path) -> None:
    """Note, for this user, that something of the owner's is at `place`."""
    place = place.resolve()
    with suppress(OSError):
        note = _note(owner_id, place)
        if not note.exists():
            note.parent.mkdir(parents=True, exist_ok=True)
            with replacing(note, sweep=False) as draft:
                draft.write_text(json.dumps({"version": VERSION, "place": str(place)}), "utf-8")


def forget(owner_id: str, place: Path) -> None:
    _note(owner_id, place.resolve()).unlink(missing_ok=True)


def places(owner_id: str) -> list[Path]:
    """Every place noted for the id where something is now, last noted first. It may since be a stranger's."""
    found = {}
    for note in _notes(owner_id).glob("[!.]*"):
        with suppress(OSError, ValueError, TypeError, KeyError):
            place = Path(json.loads(note.read_bytes())["place"])
            if place.exists():
                found[place] = note.stat().st_mtime_ns
    return sorted(found, key=found.__getitem__, reverse=True)


def safe_name(text: str | Path) -> str:
    """A file name that stands for an id or a path, whatever characters that has."""
    return hashlib.sha256(str(text).encode(errors="backslashreplace")).hexdigest()[:20]


def _notes(owner_id: str) -> Path:
    return user_folder("data") / "places" / safe_name(owner_id)


def _note(owner_id: str, place: Path) -> Path:
    """A file for each place, so that two programs never write the same one."""
    return _notes(owner_id) / safe_name(place)
