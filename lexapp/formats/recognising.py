"""Which format a dictionary file is in, and the files that come with it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath

from lexapp.formats.package import Opening, Package
from lexapp.formats.registry import FORMATS
from lexapp.messages import tr
from lexapp.readers.archives import open_member, open_zip
from lexapp.readers.source import Source

# Where programs keep the media of a dictionary, beside its file.
_FOLDERS = ("", "audio", "pictures", "others", "WritingSystems", "media", "images")


@contextmanager
def opened(path: Path) -> Iterator[Package]:
    source = Source.of(path)
    with source.open() as file:
        start = file.read(400)
    if start.startswith(b"SQLite format 3"):
        raise source.error(
            tr(
                "this is a project or a database, not an exported dictionary. To take in a colleague's "
                "project, merge it."
            )
        )
    if not start.startswith(b"PK\3\4"):
        if not (name := _recognise(Opening(source, start, {}))):
            raise source.error(tr("this file is empty."))
        yield Package(source, name, partial(_beside, path))
        return
    with open_zip(path) as archive:
        members = {
            member.filename.replace("\\", "/"): Source(
                member.filename,
                f"{path}: {member.filename}",
                member.file_size,
                partial(open_member, archive, member.filename, str(path)),
            )
            for member in archive.infolist()
            if not member.is_dir() and "__MACOSX" not in member.filename
        }
        if members and (name := _recognise(Opening(source, start, members))):
            yield Package(source, name, partial(_beside, path))
        else:
            yield _unzipped(source, members)


def _recognise(opening: Opening) -> str:
    return next((name for name, each in FORMATS.items() if each.recognises(opening)), "")


def _unzipped(source: Source, members: Mapping[str, Source]) -> Package:
    formats = {each.suffixes[0]: name for name, each in FORMATS.items() if each.can_be_zipped}
    mains = [name for name, member in members.items() if member.suffix in formats]
    if len(mains) != 1:
        raise source.error(
            tr(
                "a zipped dictionary must hold exactly one {ending} file. Unpack it, and choose the "
                "dictionary's own file.",
                ending=", ".join(formats),
            )
        )
    main = members[mains[0]]
    folder = mains[0].removesuffix(PurePosixPath(mains[0]).name)
    inside = {name.removeprefix(folder): each for name, each in members.items() if name.startswith(folder)}
    return Package(main, formats[main.suffix], lambda: inside)


def _beside(path: Path) -> dict[str, Source]:
    """A dictionary can name only these, so no name in it leads anywhere else."""
    folders = (path.parent / name for name in (*_FOLDERS, f"{path.stem}.media"))
    files = (
        file
        for folder in folders
        if folder.is_dir() and (folder == path.parent or not folder.is_symlink())
        for file in sorted(folder.iterdir())
    )
    return {
        file.relative_to(path.parent).as_posix(): Source.of(file)
        for file in files
        if file.is_file() and not file.is_symlink()
    }
