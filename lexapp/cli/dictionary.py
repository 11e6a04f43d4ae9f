"""Commands on a project as a whole."""

import typer

app = typer.Typer()
