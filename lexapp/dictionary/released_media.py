"""Finding the media of a project that was renamed while its folder did not yet say whose it was."""

import glob
from contextlib import suppress
from pathlib import Path

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.side_folders import MEDIA
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.side_files import folder_owner, mark_folder

# A local fact: the entries have been read for this, which takes long.
_SEARCHED = "media_searched"


def claim_left_media(dictionary: Dictionary, progress: Progress) -> None:
    """Mark as the project's a folder that nothing else is named after, if it has most that entries name."""
    if dictionary.media.folder.exists() or dictionary.local(_SEARCHED):
        return
    if not (left := list(filter(_is_left_behind, dictionary.path.parent.glob(f"[!.]*{MEDIA}")))):
        return
    fields = {name for name, field in dictionary.schema.fields.items() if field.kind == "media"}
    named = set()
    for entry in dictionary.entries():
        progress(tr("Looking for pictures and sounds"), None)
        named |= {node.text for node in entry.walk() if node.field in fields and "://" not in node.text}
    with suppress(LexappError, OSError):
        held = {folder: len(named.intersection(file.name for file in folder.iterdir())) for folder in left}
        best = max(left, key=held.__getitem__)
        if held[best] > len(named) / 2:
            mark_folder(best, dictionary.project_id)
        dictionary.set_local(_SEARCHED, True)


def _is_left_behind(folder: Path) -> bool:
    namesakes = set(folder.parent.glob(f"{glob.escape(folder.stem)}.*"))
    return folder.is_dir() and not folder_owner(folder) and namesakes == {folder}
