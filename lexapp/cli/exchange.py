"""`lexapp import` and `lexapp export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from lexapp.cli.opening import opened_project
from lexapp.cli.terminal import Force, progress_bar
from lexapp.errors import LexappError
from lexapp.messages import tr

app = typer.Typer()


def _pairs(given: list[str] | None) -> dict[str, str]:
    if wrong := [pair for pair in given or () if "=" not in pair]:
        raise LexappError(tr("“{wrong}” needs an equals sign, as in gloss=translation.", wrong=wrong[0]))
    return {pair.rpartition("=")[0]: pair.rpartition("=")[2] for pair in given or ()}


@app.command("import", help=tr("Add a dictionary file's entries, creating the project if need be."))
def import_dictionary(
    file: Path,
    project: Path,
    language: Annotated[
        str, typer.Option(metavar="CODE", help=tr("Of the headwords; by default from the file."))
    ] = "",
    existing: Annotated[
        Literal["update", "add", "skip"], typer.Option(help=tr("For entries that the project has."))
    ] = "update",
    mapping: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="NAME=FIELD", help=tr("Read a column, marker or element as a field.")),
    ] = None,
) -> None:
    from lexapp.project.exchange import importing

    choices = importing.Choices(existing, language, _pairs(mapping))
    with progress_bar() as progress:
        if project.exists():
            with opened_project(project) as opened:
                report = importing.import_file(file, choices, opened, progress)
        else:
            report = importing.import_as_project(file, choices, project, progress)
    typer.echo("\n".join(report.lines()))


@app.command(help=tr("Write the dictionary to a file."))
def export(
    project: Path,
    file: Path,
    format_name: Annotated[
        str,
        typer.Option("--format", help=tr("A format's short name, such as lift; by default from the ending.")),
    ] = "",
    chosen: Annotated[
        str, typer.Option("--filter", metavar="NAME", help=tr("Only the entries of a saved filter."))
    ] = "",
    rename: Annotated[
        list[str] | None,
        typer.Option(metavar="OLD=NEW", help=tr("Another name for an element, in a format that allows it.")),
    ] = None,
    force: Force = False,
) -> None:
    from lexapp.project.exchange import exporting

    with opened_project(project) as opened, progress_bar() as progress:
        result = exporting.export(
            opened,
            file,
            format_name,
            saved_filter=chosen,
            names=_pairs(rename),
            replace=force,
            progress=progress,
        )
    typer.echo("\n".join(result.lines()))
