"""`lexapp corpus`."""

import typer

app = typer.Typer(help="Build and search corpora.", no_args_is_help=True)
