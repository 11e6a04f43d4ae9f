"""`lexapp import` and `lexapp export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from lexapp.cli.terminal import Force, check_output, progress_bar
from lexapp.errors import LexappError
from lexapp.messages import tr

app = typer.Typer()


def _pairs(given: list[str] | None) -> dict[str, str]:
    if wrong := [pair for pair in given or () if "=" not in pair]:
        raise LexappError(tr("“{wrong}” needs an equals sign, as in gloss=translation.", wrong=wrong[0]))
    return {pair.rpartition("=")[0]: pair.rpartition("=")[2] for pair in given or ()}


@app.command("import")
def import_dictionary(
    file: Path,
    project: Path,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="Of the headwords; by default from the file.")
    ] = "",
    existing: Annotated[
        Literal["update", "add", "skip"], typer.Option(help="For entries that the project has.")
    ] = "update",
    mapping: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="NAME=FIELD", help="Read a column, marker or element as a field."),
    ] = None,
) -> None:
    """Add a dictionary file's entries, creating the project if need be."""
    from lexapp.project import Project
    from lexapp.project.exchange import importing
    from lexapp.project.opened import language_code

    choices = importing.Choices(existing, language and language_code(language), _pairs(mapping))
    with progress_bar() as progress:
        if project.exists():
            with Project.open(project) as opened:
                report = importing.import_file(file, choices, opened, progress)
        else:
            report = importing.import_as_project(file, choices, project.absolute(), progress)
    typer.echo("\n".join(report.lines()))


@app.command()
def export(
    project: Path,
    file: Path,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            help="xml, lift, tei, dmlex, tlex, mdf, csv, xlsx or other; by default from the extension.",
        ),
    ] = None,
    chosen: Annotated[
        str, typer.Option("--filter", metavar="NAME", help="Only the entries of a saved filter.")
    ] = "",
    rename: Annotated[
        list[str] | None, typer.Option(metavar="OLD=NEW", help="other: another name for an element.")
    ] = None,
    force: Force = False,
) -> None:
    """Write the dictionary to a file."""
    from lexapp.dictionary.filters import filter_named, select
    from lexapp.formats import format_for
    from lexapp.project import Project
    from lexapp.project.exchange import exporting

    check_output(file, force)
    format_name = format_for(file, format_name)
    with Project.open(project) as opened:
        ids = select(opened.dictionary, filter_named(opened.dictionary, chosen)) if chosen else None
    with progress_bar() as progress:
        lines = exporting.export(project, file, format_name, ids, _pairs(rename), force, progress)
    typer.echo("\n".join(lines))
