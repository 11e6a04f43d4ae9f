"""The .lexcorpus file: named arrays and one JSON document, plain or encrypted. See docs/corpus-file.md."""

import json
import os
import struct
import threading
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from lexapp.corpus import passwords
from lexapp.corpus.errors import PasswordError, ReplacedError, damaged
from lexapp.corpus.header import MAGIC, encode_header, parse_header
from lexapp.corpus.keys import Keys, Lock, Secrets
from lexapp.corpus.stamps import stamp_at, stamp_of
from lexapp.corpus.vectors import Array, Mask, in_parallel
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.progress import Progress, silent

_TRAILER = struct.Struct("<QQI8s")  # the directory's offset, size and checksum; magic
_CHUNK = 1 << 20
_TAG_BYTES = 16
_ALIGNMENT = 64


@dataclass(frozen=True)
class _Part:
    """Where an array lies. Part 0 is the directory. An encrypted file needs no checksums, and has 0."""

    number: int
    dtype: str
    offset: int
    size: int
    checksum: int
    # The checksum up to the end of each chunk, so that any chunk can be checked alone. Version 1 has none.
    running: Sequence[int] = ()


@dataclass(frozen=True)
class _Loading:
    """An array of which the `missing` chunks have not been read yet."""

    values: Array
    missing: Mask


class _Cipher:
    """AES-256-GCM under a key for this file alone, binding each chunk to the header and to its place."""

    def __init__(self, keys: Keys, header_digest: bytes) -> None:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        self._aes = AESGCM(keys.digest("file", header_digest))
        self._header_digest = header_digest

    def encrypt(self, part: int, chunk: int, last: bool, data: memoryview) -> bytes:
        return self._aes.encrypt(struct.pack("<IQ", part, chunk), data, self._header_digest + bytes([last]))

    def decrypt(self, part: int, chunk: int, last: bool, data: memoryview, target: memoryview) -> bool:
        from cryptography.exceptions import InvalidTag

        try:
            label = self._header_digest + bytes([last])
            self._aes.decrypt_into(struct.pack("<IQ", part, chunk), data, label, target)
        except (InvalidTag, ValueError):
            return False
        return True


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
    """An open file. Its arrays may be changed in memory; the file never is.

    Chunks are read and checked when first needed. A mapped file would crash the program, or change under
    it, when a cloud folder writes over the file.
    """

    def __init__(self, path: Path, password: str | None = None, keys: Keys | None = None) -> None:
        self.path = path
        self._arrays: dict[str, Array] = {}
        self._partial: dict[str, _Loading] = {}
        self._loading = threading.RLock()
        self._seeking = threading.Lock()
        self._file = path.open("rb")
        try:
            self._stamp = stamp_of(os.fstat(self._file.fileno()))
            self.header = header = parse_header(self._file, path)
            self.keys = _unlock(header.lock, path, password, keys) if header.lock else None
            self._cipher = self.keys and _Cipher(self.keys, header.digest)
            length = self._file.seek(0, 2)
            trailer = self._read(length - _TRAILER.size, memoryview(bytearray(_TRAILER.size)))
            offset, size, checksum, magic = _TRAILER.unpack(trailer)
            if magic != MAGIC or offset + size > length:
                raise damaged(path)
            directory = json.loads(b"".join(self._chunks(_Part(0, "u1", offset, size, checksum))))
        except BaseException:
            self._file.close()
            raise
        self.info: dict[str, Any] = directory["info"]
        self._parts = {name: _Part(*fields) for name, fields in directory["arrays"].items()}

    def __contains__(self, name: str) -> bool:
        return name in self._parts

    def __getitem__(self, name: str) -> Array:
        if (values := self._arrays.get(name)) is None:
            loading = self._begun(name)
            values = self._load(name, loading, loading.missing)
        return values

    def __del__(self) -> None:
        with suppress(AttributeError):
            self._file.close()

    @property
    def secrets(self) -> Secrets:
        sealing = {key: bytes.fromhex(value) for key, value in self.info.get("former_keys", {}).items()}
        if self.keys:
            sealing[self.keys.lock.id] = self.keys.digest("seal")
        return Secrets(self.header.id, self.path, self.header.key_id, sealing)

    @property
    def closed(self) -> bool:
        return self._file.closed

    @property
    def superseded(self) -> bool:
        """Whether it has been closed, or another file or none is at its path now."""
        return self._file.closed or stamp_at(self.path) != self._stamp

    def stretch(self, name: str, start: int, end: int) -> Array:
        """`self[name][start:end]`, without reading the rest."""
        if (values := self._arrays.get(name)) is None:
            loading = self._begun(name)
            values = loading.values
            chunks = slice(start * values.itemsize // _CHUNK, end * values.itemsize // _CHUNK + 1)
            if loading.missing[chunks].any():
                wanted = np.zeros_like(loading.missing)
                wanted[chunks] = True
                self._load(name, loading, wanted)
        return values[start:end]

    def partly(self, name: str, starts: Array, ends: Array) -> Array:
        """The whole array, of which only these stretches may be used."""
        if (values := self._arrays.get(name)) is not None:
            return values
        loading = self._begun(name)
        per_chunk, count = _CHUNK // loading.values.itemsize, len(loading.missing)
        begun = np.bincount(starts // per_chunk, minlength=count)[:count]
        ended = np.bincount(ends // per_chunk + 1, minlength=count)[:count]
        return self._load(name, loading, np.cumsum(begun - ended) > 0)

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
        with self._seeking:
            self._file.close()
        self._arrays.clear()
        self._partial.clear()

    def _fault(self) -> LexappError:
        """Why what was read is not what was written."""
        if self._file.closed:
            return ReplacedError(tr("{path} has been closed. Search again.", path=self.path))
        if stamp_of(os.fstat(self._file.fileno())) != self._stamp:
            return ReplacedError(
                tr("{path} has been overwritten while it was open. Open it again.", path=self.path)
            )
        return damaged(self.path)

    def _read(self, offset: int, target: memoryview) -> memoryview:
        with self._seeking:
            if self._file.closed:
                raise self._fault()
            self._file.seek(offset)
            if self._file.readinto(target) != len(target):
                raise self._fault()
        return target

    def _begun(self, name: str) -> _Loading:
        if (loading := self._partial.get(name)) is None:
            part = self._parts[name]
            values = np.empty(part.size, np.uint8).view(part.dtype)
            loading = _Loading(values, np.ones(len(_offsets(part.size)), np.bool_))
            loading = self._partial.setdefault(name, loading)
        return loading

    def _load(self, name: str, loading: _Loading, wanted: Mask) -> Array:
        part, data = self._parts[name], loading.values.view(np.uint8)
        with self._loading:
            chunks = np.flatnonzero(wanted & loading.missing).tolist()
            if self._cipher or part.running:
                in_parallel(lambda n: self._fill(part, n, data[n * _CHUNK :][:_CHUNK].data), chunks)
                loading.missing[chunks] = False
            elif chunks:
                if zlib.crc32(self._read(part.offset, data.data)) != part.checksum:
                    raise self._fault()
                loading.missing[:] = False
            if not loading.missing.any():
                self._arrays[name] = loading.values
        return loading.values

    def _fill(self, part: _Part, chunk: int, target: memoryview) -> memoryview:
        at = chunk * _CHUNK
        if self._cipher:
            stored = memoryview(bytearray(len(target) + _TAG_BYTES))
            self._read(part.offset + at + chunk * _TAG_BYTES, stored)
            sound = self._cipher.decrypt(part.number, chunk, at + _CHUNK >= part.size, stored, target)
        else:
            before = part.running[chunk - 1] if chunk else 0
            sound = zlib.crc32(self._read(part.offset + at, target), before) == part.running[chunk]
        if not sound:
            raise self._fault()
        return target

    def _chunks(self, part: _Part) -> Iterator[memoryview]:
        checksum = 0
        for number, at in enumerate(_offsets(part.size)):
            chunk = memoryview(bytearray(min(_CHUNK, part.size - at)))
            if self._cipher:
                self._fill(part, number, chunk)
            else:
                checksum = zlib.crc32(self._read(part.offset + at, chunk), checksum)
            yield chunk
        if checksum != part.checksum:
            raise self._fault()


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
    corpus_id: str,
    info: Mapping[str, Any],
    contents: Iterable[tuple[str, str, Iterator[memoryview]]],
    keys: Keys | None,
    progress: Progress = silent,
) -> None:
    """The file at `path` is replaced only once the new one has been read back."""
    header, digest = encode_header(corpus_id, keys.lock if keys else None)
    cipher = keys and _Cipher(keys, digest)

    def write_part(number: int, chunks: Iterator[memoryview]) -> tuple[int, int, int, list[int]]:
        if not cipher:
            file.write(bytes(-file.tell() % _ALIGNMENT))
        offset, size, checksum = file.tell(), 0, 0
        running = []
        following: memoryview | None = next(chunks)
        while following is not None:
            progress(tr("Writing"), None)
            chunk, following = following, next(chunks, None)
            if cipher:
                file.write(cipher.encrypt(number, size // _CHUNK, following is None, chunk))
            else:
                file.write(chunk)
                checksum = zlib.crc32(chunk, checksum)
                running.append(checksum)
            size += len(chunk)
        return offset, size, checksum, running

    with replacing(path) as draft:
        with draft.open("wb") as file:
            file.write(header)
            parts = {
                name: [number, dtype, *write_part(number, chunks)]
                for number, (name, dtype, chunks) in enumerate(contents, 1)
            }
            directory = json.dumps({"info": info, "arrays": parts}).encode()
            file.write(_TRAILER.pack(*write_part(0, _split(memoryview(directory)))[:3], MAGIC))
        written = Container(draft, keys=keys)
        try:
            written.verify(progress)
        finally:
            written.close()
