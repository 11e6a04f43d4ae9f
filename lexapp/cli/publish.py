"""`lexapp publish`."""

import typer

app = typer.Typer()
