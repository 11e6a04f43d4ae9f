"""`lexapp publish`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from lexapp.cli.terminal import Force, check_output, progress_bar
from lexapp.errors import LexappError
from lexapp.messages import tr

app = typer.Typer()


@app.command()
def publish(
    project: Path,
    out: Annotated[Path, typer.Argument(help="The file, or a website's folder.")],
    kind: Annotated[
        str, typer.Option("--format", help="pdf, docx or html; by default from OUT's ending.")
    ] = "",
    edition: Annotated[
        str, typer.Option(help="An edition made in the window; by default the full one.")
    ] = "",
    style: Annotated[str, typer.Option(help="compact, learner, school, or one of the project's.")] = "",
    force: Force = False,
) -> None:
    """Publish a book, a Word file or a website."""
    from lexapp.project import Project
    from lexapp.publishing import publish as publishing
    from lexapp.publishing.edition import named_edition
    from lexapp.publishing.style import style_names

    kind = kind.lower() or out.suffix.lower().lstrip(".") or "html"
    if not out.is_dir() or any(out.iterdir()):
        check_output(out, force)
    with Project.open(project) as opened, progress_bar() as progress:
        chosen = named_edition(opened.dictionary, edition)
        if style:
            names = style_names(opened.dictionary)
            keys = [key for key, name in names.items() if style.casefold() in (key, name.casefold())]
            if not keys:
                raise LexappError(
                    tr(
                        "{project} has no style “{style}”. It has: {join}.",
                        project=project,
                        style=style,
                        join=", ".join(names.values()),
                    )
                )
            chosen = replace(chosen, style=keys[0])
        report = publishing.publish(opened.dictionary, chosen, kind, out, progress)
    for problem in report.problems:
        typer.echo(problem, err=True)
    typer.echo(f"{report.path}: {report.entries:,} entries")
