"""Pages set by typst. Text reaches it only as JSON strings, never as markup."""

import io
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

import pikepdf
import typst

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.publishing.blocks import ANCHOR, RAISED, SOUND, TURN, UPRIGHT, Block
from lexapp.publishing.book import Book, Item, Section
from lexapp.publishing.fonts import BUILT_IN, Fonts, visible
from lexapp.publishing.style import SUBHEAD, TERM
from lexapp.text.languages import base_language

# Links with these addresses tell where each item and cited part has landed, and where each reference
# stands. Asking typst itself would make it lay out every page twice.
ITEM, HEADING, HERE, TO = "item:", "heading:", "here:", "to:"
_MUTED = "#555555"
_UNBROKEN = ("headword", "pronunciation", "reference", "form", "variant")


@dataclass(frozen=True)
class Placed:
    """An item as the template takes it."""

    letter: str
    guide_word: str
    heading: str
    blocks: list[Any]


class Typesetter:
    def __init__(self, book: Book, folder: Path) -> None:
        self.book, self._folder = book, folder
        edition, style = book.edition, book.style
        around = [book.title, edition.subtitle, edition.authors, edition.imprint, edition.introduction]
        self.fonts = Fonts(
            book.contents.characters.union(*around, *style.wording.values()), style.fonts.get("", "")
        )
        self._template = files("lexapp.resources").joinpath("publishing/book.typ").read_bytes()
        self._compiler = typst.Compiler(root=folder, font_paths=self.fonts.installed)
        self._checked: set[str] = set()
        self._missing: dict[int, str] = {}
        self._looks: dict[str, int] = {}
        self._look_of: dict[tuple[str, str, int], int] = {}
        self.look("", "", 0)

    def checked(self, text: str, where: str = "") -> str:
        """The text with each letter that no font has replaced by its code."""
        if not self._checked.issuperset(text):
            for letter in sorted(visible(set(text) - self._checked)):
                if not self.fonts.has(letter):
                    self._missing[ord(letter)] = f"[U+{ord(letter):04X}]"
                    self.book.missing_letters[letter] = where or text
            self._checked.update(text)
        return text.translate(self._missing) if self._missing else text

    def look(self, name: str, language: str, marks: int) -> int:
        """The number of a kind of type. Runs that look alike share one, and can be joined."""
        if (key := (name, language, marks)) not in self._look_of:
            look, style = self.book.layout.look(name, marks), self.book.style
            family, code = style.fonts.get(language, "") if language else "", base_language(language)
            unbroken = name in (SUBHEAD, TERM) or self.book.layout.schema[name].role in _UNBROKEN
            data = {
                "sans": look.sans or style.sans,
                "family": family if family in self.fonts else "",
                "bold": look.bold,
                "italic": look.italic,
                "caps": look.small_caps,
                "size": look.size / 100 * (1.15 if marks & UPRIGHT and not marks & RAISED else 1),
                "raised": bool(marks & RAISED),
                "colour": {"accent": style.accent, "muted": _MUTED}.get(look.colour, ""),
                "language": code if re.fullmatch("[a-z]{2,3}", code) else "und",
                "unbroken": unbroken or bool(marks & UPRIGHT),
            }
            self._look_of[key] = self._looks.setdefault(json.dumps(data), len(self._looks))
        return self._look_of[key]

    def place(self, item: Item, heading: str) -> Placed:
        blocks = [data for block in item.blocks if (data := self._block(block, item.guide_word))]
        return Placed(item.letter, self.checked(item.guide_word), self.checked(heading), blocks)

    def _block(self, block: Block, headword: str) -> list[Any] | None:
        # Each run is [look, text] or [look, text, address].
        runs: list[list[Any]] = []
        anchors, cited = "", self.book.contents.cited
        for text, name, language, marks, link in block.runs:
            if marks & (ANCHOR | SOUND):
                if marks & ANCHOR and link in cited and runs:
                    anchors = HERE + link.encode().hex()
                continue
            text = self.checked(text, headword)
            look = -1 if marks & TURN or text.isspace() else self.look(name, language, marks)
            address = self._address(link) if link else anchors if look >= 0 else ""
            anchors = anchors if look < 0 else ""
            last = runs[-1] if runs else None
            if last and (last[2] == address and look in (last[0], -1)):
                last[1] += text
            elif last and last[0] < 0 and not last[2] and not address:
                last[:2] = look, last[1] + text
            else:
                runs.append([look, text, address])
            if len(runs) == 1 and block.kind == "entry" and look >= 0:
                runs[0][2] = self._anchor(block)
        runs = [
            [max(look, 0), text, address] if address else [max(look, 0), text] for look, text, address in runs
        ]
        if block.kind != "picture":
            return [block.kind, min(block.depth, 6), runs]
        if not (picture := self.book.picture(block.picture, headword)):
            return None
        (self._folder / picture.name).write_bytes(picture.content)
        return [block.kind, [picture.name, *picture.fitted(self.book.edition.column_width)], runs]

    def _anchor(self, block: Block) -> str:
        first = block.runs[0]
        return ITEM + (first.link.encode().hex() if first.marks & ANCHOR else "")

    def _address(self, node_id: str) -> str:
        target = self.book.contents.targets[node_id]
        return f"{TO}{node_id.encode().hex()}:{target.entry_id.encode().hex()}"

    def entries(self, section: Section, items: Iterable[Placed], page: int, title: str) -> pikepdf.Pdf:
        """Pages of columns, the first of which has this number."""
        return self.compile(
            "entries",
            rtl=section.right_to_left,
            page=page,
            title=self.checked(title),
            index=section.is_index,
            items=[[item.heading, item.blocks] for item in items],
        )

    def compile(self, part: str, **data: Any) -> pikepdf.Pdf:
        book, style, edition = self.book, self.book.style, self.book.edition
        data |= {
            "part": part,
            "paper": edition.page_size,
            "margins": edition.margins,
            "columns": edition.columns,
            "gutter": edition.gutter,
            "bound_right": book.right_to_left,
            "size": style.size,
            "tall": len(self.fonts.letters) > 1 and max(map(len, list(self.fonts.letters.values())[1:])) > 15,
            "justified": style.justified,
            "spaced": not style.run_on_senses,
            "sans": style.sans,
            "accent": style.accent,
            "fonts": [self._stack(sans) for sans in (False, True)],
            "looks": [json.loads(look) for look in self._looks],
        }
        inputs = {"data": json.dumps(data, ensure_ascii=False, separators=(",", ":"))}
        try:
            made = self._compiler.compile(self._template, format="pdf", sys_inputs=inputs, pdf_tags=False)
        except typst.TypstError as error:
            raise LexappError(
                tr("The pages could not be set: {message}. Try other fonts.", message=error.message)
            ) from error
        # typst keeps what it worked out for the last ten documents, which would be gigabytes.
        for _ in range(11):
            self._compiler.compile(b"", format="svg", sys_inputs=None)
        assert isinstance(made, bytes)
        return pikepdf.open(io.BytesIO(made))

    def _stack(self, sans: bool) -> list[tuple[str, str]]:
        """Families in order, each with the letters that it must leave to the next."""
        fonts = self.fonts
        main, scripts = fonts.family("", sans), [script for script in fonts.letters if script]
        others = [fonts.family(script, sans) for script in scripts]
        foreign = {c for s in scripts if fonts.family(s, sans) != main for c in fonts.letters[s]}
        avoided = "".join(f"\\x{{{ord(c):x}}}" for c in sorted(foreign & fonts.coverage(main)))
        return [(main, avoided)] + [(f, "") for f in dict.fromkeys([*others, *fonts.extra, main, BUILT_IN])]
