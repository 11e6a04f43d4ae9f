"""Reaching the team's server, and saying plainly why it could not be done."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from lexapp.errors import LexappError
from lexapp.messages import tr

if TYPE_CHECKING:
    import psycopg

    Connection = psycopg.Connection[tuple[Any, ...]]

_SERVICE = "lexapp team"
_OWN_MACHINE = ("localhost", "127.0.0.1", "::1")
_OPTIONS = ("sslmode", "sslrootcert", "sslcert", "sslkey")


class LoginError(LexappError):
    """The password is missing or wrong."""


def settings(address: str) -> dict[str, Any]:
    """For `login@host:port/database`, which may end in libpq's TLS options."""
    try:
        url = urlsplit(address.strip() if "://" in address else f"postgresql://{address.strip()}")
        options, port = dict(parse_qsl(url.query)), url.port
        if (
            not (url.username and url.hostname and url.path[1:])
            or url.password
            or set(options) - set(_OPTIONS)
        ):
            raise ValueError
    except ValueError:
        raise LexappError(
            tr("Give the server's address as login@host/database, without the password.")
        ) from None
    if url.hostname not in _OWN_MACHINE:
        options.setdefault("sslmode", "verify-full")
        if options["sslmode"] == "verify-full":
            options.setdefault("sslrootcert", "system")
    return {
        "user": unquote(url.username),
        "host": url.hostname,
        "port": port or 5432,
        "dbname": unquote(url.path[1:]),
        **options,
    }


def remember_password(address: str, password: str) -> None:
    """A computer without a keyring asks again next time."""
    import keyring

    with suppress(keyring.errors.KeyringError):
        keyring.set_password(_SERVICE, address, password)


def _known_password(address: str) -> str | None:
    if password := os.environ.get("LEXAPP_TEAM_PASSWORD"):
        return password
    import keyring

    with suppress(keyring.errors.KeyringError):
        return keyring.get_password(_SERVICE, address)
    return None


@contextmanager
def connected(address: str, password: str | None = None) -> Iterator["Connection"]:
    """Each statement commits itself, outside an explicit transaction."""
    try:
        import psycopg
    except ImportError:
        raise LexappError(tr("Syncing needs the team extra: pip install 'lexapp[team]'.")) from None
    given = settings(address)
    host, login = given["host"], given["user"]
    patience: dict[str, Any] = {
        "connect_timeout": 10,
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 4,
        "tcp_user_timeout": 30_000,
    }
    try:
        with psycopg.connect(
            **given, **patience, password=password or _known_password(address), autocommit=True
        ) as connection:
            yield connection
    except psycopg.errors.InsufficientPrivilege as error:
        raise LexappError(
            tr(
                "The login “{login}” may not do this on {host}. Ask the project's manager.",
                login=login,
                host=host,
            )
        ) from error
    except psycopg.Error as error:
        if error.pgconn and (error.pgconn.needs_password or "password authentication" in str(error)):
            raise LoginError(
                tr("{host} did not accept the login “{login}” with this password.", host=host, login=login)
            ) from error
        reason = str(error).strip().partition("\n")[0]
        what = (
            "could not be reached, or the connection was cut"
            if isinstance(error, psycopg.OperationalError)
            else "refused the request"
        )
        raise LexappError(
            tr(
                "{host} {what} ({reason}). Your work is safe here; try again later.",
                host=host,
                what=what,
                reason=reason,
            )
        ) from error
