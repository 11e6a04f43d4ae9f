"""`lexapp corpus`."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from lexapp.cli.terminal import AsJson, Force, check_output, print_json, progress_bar
from lexapp.errors import LexappError
from lexapp.messages import Message, plural, together, tr

if TYPE_CHECKING:
    from lexapp.corpus import Corpus, Keys
    from lexapp.project.corpora.building import BuildResult

T = TypeVar("T")

app = typer.Typer(help=tr("Build and search corpora."), no_args_is_help=True)

CorpusFile = Annotated[Path, typer.Argument(metavar="CORPUS", help=tr("A .lexcorpus file."))]
Sources = Annotated[list[Path], typer.Argument(metavar="FILE_OR_FOLDER...")]
Model = Annotated[
    str,
    typer.Option(
        "--tagger",
        metavar="MODEL|none",
        help=tr("For text without tags; by default the language's bundled model."),
    ),
]
Metadata = Annotated[Path | None, typer.Option("--metadata", help=tr("A table with a row for each file."))]

# More than a page or two of lines is an export.
READERS_LINES = 200


def open_corpus(path: Path) -> "Corpus":
    from lexapp.corpus import Corpus
    from lexapp.corpus.edits_file import missing_edits

    corpus = unlocking(path, lambda password: Corpus.open(path, password))
    if missing := missing_edits(corpus.secrets):
        typer.echo(missing, err=True)
    return corpus


def unlocking(path: Path, use: Callable[[str | None], T]) -> T:
    """With a password from LEXAPP_PASSWORD, the keyring or a prompt."""
    from lexapp.corpus.errors import PasswordError

    if password := os.environ.get("LEXAPP_PASSWORD"):
        return use(password)
    with suppress(PasswordError):
        return use(None)
    return use(_ask("LEXAPP_PASSWORD", tr("Password of {path}", path=path), new=False))


def _ask(variable: str, prompt: Message, *, new: bool = True) -> str:
    if password := os.environ.get(variable):
        return password
    if not sys.stdin.isatty():
        raise LexappError(
            tr(
                "{prompt}: none was given. Set {variable}, or run this in a terminal.",
                prompt=prompt,
                variable=variable,
            )
        )
    return str(typer.prompt(prompt, hide_input=True, confirmation_prompt=new, err=True))


def _new_passwords(path: Path) -> tuple[str, str | None]:
    owner = _ask("LEXAPP_PASSWORD", tr("Owner's password for {path}", path=path))
    return owner, os.environ.get("LEXAPP_READER_PASSWORD") or None


def _keys_of(path: Path) -> "Keys | None":
    with open_corpus(path) as corpus:
        return corpus.keys


def _tell(path: Path, result: "BuildResult") -> None:
    for problem in result.unreadable:
        typer.echo(tr("Left out: {problem}", problem=problem), err=True)
    size = together(
        plural("{count:,} token", "{count:,} tokens", result.tokens),
        plural("{count:,} sentence", "{count:,} sentences", result.sentences),
        plural("{count:,} text", "{count:,} texts", result.texts),
        by=", ",
    )
    typer.echo(tr("{path}: {size}", path=path, size=size), err=True)


@app.command(help=tr("Make a corpus of files, folders, zip files and other corpora."))
def build(
    sources: Sources,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="CORPUS")],
    language: Annotated[str, typer.Option(metavar="CODE", help=tr("Such as en, nso or fa."))],
    tagger: Model = "",
    encrypt: Annotated[
        bool, typer.Option("--encrypt", help=tr("Protect the corpus with a password."))
    ] = False,
    metadata: Metadata = None,
    force: Force = False,
) -> None:
    from lexapp.project.corpora import building
    from lexapp.text import Profile

    check_output(output, force)
    keys = building.keys_for([output, *sources], *_new_passwords(output)) if encrypt else None
    with progress_bar() as progress:
        result = building.build(
            sources,
            output,
            Profile.for_language(language),
            tagger=None if tagger == "none" else tagger,
            keys=keys,
            metadata_table=metadata,
            progress=progress,
        )
    _tell(output, result)


@app.command(help=tr("Add, remove or retag texts. The original files are not needed."))
def update(
    path: CorpusFile,
    add: Annotated[
        list[Path] | None, typer.Option(help=tr("A file or folder to add; may be repeated."))
    ] = None,
    remove: Annotated[list[str] | None, typer.Option(help=tr("A text's name; may be repeated."))] = None,
    retag: Annotated[
        bool, typer.Option("--retag", help=tr("Tag afresh what has no tags of its own."))
    ] = False,
    tagger: Model = "",
    metadata: Metadata = None,
) -> None:
    from lexapp.project.corpora import building

    with open_corpus(path) as corpus:
        removed = [text for text in corpus.texts if text.name in (remove or ())]
    if unknown := set(remove or ()) - {text.name for text in removed}:
        raise LexappError(tr("{path} has no text named “{name}”.", path=path, name=min(unknown)))
    with progress_bar() as progress:
        result = building.rebuild(
            path,
            add=add or (),
            remove=[text.id for text in removed],
            retag=retag,
            tagger=None if tagger == "none" else tagger,
            keys=corpus.keys,
            metadata_table=metadata,
            progress=progress,
        )
    _tell(path, result)


@app.command(help=tr("Make a corpus the project's corpus for its language."))
def attach(project: Annotated[Path, typer.Argument(metavar="PROJECT")], path: CorpusFile) -> None:
    from lexapp.cli.opening import opened_project

    with opened_project(project) as opened:
        unlocking(path, lambda password: opened.attach_corpus(path, password))


@app.command(help=tr("Show a corpus's size."))
def info(
    path: CorpusFile,
    as_json: AsJson = False,
    verify: Annotated[bool, typer.Option("--verify", help=tr("Check the whole file for damage."))] = False,
) -> None:
    with open_corpus(path) as corpus:
        if verify:
            with progress_bar() as progress:
                corpus.verify(progress)
        facts = {
            "tokens": corpus.token_count,
            "sentences": corpus.sentence_count,
            "texts": len(corpus.texts),
            "encrypted": corpus.encrypted,
        }
        if as_json:
            print_json(facts)
            return
        lines = (
            tr("tokens: {number}", number=corpus.token_count),
            tr("sentences: {number}", number=corpus.sentence_count),
            tr("texts: {number}", number=len(corpus.texts)),
            tr("encrypted: yes") if corpus.encrypted else tr("encrypted: no"),
            tr("language: {name}", name=corpus.profile.name),
            tr("tagger: {name}", name=corpus.tagger_name) if corpus.tagger_name else tr("tagger: none"),
        )
        typer.echo(together(*lines))


@app.command(help=tr("Print the concordance lines of a query."))
def search(
    path: CorpusFile,
    query: Annotated[str, typer.Argument(metavar="QUERY")],
    mode: Annotated[Literal["simple", "regex", "cql"], typer.Option(case_sensitive=False)] = "simple",
    sort: Annotated[
        str, typer.Option(metavar="L1,R1", help=tr("Also node, R1.tag, L1.ending, source..."))
    ] = "",
    sample: Annotated[
        int | None, typer.Option(metavar="N", min=0, help=tr("So many lines at random."))
    ] = None,
    seed: Annotated[int, typer.Option(help=tr("Another seed gives another sample."))] = 1,
    loose: Annotated[bool, typer.Option("--loose", help=tr("Ignore accents and variant letters."))] = False,
    subcorpus: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    count: Annotated[bool, typer.Option("--count", help=tr("Print only the number of hits."))] = False,
    frequencies: Annotated[str, typer.Option(metavar="KEY", help=tr("Count the values of a sort key."))] = "",
    as_json: AsJson = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help=tr("A .txt, .tsv, .csv or .xlsx file."))
    ] = None,
    force: Force = False,
) -> None:
    check_output(output, force)
    corpus = open_corpus(path)
    with progress_bar() as progress:
        hits = corpus.search(query, mode, loose=loose, within=subcorpus, progress=progress)
        hits = hits if sample is None else hits.sample(sample, seed)
        hits = hits.sorted(*filter(None, sort.split(",")), progress=progress)
        table = hits.frequencies(frequencies, progress=progress) if frequencies else None
        if output:
            return hits.export(output, progress) if table is None else table.export(output)
    if count:
        return typer.echo(len(hits))
    corpus.limit_reader(len(hits if table is None else table), READERS_LINES)
    if table is not None and as_json:
        print_json([{"value": value, "frequency": frequency} for value, frequency in table])
    elif table is not None:
        sys.stdout.writelines(f"{frequency}\t{value}\n" for value, frequency in table)
    elif as_json:
        fields = ("before", "node", "after", "sentence", "source")
        print_json([{field: getattr(line, field) for field in fields} for line in hits])
    else:
        for line in hits:
            print(
                *(" ".join(text.split()) for text in (line.source, line.before, line.node, line.after)),
                sep="\t",
            )
    return None


@app.command(
    help=tr("Protect a corpus with a password. LEXAPP_READER_PASSWORD, if set, becomes the reader's.")
)
def encrypt(path: CorpusFile) -> None:
    from lexapp.project.corpora import encrypting

    encrypting.require_plain(path)
    owner, reader = _new_passwords(path)
    with progress_bar() as progress:
        encrypting.encrypt(path, owner, reader, progress=progress)


@app.command(help=tr("Take the passwords off a corpus. Needs the owner's."))
def decrypt(path: CorpusFile) -> None:
    from lexapp.project.corpora import encrypting

    keys = _keys_of(path)
    with progress_bar() as progress:
        encrypting.decrypt(path, keys, progress=progress)


@app.command(
    help=tr(
        "Change the owner's or the reader's password (to LEXAPP_NEW_PASSWORD, if set), remove the reader's, "
        "or have this computer's keyring remember or forget a password."
    )
)
def password(
    path: CorpusFile,
    action: Annotated[
        Literal["owner", "reader", "no-reader", "remember", "forget"], typer.Argument()
    ] = "owner",
) -> None:
    from lexapp.corpus import Corpus, passwords
    from lexapp.corpus.header import read_header
    from lexapp.project.corpora import encrypting

    if not (lock := read_header(path).lock):
        raise LexappError(
            tr("{path} is not encrypted. `lexapp corpus encrypt` gives it a password.", path=path)
        )
    if action == "forget":
        passwords.forget(lock)
        return
    if action == "remember":
        given = _ask("LEXAPP_PASSWORD", tr("Password of {path}", path=path), new=False)
        Corpus.open(path, given).close()
        passwords.remember(lock, given)
        return
    keys = encrypting.owners_keys(path, _keys_of(path))
    owner = reader = None
    if action == "owner":
        owner = _ask("LEXAPP_NEW_PASSWORD", tr("New owner's password for {path}", path=path))
    if action == "reader":
        reader = _ask("LEXAPP_NEW_PASSWORD", tr("New reader's password for {path}", path=path))
    with progress_bar() as progress:
        encrypting.change_passwords(
            path, keys, owner=owner, reader=reader, no_reader=action == "no-reader", progress=progress
        )
