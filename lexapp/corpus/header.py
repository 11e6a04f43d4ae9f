"""What a corpus file says in clear: which corpus it is, and how it is locked."""

import hashlib
import json
import secrets
import struct
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import BinaryIO

from lexapp.corpus.errors import damaged, too_new
from lexapp.corpus.keys import Lock
from lexapp.errors import LexappError
from lexapp.messages import tr

VERSION = 2
MAGIC = b"LEXCORP\n"
SUFFIX = ".lexcorpus"
_PREFIX = struct.Struct("<8sII")  # magic, version, length of the header
_LONGEST = 4096


@dataclass(frozen=True)
class Header:
    """`id` lasts through rebuilding, encrypting and decrypting. `digest` is new with each writing."""

    id: str
    lock: Lock | None
    digest: bytes

    @property
    def key_id(self) -> str:
        return self.lock.id if self.lock else ""


def new_corpus_id() -> str:
    return secrets.token_hex(16)


def encode_header(corpus_id: str, lock: Lock | None) -> tuple[bytes, bytes]:
    """The bytes that a file begins with, and their digest."""
    fields = {"id": corpus_id, "lock": lock and asdict(lock), "salt": secrets.token_hex(16)}
    body = json.dumps(fields).encode()
    header = _PREFIX.pack(MAGIC, VERSION, len(body)) + body
    digest = hashlib.sha256(header).digest()
    return header + digest, digest


def parse_header(file: BinaryIO, path: Path) -> Header:
    prefix = file.read(_PREFIX.size)
    if not prefix.startswith(MAGIC):
        raise LexappError(
            tr("{path} is not a lexapp corpus, or it is damaged. Choose a .lexcorpus file.", path=path)
        )
    if len(prefix) < _PREFIX.size:
        raise damaged(path)
    _, version, length = _PREFIX.unpack(prefix)
    body = file.read(min(length, _LONGEST))
    digest = file.read(32)
    if hashlib.sha256(prefix + body).digest() != digest:
        raise damaged(path)
    if version > VERSION:
        raise too_new(path)
    fields = json.loads(body)
    # Version 1 has no id, but its header is salted: every copy of the file, and no other, has this digest.
    corpus_id = fields.get("id") or digest[:16].hex()
    return Header(corpus_id, fields["lock"] and Lock(**fields["lock"]), digest)


def read_header(path: Path) -> Header:
    """Needs no password."""
    with path.open("rb") as file:
        return parse_header(file, path)


def header_at(path: Path) -> Header | None:
    """None if there is no corpus there that can be read."""
    try:
        return read_header(path)
    except (LexappError, OSError):
        return None


def corpus_id_at(path: Path) -> str | None:
    header = header_at(path)
    return header.id if header else None


def copies_in(folder: Path, corpus_id: str) -> list[Path]:
    """The folder's files that are this corpus, but for hidden drafts."""
    return [path for path in sorted(folder.glob(f"[!.]*{SUFFIX}")) if corpus_id_at(path) == corpus_id]
