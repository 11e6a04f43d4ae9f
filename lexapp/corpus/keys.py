"""The master key of an encrypted corpus, and the passwords that unlock it."""

import hashlib
import hmac
import secrets
import unicodedata
from dataclasses import dataclass, field, replace

from lexapp.corpus.errors import DamagedError, OwnerOnlyError, PasswordError
from lexapp.errors import LexappError
from lexapp.messages import tr

_SEALED = b"LEXSEAL1"
_NONCE_BYTES = 12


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
        self.require_owner("change passwords")
        if not password:
            raise PasswordError(tr("The password is empty. Choose one of several words."))
        key = _stretch(password, self.lock.salt)
        other = self.lock.reader_slot if owner else self.lock.owner_slot
        if other and _decrypt(key, bytes.fromhex(other), _role(not owner)):
            raise PasswordError(tr("The owner's password and the reader's must differ. Choose another."))
        slot = _encrypt(key, self.master, _role(owner)).hex()
        lock = replace(self.lock, owner_slot=slot) if owner else replace(self.lock, reader_slot=slot)
        return replace(self, lock=lock)

    def without_reader(self) -> "Keys":
        self.require_owner("change passwords")
        return replace(self, lock=replace(self.lock, reader_slot=None))

    def require_owner(self, action: str) -> None:
        if not self.owner:
            raise OwnerOnlyError(
                tr("The reader's password does not let you {action}. Ask the corpus's owner.", action=action)
            )

    def digest(self, purpose: str, data: bytes = b"") -> bytes:
        """32 bytes that only a holder of the keys can compute. Also how subkeys are made."""
        return hmac.digest(self.master, purpose.encode() + b"\0" + data, hashlib.sha256)

    def seal(self, data: bytes) -> bytes:
        return _SEALED + _encrypt(self.digest("seal"), data, _SEALED)

    def unseal(self, sealed: bytes) -> bytes:
        if is_sealed(sealed) and not sealed.startswith(_SEALED):
            raise LexappError(tr("This data was encrypted by a newer version of lexapp. Update lexapp."))
        data = _decrypt(self.digest("seal"), sealed[len(_SEALED) :], sealed[: len(_SEALED)])
        if data is None:
            raise DamagedError(tr("This encrypted data is damaged, or belongs to another corpus."))
        return data


def is_sealed(data: bytes) -> bool:
    return data.startswith(_SEALED[:-1])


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
