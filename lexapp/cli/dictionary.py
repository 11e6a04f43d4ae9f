"""Commands on a project as a whole."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from lexapp.cli.opening import opened_project
from lexapp.cli.terminal import AsJson, Force, check_output, print_json
from lexapp.messages import plural, together, tr

app = typer.Typer()


@app.command("open", help=tr("Open the window; with no project, the last one or the welcome page."))
def open_project(project: Annotated[Path | None, typer.Argument()] = None) -> None:
    from lexapp.ui import run

    raise typer.Exit(run(project))


@app.command(help=tr("Create a project."))
def new(
    project: Path,
    language: Annotated[str, typer.Option(help=tr("Code of the headwords' language, such as nso."))],
    translation: Annotated[list[str] | None, typer.Option(help=tr("A language to translate into."))] = None,
    title: str = "",
    force: Force = False,
) -> None:
    from lexapp.project import Project

    check_output(project, force)
    Project.create(project, language, translation or (), title, replace=force).close()


@app.command(help=tr("Count a project's entries, senses and examples."))
def info(project: Path, as_json: AsJson = False) -> None:
    with opened_project(project) as opened:
        counts = opened.dictionary.index.counts()
    if as_json:
        print_json(asdict(counts))
    else:
        entries = plural("{count:,} entry", "{count:,} entries", counts.entries)
        senses = plural("{count:,} sense", "{count:,} senses", counts.senses)
        examples = plural("{count:,} example", "{count:,} examples", counts.examples)
        typer.echo(together(entries, senses, examples, by=", "))
