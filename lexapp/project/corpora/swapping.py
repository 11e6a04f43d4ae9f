"""The one way in which a corpus's file is made or replaced, whichever door the job came by."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from lexapp import side_files
from lexapp.corpus import locks
from lexapp.corpus.errors import ReplacedError
from lexapp.corpus.header import header_at
from lexapp.corpus.keys import Keys
from lexapp.corpus.rekeying import note_neighbours, rekey
from lexapp.errors import LexappError
from lexapp.files import draft_file, put_in_place
from lexapp.messages import together, tr, verbatim
from lexapp.progress import Progress
from lexapp.project.jobs import Runner, run_here

T = TypeVar("T")


class Holder:
    """Whoever may have the corpus open, and carries the long work. This one is a caller with only a path."""

    def __init__(self, run: Runner = run_here) -> None:
        self.run = run

    @contextmanager
    def letting_go(self, path: Path, keys: Keys | None) -> Iterator[None]:
        """The file is replaced inside the block, by one with these keys."""
        yield


def swap(
    path: Path,
    write: Callable[[Path, Progress], T],
    keys: Keys | None,
    holder: Holder | None,
    progress: Progress,
) -> T:
    """Have `write` make a draft, with `keys`, and put it in the corpus's place. It can be searched meanwhile.

    `write` may run in a child process. No other job starts until this has ended, so it checks there that the
    corpus is as its caller expects.
    """
    holder = holder or Holder()
    with locks.changing(path), draft_file(path.resolve()) as draft:
        before = header_at(path)
        if before:
            # If this job is killed and the corpus moved, re-keying still finds the draft.
            side_files.remember(before.id, draft.parent)
        result = holder.run(partial(write, draft), progress)
        rekeying = (before.key_id if before else "") != (keys.lock.id if keys else "")
        if rekeying and before:
            note_neighbours(path)
        with holder.letting_go(path, keys):
            if header_at(path) != before:
                raise ReplacedError(
                    tr(
                        "{path} has been moved or replaced meanwhile, so it was left alone. Try again.",
                        path=path,
                    )
                )
            _put_in_place(draft, path)
            if rekeying:
                _rekey(path, keys)
    return result


def _put_in_place(draft: Path, path: Path) -> None:
    try:
        put_in_place(draft, path.resolve())
    except PermissionError as error:
        raise LexappError(
            tr("{path} cannot be replaced. Close other programs that have it open, and try again.", path=path)
        ) from error


def _rekey(path: Path, keys: Keys | None) -> None:
    from lexapp.corpus import Corpus

    with Corpus.open(path, keys=keys) as corpus:
        failed = rekey(corpus.secrets, corpus.edits.released_changes())
    if failed and keys:
        problem = tr(
            "The corpus is encrypted, but these files with its words could not be rewritten. Delete them, "
            "or make them writable and unlock the corpus again."
        )
        raise LexappError(together(problem, *(verbatim(str(file)) for file in failed)))
