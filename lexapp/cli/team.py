"""`lexapp merge`, `lexapp sync` and `lexapp team`."""

import typer

app = typer.Typer()
