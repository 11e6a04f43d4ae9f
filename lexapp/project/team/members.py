"""Who belongs to the team, and in what role."""

from typing import TYPE_CHECKING

from lexapp.errors import LexappError
from lexapp.messages import Message, together, tr
from lexapp.project.opened import OpenProject
from lexapp.project.team.connecting import Login
from lexapp.project.team.installing import upgrade_needed
from lexapp.project.team.roles import NO_ROLE, ROLES, holders, role_names, role_of
from lexapp.project.team.sessions import session_for

if TYPE_CHECKING:
    from lexapp.project.team.connecting import Connection

# PostgreSQL cuts longer names short.
_LONGEST_NAME = 63


def members(project: OpenProject, *, login: Login | None = None) -> dict[str, str]:
    """Login -> role."""
    with session_for(project, login) as session:
        return holders(session.server)


def set_member(
    project: OpenProject, name: str, role: str, password: str = "", *, login: Login | None = None
) -> Message:
    """Give a login a role, or with "none" remove it. One that does not exist is made, with the password.

    Either the login has just those rights afterwards, or nothing has changed. Returns what to tell the user.
    """
    if role not in (*ROLES, NO_ROLE):
        raise LexappError(tr("“{role}” is not a role. Choose manager, editor, reader or none.", role=role))
    if not 0 < len(name.encode()) <= _LONGEST_NAME:
        raise LexappError(tr("Give the member's login: a short name, such as thandi."))
    with session_for(project, login) as session, session.server.transaction():
        server = session.server
        if session.role != "manager":
            raise LexappError(tr("Only a manager may give roles. Ask the project's manager."))
        if name == server.info.user:
            raise LexappError(tr("Your own role can only be changed by another manager."))
        exists = bool(server.execute("SELECT FROM pg_roles WHERE rolname = %s", (name,)).rowcount)
        hashed = None if exists else _first_password(server, name, role, password)
        if session.current:
            server.execute(
                "SELECT lexapp.set_member(%s, %s, %s)", (name, role_names(server).get(role), hashed)
            )
        else:
            _set_in_layout_1(server, name, role, hashed)
        if role_of(server, name) != role:
            raise LexappError(
                tr(
                    "Nothing was changed, because “{login}” has rights on the server that lexapp cannot "
                    "change. Ask the server's administrator.",
                    login=name,
                )
            )
        said = [_now_has(name, role)]
        if exists and password and role != NO_ROLE:
            said.append(tr("That login existed already, and keeps its password."))
        if role != "manager" and _administers(server, name):
            said.append(
                tr(
                    "That login also administers the database, so it could take its rights back outside "
                    "lexapp. The server's administrator can prevent that."
                )
            )
        return together(*said, by=" ")


def _first_password(server: "Connection", name: str, role: str, password: str) -> str:
    """Only a salted hash reaches the server and its log."""
    if role == NO_ROLE:
        raise LexappError(tr("The server has no login “{login}”. Check its spelling.", login=name))
    if not password:
        raise LexappError(tr("The server has no login “{login}” yet. Give it a password.", login=name))
    return server.pgconn.encrypt_password(password.encode(), name.encode(), b"scram-sha-256").decode()


def _set_in_layout_1(server: "Connection", name: str, role: str, hashed: str | None) -> None:
    """There a manager has only their own rights, which are enough for some changes."""
    import psycopg
    from psycopg import sql

    names = role_names(server)
    member = sql.Identifier(name)
    try:
        with server.transaction():
            if hashed:
                server.execute(sql.SQL("CREATE ROLE {} LOGIN PASSWORD {}").format(member, hashed))
            if held := names.get(role_of(server, name)):
                server.execute(sql.SQL("REVOKE {} FROM {}").format(sql.Identifier(held), member))
            if role != NO_ROLE:
                server.execute(sql.SQL("GRANT {} TO {}").format(sql.Identifier(names[role]), member))
    except (psycopg.errors.InsufficientPrivilege, psycopg.errors.DependentObjectsStillExist) as error:
        raise LexappError(upgrade_needed(server)) from error
    if role_of(server, name) != role:
        raise LexappError(upgrade_needed(server))


def _administers(server: "Connection", name: str) -> bool:
    """Before PostgreSQL 16, whoever may create roles may also join any."""
    query = """SELECT FROM pg_roles r, pg_database d WHERE rolname = %s AND datname = current_database()
        AND (datdba = r.oid OR rolcreaterole AND current_setting('server_version_num')::int < 160000)"""
    return bool(server.execute(query, (name,)).rowcount)


def _now_has(name: str, role: str) -> Message:
    return {
        "manager": tr("“{login}” is now a manager.", login=name),
        "editor": tr("“{login}” is now an editor.", login=name),
        "reader": tr("“{login}” is now a reader.", login=name),
        NO_ROLE: tr("“{login}” is no longer a member.", login=name),
    }[role]
