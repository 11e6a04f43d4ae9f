"""`lexapp corpus sketch`, `list` and `collocations`."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from lexapp.cli.corpus import READERS_LINES, CorpusFile, open_corpus
from lexapp.cli.terminal import AsJson, Force, check_output, print_json, progress_bar

if TYPE_CHECKING:
    from lexapp.corpus import Corpus

app = typer.Typer()

Output = Annotated[Path | None, typer.Option("--output", "-o", help="A .txt, .tsv, .csv or .xlsx file.")]
Limit = Annotated[int, typer.Option(min=0, help="At most so many rows; 0 for all.")]


def _print(
    corpus: "Corpus",
    found: Iterable[Mapping[str, Any]],
    as_json: bool,
    output: Path | None = None,
    limit: int = 0,
) -> None:
    from lexapp.readers.tables import write_table

    rows = list(islice(found, limit or None))
    if output or len(rows) > READERS_LINES:
        corpus.require_owner("export")
    if output:
        write_table(output, list(rows[0]) if rows else [], (list(row.values()) for row in rows))
    elif as_json:
        print_json(rows)
    else:
        sys.stdout.writelines(
            "\t".join(f"{value:.2f}" if isinstance(value, float) else str(value) for value in row.values())
            + "\n"
            for row in rows
        )


@app.command()
def sketch(
    path: CorpusFile,
    lemma: str,
    pos: Annotated[str, typer.Option(metavar="TAG", help="A tag of the corpus, or a universal one.")] = "",
    limit: Annotated[int, typer.Option(min=1, help="Collocates a relation.")] = 25,
    least: Annotated[int, typer.Option(min=1, help="The lowest frequency shown.")] = 2,
    as_json: AsJson = False,
) -> None:
    """Show a lemma's collocates by grammatical relation."""
    from lexapp.corpus.sketch import Sketcher

    corpus = open_corpus(path)
    hits = corpus.lemma_hits(lemma, [pos, pos.upper()] if pos and corpus.has_tags else [])
    rows = (
        row
        for own in Sketcher(corpus).sketch(hits, limit if corpus.is_owner else min(limit, 10), least).values()
        for row in own
    )
    _print(
        corpus,
        (
            {
                name: getattr(row, name)
                for name in ("relation", "collocate", "frequency", "log_dice", "phrase")
            }
            for row in rows
        ),
        as_json,
    )


@app.command()
def collocations(
    path: CorpusFile,
    query: str,
    before: int = 5,
    after: int = 5,
    measure: Literal["log_dice", "mi", "t_score", "log_likelihood", "frequency"] = "log_dice",
    limit: Limit = 50,
    as_json: AsJson = False,
    output: Output = None,
    force: Force = False,
) -> None:
    """Show the lemmas that stand near a query's hits."""
    from lexapp.corpus.collocations import Collocations
    from lexapp.project.evidence.searches import guess_mode

    check_output(output, force)
    corpus = open_corpus(path)
    _print(
        corpus,
        map(asdict, Collocations(corpus.search(query, guess_mode(query)), before, after, measure=measure)),
        as_json,
        output,
        limit,
    )


@app.command("list")
def word_list(
    path: CorpusFile,
    kind: Annotated[Literal["word", "lemma", "tag"], typer.Argument()] = "lemma",
    length: Annotated[int, typer.Option("-n", help="Count n-grams of this length.")] = 1,
    pattern: Annotated[str, typer.Option(help="Such as un*able.")] = "",
    tag: str = "",
    subcorpus: str | None = None,
    against: Annotated[Path | None, typer.Option(help="List keywords against this corpus.")] = None,
    against_subcorpus: str | None = None,
    limit: Limit = 100,
    as_json: AsJson = False,
    output: Output = None,
    force: Force = False,
) -> None:
    """List words, lemmas, tags, n-grams or keywords."""
    from lexapp.corpus.word_lists import WordList, keywords

    check_output(output, force)
    corpus = open_corpus(path)
    with progress_bar() as progress:
        if against or against_subcorpus:
            lists = (
                WordList(each, kind, pattern=pattern, tag=tag, within=part)
                for each, part in (
                    (corpus, subcorpus),
                    (open_corpus(against) if against else corpus, against_subcorpus),
                )
            )
            rows = (
                {name: value for name, value in asdict(row).items() if name != "row"}
                for row in keywords(next(lists), next(lists))
            )
        else:
            found = WordList(
                corpus, kind, length=length, pattern=pattern, tag=tag, within=subcorpus, progress=progress
            )
            rows = (
                asdict(row)
                for row in (map(found.__getitem__, range(len(found))) if 0 < limit < 500 else found)
            )
    _print(corpus, rows, as_json, output, limit)
