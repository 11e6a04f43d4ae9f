"""Encrypting and decrypting a corpus afterwards, and changing its passwords."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lexapp.corpus.container import Container, read_lock, write_container
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.edits import read_edits, sidecar_path, write_edits
from lexapp.corpus.keys import Keys
from lexapp.errors import LexappError
from lexapp.progress import Progress, silent


def change_keys(path: Path, old: Keys | None, new: Keys | None, progress: Progress = silent) -> None:
    """Rewrite a corpus and its sidecar under `new`. None is no encryption.

    `Keys.create(password)` encrypts, and `old.with_password(...)` changes a password.
    """
    container = Container(path, keys=old)
    with Corpus(container) as corpus, moving_edits(path, corpus.keys, new):
        corpus.require_owner("decrypt the corpus or change its passwords")
        info = container.info | {"reference_keys": corpus.reference_keys}

        def contents() -> Iterator[tuple[str, str, Iterator[memoryview]]]:
            yield from container.contents()
            corpus.close()  # before the file is replaced

        write_container(path, info, contents(), new, progress)


@contextmanager
def moving_edits(path: Path, old: Keys | None, new: Keys | None) -> Iterator[None]:
    """Around the replacing of a corpus: whichever corpus an interruption leaves, its sidecar is there."""
    before, after = sidecar_path(path, old), sidecar_path(path, new)
    if before == after or not before.exists():
        yield
        return
    write_edits(path, new, read_edits(path, old))
    try:
        yield
    finally:
        # An interruption may come just after the replacing, so the file decides which one goes.
        with suppress(LexappError, OSError):
            (before if read_lock(path) == (new and new.lock) else after).unlink()
