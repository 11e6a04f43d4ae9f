"""The book as a static website: pages of entries by letter, which need no script, and a search."""

import hashlib
import json
import shutil
from html import escape
from importlib.resources import files
from itertools import groupby, islice
from pathlib import Path
from string import Template

from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.publishing.blocks import ANCHOR, RAISED, SOUND, TURN, Block, Run
from lexapp.publishing.book import Book, Item, Section
from lexapp.publishing.fonts import FAMILIES
from lexapp.publishing.site_folder import site_draft
from lexapp.publishing.site_search import SAME_LETTERS, SearchData

_RESOURCES = files("lexapp.resources") / "publishing" / "site"
_ENTRIES_A_PAGE, _TERMS_A_PAGE = 100, 600


def write_site(book: Book, folder: Path, progress: Progress) -> None:
    with site_draft(folder) as draft:
        site = _Site(book, draft)
        letters = [
            site.add_section(number, section, progress) for number, section in enumerate(book.sections)
        ]
        progress(tr("Writing the search"), None)
        site.finish("".join(letters))


def _direction(right_to_left: bool) -> str:
    return "rtl" if right_to_left else "ltr"


class _Site:
    def __init__(self, book: Book, folder: Path) -> None:
        self._book, self._folder = book, folder
        self._template = Template((_RESOURCES / "page.html").read_text("utf-8"))
        self._search = SearchData(book.layout.schema)
        self._openings: dict[tuple[str, str, int], str] = {}
        self._classes: dict[str, str] = {}
        (folder / "media").mkdir()

    def add_section(self, number: int, section: Section, progress: Progress) -> str:
        """Write its pages, and return the links to its letters."""
        book, links, written = self._book, [], 0
        size = _TERMS_A_PAGE if section.is_index else _ENTRIES_A_PAGE
        for letter, items in groupby(
            book.items(section, progress, tr("Writing the pages")), lambda item: item.letter
        ):
            heading, pages = escape(book.heading(letter, section.language)), []
            while chunk := list(islice(items, size)):
                written += 1
                name = f"page-{number}-{written}.html"
                pages.append(
                    (
                        name,
                        escape(chunk[0].guide_word[:14]),
                        "".join(self._item(item, name) for item in chunk),
                    )
                )
            links.append(f'<a href="{pages[0][0]}">{heading}</a>')
            for place, (name, first, entries) in enumerate(pages):
                # A long letter lists the pages nearby and every tenth of the others.
                near = (page for n, page in enumerate(pages) if abs(n - place) < 10 or n % 10 == 0)
                others = "".join(
                    f'<a href="{to}"{" aria-current=page" * (to == name)}>{word}</a>' for to, word, _ in near
                )
                way = f'<nav aria-label="{heading}">{others}</nav>' if len(pages) > 1 else ""
                self._page(
                    name, f"{first} – {escape(book.title)}", section, f"<h1>{heading}</h1>{way}{entries}{way}"
                )
        title = escape(section.title)
        said = f'aria-label="{title}" dir="{_direction(section.right_to_left)}"'
        return f'<h2 dir="auto">{title}</h2><nav class="letters" {said}>{"".join(links)}</nav>'

    def _page(self, name: str, title: str, section: Section, body: str) -> None:
        word = self._book.word
        page = self._template.substitute(
            title=title,
            book=escape(self._book.title),
            language=escape(section.language),
            direction=_direction(section.right_to_left),
            search=escape(word("Search")),
            nothing=escape(word("Nothing found")),
            body=body,
        )
        (self._folder / name).write_text(page, "utf-8")

    def _item(self, item: Item, page: str) -> str:
        html = "".join(self._block(block, item.guide_word) for block in item.blocks)
        if item.entry is None:
            return html
        self._search.add(item.entry, page)
        own, label = escape(item.entry.id), escape(f"{self._book.word('Link to')} {item.guide_word}")
        lasting = f'<a class="lasting" href="index.html#{own}" aria-label="{label}">#</a>'
        return f'<article id="{own}">{lasting}{html}</article>'

    def _block(self, block: Block, headword: str) -> str:
        text = "".join(
            [
                self._run(run, headword)
                for run in block.runs[block.kind == "entry" and block.runs[0].marks == ANCHOR :]
            ]
        )
        if not block.picture:
            look = f"{block.kind} d{min(block.depth, 3)}"
            return f'<p class="{look}" dir="{_direction(block.right_to_left)}">{text}</p>'
        if not (picture := self._book.picture(block.picture, headword)):
            return ""
        (self._folder / "media" / picture.name).write_bytes(picture.content)
        size = f'width="{picture.width}" height="{picture.height}"'
        image = f'<img src="media/{picture.name}" {size} alt="{escape(headword)}" loading="lazy">'
        return f"<figure>{image}<figcaption>{text}</figcaption></figure>"

    def _run(self, run: Run, headword: str) -> str:
        text, name, language, marks, link = run
        if marks & ANCHOR:
            return f'<span id="{escape(link)}"></span>' if link in self._book.contents.cited else ""
        if marks & SOUND:
            return self._sound(link, headword)
        text = escape(text, quote=False)
        if name or marks & ~TURN:
            key = name, language, marks
            opening = self._openings.get(key) or self._openings.setdefault(key, self._opening(*key))
            text = f"{opening}{text}</span>"
        if link:
            entry = self._book.contents.targets[link].entry_id
            address = entry if entry == link else f"{entry}/{link}"
            return f'<a href="index.html#{escape(address)}">{text}</a>'
        return text

    def _sound(self, name: str, headword: str) -> str:
        if not (path := self._book.dictionary.media.path(name)):
            self._book.miss(name, headword)
            return ""
        address = f"media/{hashlib.sha256(name.encode()).hexdigest()[:20]}{path.suffix.lower()}"
        shutil.copyfile(path, self._folder / address)
        label = escape(f"{self._book.word('Listen to')} {headword}")
        return f' <a class="sound" href="{escape(address)}" aria-label="{label}">▶</a> '

    def _opening(self, name: str, language: str, marks: int) -> str:
        look, family = (
            self._book.layout.look(name, marks),
            self._book.style.fonts.get(language) if language else "",
        )
        rules = (
            look.bold and "font-weight:bold",
            look.italic and "font-style:italic",
            look.small_caps and "font-variant:small-caps",
            (family or look.sans) and f"font-family:{self._families(look.sans, family or '')}",
            look.size != 100 and f"font-size:{look.size}%",
            look.colour in ("accent", "muted") and f"color:var(--{look.colour})",
            marks & RAISED and "vertical-align:super;font-size:70%;line-height:0",
        )
        css = ";".join(rule for rule in rules if isinstance(rule, str))
        said = f' lang="{escape(language)}"' if language else ""
        return f'<span class="{self._classes.setdefault(css, f"t{len(self._classes)}")}"{said}>'

    def _families(self, sans: bool, own: str = "") -> str:
        names = filter(None, (own, self._book.style.fonts.get(""), *FAMILIES[sans]))
        return ",".join(
            [*(json.dumps(name, ensure_ascii=False) for name in names), "sans-serif" if sans else "serif"]
        )

    def finish(self, letters: str) -> None:
        book, edition = self._book, self._book.edition

        def prose(text: str) -> str:
            tags = [("h2" if line.is_heading else "p", escape(line.text)) for line in book.prose(text)]
            return "".join(f'<{tag} class="prose" dir="auto">{line}</{tag}>' for tag, line in tags)

        pairs = "".join(
            f"<dt>{escape(short)}</dt><dd>{escape(full)}</dd>" for short, full in book.abbreviations()
        )
        body = (
            f'<h1 dir="auto">{escape(book.title)}</h1>',
            prose(edition.subtitle),
            prose(edition.authors),
            letters,
            prose(edition.introduction),
            pairs and f'<h2 dir="auto">{escape(book.word("Abbreviations"))}</h2><dl dir="auto">{pairs}</dl>',
            prose(edition.imprint),
        )
        self._page("index.html", escape(book.title), book.sections[0], "".join(body))
        self._search.write(self._folder / "search")
        own = f":root{{--own:{book.style.accent};font-family:{self._families(book.style.sans)}}}\n"
        own += "".join(f".{name}{{{css}}}\n" for css, name in self._classes.items())
        (self._folder / "site.css").write_text((_RESOURCES / "site.css").read_text("utf-8") + own, "utf-8")
        script = (
            f"const SAME_LETTERS = {json.dumps(SAME_LETTERS)};\n{(_RESOURCES / 'site.js').read_text('utf-8')}"
        )
        (self._folder / "site.js").write_text(script, "utf-8")
