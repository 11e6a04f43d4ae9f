"""`lexapp import` and `lexapp export`."""

import typer

app = typer.Typer()
