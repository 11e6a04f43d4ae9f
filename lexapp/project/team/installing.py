"""Making a project's tables in a database, and bringing those of an earlier lexapp up to date."""

from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import TYPE_CHECKING

from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.project.team.roles import keeper_name, role_names

if TYPE_CHECKING:
    from lexapp.project.team.connecting import Connection

LAYOUT = 2


@dataclass(frozen=True)
class Installation:
    project_id: str
    layout: int


def installation(server: "Connection") -> Installation | None:
    """What the database holds."""
    if not server.execute("SELECT FROM pg_namespace WHERE nspname = 'lexapp'").rowcount:
        return None
    ((row,),) = server.execute("SELECT to_jsonb(project) FROM lexapp.project")
    if row["version"] > LAYOUT:
        raise LexappError(
            tr("The server's project was made by a newer version of lexapp. Update lexapp to sync.")
        )
    return Installation(row["id"], row.get("layout", 1))


def install(server: "Connection", project_id: str) -> None:
    import psycopg

    try:
        with server.transaction():
            _join_keeper(server)
            # A database of this name that was dropped has left its roles behind, with their members.
            with suppress(psycopg.errors.DependentObjectsStillExist), server.transaction():
                _run(server, "DROP ROLE IF EXISTS {reader}, {editor}, {manager}")
            for name in role_names(server).values():
                _provide_role(server, name)
            _run_file(server, "server.sql")
            server.execute("INSERT INTO lexapp.project VALUES (%s, 1)", (project_id,))
            _make_layout_2(server)
    except psycopg.errors.InsufficientPrivilege as error:
        raise LexappError(
            tr(
                "The login “{login}” may not put a project into “{database}”. It must own that database and "
                "have the right to create roles. Ask the server's administrator.",
                login=server.info.user,
                database=server.info.dbname,
            )
        ) from error


def upgrade(server: "Connection") -> bool:
    """Whether it is done. PostgreSQL lets only the tables' owner do it, and a superuser."""
    import psycopg

    query = "SELECT pg_has_role(nspowner, 'USAGE') FROM pg_namespace WHERE nspname = 'lexapp'"
    if server.execute(query).fetchone() == (True,):
        with suppress(psycopg.errors.InsufficientPrivilege), server.transaction():
            server.execute("LOCK lexapp.project")
            if not _is_current(server):
                _join_keeper(server)
                _make_layout_2(server)
    return _is_current(server)


def upgrade_needed(server: "Connection") -> Message:
    ((owner,),) = server.execute(
        "SELECT pg_get_userbyid(nspowner) FROM pg_namespace WHERE nspname = 'lexapp'"
    )
    return tr(
        "The team's database must first be updated by the manager who set it up. Ask “{login}” to sync once "
        "with this version of lexapp, while that login has the right to create roles.",
        login=owner,
    )


def _is_current(server: "Connection") -> bool:
    found = installation(server)
    return found is not None and found.layout >= LAYOUT


def _provide_role(server: "Connection", name: str) -> None:
    from psycopg import sql

    if not server.execute("SELECT FROM pg_roles WHERE rolname = %s AND NOT rolcanlogin", (name,)).rowcount:
        server.execute(sql.SQL("CREATE ROLE {}").format(sql.Identifier(name)))


def _join_keeper(server: "Connection") -> None:
    _provide_role(server, keeper_name(server))
    _run(server, "ALTER ROLE {keeper} CREATEROLE; GRANT {keeper} TO SESSION_USER")


def _make_layout_2(server: "Connection") -> None:
    _run_file(server, "handing_over.sql")
    _run_file(server, "layout_2.sql")
    _run(server, "RESET ROLE; REVOKE {keeper} FROM SESSION_USER")


def _run_file(server: "Connection", name: str) -> None:
    _run(server, files("lexapp.resources").joinpath("team", name).read_text("utf-8"))


def _run(server: "Connection", script: str) -> None:
    from psycopg import sql

    names = role_names(server) | {"keeper": keeper_name(server)}
    identifiers = {role: sql.Identifier(name) for role, name in names.items()}
    literals = {f"{role}_name": name for role, name in names.items()}
    server.execute(sql.SQL(script).format(**identifiers, **literals))
