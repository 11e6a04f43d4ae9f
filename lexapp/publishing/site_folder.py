"""Putting a website into a folder, where only what an earlier publication wrote may be replaced."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lexapp.errors import LexappError
from lexapp.files import draft_folder, replacing
from lexapp.messages import tr

LISTING = "lexapp-files.json"
VERSION = 1


@contextmanager
def site_draft(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, whose files move into `folder` if the block ends without an error."""
    folder.mkdir(parents=True, exist_ok=True)
    earlier = _listed(folder)
    with draft_folder(folder / "site") as draft:
        yield draft
        made = {path.relative_to(draft).as_posix() for path in draft.rglob("*") if path.is_file()}
        if taken := sorted(file for file in made - earlier if (folder / file).exists()):
            raise LexappError(
                tr(
                    "{folder} already has a “{taken}” that lexapp did not put there. Choose an empty folder.",
                    folder=folder,
                    taken=taken[0],
                )
            )
        # Listed before they are moved, so that a run that is cut short can be repeated.
        _list(folder, made | earlier)
        for file in sorted(made, key=lambda file: file == "index.html"):
            (folder / file).parent.mkdir(exist_ok=True)
            (draft / file).replace(folder / file)
    for file in earlier - made:
        (folder / file).unlink(missing_ok=True)
    _list(folder, made)


def _listed(folder: Path) -> set[str]:
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
        files = json.loads((folder / LISTING).read_bytes())["files"]
        return {file for file in files if (folder / file).resolve().is_relative_to(folder.resolve())}
    return set()


def _list(folder: Path, files: set[str]) -> None:
    with replacing(folder / LISTING) as draft:
        draft.write_text(json.dumps({"version": VERSION, "files": sorted(files)}), "utf-8")
