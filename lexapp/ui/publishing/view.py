"""Entries as they will be printed."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QImageReader, QTextDocument
from PySide6.QtWidgets import QApplication, QFrame, QTextBrowser

from lexapp.dictionary import Change, Node, Schema
from lexapp.dictionary.references import holder
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.publishing.proofs import Proofs, RichText
from lexapp.publishing.style import Style
from lexapp.ui import theme
from lexapp.ui.workspace import Workspace

_PICTURE = 180


class EntryView(QTextBrowser):
    """Shows any entries, stored or not. A click on a reference opens its entry."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._entries: list[Node] = []
        self._schema: Schema | None = None
        self._style: Style | None = None
        self._tools: tuple[Proofs, RichText] | None = None
        self._pictures: dict[str, QImage] = {}
        self._shown = ""
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.setAccessibleName(tr("Entry as printed"))
        self.document().setDocumentMargin(12)
        self.anchorClicked.connect(self._follow)
        workspace.changed.connect(self._project_changed)
        workspace.closing.connect(self._close)
        workspace.fonts.changed.connect(self._restyle)

    def show_entry(self, entry: Node | None, schema: Schema | None = None) -> None:
        """The schema is the project's unless another is given."""
        self.show_entries([entry] if entry else [], schema)

    def show_entries(
        self, entries: Iterable[Node], schema: Schema | None = None, style: Style | None = None
    ) -> None:
        entries = list(entries)
        same = [entry.id for entry in entries] == [entry.id for entry in self._entries]
        if schema is not self._schema or style is not self._style:
            self._tools = None
        self._entries, self._schema, self._style = entries, schema, style
        self._draw()
        if not same:
            self.verticalScrollBar().setValue(0)

    def _draw(self) -> None:
        try:
            proofs, rich_text = self._tools = self._tools or self._make_tools()
            html = rich_text.html(block for entry in self._entries for block in proofs.blocks(entry))
        except LexappError as error:
            html = escape(str(error))
        if html != self._shown:
            self._shown, scrolled = html, self.verticalScrollBar().value()
            self.setHtml(html)
            self.verticalScrollBar().setValue(scrolled)

    def _make_tools(self) -> tuple[Proofs, RichText]:
        proofs = Proofs(self.workspace.dictionary, self._style, self._schema)
        colours, accent = theme.colours(), QColor(proofs.layout.style.accent)
        if colours is theme.DARK:
            accent = QColor.fromHslF(max(accent.hslHueF(), 0), accent.hslSaturationF(), 0.74)
        return proofs, RichText(
            proofs.layout,
            QApplication.font().pointSizeF() * 1.15,
            colours={"": colours.text, "accent": accent.name(), "muted": colours.muted},
            font=self._font_of,
            picture=self._picture,
            links=True,
        )

    def _font_of(self, language: str) -> tuple[str, float]:
        font, usual = self.workspace.fonts.font(language), QApplication.font()
        return (
            font.family() if font.family() != usual.family() else "",
            font.pointSizeF() / usual.pointSizeF(),
        )

    def _picture(self, name: str) -> str:
        key = name.encode(errors="replace").hex()
        if key not in self._pictures and (path := self.workspace.dictionary.media.path(name)):
            reader = QImageReader(str(path))
            reader.setAutoTransform(True)
            if max(reader.size().width(), reader.size().height()) > _PICTURE:
                reader.setScaledSize(
                    reader.size().scaled(_PICTURE, _PICTURE, Qt.AspectRatioMode.KeepAspectRatio)
                )
            self._pictures = dict(list(self._pictures.items())[-50:]) | {key: reader.read()}
        return f'<img src="picture:{key}">' if not self._pictures.get(key, QImage()).isNull() else ""

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        wanted = kind == QTextDocument.ResourceType.ImageResource.value
        return self._pictures.get(QUrl(name).path()) if wanted else None

    def _follow(self, link: QUrl) -> None:
        if entry := holder(self.workspace.dictionary, link.path()):
            self.workspace.go_to(entry.id, link.path())

    def _project_changed(self, change: Change) -> None:
        if change.touches("style", "schema", "settings", "profile"):
            self._restyle()
        elif self._tools:
            self._tools[0].forget()

    def _close(self) -> None:
        self._entries = []

    def _restyle(self) -> None:
        self._tools = None
        if self._entries:
            self._draw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._restyle()
        super().changeEvent(event)
