"""A node's text and spans in a Qt document. The node is the truth; the document only shows it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextCursor, QTextDocument, QTextOption

from lexapp.dictionary import Node
from lexapp.dictionary.spans import marked
from lexapp.ui import theme
from lexapp.ui.units import code_points, units

MARGIN = 3


@dataclass(frozen=True)
class Look:
    font: QFont
    colour: str
    # Of the text itself, and of the entry, which decides the side that the text keeps to.
    right_to_left: bool
    mirrored: bool
    language_font: Callable[[str], QFont]


def plain(document: QTextDocument) -> str:
    # toPlainText would turn no-break spaces into spaces.
    return document.toRawText().replace("\u2029", "\n")


def fill(document: QTextDocument, node: Node, look: Look) -> None:
    option = QTextOption(
        Qt.AlignmentFlag.AlignAbsolute
        | (Qt.AlignmentFlag.AlignRight if look.mirrored else Qt.AlignmentFlag.AlignLeft)
    )
    option.setTextDirection(
        Qt.LayoutDirection.RightToLeft if look.right_to_left else Qt.LayoutDirection.LeftToRight
    )
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    document.setPlainText(node.text.replace("\r", " "))
    document.setDocumentMargin(MARGIN)
    document.setDefaultFont(look.font)
    document.setDefaultTextOption(option)
    if node.spans:
        show_spans(document, node, look)


def show_spans(document: QTextDocument, node: Node, look: Look) -> None:
    cursor, colours = QTextCursor(document), theme.colours()
    cursor.beginEditBlock()
    cursor.select(QTextCursor.SelectionType.Document)
    cursor.setCharFormat(QTextCharFormat())
    for span in node.spans:
        mark = QTextCharFormat()
        if span.kind == "italic":
            mark.setFontItalic(not look.font.italic())
        elif span.kind in ("bold", "headword"):
            mark.setFontWeight(QFont.Weight.Bold)
        elif span.kind == "link":
            mark.setForeground(QColor(colours.accent))
            mark.setFontUnderline(True)
        elif span.kind == "language":
            mark.setForeground(QColor(colours.second_key))
            mark.setFontFamilies([look.language_font(span.value).family()])
        else:
            mark.setBackground(QColor(colours.window))
        cursor.setPosition(units(node.text[: span.start]))
        cursor.setPosition(units(node.text[: span.end]), QTextCursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(mark)
    cursor.endEditBlock()


def from_html(html: str) -> Node:
    """What a word processor or browser copied, as one paragraph with only its italic and bold."""
    document = QTextDocument()
    document.setHtml(html)
    node, block = Node.new(""), document.begin()
    while block.isValid():
        for run in block.textFormats():
            start, whole = len(node.text), block.text()
            part = whole[code_points(whole, run.start) : code_points(whole, run.start + run.length)]
            part = one_line(part.replace("\ufffc", ""))
            node = node._replace(text=node.text + (part if node.text[-1:].strip() else part.lstrip(" ")))
            for kind, shown in (("italic", run.format.fontItalic()), ("bold", run.format.fontWeight() > 500)):
                node = marked(node, start, len(node.text), kind) if shown else node
        block = block.next()
        if block.isValid() and node.text[-1:].strip():
            node = node._replace(text=node.text + " ")
    return node


def one_line(text: str) -> str:
    return re.sub(r"[ \t\r\n\v\f\u2028\u2029]+", " ", text)
