"""One file that carries a project to another computer."""

import json
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from lexapp.corpus.derived import note_derived
from lexapp.dictionary import Dictionary
from lexapp.dictionary.database import DamagedProjectError
from lexapp.dictionary.file.copying import identify
from lexapp.dictionary.side_folders import FOLDER_FACTS, MEDIA, TAGGERS
from lexapp.errors import LexappError
from lexapp.files import draft_file, draft_folder, free_path, replacing, scratch_folder
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent
from lexapp.project.corpora.places import confine, read_links
from lexapp.project.opened import OpenProject
from lexapp.project.storage.belongings import Belonging, belongings, is_exposed
from lexapp.side_files import safe_name

SUFFIX, VERSION = ".lexpack", 2
MAX_FILES = 1_000_000
_LISTING = "lexapp.json"


@dataclass(frozen=True)
class _Listing:
    project: str
    # By link id: the name that the corpus has in the pack, or would have.
    corpora: dict[str, str]
    # Version 1 does not say it.
    project_id: str = ""


def pack(project: OpenProject, path: Path, with_corpora: bool, progress: Progress = silent) -> list[Message]:
    """Returns what was left out, for the user."""
    if path.suffix.lower() != SUFFIX:
        raise LexappError(tr("The name of a packed project must end in {suffix}.", suffix=SUFFIX))
    links = project.corpora.links()
    listing = _Listing(project.path.name, {}, project.dictionary.project_id)
    files: dict[str, Path] = {}
    left_out = []
    for link in links:
        name = link.path.name
        if name.casefold() in map(str.casefold, (listing.project, _LISTING, *listing.corpora.values())):
            name = f"{safe_name(link.id)}/{name}"
        listing.corpora[link.id] = name
        if with_corpora and link.found:
            files[name] = link.path
        elif with_corpora:
            left_out.append(
                tr("The corpus “{name}” was left out: it is not at {path}.", name=link.name, path=link.path)
            )
    for each in belongings(project):
        if is_exposed(each, links):
            left_out.append(
                tr("{name} was left out: it is not encrypted yet. Unlock its corpus first.", name=each.name)
            )
        else:
            files[_name_in_pack(each, listing, len(files))] = each.file
    _write(project, path, listing, files, progress)
    return left_out


def _name_in_pack(each: Belonging, listing: _Listing, number: int) -> str:
    stem = Path(listing.project).stem
    if each.role == "edits":
        corpus = listing.corpora[each.link]
        own = Path(corpus).name
        ending = each.name.removeprefix(own) if each.name.startswith(f"{own}.") else f".{number:08x}.edits"
        return corpus + ending
    if each.role == "released tagger":
        return each.name
    return f"{stem}{MEDIA if each.role == 'media' else TAGGERS}/{each.name}"


def _write(
    project: OpenProject, path: Path, listing: _Listing, files: dict[str, Path], progress: Progress
) -> None:
    with (
        replacing(path) as draft,
        zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        archive.writestr(_LISTING, json.dumps({"version": VERSION, **vars(listing)}))
        with draft_file(path) as copy:
            project.file.copy_to(copy, progress)
            with closing(Dictionary(project.path, copy=copy)) as packed:
                # The unpacked project has the folders that it comes with, and looks for no others.
                packed.forget_local(*FOLDER_FACTS)
            archive.write(copy, listing.project)
        for done, (name, file) in enumerate(files.items()):
            progress(tr("Packing"), done / len(files))
            archive.write(file, name)


def unpack(path: Path, parent: Path, progress: Progress = silent) -> Path:
    """Into a new folder within `parent`. Returns the project file."""
    folder = free_path(parent / path.stem, suffix="")
    with _reading(path) as (archive, listing), draft_folder(folder) as draft:
        _extract(archive, listing, draft, lambda _: True, progress)
        draft.rename(folder)
    try:
        _confine(folder, listing)
        for file in folder.rglob("*"):
            if file.parent.suffix != MEDIA:
                note_derived(file)
    except BaseException:
        shutil.rmtree(folder)
        raise
    return folder / listing.project


@contextmanager
def opened_pack(path: Path, progress: Progress = silent) -> Iterator[Path]:
    """A pack's project file, with its media and corrections beside it, until the block ends."""
    with scratch_folder() as folder:
        with _reading(path) as (archive, listing):
            corpora = set(listing.corpora.values())
            _extract(archive, listing, folder, lambda name: name not in corpora, progress)
            _confine(folder, listing)
        yield folder / listing.project


def project_id_in(path: Path) -> str:
    with _reading(path) as (archive, listing):
        if listing.project_id:
            return listing.project_id
        with scratch_folder() as folder:
            _extract(archive, listing, folder, listing.project.__eq__, silent)
            return identify(folder / listing.project)[0]


@contextmanager
def _reading(path: Path) -> Iterator[tuple[zipfile.ZipFile, _Listing]]:
    try:
        with zipfile.ZipFile(path) as archive:
            with archive.open(_LISTING) as listed:
                data = json.loads(listed.read(1 << 20))
            if data["version"] > VERSION:
                raise LexappError(
                    tr("{path} was packed by a newer version of lexapp. Update lexapp to open it.", path=path)
                )
            listing = _Listing(data["project"], dict(data["corpora"]), str(data.get("project_id", "")))
            if not all(map(_stays_inside, (listing.project, *listing.corpora.values()))):
                raise ValueError(listing)
            archive.getinfo(listing.project)
            yield archive, listing
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        ValueError,
        TypeError,
        EOFError,
        DamagedProjectError,
    ) as error:
        raise LexappError(
            tr("{path} is not a packed lexapp project, or is damaged. Ask for a new copy.", path=path)
        ) from error


def _stays_inside(name: str) -> bool:
    # Windows paths split at both kinds of slash.
    path = PureWindowsPath(name)
    return not path.anchor and ".." not in path.parts


def _extract(
    archive: zipfile.ZipFile,
    listing: _Listing,
    folder: Path,
    wanted: Callable[[str], bool],
    progress: Progress,
) -> None:
    members = [each for each in archive.infolist() if each.filename != _LISTING and wanted(each.filename)]
    if len(members) > MAX_FILES or sum(each.file_size for each in members) > shutil.disk_usage(folder).free:
        raise LexappError(
            tr(
                "There is no room in {parent} for what {name} holds.",
                parent=folder.parent,
                name=archive.filename,
            )
        )
    for done, member in enumerate(members):
        progress(tr("Unpacking"), done / len(members))
        archive.extract(member, folder)
    identify(folder / listing.project)


def _confine(folder: Path, listing: _Listing) -> None:
    """The original may be on this computer too, and its corpora are not this copy's."""
    with closing(Dictionary(folder / listing.project)) as dictionary:
        names = {link.id: listing.corpora.get(link.id, link.path.name) for link in read_links(dictionary)}
        confine(dictionary, {key: folder / name for key, name in names.items()})
