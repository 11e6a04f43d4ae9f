"""The folders beside a project file, which belong to its id."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from lexapp.errors import LexappError
from lexapp.side_files import SideFile, folder_owner, mark_folder, remember

MEDIA, TAGGERS = ".media", ".taggers"
# Local facts, as lists of suffixes: the folders that the project has, and those of its name that were there
# before it was made.
FOLDER_FACTS = _OWN, _STRANGERS = "own_folders", "strangers_folders"


class Owner(Protocol):
    @property
    def path(self) -> Path: ...
    @property
    def project_id(self) -> str: ...
    def local(self, name: str, default: Any = None) -> Any: ...
    def set_local(self, name: str, value: Any) -> None: ...


class SideFolder:
    """Only `make` and `fetch` change anything, so a colleague's copy can be read through this."""

    def __init__(self, owner: Owner, suffix: str) -> None:
        self._owner = owner
        self._suffix = suffix
        # The project's path, when its folder last changed, and the answer then. A search is slow.
        self._known: tuple[Path, int, Path] | None = None

    @property
    def path(self) -> Path:
        """Where the folder is, or else where `make` will put it."""
        owner = self._owner.path
        changed = 0
        with suppress(OSError):
            changed = owner.parent.stat().st_mtime_ns
        if (known := self._known) and known[:2] == (owner, changed):
            return known[2]
        side = self._side()
        path = self._unmarked() or side.find(far=self._is_noted(_OWN)) or side.path
        # Under another name it is about to be fetched.
        if path in (side.usual, side.path):
            self._known = owner, changed, path
        return path

    def make(self) -> Path:
        """The folder, ready to be written in."""
        side = self._side()
        if not self._bring():
            mark_folder(side.path, side.owner_id)
            self._bring()
        return self.path

    def fetch(self) -> bool:
        """Bring the folder beside the project. False if the project had one, and it is nowhere."""
        return self._bring() or not self._is_noted(_OWN)

    def disown(self) -> None:
        """For a new project: a folder that has its name already is another's."""
        if self._side().usual.exists():
            self._note(_STRANGERS)

    def _bring(self) -> bool:
        self._known = None
        side = self._side()
        if unmarked := self._unmarked():
            with suppress(OSError):
                mark_folder(unmarked, side.owner_id)
            remember(side.owner_id, unmarked)
        elif not side.fetch(far=self._is_noted(_OWN)):
            return False
        # A read-only or busy project is told at a later opening.
        with suppress(LexappError):
            self._note(_OWN)
        return True

    def _side(self) -> SideFile:
        path = self._owner.path
        return SideFile(path, self._owner.project_id, path.with_name(path.stem + self._suffix))

    def _unmarked(self) -> Path | None:
        """A folder of the project's name that does not say whose it is: of version 1, or made by hand."""
        usual = self._side().usual
        if usual.is_dir() and not folder_owner(usual) and not self._is_noted(_STRANGERS):
            return usual
        return None

    def _is_noted(self, fact: str) -> bool:
        return self._suffix in self._owner.local(fact, [])

    def _note(self, fact: str) -> None:
        if not self._is_noted(fact):
            self._owner.set_local(fact, [*self._owner.local(fact, []), self._suffix])
