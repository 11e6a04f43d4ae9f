"""Which format a dictionary file is in, and the files that come with it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from lexapp.readers import safe_xml
from lexapp.readers.archives import open_member, open_zip
from lexapp.readers.source import Source

# Where programs keep the media of a dictionary, beside its file.
_FOLDERS = ("", "audio", "pictures", "others", "WritingSystems", "media", "images")
_ROOTS = {"lift": "lift", "TEI": "tei", "TEI.2": "tei", "teiCorpus": "tei", "lexicographicResource": "dmlex"}


@dataclass(frozen=True)
class Package:
    main: Source
    format: str
    # Files beside it, by their path from its folder, with forward slashes.
    beside: Callable[[], dict[str, Source]]


@contextmanager
def opened(path: Path) -> Iterator[Package]:
    source = Source.of(path)
    with source.open() as file:
        zipped = file.read(4) == b"PK\3\4"
    if not zipped:
        yield Package(source, _recognise(source), partial(_beside, path))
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
        if "xl/workbook.xml" in members:
            yield Package(source, "xlsx", partial(_beside, path))
            return
        lifts = [name for name in members if name.lower().endswith(".lift")]
        if len(lifts) != 1:
            raise source.error(
                "a zipped dictionary must hold exactly one .lift file. Unpack it, and choose the "
                "dictionary's own file."
            )
        folder = lifts[0].removesuffix(PurePosixPath(lifts[0]).name)
        inside = {
            name.removeprefix(folder): each for name, each in members.items() if name.startswith(folder)
        }
        yield Package(members[lifts[0]], "lift", lambda: inside)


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


def _recognise(source: Source) -> str:
    with source.open() as file:
        start = file.read(400)
    if start.startswith(b"SQLite format 3"):
        raise source.error(
            "this is a project or a database, not an exported dictionary. To take in a colleague's "
            "project, merge it."
        )
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        return "xlsx"
    if re.match(rb"[\s\xef\xbb\xbf\xfe\xff]*<[?!\w]", start.replace(b"\0", b"")) and source.suffix not in (
        ".csv",
        ".tsv",
    ):
        return _kind_of_xml(source)
    head = next(source.blocks(), "")[:20_000].lstrip()
    if not head:
        raise source.error("this file is empty.")
    if re.match(r'\[?\s*\{\s*"', head) or source.suffix == ".json":
        return "dmlex"
    return "mdf" if head.startswith("\\") or re.search(r"^\\lx\s", head, re.MULTILINE) else "csv"


def _kind_of_xml(source: Source) -> str:
    with source.open() as file:
        for count, (_, element) in enumerate(safe_xml.iterparse(file, ("start",), name=source.location)):
            name = safe_xml.local_name(element)
            if not count and name == "dictionary" and "lexapp" in element.attrib:
                return "xml"
            if not count and (known := _ROOTS.get(name) or ("dmlex" if "/dmlex" in str(element.tag) else "")):
                return known
            if name == "Lemma" and "LemmaSign" in element.attrib:
                return "tlex"
            if count > 500:
                break
    return "other"
