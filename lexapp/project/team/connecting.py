"""Reaching the team's server, and saying plainly why it could not be done."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote, urlsplit

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.team.authorities import system_authorities
from lexapp.saved_passwords import remember, remembered

if TYPE_CHECKING:
    import psycopg

    Connection = psycopg.Connection[tuple[Any, ...]]

_SERVICE = "lexapp team"
_OWN_MACHINE = ("localhost", "127.0.0.1", "::1")
_OPTIONS = {"sslmode", "sslrootcert", "sslcert", "sslkey"}
_PATIENCE: dict[str, Any] = {
    "connect_timeout": 10,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 4,
    "tcp_user_timeout": 30_000,
}


class LoginError(LexappError):
    """The password is missing or wrong."""


@dataclass(frozen=True)
class Login:
    # `login@host:port/database`, which may end in libpq's TLS options.
    address: str
    # Without one, LEXAPP_TEAM_PASSWORD and then the keyring are asked.
    password: str | None = field(default=None, repr=False)

    @property
    def database(self) -> str:
        return str(_settings(self.address)["dbname"])


def log_in(address: str, password: str) -> Login:
    """Try a password that was typed, and keep it in the keyring if it is right."""
    login = Login(address.strip(), password)
    with connected(login), suppress(LexappError):  # A computer without a keyring asks again next time.
        if password:
            remember(_SERVICE, login.address, password)
    return login


@contextmanager
def connected(login: Login) -> Iterator["Connection"]:
    """Each statement commits itself, outside an explicit transaction."""
    try:
        import psycopg
    except ImportError:
        raise LexappError(tr("Syncing needs the team extra: pip install 'lexapp[team]'.")) from None
    given = _settings(login.address)
    if given["host"] not in _OWN_MACHINE:
        given.setdefault("sslmode", "verify-full")
    if given.get("sslrootcert") == "system":
        given.setdefault("sslmode", "verify-full")
    if given.get("sslmode") == "verify-full" and given.get("sslrootcert", "system") == "system":
        given["sslrootcert"] = system_authorities()
    password = login.password or os.environ.get("LEXAPP_TEAM_PASSWORD") or remembered(_SERVICE, login.address)
    try:
        with psycopg.connect(**(given | _PATIENCE), password=password, autocommit=True) as connection:
            yield connection
    except psycopg.Error as error:
        raise _explained(error, given["host"], given["user"]) from error


def _settings(address: str) -> dict[str, Any]:
    address = address.strip()
    with suppress(ValueError):
        url = urlsplit(address if "://" in address else f"postgresql://{address}")
        options = dict(parse_qsl(url.query))
        if url.username and url.hostname and url.path[1:] and not url.password and set(options) <= _OPTIONS:
            return {
                "user": unquote(url.username),
                "host": url.hostname,
                "port": url.port or 5432,
                "dbname": unquote(url.path[1:]),
                **options,
            }
    raise LexappError(tr("Give the server's address as login@host/database, without the password."))


def _explained(error: "psycopg.Error", host: str, user: str) -> LexappError:
    import psycopg

    # libpq gives no codes for what goes wrong while connecting, so its words must do.
    words = str(error).strip()
    reason = words.partition("\n")[0].rpartition(" failed: ")[2]
    if error.pgconn and (error.pgconn.needs_password or "password authentication" in words):
        return LoginError(
            tr("{host} did not accept the login “{login}” with this password.", host=host, login=user)
        )
    if isinstance(error, psycopg.errors.InsufficientPrivilege):
        message = tr(
            "The login “{login}” may not do this on {host}. Ask the project's manager.", login=user, host=host
        )
    elif "certificate verify failed" in words:
        message = tr(
            "The certificate of {host} has expired or is not from an authority that this computer trusts, so "
            "nothing was sent. Check this computer's date. If your team has a certificate of its own, end "
            "the address with ?sslrootcert= and the path of that file.",
            host=host,
        )
    elif "does not match host name" in words:
        message = tr(
            "The certificate of {host} is in another server's name, so nothing was sent. Use the name that "
            "is on the certificate, or ask the server's administrator.",
            host=host,
        )
    elif "server does not support SSL" in words:
        message = tr(
            "{host} does not offer an encrypted connection, so nothing was sent. Ask the server's "
            "administrator to turn on TLS.",
            host=host,
        )
    elif isinstance(error, psycopg.OperationalError):
        message = tr(
            "{host} could not be reached, or the connection was cut ({reason}). Your work is safe here; try "
            "again later.",
            host=host,
            reason=reason,
        )
    else:
        message = tr(
            "{host} refused the request ({reason}). Your work is safe here; try again later.",
            host=host,
            reason=reason,
        )
    return LexappError(message)
