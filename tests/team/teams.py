"""A project on a server, and its members."""

import socket
from contextlib import ExitStack
from itertools import count

import pytest

from lexapp import Project
from lexapp.errors import LexappError
from lexapp.project.team import syncing
from lexapp.project.team.connecting import Login, connected
from lexapp.project.team.members import set_member
from lexapp.project.team.sessions import server_address
from tests.team.server import PASSWORD


class Team(ExitStack):
    """Closing it closes the members' projects."""

    def __init__(self, postgres, project, database=None):
        """Without a `database` that holds it, the project is put into a new one."""
        super().__init__()
        self.postgres = postgres
        self.project = project
        self.database = database or postgres.new_database()
        if not database:
            syncing.connect(project, self.login(""))

    def login(self, name):
        """The founder's name is empty."""
        return Login(self.postgres.address(self.database, name), PASSWORD)

    def server(self, project):
        return connected(Login(server_address(project), PASSWORD))

    def give(self, name, role, by=""):
        return set_member(self.project, self.database + name, role, PASSWORD, login=self.login(by))

    def member(self, name, role="editor"):
        self.give(name, role)
        return self.join(name)

    def join(self, name):
        folder = self.project.path.parent.with_name(f"{self.project.path.parent.name}-{self.database}{name}")
        folder.mkdir()
        syncing.join(folder / "joined.lexproject", self.login(name))
        return self.enter_context(Project.open(folder / "joined.lexproject", name))

    def sync(self, *projects):
        """Returns the last one's outcome."""
        for project in projects:
            outcome = syncing.sync(project, login=Login(server_address(project), PASSWORD))
        return outcome

    def count(self, table="revisions"):
        with self.postgres.admin(self.database) as admin:
            return admin.execute(f"SELECT count(*) FROM lexapp.{table}").fetchone()[0]

    def everything_stored(self):
        """Every value in every table, as bytes."""
        with self.postgres.admin(self.database) as admin:
            tables = admin.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'lexapp'").fetchall()
            rows = [row for (table,) in tables for row in admin.execute(f"SELECT * FROM lexapp.{table}")]
        return b"\n".join(
            each if isinstance(each, bytes) else str(each).encode() for row in rows for each in row
        )


def sync_cut_short(project, statements):
    """Sync, losing the connection after so many statements. Returns whether the sync noticed."""
    import psycopg

    execute = psycopg.Connection.execute
    calls = count(1)

    def cutting(server, *arguments, **options):
        answer = execute(server, *arguments, **options)
        if next(calls) == statements:
            with socket.socket(fileno=socket.dup(server.fileno())) as line:
                line.shutdown(socket.SHUT_RDWR)
        return answer

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(psycopg.Connection, "execute", cutting)
        try:
            syncing.sync(project)
        except LexappError as error:
            assert "Your work is safe" in str(error)
            return True
    return False
