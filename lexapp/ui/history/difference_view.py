"""What differs between two versions of an entry."""

from html import escape

from PySide6.QtWidgets import QTextBrowser

from lexapp.dictionary import Node, Schema
from lexapp.dictionary.differences import compare, differences
from lexapp.messages import tr
from lexapp.ui import theme


class DifferenceView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Differences"))
        self.setOpenLinks(False)

    def show_differences(self, schema: Schema, before: Node | None, after: Node | None) -> None:
        dark = theme.colours() is theme.DARK
        looks = {
            "": "",
            "old": f"text-decoration:line-through;background:{'#5c2b2e' if dark else '#ffd9d9'}",
            "new": f"text-decoration:underline;background:{'#24482f' if dark else '#d4f5d9'}",
        }
        kinds = {
            "added": tr("added"),
            "removed": tr("removed"),
            "changed": tr("changed"),
            "moved": tr("moved"),
            "restyled": tr("marked otherwise"),
        }
        lines = []
        for found in differences(schema, before, after):
            whole = found.kind in ("added", "removed", "moved")
            old, new = (
                (" · ".join(n.text for n in node.walk() if n.text) if whole else node.text) if node else ""
                for node in (found.before, found.after)
            )
            text = "".join(
                f"<span style='{looks[mark]}'>{escape(piece)}</span>" for piece, mark in compare(old, new)
            )
            what = escape(", ".join(filter(None, (found.place, schema[found.node.field].label))))
            lines.append(
                f"<p><span style='color:{theme.colours().muted}'>{what}: "
                f"{kinds[found.kind]}</span><br>&#8296;{text}&#8297;</p>"
            )
        self.setHtml("".join(lines) or tr("No differences."))
