"""The book as a PDF. It is set a few hundred entries at a time, so that memory does not grow with its
length."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import pikepdf
from pikepdf import Name, OutlineItem

from lexapp.files import replacing, scratch_folder
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.publishing.blocks import runs_right_to_left
from lexapp.publishing.book import Book, Section
from lexapp.publishing.typesetting import HEADING, HERE, ITEM, TO, Placed, Typesetter

# Runs of text in one part: about a second's work.
PART = 15_000
_POINTS = 72 / 25.4
_GUIDE_WORD = 28


class _Link(NamedTuple):
    address: str
    # Left, bottom, right and top, in points.
    box: list[float]


@dataclass
class _Page:
    page: pikepdf.Page
    right_to_left: bool = False
    # The headwords that begin on it, or else the one that runs through it.
    guide_words: list[str] = field(default_factory=list)
    links: list[_Link] = field(default_factory=list)


def write_pdf(book: Book, path: Path, progress: Progress) -> None:
    with replacing(path) as draft, scratch_folder() as folder, ExitStack() as parts:
        binder = _Binder(Typesetter(book, folder), folder, parts)
        for section in book.sections:
            binder.add_section(section, progress)
        binder.add_running_heads(progress)
        binder.add_links(progress)
        binder.add_front_matter()
        binder.pdf.save(
            draft,
            object_stream_mode=pikepdf.ObjectStreamMode.generate,
            stream_decode_level=pikepdf.StreamDecodeLevel.none,
            progress=lambda percent: progress(tr("Writing the file"), percent / 100),
        )


class _Binder:
    def __init__(self, typesetter: Typesetter, folder: Path, parts: ExitStack) -> None:
        self._typesetter, self._book = typesetter, typesetter.book
        self.pdf = pikepdf.new()
        self._pages: list[_Page] = []
        # Copied pages are read from their parts only when the book is saved.
        self._folder, self._parts = folder, parts
        # The number of each section's first page, from 0, and its letters with their places.
        self._sections: list[tuple[Section, int, list[tuple[str, pikepdf.Array]]]] = []

    def add_section(self, section: Section, progress: Progress) -> None:
        book = self._book
        self._sections.append((section, len(self._pages), []))
        title = section.title if section.is_index or len(book.contents.languages) > 1 else ""
        waiting: list[Placed] = []
        letter, size = None, 0
        for item in book.items(section, progress, tr("Setting the pages")):
            heading = book.heading(item.letter, section.language) if item.letter != letter else ""
            waiting.append(self._typesetter.place(item, heading))
            letter, size = item.letter, size + sum(len(block[2]) + 2 for block in waiting[-1].blocks)
            if size > PART:
                waiting, title, size = self._add_part(section, waiting, title, more=True), "", 0
        if waiting:
            self._add_part(section, waiting, title, more=False)

    def _add_part(self, section: Section, items: list[Placed], title: str, more: bool) -> list[Placed]:
        """Set the items. If more will follow, those of the last pages are returned, to open the next part."""
        part = self._typesetter.entries(section, items, len(self._pages) + 1, title)
        links = [_take_links(page) for page in part.pages]
        starts = [[link for link in page if link.address.startswith(ITEM)] for page in links]
        keep = len(links)
        if more:
            # The next part begins where a page begins with an item, so that the join leaves no gap.
            fresh = (n for n in range(len(links) - 1, 0, -1) if self._opens_with_item(links[n], section))
            keep = next(fresh, 0) or max((n for n in range(1, len(links)) if starts[n]), default=0)
            if not keep or not self._opens_with_item(links[keep], section):
                # Entries so long that no page begins with one leave a short page at the join.
                keep = len(links)
        # Read back without its links, which would take most of the memory.
        part.save(
            stored := self._folder / f"{len(self._pages)}.pdf",
            stream_decode_level=pikepdf.StreamDecodeLevel.none,
        )
        part.close()
        part, waiting = self._parts.enter_context(pikepdf.open(stored)), iter(items)
        for page, found in zip(part.pages[:keep], links, strict=False):
            self._add_page(page, found, section, waiting)
        return list(waiting)

    def _opens_with_item(self, links: list[_Link], section: Section) -> bool:
        edition = self._book.edition
        width, height = (size * _POINTS for size in edition.page_size)
        top, side = height - edition.margins[2] * _POINTS, (edition.margins[0] + 4) * _POINTS
        first = next((link for link in links if link.address.startswith((ITEM, HEADING))), None)
        if first is None:
            return False
        in_first_column = first.box[2] > width - side if section.right_to_left else first.box[0] < side
        return in_first_column and first.box[3] > top - self._book.style.size * 0.7

    def _add_page(
        self, source: pikepdf.Page, links: list[_Link], section: Section, items: Iterator[Placed]
    ) -> None:
        self.pdf.pages.append(source)
        page = _Page(self.pdf.pages[-1], section.right_to_left, links=links)
        for link in links:
            if link.address.startswith(ITEM):
                item = next(items)
                page.guide_words.append(item.guide_word)
                if item.heading:
                    self._sections[-1][2].append((item.heading, _destination(page.page, link.box[3] + 40)))
        if not page.guide_words and self._pages:
            page.guide_words = self._pages[-1].guide_words[-1:]
        self._pages.append(page)

    def add_running_heads(self, progress: Progress) -> None:
        """Guide words and page numbers are set on their own, and laid over the pages."""
        progress(tr("Adding guide words"), None)
        heads = [
            [_shortened(page.guide_words[0]), _shortened(page.guide_words[-1]), page.right_to_left]
            for page in self._pages
        ]
        part = self._parts.enter_context(self._typesetter.compile("heads", rtl=False, page=1, heads=heads))
        for done, (page, head) in enumerate(zip(self._pages, part.pages, strict=True)):
            progress(tr("Adding guide words"), done / len(heads))
            form = self.pdf.copy_foreign(head.as_form_xobject())
            name = page.page.add_resource(form, Name.XObject, Name.RunningHead)
            page.page.contents_add(f"q {name} Do Q\n".encode(), prepend=True)

    def add_links(self, progress: Progress) -> None:
        places = {
            link.address.partition(":")[2]: (page.page, link.box[3] + 6)
            for page in self._pages
            for link in page.links
            if link.address.startswith((ITEM, HERE))
        }
        for done, page in enumerate(self._pages):
            progress(tr("Linking references"), done / len(self._pages))
            annotations = []
            for address, box in page.links:
                if address.startswith(TO):
                    _, part, entry = address.split(":")
                    destination = _destination(*(places.get(part) or places[entry]))
                    annotations.append(self._link(box, destination))
            if annotations:
                page.page.obj.Annots = pikepdf.Array(annotations)
            page.links = []

    def _link(self, box: list[float], destination: pikepdf.Array) -> pikepdf.Object:
        link = pikepdf.Dictionary(Subtype=Name.Link, Rect=box, Border=[0, 0, 0], Dest=destination)
        return self.pdf.make_indirect(link)

    def add_front_matter(self) -> None:
        """Last, since it lists the abbreviations that were used and the pages that were reached."""
        book, checked = self._book, self._typesetter.checked

        def prose(text: str) -> list[list[object]]:
            return [[checked(line.text), line.right_to_left, line.is_heading] for line in book.prose(text)]

        sections = [(section.title, start) for section, start, _ in self._sections]
        front = self._typesetter.compile(
            "front",
            rtl=bool(runs_right_to_left(book.word("Contents"))),
            page=1,
            title=prose(book.title),
            subtitle=prose(book.edition.subtitle),
            authors=prose(book.edition.authors),
            imprint=prose(book.edition.imprint),
            introduction=prose(book.edition.introduction),
            abbreviations=[[checked(short), checked(full)] for short, full in book.abbreviations()],
            contents=[[checked(title), str(start + 1)] for title, start in sections if len(sections) > 1],
            words=[checked(book.word(word)) for word in ("Contents", "Abbreviations")],
        )
        self._parts.enter_context(front)
        bookmarks = []
        for number, page in enumerate(front.pages):
            links = _take_links(page)
            self.pdf.pages.insert(number, page)
            for address, box in links:
                title = bytes.fromhex(address.removeprefix(HEADING)).decode()
                bookmarks.append(OutlineItem(title, _destination(self.pdf.pages[number], box[3] + 20)))
        # The dictionary begins on a recto.
        count = len(front.pages) + len(front.pages) % 2
        if count > len(front.pages):
            self.pdf.add_blank_page(
                page_size=(book.edition.page_size[0] * _POINTS, book.edition.page_size[1] * _POINTS)
            )
            blank = self.pdf.pages[-1]
            del self.pdf.pages[-1]
            self.pdf.pages.insert(count - 1, blank)
        self._describe(count, bookmarks)

    def _describe(self, front_pages: int, bookmarks: list[OutlineItem]) -> None:
        book, root = self._book, self.pdf.Root
        with self.pdf.open_outline() as outline:
            outline.root.extend(bookmarks)
            for section, start, letters in self._sections:
                if letters:
                    outline.root.append(item := OutlineItem(section.title, front_pages + start))
                    item.children.extend(OutlineItem(*letter) for letter in letters)
        numbering = [0, pikepdf.Dictionary(S=Name.r), front_pages, pikepdf.Dictionary(S=Name.D)]
        root.PageLabels = pikepdf.Dictionary(Nums=numbering)
        root.PageMode, root.Lang = Name.UseOutlines, book.language
        direction = Name.R2L if book.right_to_left else Name.L2R
        root.ViewerPreferences = pikepdf.Dictionary(Direction=direction, DisplayDocTitle=True)
        authors = "; ".join(line.text for line in book.prose(book.edition.authors))
        self.pdf.docinfo = self.pdf.make_indirect(
            pikepdf.Dictionary(Title=book.title, Author=authors, Creator="lexapp")
        )


def _take_links(page: pikepdf.Page) -> list[_Link]:
    """Remove a page's links, and return them. One that typst had to break is still one place."""
    links: list[_Link] = []
    if Name.Annots in page.obj:
        for annotation in page.obj.Annots.as_list():
            address = str(annotation.A.URI)
            if not (links and address == links[-1].address and address.startswith(ITEM)):
                links.append(_Link(address, [round(float(side), 1) for side in annotation.Rect.as_list()]))
        del page.obj.Annots
    return links


def _destination(page: pikepdf.Page, top: float) -> pikepdf.Array:
    return pikepdf.Array([page.obj, Name.XYZ, None, round(top), None])


def _shortened(word: str) -> str:
    return word if len(word) <= _GUIDE_WORD else word[:_GUIDE_WORD].rsplit(" ", 1)[0] + "…"
