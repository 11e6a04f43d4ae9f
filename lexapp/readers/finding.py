"""From the paths that a user chose to the files in them: folders, zip files and gzip files."""

import gzip
import os
import re
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, cast
from zipfile import ZipInfo

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.readers.archives import check_ratio, damaged, open_member, open_zip
from lexapp.readers.source import Source
from lexapp.readers.text_tables import MetadataTable

Failed = Callable[[LexappError | OSError], None]

_METADATA_TABLES = ("metadata.csv", "metadata.tsv", "metadata.xlsx")
# What systems and editors leave in folders, and our own files.
_CLUTTER = re.compile(
    r"(?i)^(?:\.(?!\.?$)|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$)|\.lex(?:corpus|project|tagger)\b"
)


def find_sources(paths: Iterable[Path], stack: ExitStack, failed: Failed) -> list[Source]:
    """In the order given, and a folder's files in order of name. Zip files stay open on `stack`."""
    seen: set[tuple[int, int] | str] = set()

    def is_new(path: Path) -> bool:
        status = path.stat()
        identity = (status.st_dev, status.st_ino) if status.st_ino else str(path.resolve())
        return identity not in seen and not seen.add(identity)  # type: ignore[func-returns-value]

    def visit(path: Path, name: PurePosixPath) -> list[Source]:
        try:
            if not is_new(path):
                return []
            if path.is_dir():
                children = sorted(
                    (
                        child
                        for child in (entry.name for entry in path.iterdir())
                        if not _CLUTTER.search(child)
                    ),
                    key=_natural,
                )
                return _described(
                    [
                        source
                        for child in children
                        for source in visit(path / child, name / _printable(child))
                    ],
                    failed,
                )
            if not path.is_file():
                raise LexappError(
                    tr("{path}: this is not an ordinary file. Choose a file or a folder.", path=path)
                )
            name = name if name.name else PurePosixPath(_printable(path.name))
            if path.suffix.lower() == ".zip":
                return _zipped(path, name, stack, failed)
            source = replace(Source.of(path), name=str(name), metadata=_folder(name))
            return [_gzipped(source, path) if path.suffix.lower() == ".gz" else source]
        except (LexappError, OSError) as error:
            failed(error)
            return []

    sources = []
    for path in paths:
        found = visit(path, PurePosixPath())
        # Files directly in a chosen folder belong to that folder.
        own = {"folder": _printable(path.resolve().name)} if path.is_dir() else {}
        sources += [replace(source, metadata=own | dict(source.metadata)) for source in found]
    return _distinctly_named(sources)


def _distinctly_named(sources: list[Source]) -> list[Source]:
    """Files of the same name in different places are told apart by their folders."""
    taken: set[str] = set()
    for index, source in enumerate(sources):
        parts = Path(_printable(source.location)).parts
        longer = ("/".join(parts[-count:]) for count in range(source.name.count("/") + 2, len(parts) + 1))
        if source.name in taken:
            sources[index] = replace(
                source, name=next((name for name in longer if name not in taken), source.location)
            )
        taken.add(sources[index].name)
    return sources


def _zipped(path: Path, name: PurePosixPath, stack: ExitStack, failed: Failed) -> list[Source]:
    archive = stack.enter_context(open_zip(path))
    sources = []
    for member in sorted(archive.infolist(), key=lambda member: _natural(member.filename)):
        inner = PurePosixPath(_member_name(member).replace("\\", "/").lstrip("/"))
        if not member.is_dir() and not any(map(_CLUTTER.search, inner.parts)):
            location = f"{path}/{inner}"
            opener = partial(open_member, archive, member.filename, location)
            sources.append(
                Source(
                    str(name.parent / inner), location, member.file_size, opener, _folder(name.parent / inner)
                )
            )
    return _described(sources, failed)


def _member_name(member: ZipInfo) -> str:
    """macOS and Linux store names as UTF-8 without saying so."""
    if member.flag_bits & 0x800:
        return member.filename
    try:
        return member.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return member.filename


def _gzipped(source: Source, path: Path) -> Source:
    with path.open("rb") as file:
        if source.size < 18 or file.read(2) != b"\x1f\x8b":
            raise damaged(source.location)
        file.seek(-4, os.SEEK_END)
        # The recorded size is modulo 4 GB and unchecked until the end, so it serves only for progress.
        size = max(int.from_bytes(file.read(), "little"), source.size)

    class Bounded(gzip.GzipFile):
        def read(self, size: int | None = -1) -> bytes:
            check_ratio(source.location, self.tell(), source.size)
            try:
                return super().read(size)
            except gzip.BadGzipFile as error:
                raise damaged(source.location) from error

    return replace(source, name=source.name[:-3], size=size, opener=lambda: cast(IO[bytes], Bounded(path)))


def _described(sources: list[Source], failed: Failed) -> list[Source]:
    """Applies each table of metadata to the files beside and below it."""
    for table in [source for source in sources if source.name.rpartition("/")[2].lower() in _METADATA_TABLES]:
        sources.remove(table)
        place = table.name[: table.name.rfind("/") + 1]
        try:
            about = MetadataTable(table).about
        except (LexappError, OSError) as error:
            failed(error)
            continue
        sources = [
            replace(source, metadata={**source.metadata, **about(source.name)})
            if source.name.startswith(place)
            else source
            for source in sources
        ]
    return sources


def _folder(name: PurePosixPath) -> dict[str, str]:
    """The top folder is "folder", and any below it "subfolder"."""
    top, *below = name.parts[:-1] or [""]
    return {key: value for key, value in (("folder", top), ("subfolder", "/".join(below))) if value}


def _printable(name: str) -> str:
    """A file name in a foreign encoding has characters that cannot be stored."""
    return name.encode("utf-8", "replace").decode()


def _natural(name: str) -> list[str]:
    """Orders 2.txt before 10.txt."""
    return [re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold()), name]
