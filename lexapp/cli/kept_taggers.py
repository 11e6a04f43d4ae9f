"""The `lexapp tagger` commands that work on the taggers which a project keeps."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from lexapp.cli.corpus import unlocking
from lexapp.cli.opening import opened_project
from lexapp.cli.tables import print_table
from lexapp.cli.terminal import AsJson, Force, check_output, print_json, progress_bar
from lexapp.messages import plural, tr

if TYPE_CHECKING:
    from lexapp.project.opened import OpenProject

T = TypeVar("T")

app = typer.Typer()

Project = Annotated[Path, typer.Argument(metavar="PROJECT")]
Name = Annotated[str, typer.Argument(help=tr("A name from `lexapp tagger list`, or “bundled”."))]
OtherName = Annotated[str | None, typer.Option(help=tr("Which tagger; by default the one in use."))]
Language = Annotated[str, typer.Option(help=tr("Language code; by default that of the headwords."))]


def _language(project: "OpenProject", typed: str) -> str:
    from lexapp.project.opened import language_code

    return language_code(typed) if typed else project.dictionary.languages[0]


def _with_passwords(project: "OpenProject", language: str, work: Callable[[], T]) -> T:
    """A password is asked for only if the work turns out to need one."""
    from lexapp.corpus import PasswordError

    current = project.corpora.current(language)
    links = (link for link in project.corpora.links(language) if link.found)
    for link in sorted(links, key=lambda link: link != current):
        with suppress(PasswordError):
            return work()
        unlocking(link.path, partial(project.corpora.open, link))
    return work()


@app.command("list", help=tr("List a project's taggers, the one in use first."))
def list_them(path: Project, language: Language = "", as_json: AsJson = False) -> None:
    from lexapp.project.taggers.models import list_taggers

    with opened_project(path) as project:
        taggers = list_taggers(project, _language(project, language))
    if as_json:
        print_json([{"name": kept.name, "chosen": kept.chosen, "bundled": kept.bundled} for kept in taggers])
        return
    rows = (
        (kept.name, kept.changed and f"{kept.changed:%Y-%m-%d %H:%M}", tr("in use") if kept.chosen else "")
        for kept in taggers
    )
    print_table((tr("Tagger"), tr("File written"), ""), rows)


@app.command(help=tr("Use another of a project's taggers from now on."))
def choose(path: Project, name: Name, language: Language = "") -> None:
    from lexapp.project.taggers.models import choose_tagger, now_in_use

    with opened_project(path) as project:
        typer.echo(now_in_use(choose_tagger(project, _language(project, language), name)))


@app.command(help=tr("Rename one of a project's taggers."))
def rename(path: Project, name: Name, new_name: str, language: Language = "") -> None:
    from lexapp.project.taggers.models import rename_tagger

    with opened_project(path) as project:
        rename_tagger(project, _language(project, language), name, new_name)


@app.command(help=tr("Delete one of a project's taggers."))
def delete(path: Project, name: Name, language: Language = "") -> None:
    from lexapp.project.taggers.models import delete_tagger

    with opened_project(path) as project:
        delete_tagger(project, _language(project, language), name)


@app.command("import", help=tr("Keep a copy of a .lextagger file in a project, and use it."))
def import_file(
    path: Project,
    model: Path,
    name: Annotated[str, typer.Option(help=tr("By default, that of the file."))] = "",
    language: Language = "",
) -> None:
    from lexapp.project.taggers.models import now_in_use
    from lexapp.project.taggers.using import import_tagger

    with opened_project(path) as project:
        code = _language(project, language)
        typer.echo(
            now_in_use(_with_passwords(project, code, lambda: import_tagger(project, code, model, name)))
        )


@app.command(help=tr("Write one of a project's taggers to a .lextagger file, which is not encrypted."))
def export(
    path: Project, output: Path, name: OtherName = None, language: Language = "", force: Force = False
) -> None:
    from lexapp.project.taggers.using import export_tagger

    check_output(output, force)
    with opened_project(path) as project:
        code = _language(project, language)
        _with_passwords(project, code, lambda: export_tagger(project, code, output, name))


@app.command(help=tr("Improve a project's tagger from the sentences that have been tagged by hand."))
def learn(path: Project, language: Language = "") -> None:
    from lexapp.project.taggers import learning

    def work() -> learning.Learnt:
        with progress_bar() as progress:
            return learning.learn(project, code, progress)

    with opened_project(path) as project:
        code = _language(project, language)
        typer.echo(_with_passwords(project, code, work).message)


@app.command(help=tr("Tag a project's corpus afresh. Tags that were given by hand stay."))
def apply(path: Project, name: OtherName = None, language: Language = "") -> None:
    from lexapp.project.taggers.using import tag_corpus

    def work() -> int:
        with progress_bar() as progress:
            return tag_corpus(project, code, name, progress).tokens

    with opened_project(path) as project:
        code = _language(project, language)
        tokens = _with_passwords(project, code, work)
    typer.echo(plural("The corpus has {count:,} token.", "The corpus has {count:,} tokens.", tokens))
