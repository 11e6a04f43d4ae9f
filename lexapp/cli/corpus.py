"""`lexapp corpus`."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexapp.cli.terminal import AsJson, Force, check_output, print_json, progress_bar
from lexapp.errors import LexappError
from lexapp.messages import tr

if TYPE_CHECKING:
    from lexapp.corpus import Corpus, Keys
    from lexapp.project.corpora.building import BuildResult

app = typer.Typer(help="Build and search corpora.", no_args_is_help=True)

CorpusFile = Annotated[Path, typer.Argument(metavar="CORPUS", help="A .lexcorpus file.")]
Sources = Annotated[list[Path], typer.Argument(metavar="FILE_OR_FOLDER...")]
Model = Annotated[
    str,
    typer.Option(
        "--tagger",
        metavar="MODEL|none",
        help="For text without tags; by default the language's bundled model.",
    ),
]
Metadata = Annotated[Path | None, typer.Option("--metadata", help="A table with a row for each file.")]

# More than a page or two of lines is an export.
READERS_LINES = 200


def open_corpus(path: Path) -> "Corpus":
    """With a password from LEXAPP_PASSWORD, the keyring or a prompt."""
    from lexapp.corpus import Corpus, PasswordError

    if password := os.environ.get("LEXAPP_PASSWORD"):
        return Corpus.open(path, password)
    with suppress(PasswordError):
        return Corpus.open(path)
    return Corpus.open(path, _ask("LEXAPP_PASSWORD", f"Password of {path}", new=False))


def _ask(variable: str, prompt: str, *, new: bool = True) -> str:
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


def _new_keys(path: Path, *earlier: Path) -> "Keys":
    """An earlier corpus with the same password passes on its keys, so that references to it stay good."""
    from lexapp.corpus import Keys
    from lexapp.corpus.container import read_lock

    password = _ask("LEXAPP_PASSWORD", f"Owner's password for {path}")
    for other in earlier:
        with suppress(LexappError, OSError):
            if (lock := read_lock(other)) and (keys := lock.unlock(password)):
                return keys
    return Keys.create(password, os.environ.get("LEXAPP_READER_PASSWORD") or None)


def _tell(path: Path, report: "BuildResult") -> None:
    for message in report.unreadable:
        typer.echo(f"Left out: {message}", err=True)
    typer.echo(
        f"{path}: {report.tokens:,} tokens, {report.sentences:,} sentences, {report.texts:,} texts", err=True
    )


@app.command()
def build(
    sources: Sources,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="CORPUS")],
    language: Annotated[str, typer.Option(metavar="CODE", help="Such as en, nso or fa.")],
    tagger: Model = "",
    encrypt: Annotated[bool, typer.Option("--encrypt", help="Protect the corpus with a password.")] = False,
    metadata: Metadata = None,
    force: Force = False,
) -> None:
    """Make a corpus of files, folders, zip files and other corpora."""
    from lexapp.project.corpora import building
    from lexapp.text import Profile

    check_output(output, force)
    for source in sources:
        source.stat()
        if output.exists() and source.suffix.lower() != building.SUFFIX and source.samefile(output):
            raise LexappError(
                tr("{output} is one of the texts. Choose another name for the corpus.", output=output)
            )
    keys = (
        _new_keys(output, output, *(s for s in sources if s.suffix.lower() == building.SUFFIX))
        if encrypt
        else None
    )
    with progress_bar() as progress:
        report = building.build(
            sources,
            output,
            Profile.for_language(language),
            tagger=None if tagger == "none" else tagger,
            keys=keys,
            metadata_table=metadata,
            progress=progress,
        )
    _tell(output, report)


@app.command()
def update(
    path: CorpusFile,
    add: Annotated[list[Path] | None, typer.Option(help="A file or folder to add; may be repeated.")] = None,
    remove: Annotated[list[str] | None, typer.Option(help="A text's name; may be repeated.")] = None,
    retag: Annotated[bool, typer.Option("--retag", help="Tag afresh what has no tags of its own.")] = False,
    tagger: Model = "",
    metadata: Metadata = None,
) -> None:
    """Add, remove or retag texts. The original files are not needed."""
    from lexapp.project.corpora import building

    with open_corpus(path) as corpus:
        removed = [text for text in corpus.texts if text.name in (remove or ())]
    if unknown := set(remove or ()) - {text.name for text in removed}:
        raise LexappError(tr("{path} has no text named “{min}”.", path=path, min=min(unknown)))
    with progress_bar() as progress:
        report = building.rebuild(
            path,
            add=add or (),
            remove=[text.id for text in removed],
            retag=retag,
            tagger=None if tagger == "none" else tagger,
            keys=corpus.keys,
            metadata_table=metadata,
            progress=progress,
        )
    _tell(path, report)


@app.command()
def attach(project: Annotated[Path, typer.Argument(metavar="PROJECT")], path: CorpusFile) -> None:
    """Make a corpus the project's corpus for its language."""
    from lexapp.corpus import PasswordError
    from lexapp.project import Project

    with Project.open(project) as opened:
        try:
            opened.attach_corpus(path)
        except PasswordError:
            opened.attach_corpus(path, _ask("LEXAPP_PASSWORD", f"Password of {path}", new=False))


@app.command()
def info(
    path: CorpusFile,
    as_json: AsJson = False,
    verify: Annotated[bool, typer.Option("--verify", help="Check the whole file for damage.")] = False,
) -> None:
    """Show a corpus's size."""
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
        more = {"encrypted": "yes" if corpus.encrypted else "no", "language": corpus.profile.name}
        for name, value in (facts | more | {"tagger": corpus.tagger_name or "none"}).items():
            typer.echo(f"{name}: {value}")


@app.command()
def search(
    path: CorpusFile,
    query: Annotated[str, typer.Argument(metavar="QUERY")],
    mode: Annotated[Literal["simple", "regex", "cql"], typer.Option(case_sensitive=False)] = "simple",
    sort: Annotated[str, typer.Option(metavar="L1,R1", help="Also node, R1.tag, L1.ending, source...")] = "",
    sample: Annotated[int | None, typer.Option(metavar="N", min=0, help="So many lines at random.")] = None,
    seed: Annotated[int, typer.Option(help="Another seed gives another sample.")] = 1,
    loose: Annotated[bool, typer.Option("--loose", help="Ignore accents and variant letters.")] = False,
    subcorpus: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    count: Annotated[bool, typer.Option("--count", help="Print only the number of hits.")] = False,
    frequencies: Annotated[str, typer.Option(metavar="KEY", help="Count the values of a sort key.")] = "",
    as_json: AsJson = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .txt, .tsv, .csv or .xlsx file.")
    ] = None,
    force: Force = False,
) -> None:
    """Print the concordance lines of a query."""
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
    if len(hits if table is None else table) > READERS_LINES:
        corpus.require_owner(f"print more than {READERS_LINES} lines; use --sample {READERS_LINES}")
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


def _change_keys(corpus: "Corpus", keys: "Keys | None") -> None:
    from lexapp.corpus import change_keys
    from lexapp.project.taggers.models import reseal_traces

    corpus.close()
    with progress_bar() as progress:
        change_keys(corpus.path, corpus.keys, keys, progress)
    reseal_traces(corpus.path, corpus.keys, keys)


def _open_encrypted(path: Path) -> tuple["Corpus", "Keys"]:
    corpus = open_corpus(path)
    if not corpus.keys:
        raise LexappError(tr("{path} is not encrypted.", path=path))
    return corpus, corpus.keys


@app.command()
def encrypt(path: CorpusFile) -> None:
    """Protect a corpus with a password. LEXAPP_READER_PASSWORD, if set, becomes the reader's."""
    from lexapp.corpus import Corpus

    if Corpus.is_encrypted(path):
        raise LexappError(
            tr("{path} is encrypted already. `lexapp corpus password` changes its passwords.", path=path)
        )
    _change_keys(Corpus.open(path), _new_keys(path))


@app.command()
def decrypt(path: CorpusFile) -> None:
    """Take the passwords off a corpus. Needs the owner's."""
    _change_keys(_open_encrypted(path)[0], None)


@app.command()
def password(
    path: CorpusFile,
    action: Annotated[
        Literal["owner", "reader", "no-reader", "remember", "forget"], typer.Argument()
    ] = "owner",
) -> None:
    """Change the owner's or the reader's password (to LEXAPP_NEW_PASSWORD, if set), remove the
    reader's, or have this computer's keyring remember or forget a password.
    """
    from lexapp.corpus import Corpus, passwords
    from lexapp.corpus.container import read_lock

    if not (lock := read_lock(path)):
        raise LexappError(
            tr("{path} is not encrypted. `lexapp corpus encrypt` gives it a password.", path=path)
        )
    if action == "forget":
        passwords.forget(lock)
    elif action == "remember":
        given = _ask("LEXAPP_PASSWORD", f"Password of {path}", new=False)
        Corpus.open(path, given).close()
        passwords.remember(lock, given)
    elif action == "no-reader":
        corpus, keys = _open_encrypted(path)
        _change_keys(corpus, keys.without_reader())
    else:
        corpus, keys = _open_encrypted(path)
        keys.require_owner("change passwords")
        new = _ask("LEXAPP_NEW_PASSWORD", f"New {action}'s password for {path}")
        _change_keys(corpus, keys.with_password(new, owner=action == "owner"))
