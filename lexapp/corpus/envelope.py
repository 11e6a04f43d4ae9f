"""The form of every file derived from a corpus: a clear line that names the corpus and the key, then frames.

Each frame is sealed by itself, so one can be appended, and the file re-keyed, without knowing what it holds.
"""

import json
import os
import struct
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lexapp.corpus.errors import DamagedError, PasswordError, too_new
from lexapp.corpus.keys import Secrets, is_sealed
from lexapp.messages import tr

VERSION = 1
MAGIC = b"LEXDERIVED "
LONGEST_HEADER = 512
# Mark; whether an unfinished frame comes before; chance, so that no two heads are alike; length; checksum.
_HEAD = struct.Struct("<4s?8sQI")
_MARK = b"\n\xfeF\x00"
HEAD_BYTES = _HEAD.size


@dataclass(frozen=True)
class Origin:
    """The corpus's id, and the id of the key that the frames are sealed with: "" if they are in clear."""

    corpus: str
    key: str


@dataclass(frozen=True)
class Frames:
    """The whole frames in some bytes, where the last of them starts, and where it ends."""

    contents: list[bytes]
    last: int
    end: int


def damaged_file(name: Path | str) -> DamagedError:
    return DamagedError(tr("{path} is damaged. Restore it from a backup or another copy.", path=name))


def split_header(data: bytes, name: Path | str) -> tuple[Origin | None, int]:
    """The origin, and where the frames begin. None for data that is not in an envelope."""
    if not data.startswith(MAGIC):
        return None, 0
    end = data.find(b"\n", 0, LONGEST_HEADER)
    try:
        fields = json.loads(data[len(MAGIC) : max(end, 0)])
        if fields["version"] > VERSION:
            raise too_new(name)
        return Origin(str(fields["corpus"]), str(fields["key"])), end + 1
    except (ValueError, TypeError, KeyError) as error:
        raise damaged_file(name) from error


def wrap(contents: Iterable[bytes], secrets: Secrets, key: str | None = None) -> bytes:
    """By default under the corpus's present key."""
    key = secrets.key if key is None else key
    header = json.dumps({"version": VERSION, "corpus": secrets.corpus, "key": key})
    frames = (frame(secrets.seal(content, key)) for content in contents)
    return b"".join([MAGIC, header.encode(), b"\n", *frames])


def frame(content: bytes, *, after_tear: bool = False) -> bytes:
    return _HEAD.pack(_MARK, after_tear, os.urandom(8), len(content), zlib.crc32(content)) + content


def read_frames(data: bytes, start: int, name: Path | str, *, appended: bool = False) -> Frames:
    """An unfinished write is passed over, at the end or where the next writer saw it. Other gaps are damage.

    A file is made whole with its first frame, so that is never unfinished, unless all `data` is `appended`.
    """
    contents: list[bytes] = []
    at = last = end = start
    while 0 <= at <= len(data) - HEAD_BYTES:
        mark, after_tear, _, length, checksum = _HEAD.unpack_from(data, at)
        content = data[at + HEAD_BYTES : at + HEAD_BYTES + length] if mark == _MARK else None
        if content is None or len(content) != length or zlib.crc32(content) != checksum:
            at = data.find(_MARK, at + 1)
            continue
        if at != end and not (after_tear and (contents or appended)):
            raise damaged_file(name)
        contents.append(content)
        last = at
        at = end = at + HEAD_BYTES + length
    if not (contents or appended) or _was_finished(data[end:]):
        raise damaged_file(name)
    return Frames(contents, last, end)


def _was_finished(rest: bytes) -> bool:
    """Whether a bad last frame was once whole. A cut in the power leaves it short, or with zeros in it."""
    if len(rest) <= HEAD_BYTES:
        return False
    *_, length, checksum = _HEAD.unpack_from(rest)
    content = rest[HEAD_BYTES:]
    zeroed = content.endswith(bytes(4)) or bytes(64) in content
    return zlib.crc32(content) == checksum or (length == len(content) and not zeroed and _MARK not in content)


def unsealed(contents: list[bytes], key: str, secrets: Secrets | None, name: Path | str) -> list[bytes]:
    if not key:
        return contents
    if not secrets or not secrets.can_open(key):
        raise _locked(name)
    opened = [data for content in contents if (data := secrets.unseal(content, key)) is not None]
    if len(opened) < len(contents):
        raise damaged_file(name)
    return opened


def unwrap(data: bytes, secrets: Secrets | None, name: Path | str) -> list[bytes]:
    """The contents of the frames. Data from before there were envelopes, bare or sealed, is one frame."""
    origin, start = split_header(data, name)
    if origin:
        return unsealed(read_frames(data, start, name).contents, origin.key, secrets, name)
    if not is_sealed(data):
        return [data]
    if not secrets or (content := secrets.unseal(data)) is None:
        raise _locked(name)
    return [content]


def _locked(name: Path | str) -> PasswordError:
    return PasswordError(
        tr("{path} belongs to an encrypted corpus. Get that corpus's newest file, and unlock it.", path=name)
    )
