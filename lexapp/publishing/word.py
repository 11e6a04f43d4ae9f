"""The book as a Word file, with a named style for each field.

python-docx makes the styles, pages and front matter. The entries are streamed into its file afterwards,
because a tree of a million runs would take gigabytes.
"""

import hashlib
import io
import shutil
import tempfile
import zipfile
from itertools import count
from pathlib import Path
from typing import IO, Any
from xml.sax.saxutils import escape, quoteattr

import docx
from docx.enum.section import WD_SECTION
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.shape import CT_Inline
from docx.shared import Mm, Pt, RGBColor
from lxml import etree

from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.publishing.blocks import (
    ANCHOR,
    BOLD,
    CLOSE,
    ITALIC,
    OPEN_LEFT_TO_RIGHT,
    OPEN_RIGHT_TO_LEFT,
    RAISED,
    RIGHT_TO_LEFT,
    SOUND,
    TURN,
    Block,
    Run,
    runs_right_to_left,
)
from lexapp.publishing.book import Book, Section
from lexapp.publishing.fonts import Fonts
from lexapp.publishing.style import TERM

_BODY = "word/document.xml"
# Stands in the body where a section's entries go.
_PLACE = "lexapp-entries"
_PARAGRAPHS = {
    "entry": "Entry",
    "sense": "Entry Sense",
    "subentry": "Entry Subentry",
    "more": "Entry Continued",
    "picture": "Entry Picture",
}
# Word knows embeddings, but draws the newer isolates as boxes.
_EMBEDDINGS = {OPEN_LEFT_TO_RIGHT: "\u202a", OPEN_RIGHT_TO_LEFT: "\u202b", CLOSE: "\u202c"}


def write_word(book: Book, path: Path, progress: Progress) -> None:
    writer = _Writer(book)
    with replacing(path) as draft, tempfile.TemporaryFile() as entries:
        sizes = [writer.write_entries(section, entries, progress) for section in book.sections]
        writer.add_front_matter()
        for section in book.sections:
            writer.add_section(section)
        writer.document.save(skeleton := io.BytesIO())
        progress(tr("Writing the file"), None)
        entries.seek(0)
        with zipfile.ZipFile(skeleton) as source, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as out:
            for name in source.namelist():
                with source.open(name) as part, out.open(name, "w") as written:
                    if name != _BODY:
                        shutil.copyfileobj(part, written)
                        continue
                    around = part.read().split(f"<!--{_PLACE}-->".encode())
                    for before, size in zip(around, [*sizes, 0], strict=True):
                        written.write(before)
                        for left in range(size, 0, -(1 << 20)):
                            written.write(entries.read(min(left, 1 << 20)))


def _element(xml: str) -> Any:
    name, _, rest = xml.partition(" ")
    return parse_xml(f"{name} {nsdecls('w')} {rest}")


def _bookmark(node_id: str) -> str:
    return "_" + hashlib.sha256(node_id.encode()).hexdigest()[:20]


class _Writer:
    def __init__(self, book: Book) -> None:
        self._book, style = book, book.style
        self.document: Any = docx.Document()
        self._fonts = Fonts(book.contents.characters, style.fonts.get("", ""))
        self._numbers = count(1)
        self._styles: dict[str, Any] = {}
        self._openings: dict[tuple[str, str, int, bool], str] = {}
        normal = self.document.styles["Normal"]
        self._set_type(normal, style.sans, style.size)
        normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(0), 1.0
        self._paragraphs = {kind: self._paragraph_style(kind, name) for kind, name in _PARAGRAPHS.items()}
        for name in ("Title", "Heading 1", "Heading 2"):
            self.document.styles[name].font.color.rgb = RGBColor.from_string(style.accent[1:])
        letters = self.document.styles["Heading 2"].paragraph_format
        letters.alignment, letters.space_after = WD_ALIGN_PARAGRAPH.CENTER, Pt(4)
        (tab_stop,) = self.document.settings.element.xpath("w:defaultTabStop")
        tab_stop.addnext(_element(f'<w:autoHyphenation w:val="{int(style.justified)}"/>'))
        about = self.document.core_properties
        about.title, about.author, about.comments, about.last_modified_by = book.title[:255], "", "", ""

    def _paragraph_style(self, kind: str, name: str) -> str:
        made = self.document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        made.base_style, shape, size = (
            self.document.styles["Normal"],
            made.paragraph_format,
            self._book.style.size,
        )
        if kind == "picture":
            shape.alignment, shape.space_before, shape.space_after = WD_ALIGN_PARAGRAPH.CENTER, Pt(3), Pt(3)
        else:
            shape.left_indent = Pt(size * 0.8)
            shape.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY if self._book.style.justified else None
        if kind == "entry":
            shape.first_line_indent, shape.space_before = Pt(-size * 0.8), Pt(size / 4)
        return str(made.style_id)

    def _set_type(self, style: Any, sans: bool, points: float) -> None:
        """Word keeps a second font, size and weight for right-to-left scripts."""
        style.font.name, style.font.size = self._fonts.family("", sans), Pt(round(points * 2) / 2)
        script = next((script for script in self._fonts.letters if script in ("Arabic", "Hebrew")), "")
        style.element.rPr.rFonts.set(qn("w:cs"), self._fonts.family(script, sans))
        style.element.rPr.sz.addnext(_element(f'<w:szCs w:val="{round(points * 2.3)}"/>'))

    def _character_style(self, name: str) -> Any:
        if name not in self._styles:
            book, look = self._book, self._book.layout.look(name)
            label = name.lstrip("#").title() if name.startswith("#") else book.layout.schema[name].label
            label = f"Field {book.word(label)}".replace('"', "")
            label += f" {next(self._numbers)}" if label in self.document.styles else ""
            made = self._styles[name] = self.document.styles.add_style(label, WD_STYLE_TYPE.CHARACTER)
            made.style_id = f"Field{next(self._numbers)}"
            self._set_type(made, look.sans or book.style.sans, book.style.size * look.size / 100)
            font = made.font
            font.bold = font.cs_bold = look.bold or None
            font.italic, font.small_caps = look.italic or None, look.small_caps or None
            if look.colour:
                font.color.rgb = RGBColor.from_string(
                    book.style.accent[1:] if look.colour == "accent" else "555555"
                )
        return self._styles[name]

    def write_entries(self, section: Section, out: IO[bytes], progress: Progress) -> int:
        """Returns how many bytes were written."""
        book, start, letter = self._book, out.tell(), None
        for item in book.items(section, progress, tr("Writing the entries")):
            if item.letter != letter:
                letter, heading = (
                    item.letter,
                    self._run(Run(book.heading(item.letter, section.language)), False),
                )
                out.write(f'<w:p><w:pPr><w:pStyle w:val="Heading2"/></w:pPr>{heading}</w:p>'.encode())
            out.write("".join(self._block(block, item.guide_word) for block in item.blocks).encode())
        return out.tell() - start

    def _block(self, block: Block, headword: str) -> str:
        direction = "<w:bidi/>" if block.right_to_left else ""
        parts = [f'<w:p><w:pPr><w:pStyle w:val="{self._paragraphs[block.kind]}"/>{direction}</w:pPr>']
        if block.picture:
            if not (picture := self._book.picture(block.picture, headword)):
                return ""
            relation, _ = self.document.part.get_or_add_image(io.BytesIO(picture.content))
            width, height = map(Mm, picture.fitted(self._book.edition.column_width))
            inline = CT_Inline.new_pic_inline(next(self._numbers), relation, picture.name, width, height)
            parts.append(
                f"<w:r><w:drawing>{etree.tostring(inline, encoding='unicode')}</w:drawing><w:br/></w:r>"
            )
        directions = [block.right_to_left]
        for run in block.runs:
            if run.marks & TURN:
                directions = (
                    directions[:-1] if run.text == CLOSE else [*directions, run.text == OPEN_RIGHT_TO_LEFT]
                )
                run = Run(_EMBEDDINGS[run.text])
            parts.append(self._run(run, directions[-1]))
        return "".join(parts) + "</w:p>"

    def _run(self, run: Run, within_right_to_left: bool) -> str:
        text, name, language, marks, link = run
        if marks & (ANCHOR | SOUND):
            if not (marks & ANCHOR and link):
                return ""
            number = next(self._numbers)
            start = f'<w:bookmarkStart w:id="{number}" w:name="{_bookmark(link)}"/>'
            return f'{start}<w:bookmarkEnd w:id="{number}"/>'
        own = runs_right_to_left(text) if within_right_to_left or RIGHT_TO_LEFT.search(text) else False
        key = name, language, marks, within_right_to_left if own is None else own
        opening = self._openings.get(key) or self._openings.setdefault(key, self._opening(*key))
        xml = f"{opening}{escape(text)}</w:t></w:r>"
        return f'<w:hyperlink w:anchor="{_bookmark(link)}">{xml}</w:hyperlink>' if link else xml

    def _opening(self, name: str, language: str, marks: int, right_to_left: bool) -> str:
        family = self._book.style.fonts.get(language) if language else ""
        italic = int(self._book.layout.look(name, marks).italic)
        properties = (
            name and f'<w:rStyle w:val="{self._character_style(name).style_id}"/>',
            family and "<w:rFonts w:ascii={0} w:hAnsi={0} w:cs={0}/>".format(quoteattr(family)),
            marks & BOLD and "<w:b/><w:bCs/>",
            marks & ITALIC and f'<w:i w:val="{italic}"/>',
            marks & RAISED and '<w:vertAlign w:val="superscript"/>',
            right_to_left and "<w:rtl/>",
            language and f"<w:lang w:{'bidi' if right_to_left else 'val'}={quoteattr(language)}/>",
        )
        own = "".join(part for part in properties if isinstance(part, str))
        return f'<w:r><w:rPr>{own}</w:rPr><w:t xml:space="preserve">'

    def add_front_matter(self) -> None:
        book, edition, page = self._book, self._book.edition, self.document.sections[0]
        page.page_width, page.page_height = map(Mm, edition.page_size)
        page.left_margin, page.right_margin, page.top_margin, page.bottom_margin = map(Mm, edition.margins)
        page.header_distance = Mm(edition.margins[2] / 2)
        texts = {
            "Title": book.title,
            "Subtitle": edition.subtitle,
            "Normal": f"{edition.authors}\n{edition.imprint}\n{edition.introduction}",
        }
        for style, text in texts.items():
            for line in book.prose(text):
                paragraph = self.document.add_paragraph(style="Heading 1" if line.is_heading else style)
                if line.right_to_left:
                    paragraph._p.get_or_add_pPr().append(_element('<w:bidi w:val="1"/>'))
                paragraph.add_run(line.text).font.rtl = line.right_to_left or None
                paragraph.paragraph_format.space_after = Pt(6)
        if abbreviations := book.abbreviations():
            self.document.add_heading(book.word("Abbreviations"))
            for short, full in abbreviations:
                self.document.add_paragraph(f"{short}\t{full}").paragraph_format.tab_stops.add_tab_stop(
                    Mm(25)
                )

    def add_section(self, section: Section) -> None:
        book, page = self._book, self.document.add_section(WD_SECTION.NEW_PAGE)
        settings = page._sectPr
        for old in settings.xpath("w:bidi"):
            settings.remove(old)
        (columns,) = settings.xpath("w:cols")
        columns.set(qn("w:num"), str(book.edition.columns))
        columns.set(qn("w:space"), str(Mm(book.edition.gutter).twips))
        if section.right_to_left:
            columns.addnext(_element('<w:bidi w:val="1"/>'))
        if len(book.sections) > 1 and (section.is_index or len(book.contents.languages) > 1):
            self.document.add_heading(section.title)
        settings.addprevious(etree.Comment(_PLACE))
        page.header.is_linked_to_previous = False
        head, width = page.header.paragraphs[0], page.page_width - page.left_margin - page.right_margin
        head.style = self.document.styles["Normal"]
        if section.right_to_left:
            head._p.get_or_add_pPr().append(_element('<w:bidi w:val="1"/>'))
        head.paragraph_format.tab_stops.add_tab_stop(width // 2, WD_TAB_ALIGNMENT.CENTER)
        head.paragraph_format.tab_stops.add_tab_stop(width, WD_TAB_ALIGNMENT.RIGHT)
        guide = self._character_style(
            TERM if section.is_index else book.layout.schema.for_role("headword", "entry").name
        ).name
        for place, field in enumerate((f'STYLEREF "{guide}"', "PAGE", f'STYLEREF "{guide}" \\l')):
            head.add_run("\t" if place else "")
            head._p.append(
                _element(f"<w:fldSimple w:instr={quoteattr(field)}><w:r><w:t/></w:r></w:fldSimple>")
            )
