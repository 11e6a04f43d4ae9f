"""Encrypting and decrypting a corpus's file, and changing its passwords."""

from functools import partial
from pathlib import Path

from lexapp.corpus.header import read_header
from lexapp.corpus.keys import Keys
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.corpora.swapping import Holder, swap


def encrypt(
    path: Path,
    password: str,
    reader_password: str | None = None,
    *,
    holder: Holder | None = None,
    progress: Progress = silent,
) -> None:
    """Its corrections, taggers and query history are encrypted with it, in backups too."""
    require_plain(path)
    _rewrite(path, None, Keys.create(password, reader_password), holder, progress)


def decrypt(
    path: Path, keys: Keys | None, *, holder: Holder | None = None, progress: Progress = silent
) -> None:
    _rewrite(path, owners_keys(path, keys), None, holder, progress)


def change_passwords(
    path: Path,
    keys: Keys | None,
    *,
    owner: str | None = None,
    reader: str | None = None,
    no_reader: bool = False,
    holder: Holder | None = None,
    progress: Progress = silent,
) -> None:
    """None keeps a password as it is."""
    old = owners_keys(path, keys)
    new = old.without_reader() if no_reader or reader is not None else old
    if owner is not None:
        new = new.with_password(owner)
    if reader is not None:
        new = new.with_password(reader, owner=False)
    _rewrite(path, old, new, holder, progress)


def require_plain(path: Path) -> None:
    if read_header(path).lock:
        raise LexappError(tr("{path} is encrypted already. You can change its passwords.", path=path))


def owners_keys(path: Path, keys: Keys | None) -> Keys:
    if not keys:
        raise LexappError(tr("{path} is not encrypted.", path=path))
    keys.require_owner("change_passwords")
    return keys


def _rewrite(
    path: Path, old: Keys | None, new: Keys | None, holder: Holder | None, progress: Progress
) -> None:
    swap(path, partial(_copy, path, old, new), new, holder, progress)


def _copy(path: Path, old: Keys | None, new: Keys | None, draft: Path, progress: Progress) -> None:
    from lexapp.corpus import Corpus
    from lexapp.corpus.container import Container, write_container

    require_keys(path, old)
    # With its edits, so that they have the corpus's id by now, and damage to them shows before any change.
    with Corpus.open(path, keys=old) as corpus:
        stored: Container = corpus.index.arrays
        write_container(
            draft, corpus.id, stored.info | corpus.heritage.info, stored.contents(), new, progress
        )


def require_keys(path: Path, keys: Keys | None) -> None:
    """A job must not undo what another did to the passwords after this one was set up."""
    if read_header(path).lock != (keys.lock if keys else None):
        raise LexappError(
            tr("The passwords of {path} have been set or changed meanwhile. Open it again.", path=path)
        )
