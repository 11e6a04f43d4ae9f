"""Entries on paper or on the clipboard, formatted as in the book."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QTextDocument
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication

from lexapp.dictionary.search import reading
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.publishing.blocks import plain_text
from lexapp.publishing.proofs import Proofs, RichText
from lexapp.ui.workspace import Workspace

MAX_ENTRIES = 2000


class Proofreading(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace

    def copy(self) -> None:
        self._lay_out(self._workspace.selection.chosen, self._copy)

    def print_selected(self) -> None:
        self._lay_out(self._workspace.selection.chosen, self._print)

    def print_listed(self) -> None:
        self._lay_out(self._workspace.selection.listed, self._print)

    def _lay_out(self, ids: list[str], done: Callable[[str, str], None]) -> None:
        if not 0 < len(ids) <= MAX_ENTRIES:
            raise LexappError(
                tr("Choose from 1 to {0} entries in the list. For more, publish a PDF.", MAX_ENTRIES)
            )
        dictionary = self._workspace.dictionary

        def work(progress: Progress) -> tuple[str, str]:
            proofs = Proofs(dictionary)
            blocks = [block for entry in reading(dictionary, ids, progress) for block in proofs.blocks(entry)]
            return RichText(proofs.layout, 11).html(blocks), plain_text(blocks)

        self._workspace.query(title=tr("Laying out entries")).start(work, lambda made: done(*made))

    def _copy(self, html: str, text: str) -> None:
        data = QMimeData()
        data.setHtml(html)
        data.setText(text)
        QApplication.clipboard().setMimeData(data)
        self._workspace.tell(tr("Copied as printed."))

    def _print(self, html: str, _text: str) -> None:
        printer = QPrinter()
        if QPrintDialog(printer, self._workspace.window).exec():
            document = QTextDocument()
            document.setHtml(html)
            document.print_(printer)
