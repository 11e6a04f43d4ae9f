"""Files that hold a corpus's words, such as taggers and query logs. They are as secret as the corpus."""

import shutil
from contextlib import suppress
from pathlib import Path

from lexapp import side_files
from lexapp.corpus.envelope import LONGEST_HEADER, Origin, damaged_file, split_header, unwrap, wrap
from lexapp.corpus.errors import DamagedError, ReplacedError
from lexapp.corpus.header import header_at
from lexapp.corpus.keys import Secrets
from lexapp.corpus.locks import writing_derived
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr


def derived_from(path: Path) -> Origin | None:
    """None for any file that is not in an envelope, or cannot be read."""
    with suppress(OSError, LexappError), path.open("rb") as file:
        return split_header(file.read(LONGEST_HEADER), path)[0]
    return None


def read_derived(path: Path, secrets: Secrets | None) -> bytes:
    """PasswordError if it is sealed under a key that is not among the `secrets`."""
    contents = unwrap(path.read_bytes(), secrets, path)
    if len(contents) != 1:
        raise damaged_file(path)
    return contents[0]


def write_derived(path: Path, content: bytes, secrets: Secrets) -> None:
    with writing_derived(secrets.corpus):
        now = header_at(secrets.path)
        if now and now.id == secrets.corpus and now.lock and not secrets.key:
            raise ReplacedError(
                tr("{path} has been encrypted meanwhile. Unlock it, and try again.", path=secrets.path)
            )
        store(path, [content], secrets)


def copy_derived(source: Path, target: Path) -> None:
    """Copy any file. If it is derived from a corpus, re-keying will reach the copy."""
    if not (origin := derived_from(source)):
        _copy(source, target)
        return
    with writing_derived(origin.corpus):
        side_files.remember(origin.corpus, target)
        _copy(source, target)


def note_derived(path: Path) -> None:
    """Let re-keying reach a file that has been moved or unpacked to `path`."""
    if origin := derived_from(path):
        side_files.remember(origin.corpus, path)


def adopt(path: Path, secrets: Secrets) -> None:
    """Put a file under the corpus's present key, be it bare, sealed, or in an envelope."""
    if derived_from(path) == Origin(secrets.corpus, secrets.key):
        side_files.remember(secrets.corpus, path)
        return
    with writing_derived(secrets.corpus):
        data = path.read_bytes()
        try:
            contents = unwrap(data, secrets, path)
        except DamagedError:
            if not secrets.key or ((origin := derived_from(path)) and origin.key):
                raise
            contents = [data]  # Its words can still be read, so it is sealed as it is.
        store(path, contents, secrets)


def store(path: Path, contents: list[bytes], secrets: Secrets) -> None:
    """For a caller that holds the lock on derived files."""
    # Noted first, so that a kill cannot leave a file that no record knows.
    side_files.remember(secrets.corpus, path)
    with replacing(path) as draft:
        draft.write_bytes(wrap(contents, secrets))


def _copy(source: Path, target: Path) -> None:
    with replacing(target, sweep=False) as draft:
        shutil.copyfile(source, draft)
