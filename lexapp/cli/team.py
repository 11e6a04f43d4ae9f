"""`lexapp merge`, `lexapp sync` and `lexapp team`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexapp.cli.terminal import Force, check_output, progress_bar
from lexapp.errors import LexappError
from lexapp.messages import tr

if TYPE_CHECKING:
    from lexapp.project import Project
    from lexapp.project.team.connecting import Connection

app = typer.Typer()
team = typer.Typer(help="Share a project through a PostgreSQL server.")
app.add_typer(team, name="team")
Address = Annotated[str, typer.Argument(help="login@host/database")]


@contextmanager
def _server(address: str) -> Iterator["Connection"]:
    """The password is from LEXAPP_TEAM_PASSWORD or the keyring, or else is asked for and remembered."""
    from lexapp.project.team.connecting import LoginError, connected, remember_password

    with ExitStack() as stack:
        try:
            server = stack.enter_context(connected(address))
        except LoginError:
            if not sys.stdin.isatty():
                raise
            password = typer.prompt(f"Password for {address}", hide_input=True, err=True)
            server = stack.enter_context(connected(address, password))
            remember_password(address, password)
        yield server


@contextmanager
def _shared(path: Path) -> Iterator[tuple["Project", "Connection"]]:
    from lexapp.project import Project
    from lexapp.project.team.syncing import ADDRESS

    with Project.open(path) as project:
        if not (address := project.dictionary.local(ADDRESS)):
            raise LexappError(tr("{path} has no server yet. Use `lexapp team connect`.", path=path))
        with _server(address) as server:
            yield project, server


@app.command()
def merge(project: Path, other: Path) -> None:
    """Take in a colleague's copy, which is only read."""
    from lexapp.project import Project
    from lexapp.project.team.merging import merge_dictionary, merge_sidecars

    with Project.open(project) as opened:
        with progress_bar() as progress:
            outcome = merge_dictionary(other, opened, progress)
        merge_sidecars(opened, other, outcome)
        typer.echo("\n".join(outcome.lines(opened.dictionary)))


@app.command()
def sync(project: Path) -> None:
    """Exchange changes with the team's server."""
    from lexapp.project.team import syncing

    with _shared(project) as (opened, server):
        with progress_bar() as progress:
            outcome = syncing.sync(opened, server, progress)
        typer.echo("\n".join(outcome.lines(opened.dictionary)))


@team.command()
def connect(project: Path, address: Address) -> None:
    """Put a project on a server, or connect a copy of it to the server that it is on."""
    from lexapp.project import Project
    from lexapp.project.team.syncing import connect_project

    with Project.open(project) as opened, _server(address) as server:
        with progress_bar() as progress:
            outcome = connect_project(opened, server, address, progress)
        typer.echo("\n".join(outcome.lines(opened.dictionary)))


@team.command()
def join(address: Address, project: Path, force: Force = False) -> None:
    """Make your own copy of the project on a server."""
    from lexapp.project.team import syncing

    check_output(project, force)
    with _server(address) as server, progress_bar() as progress:
        syncing.join(project, server, address, progress)


@team.command()
def member(
    project: Path,
    login: str,
    role: Annotated[str, typer.Argument(help="manager, editor, reader or none")],
    new: Annotated[bool, typer.Option("--new", help="Make the login, asking for its password.")] = False,
) -> None:
    """Give a login a role."""
    from lexapp.project.team.managing import set_member

    password = typer.prompt(f"Password for {login}", hide_input=True, confirmation_prompt=True) if new else ""
    with _shared(project) as (_, server):
        set_member(server, login, role, password)
