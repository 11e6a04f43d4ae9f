"""PostgreSQL servers of the tests' own, on loopback."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from tests.conftest import lacking

PASSWORD = "a test's password"


@cache
def installed_servers():
    """Major version -> the folder of its programs. LEXAPP_POSTGRES may name further folders, like PATH."""
    named = [Path(folder) for folder in os.environ.get("LEXAPP_POSTGRES", "").split(os.pathsep) if folder]
    usual = [*Path("/usr/lib/postgresql").glob("*/bin"), *os.get_exec_path()]
    programs = filter(None, (shutil.which("initdb", path=folder) for folder in usual))
    found = [Path(program).resolve().parent for program in programs]
    versions = {}
    for folder in (*found, *named):
        said = subprocess.run([folder / "initdb", "--version"], capture_output=True, text=True, check=True)
        versions[int(re.search(r"\d+", said.stdout)[0])] = folder
    return dict(sorted(versions.items()))


@dataclass
class Server:
    host: str
    port: int
    version: int

    def admin(self, database="postgres", user="postgres"):
        import psycopg

        return psycopg.connect(
            host=self.host, port=self.port, user=user, password=PASSWORD, dbname=database, autocommit=True
        )

    def new_login(self, name, rights=""):
        from psycopg import sql

        with self.admin() as admin:
            admin.execute(sql.SQL(f"CREATE ROLE {name} LOGIN {rights} PASSWORD {{}}").format(PASSWORD))

    def new_database(self):
        """Empty, and owned by a login of the same name that may make roles."""
        name = f"d{secrets.token_hex(4)}"
        self.new_login(name, "CREATEROLE")
        with self.admin() as admin:
            admin.execute(f"CREATE DATABASE {name} OWNER {name}")
        return name

    def address(self, database, login=""):
        return f"{database}{login}@{self.host}:{self.port}/{database}"


@contextmanager
def throwaway_server(version=None, host="127.0.0.1", certificate=None):
    """By default the newest that is installed. `certificate` is PEM, with its key, and turns TLS on."""
    if not (find_spec("psycopg") and installed_servers()):
        lacking("PostgreSQL or psycopg is not installed")
    version = version or max(installed_servers())
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        probe.bind((host, 0))
        port = probe.getsockname()[1]
        probe.close()

        def give(name, content):
            path = Path(folder, name)
            path.write_bytes(content)
            path.chmod(0o600)
            if user:
                shutil.chown(path, user)

        def run(name, arguments, *more):
            command = [installed_servers()[version] / name, "-D", "data", *arguments.split(), *more]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        give("password", PASSWORD.encode())
        run("initdb", "-U postgres -A scram-sha-256 --pwfile=password -E UTF8 --no-locale --no-sync")
        give("data/pg_hba.conf", b"host all all 127.0.0.0/8 scram-sha-256\n")
        options = f"-h {host} -p {port} -k '' -F"
        if certificate:
            give("data/server.crt", certificate)
            give("data/server.key", certificate)
            options += " -l"
        run("pg_ctl", "-w -l log start -o", options)
        try:
            yield Server(host, port, version)
        finally:
            run("pg_ctl", "-m immediate stop")
