"""Publishing an edition as a book, a Word file or a website."""

import dataclasses
from functools import partial
from pathlib import Path

from lexapp.errors import LexappError
from lexapp.messages import Message, plural, tr
from lexapp.progress import Progress, silent
from lexapp.project.exchange.outputs import already_exists, check_output_file
from lexapp.project.opened import OpenProject
from lexapp.publishing.edition import Edition, named_edition
from lexapp.publishing.style import load_style, named_style

KINDS = ("pdf", "docx", "html")


@dataclasses.dataclass(frozen=True)
class Publication:
    # The file to open.
    path: Path
    entries: int
    problems: list[Message]

    @property
    def summary(self) -> Message:
        return plural(
            "Published {count:,} entry in {path}.",
            "Published {count:,} entries in {path}.",
            self.entries,
            path=self.path,
        )


def publish(
    project: OpenProject,
    path: Path,
    kind: str = "",
    *,
    edition: str | Edition = "",
    style: str = "",
    replace: bool = False,
    progress: Progress = silent,
) -> Publication:
    """Write a file, or for html a folder; the kind is by default the ending. On failure what was there stays.

    `edition` and `style` are names; by default the full edition, in its own style.
    """
    kind = kind.lower() or path.suffix.lower().lstrip(".") or "html"
    if kind not in KINDS:
        raise LexappError(tr("“{kind}” is not a format to publish in. Choose pdf, docx or html.", kind=kind))
    if kind != "html":
        check_output_file(project, path, replace)
    elif path.is_file():
        raise LexappError(
            tr("{path} is a file, and a website needs a folder. Choose another name.", path=path)
        )
    elif not replace and path.is_dir() and any(path.iterdir()):
        raise already_exists(path)
    if isinstance(edition, str):
        edition = named_edition(project.dictionary, edition)
    if style:
        edition = dataclasses.replace(edition, style=named_style(project.dictionary, style))
    return project.run(partial(_write, project.path, edition, kind, path), progress)


def _write(project: Path, edition: Edition, kind: str, path: Path, progress: Progress) -> Publication:
    from lexapp.publishing.book import Book

    with OpenProject.open(project) as opened:
        book = Book(opened.dictionary, edition, load_style(opened.dictionary, edition.style), progress)
        if kind == "pdf":
            from lexapp.publishing.pdf import write_pdf

            write_pdf(book, path, progress)
        elif kind == "docx":
            from lexapp.publishing.word import write_word

            write_word(book, path, progress)
        else:
            from lexapp.publishing.site import write_site

            write_site(book, path, progress)
        return Publication(
            path / "index.html" if kind == "html" else path, len(book.contents), book.problems()
        )
