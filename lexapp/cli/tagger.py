"""`lexapp tagger`."""

import typer

app = typer.Typer(help="Train, score and use taggers.", no_args_is_help=True)
