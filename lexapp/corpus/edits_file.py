"""The .edits file beside a corpus: finding it, reading what is new in it, and appending to it."""

import os
import re
import secrets as chance
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from lexapp import side_files
from lexapp.corpus import envelope
from lexapp.corpus.derived import copy_derived, derived_from, store
from lexapp.corpus.edit_revisions import EditRevision, decode, encode
from lexapp.corpus.envelope import HEAD_BYTES, Origin
from lexapp.corpus.errors import DamagedError, ReplacedError
from lexapp.corpus.header import SUFFIX as CORPUS
from lexapp.corpus.header import corpus_id_at, read_header
from lexapp.corpus.keys import Secrets
from lexapp.corpus.stamps import Stamp, stamp_at, stamp_of
from lexapp.errors import LexappError
from lexapp.folders import user_folder
from lexapp.messages import Message, tr

SUFFIX = ".edits"


def owner_of(edits: Path) -> Path:
    """The corpus that an edits file is named after, whatever a cloud folder has added to the name."""
    name, suffix, _ = edits.name.rpartition(CORPUS)
    bare = re.sub(r"(\.[0-9a-f]{8})?(\.\d+~)?\.edits$", "", edits.name)
    return edits.with_name(name + suffix if suffix else bare or edits.name)


def edits_files(corpus: Path) -> list[Path]:
    """Those beside a corpus that hold its edits. If the corpus is not there, those named after it."""
    corpus_id, found = corpus_id_at(corpus), []
    for file in _beside(corpus):
        origin = derived_from(file)
        if origin and corpus_id:
            if origin.corpus == corpus_id and _is_free(file, corpus, corpus_id):
                found.append(file)
        elif owner_of(file) == corpus:
            found.append(file)
    return found


def deliver_edits(source: Path, corpus: Path) -> None:
    """Put a copy of an edits file where the corpus's next opening takes it in. It needs no password."""
    copy_derived(source, corpus.with_name(f"{corpus.name}.{chance.token_hex(4)}{SUFFIX}"))


def read_edits(content: bytes, secrets: Secrets, name: Path | str) -> list[EditRevision]:
    """Of a whole file of any version."""
    if envelope.MAGIC.startswith(content):  # A cloud folder has only begun to write it.
        return []
    return [revision for part in envelope.unwrap(content, secrets, name) for revision in decode(part, name)]


def missing_edits(secrets: Secrets) -> Message | None:
    """Says, once, that the corpus had edits on this computer which are nowhere now."""
    note = _note_of(secrets.corpus)
    if not note.exists() or edits_files(secrets.path) or EditsFile(secrets).elsewhere():
        return None
    note.unlink(missing_ok=True)
    return tr(
        "The corrections of {path} are missing. Put its .edits file back beside it, or restore a backup.",
        path=secrets.path,
    )


def _note_of(corpus_id: str) -> Path:
    return user_folder("data") / "corrected" / side_files.safe_name(corpus_id)


def _beside(corpus: Path) -> list[Path]:
    return sorted(corpus.parent.glob(f"[!.]*{SUFFIX}"))


def _is_free(file: Path, corpus: Path, corpus_id: str) -> bool:
    """Whether no other copy of the corpus uses it."""
    owner = owner_of(file)
    return owner.resolve() == corpus.resolve() or corpus_id_at(owner) != corpus_id


class EditsFile:
    """One open corpus's view of its file. Whoever writes holds the lock on derived files."""

    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets
        self._origin = Origin(secrets.corpus, secrets.key)
        corpus = secrets.path
        # Named after the key, so that it and a colleague's plain one can lie in one cloud folder.
        name = f"{corpus.name}.{secrets.key[:8]}{SUFFIX}" if secrets.key else corpus.name + SUFFIX
        self._side = side_files.SideFile(corpus, secrets.corpus, corpus.with_name(name), self._readable_id)
        self.path = self._own_path()
        self._stamp: Stamp | None = None
        # How far it has been read; and where the last frame's head is, and its bytes, which no other has.
        self._end = 0
        self._landmark = (0, b"")
        self._seen: dict[Path, Stamp | None] = {}

    @property
    def appendable(self) -> bool:
        """Whether it was there, and in today's form and key, when it was last read."""
        return self._end > 0

    @property
    def changed(self) -> bool:
        return stamp_at(self.path) != self._stamp or any(map(self._is_unseen, _beside(self._secrets.path)))

    def read_on(self) -> tuple[list[EditRevision], bool]:
        """What has been appended since the last reading; or, with True, all that another file there has."""
        if stamp_at(self.path) == self._stamp:
            return [], False
        try:
            return self._read_appended() or self._read_anew()
        except DamagedError as error:
            raise DamagedError(
                tr(
                    "{path}, which holds the corpus's corrections, is damaged. Restore it from a copy, or "
                    "move it away to open the corpus without them.",
                    path=self.path,
                )
            ) from error

    def strays(self, fits: Callable[[list[EditRevision]], bool]) -> tuple[list[EditRevision], list[Path]]:
        """The revisions in other files of this corpus, and which of those files nothing else needs.

        They come of renaming, of encrypting, of restoring and of a cloud folder's conflicts. A file that has
        the corpus's name but another id is from an earlier corpus of the same texts if it `fits`.
        """
        corpus, corpus_id = self._secrets.path, self._secrets.corpus
        unseen = list(filter(self._is_unseen, _beside(corpus)))
        self._seen |= {file: stamp_at(file) for file in unseen}
        own = edits_files(corpus) if unseen else []
        if not own and not self.path.exists() and (far := self.elsewhere()):
            unseen.append(far)
            own.append(far)
        revisions, spare = [], []
        for file in dict.fromkeys(unseen):
            # One that cannot be read now stays, and is tried at the next opening.
            with suppress(LexappError, OSError):
                if file in own:
                    revisions += read_edits(file.read_bytes(), self._secrets, file)
                    if _is_free(file, corpus, corpus_id):
                        spare.append(file)
                elif owner_of(file) == corpus and (origin := derived_from(file)):
                    found = read_edits(file.read_bytes(), self._secrets, file)
                    if fits(found):
                        revisions += found
                        if self._secrets.key and not origin.key:
                            spare.append(file)
        return revisions, spare

    def elsewhere(self) -> Path | None:
        return self._side.find()

    def check_corpus(self) -> None:
        """Nothing may be written for a corpus that has given way to another, or under a key that it lacks."""
        header = read_header(self._secrets.path)
        if Origin(header.id, header.key_id) != self._origin:
            raise ReplacedError(
                tr(
                    "{path} has been encrypted, decrypted or replaced meanwhile. Open it again.",
                    path=self._secrets.path,
                )
            )

    def append(self, revisions: Collection[EditRevision]) -> None:
        """One write, so that all of them are stored or none. The next `read_on` passes over it."""
        content = self._secrets.seal(encode(revisions), self._secrets.key)
        with self.path.open("ab") as file:
            frame = envelope.frame(content, after_tear=file.tell() != self._end)
            file.write(frame)
            file.flush()
            os.fsync(file.fileno())
            status = os.fstat(file.fileno())
        if status.st_size == self._end + len(frame):
            self._landmark = (self._end, frame[:HEAD_BYTES])
            self._end = status.st_size
            self._stamp = stamp_of(status)

    def rewrite(self, revisions: Collection[EditRevision]) -> None:
        store(self.path, [encode(revisions)], self._secrets)
        with self.path.open("rb") as file:
            beginning = file.read(envelope.LONGEST_HEADER + HEAD_BYTES)
            self._stamp = stamp_of(os.fstat(file.fileno()))
        start = envelope.split_header(beginning, self.path)[1]
        self._landmark = (start, beginning[start : start + HEAD_BYTES])
        self._end = self._stamp[1]
        self._remember()

    def remove(self, spare: list[Path]) -> None:
        for file in spare:
            if file not in self._seen or not self._is_unseen(file):
                file.unlink(missing_ok=True)
                side_files.forget(self._secrets.corpus, file)

    def _remember(self) -> None:
        side_files.remember(self._secrets.corpus, self.path)
        with suppress(OSError):
            (note := _note_of(self._secrets.corpus)).parent.mkdir(exist_ok=True)
            note.touch()

    def _is_unseen(self, file: Path) -> bool:
        return file != self.path and self._seen.get(file) != stamp_at(file)

    def _readable_id(self, file: Path) -> str | None:
        origin = derived_from(file)
        return origin.corpus if origin and self._secrets.can_open(origin.key) else None

    def _own_path(self) -> Path:
        """A file of version 1 has no id, and is the corpus's by its name."""
        usual = self._side.usual
        return usual if usual.exists() and not derived_from(usual) else self._side.path

    def _read_appended(self) -> tuple[list[EditRevision], bool] | None:
        at, head = self._landmark
        if not head:
            return None
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            status = os.fstat(file.fileno())
            file.seek(at)
            if status.st_size >= self._end and file.read(HEAD_BYTES) == head:
                file.seek(self._end)
                return self._take(file.read(), self._end, 0, stamp_of(status)), False
        return None

    def _read_anew(self) -> tuple[list[EditRevision], bool]:
        self._end = 0
        self._landmark = (0, b"")
        self.path = self._own_path()
        if not (stamp := stamp_at(self.path)):
            self._stamp = None
            return [], True
        data = self.path.read_bytes()
        origin, start = envelope.split_header(data, self.path)
        self._remember()
        if origin == self._origin:
            return self._take(data, 0, start, stamp), True
        revisions = read_edits(data, self._secrets, self.path)
        self._stamp = stamp
        return revisions, True

    def _take(self, data: bytes, offset: int, start: int, stamp: Stamp) -> list[EditRevision]:
        """`data` is the file from `offset` on."""
        frames = envelope.read_frames(data, start, self.path, appended=offset > 0)
        contents = envelope.unsealed(frames.contents, self._secrets.key, self._secrets, self.path)
        revisions = [revision for content in contents for revision in decode(content, self.path)]
        if contents:
            self._landmark = (offset + frames.last, data[frames.last : frames.last + HEAD_BYTES])
        self._end = offset + frames.end
        self._stamp = stamp
        return revisions
