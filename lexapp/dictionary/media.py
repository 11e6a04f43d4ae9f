"""Pictures and sounds. A media node's text names a file in a folder beside the project."""

import hashlib
from pathlib import Path, PureWindowsPath

from lexapp.dictionary.side_folders import MEDIA, Owner, SideFolder
from lexapp.files import replacing

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".bmp", ".tif", ".tiff")
SOUNDS = (".mp3", ".wav", ".ogg", ".opus", ".m4a", ".flac", ".webm", ".mp4")


class Media:
    def __init__(self, owner: Owner) -> None:
        self._side = SideFolder(owner, MEDIA)

    @property
    def folder(self) -> Path:
        return self._side.path

    def path(self, name: str) -> Path | None:
        """The file that a node names, if it is there. No name leads outside the folder."""
        path = self.folder / _last_part(name)
        return path if path.is_file() and not path.is_symlink() else None

    def files(self) -> list[Path]:
        names = sorted(path.name for path in self.folder.glob("[!.]*"))
        return [path for name in names if (path := self.path(name))]

    def add(self, name: str, content: bytes) -> str:
        """Keep a file and return its name here, which differs if another file already has that name."""
        path = self._side.make() / _last_part(name)
        if path.exists() and path.read_bytes() != content:
            path = path.with_stem(f"{path.stem}-{hashlib.sha256(content).hexdigest()[:8]}")
        if not path.exists():
            with replacing(path, sweep=False) as draft:
                draft.write_bytes(content)
        return path.name


def _last_part(name: str) -> str:
    # Windows paths split at both kinds of slash.
    last = PureWindowsPath(name.strip().replace("\0", "")).name.strip(".")
    return last.encode()[-200:].decode(errors="ignore") or "_"
