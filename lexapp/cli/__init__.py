"""The command line. Its modules import the library inside each command, so that `--help` is quick."""

import gc
import io
import sys
from contextlib import suppress

import typer

from lexapp.cli import check, corpus, dictionary, evidence, exchange, publish, tagger, team
from lexapp.errors import LexappError, explain
from lexapp.messages import tr

app = typer.Typer(
    help=tr("Write a dictionary with the corpus beside you. `lexapp [PROJECT]` opens the window."),
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(dictionary.app)
app.add_typer(exchange.app)
app.add_typer(publish.app)
app.add_typer(check.app)
app.add_typer(team.app)
corpus.app.add_typer(evidence.app)
app.add_typer(corpus.app, name="corpus")
app.add_typer(tagger.app, name="tagger")


def main() -> None:
    # Entries hold no cycles, so looking for them less often saves up to a third of the time.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or arguments[0].lower().endswith(".lexproject"):
        arguments = ["open", *arguments]
    try:
        app(arguments, prog_name="lexapp")
    except (LexappError, OSError) as error:
        # Writers that were left half done complain of the same cause as they are collected.
        sys.unraisablehook = lambda _: None
        _log(error)
        sys.exit(explain(error))
    except Exception as error:
        _log(error)
        raise


def _log(error: Exception) -> None:
    from lexapp.log import log_failure, start_log

    with suppress(OSError):
        start_log()
        log_failure(error)
