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
from lexapp.messages import tr

if TYPE_CHECKING:
    from lexapp.corpus import Corpus

app = typer.Typer()

Output = Annotated[Path | None, typer.Option("--output", "-o", help=tr("A .txt, .tsv, .csv or .xlsx file."))]
Limit = Annotated[int, typer.Option(min=0, help=tr("At most so many rows; 0 for all."))]


def _print(
    corpus: "Corpus",
    found: Iterable[Mapping[str, Any]],
    as_json: bool,
    output: Path | None = None,
    limit: int = 0,
) -> None:
    from lexapp.readers.tables import write_table

    rows = list(islice(found, limit or None))
    corpus.limit_reader(len(rows), READERS_LINES)
    if output:
        corpus.require_owner("export")
        write_table(output, list(rows[0]) if rows else [], (list(row.values()) for row in rows))
    elif as_json:
        print_json(rows)
    else:
        sys.stdout.writelines(
            "\t".join(f"{value:.2f}" if isinstance(value, float) else str(value) for value in row.values())
            + "\n"
            for row in rows
        )


@app.command(help=tr("Show a lemma's collocates by grammatical relation."))
def sketch(
    path: CorpusFile,
    lemma: str,
    pos: Annotated[
        str, typer.Option(metavar="TAG", help=tr("A tag of the corpus, or a universal one."))
    ] = "",
    limit: Annotated[int, typer.Option(min=1, help=tr("Collocates a relation."))] = 25,
    least: Annotated[int, typer.Option(min=1, help=tr("The lowest frequency shown."))] = 2,
    as_json: AsJson = False,
) -> None:
    from lexapp.project.evidence.sketches import sketch_lemma

    corpus = open_corpus(path)
    names = ("relation", "collocate", "frequency", "log_dice", "phrase")
    relations = sketch_lemma(corpus, lemma, pos, limit, least).values()
    _print(
        corpus, ({name: getattr(row, name) for name in names} for rows in relations for row in rows), as_json
    )


@app.command(help=tr("Show the lemmas that stand near a query's hits."))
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


@app.command("list", help=tr("List words, lemmas, tags, n-grams or keywords."))
def word_list(
    path: CorpusFile,
    kind: Annotated[Literal["word", "lemma", "tag"], typer.Argument()] = "lemma",
    length: Annotated[int, typer.Option("-n", help=tr("Count n-grams of this length."))] = 1,
    pattern: Annotated[str, typer.Option(help=tr("Such as un*able."))] = "",
    tag: str = "",
    subcorpus: str = "",
    against: Annotated[Path | None, typer.Option(help=tr("List keywords against this corpus."))] = None,
    against_subcorpus: str = "",
    limit: Limit = 100,
    as_json: AsJson = False,
    output: Output = None,
    force: Force = False,
) -> None:
    from lexapp.project.evidence.word_lists import Listing

    check_output(output, force)
    corpus = open_corpus(path)
    reference = open_corpus(against) if against else corpus
    listing = Listing(kind, length, pattern, tag, subcorpus)
    with progress_bar() as progress:
        if against or against_subcorpus:
            _, keywords = listing.keywords(corpus, reference, against_subcorpus, progress)
            rows = ({name: value for name, value in asdict(row).items() if name != "row"} for row in keywords)
        else:
            found = listing.count(corpus, progress)
            # Asked for one by one, a few rows are quicker than counting the texts of all.
            listed = map(found.__getitem__, range(len(found))) if 0 < limit < 500 else found
            rows = (asdict(row) for row in listed)
    _print(corpus, rows, as_json, output, limit)
