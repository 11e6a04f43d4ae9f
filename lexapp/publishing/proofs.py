"""Entries as they stand now, laid out one at a time: for the preview, the clipboard and the printer."""

from collections.abc import Callable, Iterable
from html import escape

from lexapp.dictionary import Dictionary, Node, Schema
from lexapp.dictionary.references import Target, holder
from lexapp.dictionary.replacing import mapped
from lexapp.publishing.blocks import ANCHOR, RAISED, SOUND, Block, Run, runs_right_to_left
from lexapp.publishing.fonts import FAMILIES
from lexapp.publishing.layout import Layout
from lexapp.publishing.selection import pruned, targets_in, unpublished_fields
from lexapp.publishing.style import Style, load_style


class Proofs:
    def __init__(
        self, dictionary: Dictionary, style: Style | None = None, schema: Schema | None = None
    ) -> None:
        self._dictionary = dictionary
        self.layout = Layout(schema or dictionary.schema, style or load_style(dictionary), self._resolve)
        self._left_out = unpublished_fields(self.layout.schema, self.layout.style)
        self._targets: dict[str, Target | None] = {}

    def forget(self) -> None:
        """Entries have changed, so references may have other names or numbers."""
        self._targets.clear()

    def blocks(self, entry: Node) -> list[Block]:
        """The entry need not be stored. One that is a draft is shown as it would be if accepted."""
        if "draft" in entry.attributes:
            entry = mapped(entry, lambda node: node.with_attributes(draft=None))
        shown = pruned(entry, self._left_out)
        if shown is None:
            return []
        right_to_left = runs_right_to_left(self.layout.schema.headword(entry))
        if right_to_left is None:
            right_to_left = self._dictionary.profile(entry.language).right_to_left
        return self.layout.blocks(shown, self._dictionary.homonym_number(entry), right_to_left)

    def _resolve(self, node_id: str) -> Target | None:
        if node_id not in self._targets:
            self._targets[node_id] = None
            entry = holder(self._dictionary, node_id)
            if entry and (shown := pruned(entry, self._left_out)):
                homonym = self._dictionary.homonym_number(entry)
                found = list(targets_in(self._dictionary.schema, self.layout.style, shown, homonym))
                self._targets |= {node_id: found[0]} | {target.node_id: target for target in found}
        return self._targets[node_id]


class RichText:
    """Blocks as the simple HTML, with all its formatting inline, that Qt and word processors read."""

    def __init__(
        self,
        layout: Layout,
        points: float,
        *,
        colours: dict[str, str] | None = None,
        font: Callable[[str], tuple[str, float]] = lambda language: ("", 1.0),
        picture: Callable[[str], str] = lambda name: "",
        links: bool = False,
    ) -> None:
        """`font` gives a language's family, if it has one, and scale; `picture` the HTML for a file."""
        self._layout, self._points, self._font, self._picture, self._links = (
            layout,
            points,
            font,
            picture,
            links,
        )
        self._colours = colours or {"": "#000000", "accent": layout.style.accent, "muted": "#555555"}
        self._css: dict[tuple[str, str, int], str] = {}

    def html(self, blocks: Iterable[Block]) -> str:
        parts = []
        for block in blocks:
            start = "right" if block.right_to_left else "left"
            indent = min(block.depth, 6) * self._points * (0.6 if block.kind == "sense" else 0.9)
            above = self._points * (0.6 if block.kind in ("entry", "picture") else 0.15)
            parts.append(
                f'<p dir="{"rtl" if block.right_to_left else "ltr"}" '
                f'style="margin-top:{above:.0f}px;margin-bottom:0;margin-{start}:{indent:.0f}px">'
            )
            if block.picture and (picture := self._picture(block.picture)):
                parts.append(f"{picture}<br>" if block.runs else picture)
            parts += map(self._run, block.runs)
            parts.append("</p>")
        return "".join(parts)

    def _run(self, run: Run) -> str:
        if run.marks & (ANCHOR | SOUND):
            return f'<a name="{escape(run.link)}"></a>' if self._links and run.marks & ANCHOR else ""
        key = run.style, run.language, run.marks
        css = self._css.get(key) or self._css.setdefault(key, self._formatting(run))
        if run.link and self._links:
            look = f"{css};text-decoration:none;color:{self._colours['accent']}"
            return f'<a href="entry:{escape(run.link)}" style="{look}">{escape(run.text)}</a>'
        return f'<span style="{css}">{escape(run.text)}</span>'

    def _formatting(self, run: Run) -> str:
        style, look = self._layout.style, self._layout.look(run.style, run.marks)
        family, scale = self._font(run.language)
        own = (style.fonts.get(run.language) if run.language else "", family, style.fonts.get(""))
        families = (*filter(None, own), *FAMILIES[look.sans or style.sans])
        rules = [
            "font-family:" + ",".join(f"'{name.replace(chr(39), '')}'" for name in families),
            f"font-size:{self._points * scale * look.size / 100:.1f}pt",
            f"color:{self._colours.get(look.colour, self._colours[''])}",
            "font-weight:bold" if look.bold else "",
            "font-style:italic" if look.italic else "",
            "font-variant:small-caps" if look.small_caps else "",
            "vertical-align:super" if run.marks & RAISED else "",
        ]
        return escape(";".join(filter(None, rules)))
