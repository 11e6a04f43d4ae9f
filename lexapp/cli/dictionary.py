"""Commands on a project as a whole."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from lexapp.cli.terminal import AsJson, Force, check_output, print_json

app = typer.Typer()


@app.command("open")
def open_project(project: Annotated[Path | None, typer.Argument()] = None) -> None:
    """Open the window; with no project, the last one or the welcome page."""
    from lexapp.ui import run

    raise typer.Exit(run(project))


@app.command()
def new(
    project: Path,
    language: Annotated[str, typer.Option(help="Code of the headwords' language, such as nso.")],
    translation: Annotated[list[str] | None, typer.Option(help="A language to translate into.")] = None,
    title: str = "",
    force: Force = False,
) -> None:
    """Create a project."""
    from lexapp.project import Project

    check_output(project, force)
    Project.create(project, language, translation or (), title, replace=force).close()


@app.command()
def info(project: Path, as_json: AsJson = False) -> None:
    """Count a project's entries, senses and examples."""
    from lexapp.project import Project

    with Project.open(project) as opened:
        counts = asdict(opened.dictionary.index.counts())
    if as_json:
        print_json(counts)
    else:
        typer.echo(", ".join(f"{count:,} {name}" for name, count in counts.items()))
