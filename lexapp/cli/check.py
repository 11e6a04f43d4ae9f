"""`lexapp check`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from lexapp.cli.terminal import AsJson, print_json, progress_bar
from lexapp.errors import LexappError
from lexapp.messages import tr

app = typer.Typer()


@app.command()
def check(
    project: Path,
    only: Annotated[list[str] | None, typer.Option(help="One kind of check, such as reference.")] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with status 1 if there is a problem.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List the dictionary's problems."""
    from lexapp.dictionary.checks import KINDS, all_problems
    from lexapp.dictionary.references import describe
    from lexapp.project import Project

    if unknown := [kind for kind in only or () if kind not in KINDS]:
        raise LexappError(
            tr(
                "There is no check called “{unknown}”. Choose from: {join}.",
                unknown=unknown[0],
                join=", ".join(KINDS),
            )
        )
    with Project.open(project) as opened, progress_bar() as progress:
        dictionary = opened.dictionary
        problems = list(all_problems(dictionary, only or None, progress))
        entries = dictionary.entries(dict.fromkeys(problem.entry_id for problem in problems))
        names = {entry.id: str(describe(dictionary, entry)) or "(no headword)" for entry in entries}
    if as_json:
        print_json(
            [{"headword": names[p.entry_id], "kind": p.kind, "message": p.message()} for p in problems]
        )
    else:
        for problem in problems:
            typer.echo(f"{names[problem.entry_id]}: {problem.message()}")
        counts = Counter(KINDS[problem.kind] for problem in problems)
        typer.echo(
            "\n".join(f"{kind}: {n:,}" for kind, n in counts.items()) or "No problems found.",
            err=bool(counts),
        )
    raise typer.Exit(strict and bool(problems))
