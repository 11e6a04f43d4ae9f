"""The database's roles, and who really has their rights."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lexapp.project.team.connecting import Connection

# Each has the rights of those after it.
ROLES = ("manager", "editor", "reader")
NO_ROLE = "none"


def role_names(server: "Connection") -> dict[str, str]:
    """Roles belong to the whole server, so each database has its own."""
    return {role: f"{server.info.dbname[:50]}_{role}" for role in ROLES}


def keeper_name(server: "Connection") -> str:
    """The role that owns the project's tables and makes every grant. Nobody logs in as it."""
    return f"{server.info.dbname[:50]}_lexapp"


def role_of(server: "Connection", login: str) -> str:
    """By what the login can do, however it came by the right."""
    ((manages, edits, reads),) = server.execute(
        """SELECT bool_or(relname = 'locks' AND has_table_privilege(%(login)s, c.oid, 'INSERT')),
            bool_or(relname = 'revisions' AND has_table_privilege(%(login)s, c.oid, 'INSERT')),
            bool_or(relname = 'revisions' AND has_table_privilege(%(login)s, c.oid, 'SELECT'))
        FROM pg_class c WHERE relnamespace = 'lexapp'::regnamespace""",
        {"login": login},
    )
    return "manager" if manages else "editor" if edits else "reader" if reads else NO_ROLE


def holders(server: "Connection") -> dict[str, str]:
    """Login -> role, for those that have been given one."""
    rows = server.execute(
        """SELECT DISTINCT m.rolname FROM pg_auth_members a JOIN pg_roles m ON m.oid = a.member
        JOIN pg_roles r ON r.oid = a.roleid WHERE m.rolcanlogin AND r.rolname = ANY(%s) ORDER BY 1""",
        (list(role_names(server).values()),),
    ).fetchall()
    found = {login: role_of(server, login) for (login,) in rows}
    return {login: role for login, role in found.items() if role != NO_ROLE}
