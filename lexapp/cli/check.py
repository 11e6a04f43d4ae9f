"""`lexapp check`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from lexapp.cli.opening import opened_project
from lexapp.cli.terminal import AsJson, print_json, progress_bar
from lexapp.errors import LexappError
from lexapp.messages import tr

app = typer.Typer()


@app.command(help=tr("List the dictionary's problems."))
def check(
    project: Path,
    only: Annotated[list[str] | None, typer.Option(help=tr("One kind of check, such as reference."))] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help=tr("Exit with status 1 if there is a problem."))
    ] = False,
    as_json: AsJson = False,
) -> None:
    from lexapp.dictionary.checks import KINDS, all_problems
    from lexapp.dictionary.references import describe

    if unknown := [kind for kind in only or () if kind not in KINDS]:
        raise LexappError(
            tr(
                "There is no check called “{name}”. Choose from: {checks}.",
                name=unknown[0],
                checks=", ".join(KINDS),
            )
        )
    with opened_project(project) as opened, progress_bar() as progress:
        dictionary = opened.dictionary
        problems = list(all_problems(dictionary, only or None, progress))
        entries = dictionary.entries(dict.fromkeys(problem.entry_id for problem in problems))
        names = {entry.id: str(describe(dictionary, entry)) or tr("(no headword)") for entry in entries}
    if as_json:
        print_json(
            [{"headword": names[p.entry_id], "kind": p.kind, "message": p.message()} for p in problems]
        )
    else:
        for problem in problems:
            typer.echo(f"{names[problem.entry_id]}: {problem.message()}")
        counts = Counter(KINDS[problem.kind] for problem in problems)
        typer.echo(
            "\n".join(f"{kind}: {n:,}" for kind, n in counts.items()) or tr("No problems found."),
            err=bool(counts),
        )
    raise typer.Exit(strict and bool(problems))
