"""Remake the manual's pictures from the sample: python packaging/screenshots.py"""

import os
import tempfile
import time
from pathlib import Path

import pypdfium2
from PySide6.QtWidgets import QApplication

from lexapp.project.publishing import publish
from lexapp.project.sample import sample_project
from lexapp.publishing.edition import Edition
from lexapp.ui import open_window

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def main(folder: str) -> None:
    os.environ["LEXAPP_HOME"] = folder
    application = QApplication([])
    window = open_window(sample_project())
    window.resize(1280, 720)
    workspace = window.workspace

    def after(*commands: str) -> None:
        for name in commands:
            window.commands.actions[name].trigger()
        until = time.monotonic() + 1
        while workspace.busy or time.monotonic() < until:
            application.processEvents()

    workspace.go_to(workspace.project.find("bank")[0].id)
    after("theme_light")
    window.grab().save(str(PICTURES / "window.png"))
    after("theme_dark", "page_sketch")
    window.grab().save(str(PICTURES / "sketch.png"))
    book = publish(workspace.project, Path(folder, "book.pdf"), edition=Edition(page="A5")).path
    pages = pypdfium2.PdfDocument(book)
    first = next(page for page in pages if "bank" in page.get_textpage().get_text_range())
    first.render(scale=1.8, crop=(0, first.get_height() * 0.55, 0, 0)).to_pil().save(PICTURES / "page.png")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(scratch)
