"""Putting a project on a server, and what its managers do there."""

from collections.abc import Sequence
from importlib.resources import files
from typing import TYPE_CHECKING

from lexapp.errors import LexappError
from lexapp.messages import tr

if TYPE_CHECKING:
    from lexapp.project.team.connecting import Connection

VERSION = 1
ROLES = ("manager", "editor", "reader")


def _role_names(server: "Connection") -> dict[str, str]:
    """Roles belong to the whole server, so each database has its own."""
    return {role: f"{server.info.dbname[:50]}_{role}" for role in ROLES}


def project_on(server: "Connection") -> str | None:
    """The id of the project that the database holds."""
    if not server.execute("SELECT FROM pg_namespace WHERE nspname = 'lexapp'").rowcount:
        return None
    ((project, version),) = server.execute("SELECT id, version FROM lexapp.project")
    if version > VERSION:
        raise LexappError(
            tr("The server's project was made by a newer version of lexapp. Update lexapp to sync.")
        )
    return str(project)


def install(server: "Connection", project_id: str) -> None:
    from psycopg import sql

    names = _role_names(server)
    script = sql.SQL(files("lexapp.resources").joinpath("team/server.sql").read_text("utf-8"))
    with server.transaction():
        for name in names.values():
            if not server.execute("SELECT FROM pg_roles WHERE rolname = %s", (name,)).rowcount:
                server.execute(sql.SQL("CREATE ROLE {}").format(sql.Identifier(name)))
        server.execute(
            script.format(
                manager_name=names["manager"], **{role: sql.Identifier(name) for role, name in names.items()}
            )
        )
        server.execute("INSERT INTO lexapp.project VALUES (%s, %s)", (project_id, VERSION))


def own_role(server: "Connection") -> str:
    query = "SELECT pg_has_role(%s, 'MEMBER')"
    return next(
        (
            role
            for role, name in _role_names(server).items()
            if server.execute(query, (name,)).fetchone() == (True,)
        ),
        "reader",
    )


def members(server: "Connection") -> dict[str, str]:
    """Login -> role."""
    names = {name: role for role, name in _role_names(server).items()}
    rows = server.execute(
        "SELECT m.rolname, r.rolname FROM pg_auth_members a JOIN pg_roles m ON m.oid = a.member JOIN "
        "pg_roles r ON r.oid = a.roleid "
        "WHERE m.rolcanlogin AND r.rolname = ANY(%s) ORDER BY 1",
        (list(names),),
    ).fetchall()
    return {
        login: min((names[name] for other, name in rows if other == login), key=ROLES.index)
        for login, _ in rows
    }


def set_member(server: "Connection", login: str, role: str, password: str = "") -> None:
    """The role "none" takes all rights away. A login that does not exist is made, with the password."""
    from psycopg import sql

    if role not in (*ROLES, "none"):
        raise LexappError(tr("“{role}” is not a role. Choose manager, editor, reader or none.", role=role))
    if login == server.info.user:
        raise LexappError(tr("Your own role can only be changed by another manager."))
    names, member = _role_names(server), sql.Identifier(login)
    with server.transaction():
        if not server.execute("SELECT FROM pg_roles WHERE rolname = %s", (login,)).rowcount:
            if not password:
                raise LexappError(
                    tr("The server has no login “{login}” yet. Give it a password.", login=login)
                )
            # Only the salted hash reaches the server and its log.
            hashed = server.pgconn.encrypt_password(
                password.encode(), login.encode(), b"scram-sha-256"
            ).decode()
            server.execute(sql.SQL("CREATE ROLE {} LOGIN PASSWORD {}").format(member, hashed))
        if held := members(server).get(login):
            server.execute(sql.SQL("REVOKE {} FROM {}").format(sql.Identifier(names[held]), member))
        if role != "none":
            server.execute(sql.SQL("GRANT {} TO {}").format(sql.Identifier(names[role]), member))


def set_locks(server: "Connection", entry_ids: Sequence[str], locked: bool) -> None:
    lock = "INSERT INTO lexapp.locks SELECT unnest(%s::text[]) ON CONFLICT DO NOTHING"
    server.execute(lock if locked else "DELETE FROM lexapp.locks WHERE record = ANY(%s)", (list(entry_ids),))


def company(server: "Connection", entry_id: str) -> tuple[list[str], bool]:
    """Say which entry is open here. Returns who else has it open, and whether it is locked."""
    server.execute(
        "INSERT INTO lexapp.presence(record, seen) VALUES (%s, now()) ON CONFLICT (login) DO UPDATE SET "
        "record = excluded.record, seen = now()",
        (entry_id,),
    )
    others = server.execute(
        "SELECT login FROM lexapp.presence WHERE record = %s AND record != '' AND login != session_user "
        "AND seen > now() - interval '90 s' ORDER BY 1",
        (entry_id,),
    )
    return [login for (login,) in others], bool(
        server.execute("SELECT FROM lexapp.locks WHERE record = %s", (entry_id,)).rowcount
    )
