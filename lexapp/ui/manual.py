"""The manual, read offline."""

from importlib.resources import files

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QWidget

from lexapp.messages import tr
from lexapp.ui.widgets import button, column, named, row

_PICTURE_WIDTH = 820


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        found = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return found
        picture = QImage.fromData(found)
        return picture.scaledToWidth(
            min(picture.width(), _PICTURE_WIDTH), Qt.TransformationMode.SmoothTransformation
        )


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("lexapp manual"))
        self.resize(920, 680)
        self.page = _Page(openExternalLinks=True)
        self.page.document().setDocumentMargin(24)
        self.page.setSource(QUrl.fromLocalFile(str(files("lexapp.manual") / "README.md")))
        self._wanted = named(QLineEdit(placeholderText=tr("Find on this page")), tr("Find on this page"))
        self._wanted.returnPressed.connect(self._find)
        top = row(
            button(tr("Back"), self.page.backward),
            button(tr("Contents"), self.page.home),
            None,
            self._wanted,
        )
        self.setLayout(column(top, self.page, margin=8))

    def _find(self) -> None:
        if not self.page.find(self._wanted.text()):
            self.page.moveCursor(self.page.textCursor().MoveOperation.Start)
            self.page.find(self._wanted.text())
