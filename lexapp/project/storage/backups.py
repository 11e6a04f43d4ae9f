"""Making backups of a project and its belongings, and thinning them out."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from time import localtime, strftime, time
from typing import TYPE_CHECKING

from lexapp.corpus.derived import adopt, copy_derived, derived_from
from lexapp.dictionary import Dictionary, history
from lexapp.dictionary.database import DamagedProjectError
from lexapp.dictionary.file.arrivals import has_revision
from lexapp.dictionary.file.copying import copy_file, identify, is_whole
from lexapp.dictionary.file.working_copy import copies_at
from lexapp.errors import LexappError
from lexapp.files import draft_folder, free_path, remove_dead_drafts, replacing
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.corpora.places import CorpusLink
from lexapp.project.opened import OpenProject
from lexapp.project.storage.backup_folders import (
    FILES,
    PROJECT,
    Backup,
    backups_folder,
    backups_of,
    files_in_use,
)
from lexapp.project.storage.belongings import Belonging, belongings, is_exposed
from lexapp.side_files import forget, safe_name

if TYPE_CHECKING:
    from lexapp.corpus.corpus import Corpus

# The newest backup of each of so many periods is kept: moments, days and months.
_KEPT = (("%Y%m%d%H%M%S", 6), ("%Y%m%d", 7), ("%Y%m", 12))
_KEPT_BEFORE_RESTORING = 10


def back_up(project: OpenProject, progress: Progress = silent, *, before_restoring: bool = False) -> Backup:
    """Nothing is written if nothing has changed. A file that several backups hold is stored once."""
    dictionary, place = project.dictionary, project.path.resolve()
    with _turn(dictionary.project_id) as folder:
        files = tuple(_store_files(project, folder / FILES, progress))
        earlier = backups_of(dictionary.project_id, place)
        last = next((backup for backup in earlier if backup.place == place), None)
        if last and (last.revision, last.files) == (history.latest(dictionary).id, files):
            if before_restoring:
                last = replace(last, before_restoring=True)
                last.describe_in(last.folder)
            return last
        made = _make(folder, place, lambda to: project.file.copy_to(to, progress), files, before_restoring)
        if not before_restoring:
            _thin_out(dictionary, place, [made, *earlier])
    return made


def rescue(path: Path, progress: Progress = silent) -> None:
    """If the file is damaged, back up the project as it was last open here, from its working copy."""
    with suppress(DamagedProjectError, FileNotFoundError):
        identify(path)
        if is_whole(path, progress=progress):
            return
    if not (copies := copies_at(path)):
        return
    file = copies[0].file
    with suppress(DamagedProjectError):
        with closing(Dictionary(path, copy=file)) as dictionary:
            project_id = dictionary.project_id
            latest = history.latest(dictionary).id
        with _turn(project_id) as folder:
            earlier = backups_of(project_id, path)
            if not any(backup.revision == latest and backup.before_restoring for backup in earlier):
                files = next((backup.files for backup in earlier if backup.folder.parent == folder), ())
                _make(folder, path.resolve(), lambda to: copy_file(file, to, progress), files, True)


def keep_backups_sealed(project: OpenProject) -> None:
    """Have each corpus that the project opens take charge of backed-up files that name no corpus."""

    def adopt_files(link: CorpusLink, corpus: "Corpus") -> None:
        current = project.corpora.current(link.language)
        is_source = bool(corpus.secrets.sealing or (current and current.id == link.id))
        found = backups_of(project.dictionary.project_id, project.path)
        for each in {each for backup in found for each in backup.files if each.role != "media"}:
            bare = not derived_from(each.file)
            if bare and each.is_from(link) and (is_source or each.role == "edits"):
                with suppress(LexappError, OSError):
                    adopt(each.file, corpus.secrets)

    project.corpora.on_open.append(adopt_files)


@contextmanager
def _turn(project_id: str) -> Iterator[Path]:
    """Copies of a project share its folder, and one must not clear away what another is storing."""
    from filelock import FileLock

    folder = backups_folder(project_id)
    (folder / FILES).mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        remove_dead_drafts(folder / FILES)
        yield folder


def _store_files(project: OpenProject, store: Path, progress: Progress) -> Iterator[Belonging]:
    links = project.corpora.links()
    for each in belongings(project):
        progress(tr("Backing up"), None)
        # One that has been renamed or deleted since it was listed is for the next backup.
        with suppress(FileNotFoundError):
            if not is_exposed(each, links):
                stored = store / stored_name(each)
                if not stored.exists():
                    copy_belonging(each, stored)
                yield replace(each, file=stored)


def stored_name(belonging: Belonging) -> str:
    """It changes with the file's size and time, but not with the project's place."""
    status = belonging.file.stat()
    return safe_name(
        repr((belonging.role, belonging.link, belonging.name, status.st_size, status.st_mtime_ns))
    )


def copy_belonging(belonging: Belonging, target: Path) -> None:
    """What derives from a corpus is copied so that re-keying reaches the copy."""
    if belonging.role == "media":
        with replacing(target, sweep=False) as draft:
            shutil.copyfile(belonging.file, draft)
    else:
        copy_derived(belonging.file, target)


def _make(
    folder: Path,
    place: Path,
    copy: Callable[[Path], None],
    files: tuple[Belonging, ...],
    before_restoring: bool,
) -> Backup:
    moment = time()
    target = free_path(folder / f"{moment:.6f}")
    with draft_folder(target) as draft:
        with replacing(draft / PROJECT) as file:
            copy(file)
        # So that good backups are never pushed out by damaged ones.
        if not is_whole(draft / PROJECT):
            raise DamagedProjectError(
                tr("{path} is damaged. Restore a backup from the File menu.", path=place)
            )
        with closing(Dictionary(draft / PROJECT)) as dictionary:
            counts = dictionary.index.counts()
            latest = history.latest(dictionary)
            project_id = dictionary.project_id
        last_change = f"{latest.label} ({latest.author})"
        made = Backup(
            target,
            project_id,
            place,
            moment,
            counts.entries,
            counts.senses,
            latest.id,
            last_change,
            files,
            before_restoring,
        )
        made.describe_in(draft)
        draft.rename(target)
    return made


def _thin_out(dictionary: Dictionary, place: Path, found: list[Backup]) -> None:
    """Only this copy's backups: those made at its place, or of its past at a place that it has left."""
    past = {backup.folder for backup in found if has_revision(dictionary, backup.revision)}
    own = [
        backup
        for backup in found
        if backup.place == place or (backup.folder in past and backup.place and not backup.place.exists())
    ]
    kept = {
        backup.folder for backup in [each for each in own if each.before_restoring][:_KEPT_BEFORE_RESTORING]
    }
    # Work that the project no longer has, because its file was exchanged for an earlier one.
    kept.update([each.folder for each in own if each.folder not in past and not each.before_restoring][:1])
    for period, count in _KEPT:
        newest: dict[str, Path] = {}
        for backup in own:
            newest.setdefault(strftime(period, localtime(backup.time)), backup.folder)
        kept.update(list(newest.values())[:count])
    for backup in own:
        if backup.folder not in kept:
            shutil.rmtree(backup.folder)
    for folder in {backup.folder.parent for backup in own}:
        if (used := files_in_use(folder)) is not None:
            for file in set((folder / FILES).glob("[!.]*")) - used:
                if origin := derived_from(file):
                    forget(origin.corpus, file)
                file.unlink(missing_ok=True)
