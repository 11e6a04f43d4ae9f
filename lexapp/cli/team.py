"""`lexapp merge`, `lexapp sync` and `lexapp team`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from lexapp.cli.opening import opened_project
from lexapp.cli.terminal import Force, check_output, progress_bar
from lexapp.errors import LexappError
from lexapp.messages import together, tr
from lexapp.progress import Progress

if TYPE_CHECKING:
    from lexapp.project import Project
    from lexapp.project.team.connecting import Login

T = TypeVar("T")

app = typer.Typer()
team = typer.Typer(help=tr("Share a project through a PostgreSQL server."))
app.add_typer(team, name="team")
Address = Annotated[str, typer.Argument(help=tr("login@host/database"))]


def _on_server(login: "Login", work: Callable[["Login", Progress], T]) -> T:
    """The password is from LEXAPP_TEAM_PASSWORD or the keyring, or else is asked for and remembered."""
    from lexapp.project.team.connecting import LoginError, log_in

    try:
        with progress_bar() as progress:
            return work(login, progress)
    except LoginError:
        if not sys.stdin.isatty():
            raise
    password = typer.prompt(tr("Password for {name}", name=login.address), hide_input=True, err=True)
    login = log_in(login.address, password)
    with progress_bar() as progress:
        return work(login, progress)


@contextmanager
def _unlocked(path: Path) -> Iterator["Project"]:
    """The project, with those of its encrypted corpora open whose password is given."""
    from lexapp.project.team.corpora import locked_corpora

    with opened_project(path) as project:
        for link in locked_corpora(project):
            password = os.environ.get("LEXAPP_PASSWORD")
            if not password and sys.stdin.isatty():
                question = tr("Password of the corpus “{name}” (Enter leaves it locked)", name=link.name)
                password = typer.prompt(question, "", hide_input=True, show_default=False, err=True)
            if password:
                with suppress(LexappError):  # The outcome names each corpus that stays locked.
                    project.corpora.open(link, password)
        yield project


@app.command(help=tr("Take in a colleague's copy or pack, which is only read."))
def merge(project: Path, other: Path) -> None:
    from lexapp.project.team import merging

    with _unlocked(project) as opened, progress_bar() as progress:
        outcome = merging.merge(opened, other, progress)
    typer.echo(together(*outcome.lines()))


@app.command(help=tr("Exchange changes with the team's server."))
def sync(project: Path) -> None:
    from lexapp.project.team import syncing
    from lexapp.project.team.sessions import usual_login

    with _unlocked(project) as opened:
        outcome = _on_server(
            usual_login(opened), lambda login, progress: syncing.sync(opened, progress, login=login)
        )
    typer.echo(together(*outcome.lines()))


@team.command(help=tr("Put a project on a server, or connect a copy of it to the server that it is on."))
def connect(project: Path, address: Address) -> None:
    from lexapp.project.team import syncing
    from lexapp.project.team.connecting import Login

    with _unlocked(project) as opened:
        outcome = _on_server(Login(address), lambda login, progress: syncing.connect(opened, login, progress))
    typer.echo(together(*outcome.lines()))


@team.command(help=tr("Make your own copy of the project on a server."))
def join(address: Address, project: Path, force: Force = False) -> None:
    from lexapp.project.team import syncing
    from lexapp.project.team.connecting import Login

    check_output(project, force)
    _on_server(Login(address), lambda login, progress: syncing.join(project, login, progress, replace=force))
    typer.echo(tr("{path} is your copy of the team's project.", path=project))


@team.command(help=tr("Give a login a role."))
def member(
    project: Path,
    login: str,
    role: Annotated[str, typer.Argument(help=tr("manager, editor, reader or none"))],
    new: Annotated[bool, typer.Option("--new", help=tr("Make the login, asking for its password."))] = False,
) -> None:
    from lexapp.project.team.members import set_member
    from lexapp.project.team.sessions import usual_login

    password = ""
    if new:
        question = tr("Password for {name}", name=login)
        password = typer.prompt(question, hide_input=True, confirmation_prompt=True, err=True)
    with opened_project(project) as opened:
        said = _on_server(
            usual_login(opened), lambda own, _: set_member(opened, login, role, password, login=own)
        )
    typer.echo(said)


@team.command(help=tr("List the members and their roles."))
def members(project: Path) -> None:
    from lexapp.project.team.members import members
    from lexapp.project.team.sessions import usual_login

    with opened_project(project) as opened:
        found = _on_server(usual_login(opened), lambda login, _: members(opened, login=login))
    for name, role in found.items():
        typer.echo(f"{name}\t{role}")
