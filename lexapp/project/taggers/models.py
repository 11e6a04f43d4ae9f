"""The taggers that a project keeps, by language and name, and which of them each language uses.

Each is a file `<language> - <name>.lextagger` in the project's tagger folder. Listing reads none of them.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

from lexapp.bundled_taggers import SUFFIX, bundled_model
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import Message, tr
from lexapp.project.opened import OpenProject
from lexapp.project.taggers.model_files import Model, move_model, read_model, remove_model, write_model
from lexapp.text.languages import base_language

if TYPE_CHECKING:
    from lexapp.tagging import Tagger

VERSION = 1
# Stands for the bundled tagger wherever a name is asked for.
BUNDLED_NAME = "bundled"
_CHOICES = "chosen.json"
# Bytes of a name in a file's name, which leaves room for a number, "(previous)" and the suffixes.
_LONGEST = 150
# What some file system refuses in a name, and the sign that escapes it.
_UNSAFE = re.compile(r'[<>:"/\\|?*%\x00-\x1f]')


@dataclass(frozen=True)
class KeptTagger:
    language: str
    name: str
    # None for the bundled one.
    path: Path | None
    chosen: bool = False

    @property
    def bundled(self) -> bool:
        return self.path is None

    @property
    def changed(self) -> datetime | None:
        return datetime.fromtimestamp(self.path.stat().st_mtime).astimezone() if self.path else None


def tagger_files(project: OpenProject) -> list[Path]:
    """For backups and packs."""
    return [*sorted(project.tagger_folder.path.glob("[!.]*")), *released_files(project)]


def released_files(project: OpenProject) -> dict[Path, str]:
    """Version 1 kept one tagger for each language, beside the project and under its name."""
    paths = {
        project.path.with_name(f"{project.path.stem} - {language}{SUFFIX}"): language
        for language in project.languages()
    }
    return {path: language for path, language in paths.items() if path.is_file()}


def list_taggers(project: OpenProject, language: str) -> list[KeptTagger]:
    """The chosen one, then the others from the newest to the bundled one."""
    code = base_language(language)
    paths = project.tagger_folder.path.glob(f"{code} - *{SUFFIX}")
    taggers = [
        KeptTagger(code, _tidy(unquote(path.stem.partition(" - ")[2])), path)
        for path in sorted(paths, key=_written, reverse=True)
    ]
    if bundled_model(code):
        taggers.append(KeptTagger(code, tr("The bundled tagger"), None))
    wanted = choices(project).get(code)
    taggers.sort(key=lambda kept: (BUNDLED_NAME if kept.bundled else kept.name) != wanted)
    return [replace(kept, chosen=not place) for place, kept in enumerate(taggers)]


def _written(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:  # Another thread has just moved it.
        return 0


def find_tagger(project: OpenProject, language: str, name: str | None = None) -> KeptTagger:
    """By default, the chosen one."""
    taggers = list_taggers(project, language)
    if not taggers:
        raise LexappError(
            tr("There is no tagger for this language yet. The Tagger menu has three ways to make one.")
        )
    if found := taggers[0] if name is None else _named(taggers, name):
        return found
    raise LexappError(
        tr(
            "The project has no tagger called “{name}”. Choose from: {names}.",
            name=name,
            names=", ".join(kept.name for kept in taggers),
        )
    )


def _named(taggers: list[KeptTagger], name: str) -> KeptTagger | None:
    """Names that differ only in case are one, as they are on Windows."""
    wanted = _tidy(name).casefold()
    return next(
        (
            kept
            for kept in taggers
            if kept.name.casefold() == wanted or (kept.bundled and wanted == BUNDLED_NAME)
        ),
        None,
    )


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _escaped(name: str) -> str:
    return _UNSAFE.sub(lambda sign: quote(sign[0], safe=""), name)


def _path(project: OpenProject, language: str, name: str) -> Path:
    return project.tagger_folder.path / f"{base_language(language)} - {_escaped(name)}{SUFFIX}"


def _fits(name: str) -> bool:
    return len(_escaped(name).encode()) <= _LONGEST


def numbered_names(name: str) -> Iterator[str]:
    """The name, cut to fit if need be, then with 2, 3 and so on."""
    name = _tidy(name)[:_LONGEST] or tr("Tagger")
    while not _fits(name):
        name = name[:-1].rstrip()
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return (each for each in names if each.casefold() != BUNDLED_NAME)


def previous_name(name: str) -> str:
    return tr("{name} (previous)", name=name)


def choices(project: OpenProject) -> dict[str, str]:
    """Language -> the name that was chosen. Without one, or if that is gone, the newest serves."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return dict(json.loads((project.tagger_folder.path / _CHOICES).read_bytes())["chosen"])
    return {}


def _choose(project: OpenProject, language: str, name: str) -> None:
    chosen = choices(project) | {base_language(language): name}
    with replacing(project.tagger_folder.path / _CHOICES) as draft:
        draft.write_text(json.dumps({"version": VERSION, "chosen": chosen}), "utf-8")


@contextmanager
def _changing(project: OpenProject, language: str) -> Iterator[list[KeptTagger]]:
    """One thread or program at a time. What is in use stays so, although a newer tagger may come."""
    from filelock import FileLock

    with FileLock(project.tagger_folder.make() / ".lock"):
        if taggers := list_taggers(project, language):
            _choose(project, language, BUNDLED_NAME if taggers[0].bundled else taggers[0].name)
        yield taggers


def _move(project: OpenProject, kept: KeptTagger, name: str) -> None:
    assert kept.path
    move_model(kept.path, _path(project, kept.language, name))
    if kept.chosen:
        _choose(project, kept.language, name)


def _free_name(taggers: list[KeptTagger], name: str) -> str:
    return next(each for each in numbered_names(name) if not _named(taggers, each))


def _step_aside(project: OpenProject, kept: KeptTagger, previous: KeptTagger | None) -> None:
    assert kept.path
    if previous and previous.chosen:
        # The user has gone back to it, so it is the one worth keeping.
        remove_model(kept.path)
        return
    if previous and previous.path:
        remove_model(previous.path)
    _move(project, kept, previous_name(kept.name))


def keep_tagger(
    project: OpenProject,
    language: str,
    name: str,
    model: Model,
    *,
    advance: bool = False,
    choose: bool = True,
) -> KeptTagger:
    """If the name is taken it gets a number. With `advance` it takes the name, and the tagger that had it
    becomes “name (previous)”, so that repeated learning leaves two files."""
    with _changing(project, language) as taggers:
        earlier = _named(taggers, name) if advance else None
        if earlier:
            name = earlier.name
            _step_aside(project, earlier, _named(taggers, previous_name(name)))
        else:
            name = _free_name(taggers, name)
        write_model(project, _path(project, language, name), model)
        if choose:
            _choose(project, language, name)
    return find_tagger(project, language, name)


def take_in_file(project: OpenProject, language: str, name: str, path: Path) -> None:
    """Move a file, unread, among the project's taggers, and use it."""
    with _changing(project, language) as taggers:
        name = _free_name(taggers, name)
        path.replace(_path(project, language, name))
        _choose(project, language, name)


def choose_tagger(project: OpenProject, language: str, name: str) -> KeptTagger:
    """New texts and retagging use it from now on. The corpus keeps its tags until it is retagged."""
    with _changing(project, language):
        kept = find_tagger(project, language, name)
        _choose(project, language, BUNDLED_NAME if kept.bundled else kept.name)
    return replace(kept, chosen=True)


def now_in_use(kept: KeptTagger) -> Message:
    return tr("“{name}” is in use now. The corpus keeps its tags until you retag it.", name=kept.name)


def rename_tagger(project: OpenProject, language: str, name: str, new: str) -> KeptTagger:
    new = _tidy(new)
    if not new or not _fits(new):
        raise LexappError(tr("Give the tagger a short name."))
    with _changing(project, language) as taggers:
        kept = find_tagger(project, language, name)
        if kept.bundled:
            raise LexappError(tr("The bundled tagger cannot be renamed."))
        if new.casefold() == BUNDLED_NAME or _named(taggers, new) not in (None, kept):
            raise LexappError(tr("The name “{name}” is taken. Choose another.", name=new))
        if new != kept.name:
            _move(project, kept, new)
    return find_tagger(project, language, new)


def delete_tagger(project: OpenProject, language: str, name: str) -> None:
    """If it was in use, the newest of the others takes over."""
    with _changing(project, language) as taggers:
        kept = find_tagger(project, language, name)
        if not kept.path:
            raise LexappError(tr("The bundled tagger is part of lexapp, and cannot be deleted."))
        remove_model(kept.path)
        if kept.chosen:
            heir = next((other.name for other in taggers[1:] if not other.bundled), BUNDLED_NAME)
            _choose(project, language, heir)


def kept_model(project: OpenProject, kept: KeptTagger) -> Model:
    if kept.path:
        return read_model(project, kept.path)
    bundled = bundled_model(kept.language)
    assert bundled
    return Model(bundled.read_bytes())


def as_tagger(kept: KeptTagger, model: Model) -> "Tagger":
    from lexapp.tagging import Tagger

    if kept.bundled:
        return Tagger.load(kept.language)
    return replace(Tagger.from_bytes(model.content, str(kept.path)), name=kept.name)


def load_tagger(project: OpenProject, language: str, name: str | None = None) -> "Tagger | None":
    """By default the chosen one, or None if the language has none."""
    if name is None and not list_taggers(project, language):
        return None
    kept = find_tagger(project, language, name)
    return as_tagger(kept, kept_model(project, kept))


def model_for_building(project: OpenProject, language: str, name: str | None = None) -> bytes | None:
    """As `load_tagger`, in the form that a corpus is built with."""
    if name is None and not list_taggers(project, language):
        return None
    kept = find_tagger(project, language, name)
    model = kept_model(project, kept)
    # The corpus records the tagger's name, which may have changed since the model was written.
    return model.content if kept.bundled else as_tagger(kept, model).to_bytes()
