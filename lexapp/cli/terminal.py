"""What the commands share: options, progress on standard error, and JSON on standard output."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress

Force = Annotated[bool, typer.Option("--force", help=tr("Replace the output if it exists."))]
AsJson = Annotated[bool, typer.Option("--json", help=tr("Print JSON."))]


def check_output(path: Path | None, force: bool) -> None:
    if path and path.exists() and not force:
        raise LexappError(
            tr("{path} already exists. Choose another name, or add --force to replace it.", path=path)
        )


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, ensure_ascii=False))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn()
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=None)
        yield lambda stage, share: bar.update(
            task, description=stage, completed=share or 0, total=None if share is None else 1
        )
