"""Going back to a backup. The dictionary goes back; other files are only put back where they are missing."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from lexapp.corpus.edits_file import deliver_edits
from lexapp.dictionary import Dictionary
from lexapp.dictionary.creating import replacing_project
from lexapp.dictionary.database import DamagedProjectError
from lexapp.dictionary.file.copying import copy_file, is_whole, set_aside
from lexapp.dictionary.side_folders import FOLDER_FACTS, MEDIA, SideFolder
from lexapp.errors import LexappError
from lexapp.files import scratch_folder
from lexapp.messages import Message, plural, tr
from lexapp.progress import Cancelled, Progress, silent
from lexapp.project.corpora.places import CORPUS, LOCAL_FACTS
from lexapp.project.opened import OpenProject
from lexapp.project.storage.backup_folders import Backup
from lexapp.project.storage.backups import back_up, copy_belonging, rescue, stored_name
from lexapp.project.storage.belongings import TAGGER_SUFFIX, Belonging, belongings, is_exposed

# The local fact that holds the address of the team's server.
SERVER = "server"
# These say where things are now. How far syncing had come goes back with the dictionary.
_PRESENT_FACTS = (*FOLDER_FACTS, *LOCAL_FACTS, SERVER)


def restore(path: Path, backup: Backup, progress: Progress = silent) -> list[Message]:
    """What the project holds now is backed up first or, if damaged, set aside. Returns what to tell."""
    path = path.absolute()
    if not is_whole(backup.project_file, progress=progress):
        raise LexappError(tr("That backup is damaged. Choose another."))
    with _opened(path, backup, progress) as project:
        _go_back(project, backup, progress)
        told = _put_back_files(project, backup, progress)
        if project.dictionary.local(SERVER):
            told.append(
                tr(
                    "The next sync brings back everything that is on the team's server. To take back a "
                    "change for everyone, restore that entry from its history."
                )
            )
    return told


@contextmanager
def _opened(path: Path, backup: Backup, progress: Progress) -> Iterator[OpenProject]:
    """The project, once its present state is safe."""
    try:
        with OpenProject.open(path) as project:
            if project.dictionary.project_id != backup.project_id:
                raise LexappError(tr("That backup is of another project than {path}.", path=path))
            back_up(project, progress, before_restoring=True)
        sound = is_whole(path, progress=progress)
    except (DamagedProjectError, FileNotFoundError):
        rescue(path, progress)
        sound = False
    if not sound:
        with replacing_project(path) as draft:
            copy_file(backup.project_file, draft, progress)
            if path.exists():
                set_aside(path)
    with OpenProject.open(path) as project:
        yield project


def _go_back(project: OpenProject, backup: Backup, progress: Progress) -> None:
    with project.file.replacing_contents(progress) as take_over, scratch_folder() as folder:
        copy = folder / "restored"
        copy_file(backup.project_file, copy, progress)
        with closing(Dictionary(project.path, copy=copy)) as restored:
            restored.author = project.dictionary.author
            for name in _PRESENT_FACTS:
                if (value := project.dictionary.local(name)) is not None:
                    restored.set_local(name, value)
            # Like Undo, restoring leaves the project its corpora.
            with restored.transaction(tr("Change corpora"), undoable=False):
                for key, link in project.dictionary.read_all(CORPUS).items():
                    restored.write(CORPUS, key, link)
        take_over(copy, lambda _: None)
    project.dictionary.refresh_index()


def _put_back_files(project: OpenProject, backup: Backup, progress: Progress) -> list[Message]:
    """It is too late to cancel, since the dictionary has gone back."""
    present = belongings(project)
    unchanged = set(map(stored_name, present))
    links = project.corpora.links()
    exposed = 0
    for each in backup.files:
        with suppress(Cancelled):
            progress(tr("Restoring"), None)
        if each.file.name in unchanged or not each.file.exists():
            continue
        if is_exposed(each, links):
            exposed += 1
        elif each.role == "edits":
            _deliver(project, each)
        elif target := _vacant_place(project, each, present):
            copy_belonging(each, target)
    if not exposed:
        return []
    return [
        plural(
            "{count} file was left in the backup, since its corpus is encrypted now. Unlock the corpus, and "
            "restore again to get it.",
            "{count} files were left in the backup, since their corpus is encrypted now. Unlock the corpus, "
            "and restore again to get them.",
            exposed,
        )
    ]


def _deliver(project: OpenProject, edits: Belonging) -> None:
    """The corpus merges them with its own by their revisions, so later corrections stay."""
    for link in project.corpora.links():
        if link.found and edits.is_from(link):
            deliver_edits(edits.file, link.path)


def _vacant_place(project: OpenProject, each: Belonging, present: list[Belonging]) -> Path | None:
    if each.role == "media":
        target = SideFolder(project.dictionary, MEDIA).make() / each.name
    elif each.role == "tagger":
        target = project.tagger_folder.make() / each.name
    elif not any(own.name.endswith(TAGGER_SUFFIX) and own.language == each.language for own in present):
        target = project.path.with_name(f"{project.path.stem} - {each.name.rpartition(' - ')[2]}")
    else:
        return None
    return None if target.exists() else target
