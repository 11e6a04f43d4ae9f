"""Passwords remembered in the system keyring, under the id of the corpus's lock."""

from lexapp import saved_passwords
from lexapp.corpus.keys import Lock

_SERVICE = "lexapp corpus"


def remembered(lock: Lock) -> str | None:
    return saved_passwords.remembered(_SERVICE, lock.id)


def remember(lock: Lock, password: str) -> None:
    saved_passwords.remember(_SERVICE, lock.id, password)


def forget(lock: Lock) -> None:
    saved_passwords.forget(_SERVICE, lock.id)
