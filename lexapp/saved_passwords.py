"""Passwords kept in the system's keyring. A computer without one is normal."""

from contextlib import suppress

from lexapp.errors import LexappError
from lexapp.messages import tr


def remembered(service: str, name: str) -> str | None:
    import keyring

    with suppress(keyring.errors.KeyringError):
        return keyring.get_password(service, name)
    return None


def remember(service: str, name: str, password: str) -> None:
    import keyring

    try:
        keyring.set_password(service, name, password)
    except keyring.errors.KeyringError as error:
        raise LexappError(
            tr("The password was not remembered: this computer has no keyring, or it is locked.")
        ) from error


def forget(service: str, name: str) -> None:
    import keyring

    with suppress(keyring.errors.KeyringError):
        keyring.delete_password(service, name)
