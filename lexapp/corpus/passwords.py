"""Passwords remembered in the system keyring, under the id of the corpus's lock."""

from contextlib import suppress

from lexapp.corpus.keys import Lock
from lexapp.errors import LexappError
from lexapp.messages import tr

_SERVICE = "lexapp corpus"


def remembered(lock: Lock) -> str | None:
    import keyring

    with suppress(keyring.errors.KeyringError):
        return keyring.get_password(_SERVICE, lock.id)
    return None


def remember(lock: Lock, password: str) -> None:
    import keyring

    try:
        keyring.set_password(_SERVICE, lock.id, password)
    except keyring.errors.KeyringError as error:
        raise LexappError(
            tr("The password was not remembered: this computer has no keyring, or it is locked.")
        ) from error


def forget(lock: Lock) -> None:
    import keyring

    with suppress(keyring.errors.KeyringError):
        keyring.delete_password(_SERVICE, lock.id)
