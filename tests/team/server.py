"""A PostgreSQL server of the tests' own, on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.conftest import program

PASSWORD = "a test's password"


@dataclass
class Server:
    port: int

    def admin(self, database="postgres"):
        import psycopg

        return psycopg.connect(
            host="127.0.0.1",
            port=self.port,
            user="postgres",
            password=PASSWORD,
            dbname=database,
            autocommit=True,
        )

    def new_database(self):
        """Empty, and owned by a login of the same name that may make roles."""
        from psycopg import sql

        name = f"d{secrets.token_hex(4)}"
        with self.admin() as admin:
            admin.execute(sql.SQL(f"CREATE ROLE {name} LOGIN CREATEROLE PASSWORD {{}}").format(PASSWORD))
            admin.execute(f"CREATE DATABASE {name} OWNER {name}")
        return name

    def address(self, database, login=""):
        return f"{database}{login}@127.0.0.1:{self.port}/{database}"


@contextmanager
def throwaway_server():
    pytest.importorskip("psycopg")
    programs = Path(
        program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))
    ).parent
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        Path(folder, "password").write_text(PASSWORD)
        if user:
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, user)

        def run(name, *arguments):
            subprocess.run(
                [programs / name, "-D", "data", *arguments],
                cwd=folder,
                user=user,
                check=True,
                stdout=subprocess.DEVNULL,
            )

        run(
            "initdb",
            "-U",
            "postgres",
            "-A",
            "scram-sha-256",
            "--pwfile=password",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        )
        run("pg_ctl", "-w", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k '' -F", "start")
        try:
            yield Server(port)
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
