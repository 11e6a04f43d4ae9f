"""`lexapp publish`."""

from pathlib import Path
from typing import Annotated

import typer

from lexapp.cli.opening import opened_project
from lexapp.cli.terminal import Force, progress_bar
from lexapp.messages import tr

app = typer.Typer()


@app.command(help=tr("Publish a book, a Word file or a website."))
def publish(
    project: Path,
    out: Annotated[Path, typer.Argument(help=tr("The file, or a website's folder."))],
    kind: Annotated[
        str, typer.Option("--format", help=tr("pdf, docx or html; by default from OUT's ending."))
    ] = "",
    edition: Annotated[
        str, typer.Option(help=tr("An edition made in the window; by default the full one."))
    ] = "",
    style: Annotated[str, typer.Option(help=tr("compact, learner, school, or one of the project's."))] = "",
    force: Force = False,
) -> None:
    from lexapp.project import publishing

    with opened_project(project) as opened, progress_bar() as progress:
        made = publishing.publish(
            opened, out, kind, edition=edition, style=style, replace=force, progress=progress
        )
    for problem in made.problems:
        typer.echo(problem, err=True)
    typer.echo(made.summary)
