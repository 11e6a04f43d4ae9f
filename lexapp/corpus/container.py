"""The .lexcorpus file: named arrays and one JSON document, plain or encrypted. See docs/corpus-file.md."""

import hashlib
import json
import mmap
import secrets
import struct
import threading
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from lexapp.corpus import passwords
from lexapp.corpus.errors import PasswordError, damaged
from lexapp.corpus.keys import Keys, Lock
from lexapp.corpus.vectors import Array, in_parallel
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.progress import Progress, silent

VERSION = 1
_MAGIC = b"LEXCORP\n"
_PREFIX = struct.Struct("<8sII")  # magic, version, length of the header
_TRAILER = struct.Struct("<QQI8s")  # the directory's offset, size and checksum; magic
_LONGEST_HEADER = 4096
_CHUNK = 1 << 20
_TAG_BYTES = 16
_ALIGNMENT = 64
# A larger plain array is left to `verify`: checking it would read the whole file for the first search.
_CHECKED_ON_USE = 64 << 20


@dataclass(frozen=True)
class _Part:
    """Where an array lies. Part 0 is the directory. The checksum is 0 in an encrypted file."""

    number: int
    dtype: str
    offset: int
    size: int
    checksum: int


class _Cipher:
    """AES-256-GCM under a key for this file alone, binding each chunk to the header and to its place."""

    def __init__(self, keys: Keys, header_digest: bytes) -> None:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        self._aes = AESGCM(keys.digest("file", header_digest))
        self._header_digest = header_digest

    def encrypt(self, part: int, chunk: int, last: bool, data: memoryview) -> bytes:
        return self._aes.encrypt(struct.pack("<IQ", part, chunk), data, self._header_digest + bytes([last]))

    def decrypt(self, part: int, chunk: int, last: bool, data: bytes, target: memoryview) -> bool:
        from cryptography.exceptions import InvalidTag

        try:
            label = self._header_digest + bytes([last])
            self._aes.decrypt_into(struct.pack("<IQ", part, chunk), data, label, target)
        except (InvalidTag, ValueError):
            return False
        return True


def _read_header(file: BinaryIO, path: Path) -> tuple[Lock | None, bytes]:
    prefix = file.read(_PREFIX.size)
    if not prefix.startswith(_MAGIC):
        raise LexappError(
            tr("{path} is not a lexapp corpus, or it is damaged. Choose a .lexcorpus file.", path=path)
        )
    if len(prefix) < _PREFIX.size:
        raise damaged(path)
    _, version, length = _PREFIX.unpack(prefix)
    header = file.read(min(length, _LONGEST_HEADER))
    digest = file.read(32)
    if hashlib.sha256(prefix + header).digest() != digest:
        raise damaged(path)
    if version > VERSION:
        raise LexappError(
            tr("{path} was made by a newer version of lexapp. Update lexapp to open it.", path=path)
        )
    lock = json.loads(header)["lock"]
    return lock and Lock(**lock), digest


def read_lock(path: Path) -> Lock | None:
    """None if the corpus is not encrypted. Needs no password."""
    with path.open("rb") as file:
        return _read_header(file, path)[0]


def _unlock(lock: Lock, path: Path, password: str | None, keys: Keys | None) -> Keys:
    if keys and keys.lock.id == lock.id:
        return replace(keys, lock=lock)
    tried = password if password is not None else passwords.remembered(lock)
    if tried is not None and (unlocked := lock.unlock(tried)):
        return unlocked
    if password is None:
        raise PasswordError(tr("{path} is encrypted. Give its password.", path=path))
    raise PasswordError(
        tr("{path}: the password is wrong. Check the keyboard layout and Caps Lock.", path=path)
    )


class Container:
    """An open file. Its arrays may be changed in memory; the file never is."""

    def __init__(self, path: Path, password: str | None = None, keys: Keys | None = None) -> None:
        self.path = path
        self._arrays: dict[str, Array] = {}
        self._loading, self._seeking = threading.RLock(), threading.Lock()
        self._file = path.open("rb")
        try:
            lock, digest = _read_header(self._file, path)
            self.keys = _unlock(lock, path, password, keys) if lock else None
            self._cipher = self.keys and _Cipher(self.keys, digest)
            length = self._file.seek(0, 2)
            offset, size, checksum, magic = _TRAILER.unpack(self._read(length - _TRAILER.size, _TRAILER.size))
            if magic != _MAGIC or offset + size > length:
                raise damaged(path)
            self._map = None if lock else mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_COPY)
            directory = json.loads(b"".join(self._chunks(_Part(0, "u1", offset, size, checksum))))
        except BaseException:
            self._file.close()
            raise
        self.info: dict[str, Any] = directory["info"]
        self._parts = {name: _Part(*fields) for name, fields in directory["arrays"].items()}

    def __contains__(self, name: str) -> bool:
        return name in self._parts

    def __getitem__(self, name: str) -> Array:
        if name not in self._arrays:
            with self._loading:
                if name not in self._arrays:
                    self._arrays[name] = self._load(self._parts[name])
        return self._arrays[name]

    def __del__(self) -> None:
        with suppress(AttributeError):
            self._file.close()

    def prepare(self, progress: Progress = silent) -> None:
        """Decrypt whatever is still encrypted, so that only the first search waits for it."""
        if self._cipher and len(self._arrays) < len(self._parts):
            for done, name in enumerate(self._parts):
                progress(tr("Decrypting"), done / len(self._parts))
                self[name]

    def contents(self) -> Iterator[tuple[str, str, Iterator[memoryview]]]:
        """Name, type and chunks of each array as stored. Damage shows when the chunks run out, or sooner."""
        return ((name, part.dtype, self._chunks(part)) for name, part in self._parts.items())

    def verify(self, progress: Progress = silent) -> None:
        """Read the whole file, and raise if any of it is damaged."""
        for part in self._parts.values():
            for _ in self._chunks(part):
                progress(tr("Checking"), part.number / len(self._parts))

    def close(self) -> None:
        self._arrays.clear()
        self._file.close()
        if self._map is not None:
            with suppress(BufferError):  # an array is still in use, and the map goes with it
                self._map.close()

    def _read(self, offset: int, size: int) -> bytes:
        with self._seeking:
            self._file.seek(offset)
            return self._file.read(size)

    def _load(self, part: _Part) -> Array:
        if self._file.closed:
            raise LexappError(tr("{path} has been closed. Search again.", path=self.path))
        if self._map is None:
            data = np.empty(part.size, np.uint8)
            in_parallel(lambda at: self._decrypt(part, at, data[at : at + _CHUNK].data), _offsets(part.size))
            return data.view(part.dtype)
        data = np.frombuffer(self._map, np.uint8, part.size, part.offset)
        if part.size <= _CHECKED_ON_USE and zlib.crc32(data.data) != part.checksum:
            raise damaged(self.path)
        return data.view(part.dtype)

    def _decrypt(self, part: _Part, at: int, target: memoryview) -> memoryview:
        assert self._cipher
        chunk = at // _CHUNK
        stored = self._read(part.offset + at + chunk * _TAG_BYTES, len(target) + _TAG_BYTES)
        if not self._cipher.decrypt(part.number, chunk, at + _CHUNK >= part.size, stored, target):
            raise damaged(self.path)
        return target

    def _chunks(self, part: _Part) -> Iterator[memoryview]:
        checksum = 0
        for at in _offsets(part.size):
            size = min(_CHUNK, part.size - at)
            if self._cipher:
                yield self._decrypt(part, at, memoryview(bytearray(size)))
            else:
                chunk = self._read(part.offset + at, size)
                checksum = zlib.crc32(chunk, checksum)
                yield memoryview(chunk)
        if checksum != part.checksum:
            raise damaged(self.path)


def _offsets(size: int) -> range:
    """Where each chunk starts. Empty data has one, so that it too is authenticated."""
    return range(0, max(size, 1), _CHUNK)


def _split(data: memoryview) -> Iterator[memoryview]:
    return (data[at : at + _CHUNK] for at in _offsets(len(data)))


def contents_of(arrays: Mapping[str, Array]) -> Iterator[tuple[str, str, Iterator[memoryview]]]:
    for name, array in arrays.items():
        yield name, array.dtype.str, _split(np.ascontiguousarray(array).view(np.uint8).data)


def write_container(
    path: Path,
    info: Mapping[str, Any],
    contents: Iterable[tuple[str, str, Iterator[memoryview]]],
    keys: Keys | None,
    progress: Progress = silent,
) -> None:
    """The file at `path` is replaced only once the new one has been read back."""
    header = json.dumps({"lock": keys and asdict(keys.lock), "salt": secrets.token_hex(16)}).encode()
    header = _PREFIX.pack(_MAGIC, VERSION, len(header)) + header
    digest = hashlib.sha256(header).digest()
    cipher = keys and _Cipher(keys, digest)

    def write_part(number: int, chunks: Iterator[memoryview]) -> tuple[int, int, int]:
        if not cipher:
            file.write(bytes(-file.tell() % _ALIGNMENT))
        offset, size, checksum = file.tell(), 0, 0
        following: memoryview | None = next(chunks)
        while following is not None:
            progress(tr("Writing"), None)
            chunk, following = following, next(chunks, None)
            if cipher:
                file.write(cipher.encrypt(number, size // _CHUNK, following is None, chunk))
            else:
                file.write(chunk)
                checksum = zlib.crc32(chunk, checksum)
            size += len(chunk)
        return offset, size, checksum

    with replacing(path) as draft:
        with draft.open("wb") as file:
            file.write(header + digest)
            parts = {
                name: [number, dtype, *write_part(number, chunks)]
                for number, (name, dtype, chunks) in enumerate(contents, 1)
            }
            directory = json.dumps({"info": info, "arrays": parts}).encode()
            file.write(_TRAILER.pack(*write_part(0, _split(memoryview(directory))), _MAGIC))
        written = Container(draft, keys=keys)
        try:
            written.verify(progress)
        finally:
            written.close()
