"""Publishing an edition, for the command line and the window alike."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from lexapp.dictionary import Dictionary
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.publishing.book import Book
from lexapp.publishing.edition import Edition
from lexapp.publishing.style import load_style

FORMATS = ("pdf", "docx", "html")


@dataclass(frozen=True)
class Publication:
    # The file to open.
    path: Path
    entries: int
    problems: list[str]


def publish(
    dictionary: Dictionary, edition: Edition, kind: str, path: Path, progress: Progress = silent
) -> Publication:
    """Write a file, or for html a folder. If this fails, what was there stays."""
    if kind not in FORMATS:
        raise LexappError(tr("“{kind}” is not a format to publish in. Choose pdf, docx or html.", kind=kind))
    if kind != "html" and (
        path.is_dir() or path.suffix.lower() == ".lexproject" or path.resolve() == dictionary.path.resolve()
    ):
        raise LexappError(
            tr(
                "{path} is a folder or a project. Choose a file name that ends in .{kind}.",
                path=path,
                kind=kind,
            )
        )
    book = Book(dictionary, edition, load_style(dictionary, edition.style), progress)
    if kind == "pdf":
        from lexapp.publishing.pdf import write_pdf

        write_pdf(book, path, progress)
    elif kind == "docx":
        from lexapp.publishing.word import write_word

        write_word(book, path, progress)
    else:
        from lexapp.publishing.site import write_site

        write_site(book, path, progress)
    return Publication(path / "index.html" if kind == "html" else path, len(book.contents), book.problems())


def publish_file(project: Path, edition: Edition, kind: str, path: Path, progress: Progress) -> Publication:
    """For a process of its own."""
    with closing(Dictionary(project)) as dictionary:
        return publish(dictionary, edition, kind, path, progress)
