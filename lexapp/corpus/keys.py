"""The master key of an encrypted corpus, and the passwords that unlock it."""

import hashlib
import hmac
import secrets
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from lexapp.corpus.errors import OwnerOnlyError, PasswordError
from lexapp.messages import tr

_SEALED = b"LEXSEAL1"
_NONCE_BYTES = 12

# What the reader's password does not allow.
Right = Literal["export", "draft", "change_texts", "change_passwords"]
_ALIKE = tr("The owner's password and the reader's must differ. Choose another.")
_REFUSALS = {
    "export": tr("The reader's password does not let you export. Ask the corpus's owner."),
    "draft": tr("The reader's password does not let you draft entries in bulk. Ask the corpus's owner."),
    "change_texts": tr(
        "The reader's password does not let you change or copy the corpus's texts. Ask the corpus's owner."
    ),
    "change_passwords": tr(
        "The reader's password does not let you decrypt the corpus or change its passwords. Ask the "
        "corpus's owner."
    ),
}


@dataclass(frozen=True)
class Lock:
    """What a file says in clear about its key, all in hexadecimal. A slot is the wrapped master key."""

    id: str
    salt: str
    owner_slot: str
    reader_slot: str | None = None

    def unlock(self, password: str) -> "Keys | None":
        # The slots share a salt so that one slow derivation tries both.
        key = _stretch(password, self.salt)
        for owner, slot in ((True, self.owner_slot), (False, self.reader_slot)):
            if slot and (master := _decrypt(key, bytes.fromhex(slot), _role(owner))):
                return Keys(self, master, owner)
        return None


@dataclass(frozen=True)
class Keys:
    """An unlocked corpus's secrets. They can be sent to a child process through a pipe."""

    lock: Lock
    master: bytes = field(repr=False)
    owner: bool

    @classmethod
    def create(cls, password: str, reader_password: str | None = None) -> "Keys":
        keys = cls(Lock(secrets.token_hex(8), secrets.token_hex(16), ""), secrets.token_bytes(32), True)
        keys = keys.with_password(password)
        return keys if reader_password is None else keys.with_password(reader_password, owner=False)

    def with_password(self, password: str, *, owner: bool = True) -> "Keys":
        self.require_owner("change_passwords")
        check_passwords(password)
        key = _stretch(password, self.lock.salt)
        other = self.lock.reader_slot if owner else self.lock.owner_slot
        if other and _decrypt(key, bytes.fromhex(other), _role(not owner)):
            raise PasswordError(_ALIKE)
        slot = _encrypt(key, self.master, _role(owner)).hex()
        lock = replace(self.lock, owner_slot=slot) if owner else replace(self.lock, reader_slot=slot)
        return replace(self, lock=lock)

    def without_reader(self) -> "Keys":
        self.require_owner("change_passwords")
        return replace(self, lock=replace(self.lock, reader_slot=None))

    def require_owner(self, right: Right) -> None:
        if not self.owner:
            raise OwnerOnlyError(_REFUSALS[right])

    def digest(self, purpose: str, data: bytes = b"") -> bytes:
        """32 bytes that only a holder of the keys can compute. Also how subkeys are made."""
        return hmac.digest(self.master, purpose.encode() + b"\0" + data, hashlib.sha256)


@dataclass(frozen=True)
class Secrets:
    """What it takes to write and read files derived from a corpus. It can be sent to a child process."""

    corpus: str
    path: Path
    # The id of the key that seals them now, or "" if the corpus is plain.
    key: str
    # By id, the oldest first: the present key, and every one that the corpus has had.
    sealing: Mapping[str, bytes] = field(repr=False)

    @property
    def former(self) -> list[str]:
        return [key for key in self.sealing if key != self.key]

    def can_open(self, key: str) -> bool:
        return not key or key in self.sealing

    def seal(self, data: bytes, key: str) -> bytes:
        return _SEALED + _encrypt(self.sealing[key], data, _SEALED) if key else data

    def unseal(self, sealed: bytes, key: str | None = None) -> bytes | None:
        """None if it is damaged or under another key. Without a `key`, each is tried."""
        for tried in self.sealing.values() if key is None else [self.sealing[key]]:
            if (data := _decrypt(tried, sealed[len(_SEALED) :], sealed[: len(_SEALED)])) is not None:
                return data
        return None


@dataclass(frozen=True)
class Heritage:
    """What a corpus passes on to the file that replaces it, so that all that names it stays readable."""

    id: str
    reference_keys: Sequence[str] = field(default=(), repr=False)
    sealing: Mapping[str, bytes] = field(default_factory=dict, repr=False)

    @property
    def info(self) -> dict[str, object]:
        """As the file's directory holds it."""
        former = {key: value.hex() for key, value in self.sealing.items()}
        return {"reference_keys": list(self.reference_keys), "former_keys": former}


def check_passwords(password: str, other: str | None = None) -> None:
    if not password:
        raise PasswordError(tr("The password is empty. Choose one of several words."))
    if password == other:
        raise PasswordError(_ALIKE)


def is_sealed(data: bytes) -> bool:
    return data.startswith(_SEALED)


def _role(owner: bool) -> bytes:
    return b"owner" if owner else b"reader"


def _stretch(password: str, salt: str) -> bytes:
    from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

    # RFC 9106's choice for machines with little memory. NFC, since keyboards differ in how they type š.
    function = Argon2id(salt=bytes.fromhex(salt), length=32, iterations=3, lanes=4, memory_cost=64 * 1024)
    return function.derive(unicodedata.normalize("NFC", password).encode(errors="surrogatepass"))


def _encrypt(key: bytes, data: bytes, label: bytes) -> bytes:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    nonce = secrets.token_bytes(_NONCE_BYTES)
    return nonce + AESGCM(key).encrypt(nonce, data, label)


def _decrypt(key: bytes, data: bytes, label: bytes) -> bytes | None:
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    try:
        return AESGCM(key).decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], label)
    except (InvalidTag, ValueError):
        return None
