"""The corpora whose corrections can be exchanged now, and taking a colleague's in."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.project.corpora.links import CorpusLink
from lexapp.project.opened import OpenProject
from lexapp.project.team.outcome import Outcome

if TYPE_CHECKING:
    from lexapp.corpus import Corpus


def open_corpora(project: OpenProject, warnings: list[Message]) -> Iterator[tuple[CorpusLink, "Corpus"]]:
    """Those that are on this computer and need no password now."""
    for link in project.corpora.links():
        try:
            corpus = project.corpora.open(link)
        except LexappError as error:
            if link.path.exists():
                warnings.append(not_exchanged(link, error))
        else:
            yield link, corpus


def locked_corpora(project: OpenProject) -> Iterator[CorpusLink]:
    """Those that want a password."""
    for link in project.corpora.links():
        from lexapp.corpus.errors import PasswordError

        try:
            project.corpora.open(link)
        except PasswordError:
            yield link
        except LexappError:
            continue


def not_exchanged(link: CorpusLink, error: LexappError) -> Message:
    from lexapp.corpus.errors import PasswordError

    if isinstance(error, PasswordError):
        return tr(
            "The corrections of “{name}” were not exchanged, because it is locked. Give its password, then "
            "repeat.",
            name=link.name,
        )
    return tr("The corrections of “{name}” were not exchanged. {why}", name=link.name, why=error.message)


def take_corrections(
    link: CorpusLink, corpus: "Corpus", content: bytes, source: str, outcome: Outcome
) -> None:
    from lexapp.corpus.errors import DamagedError, PasswordError

    try:
        outcome.corrections += corpus.edits.take_in(content, source)
    except PasswordError:
        outcome.warnings.append(
            tr(
                "The corrections of “{name}” from {source} are encrypted with a key that your file lacks, "
                "and were left out. Ask for that colleague's corpus file, put it in the place of yours, then "
                "repeat.",
                name=link.name,
                source=source,
            )
        )
    except DamagedError:
        outcome.warnings.append(
            tr(
                "Some corrections of “{name}” from {source} are damaged, and were left out.",
                name=link.name,
                source=source,
            )
        )
