"""An edition laid out: what the PDF, Word and website writers are given."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from lexapp.dictionary import Dictionary, Node
from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.progress import Progress
from lexapp.publishing.blocks import ANCHOR, Block, Run, runs_right_to_left
from lexapp.publishing.contents import EditionContents
from lexapp.publishing.edition import Edition
from lexapp.publishing.inline import printable, script_marks
from lexapp.publishing.layout import Layout, cited
from lexapp.publishing.paragraphs import Paragraphs
from lexapp.publishing.pictures import Picture, prepare
from lexapp.publishing.style import INDEXED, TERM, Style


class Item(NamedTuple):
    """An entry, or a term of the reversal index."""

    letter: str
    guide_word: str
    blocks: list[Block]
    entry: Node | None = None


@dataclass(frozen=True)
class Section:
    """A side of the dictionary, or a reversal index."""

    title: str
    language: str
    right_to_left: bool
    is_index: bool
    size: int
    items: Callable[[], Iterator[Item]]


class ProseBlock(NamedTuple):
    text: str
    right_to_left: bool
    is_heading: bool


class Book:
    def __init__(self, dictionary: Dictionary, edition: Edition, style: Style, progress: Progress) -> None:
        self.dictionary, self.edition, self.style = dictionary, edition, style
        self.contents = contents = EditionContents(dictionary, edition, style, progress)
        if not contents:
            raise LexappError(
                tr(
                    "The edition “{name}” of {name2} has no entries to publish. Add entries, or change which "
                    "it takes.",
                    name=edition.name,
                    name2=dictionary.path.name,
                )
            )
        self.layout = Layout(contents.schema, style, contents.resolve)
        self.title = printable(edition.title or dictionary.title)
        self.sections = [self._side(language) for language in contents.languages]
        if edition.reversal:
            translated = contents.reversal.terms
            # A language that has a side of its own needs no index; one with a few stray glosses is not
            # worth one.
            most = max(map(len, translated.values()), default=0)
            self.sections += [
                self._index(language)
                for language in sorted(translated, key=lambda code: -len(translated[code]))
                if language not in contents.languages and len(translated[language]) * 20 > most
            ]
        self.right_to_left = self.sections[0].right_to_left
        self.language = self.sections[0].language
        # Letters that no font has, each with the first headword under which it stands.
        self.missing_letters: dict[str, str] = {}
        self._missing_files: dict[str, str] = {}

    def _side(self, language: str) -> Section:
        direction = self.edition.direction
        right_to_left = direction == "rtl" if direction else self.contents.right_to_left(language)
        name = self.dictionary.profile(language).name if len(self.contents.languages) > 1 else "Dictionary"
        items = partial(self._entries, language, right_to_left)
        return Section(self.word(name), language, right_to_left, False, self.contents.count(language), items)

    def _entries(self, language: str, right_to_left: bool) -> Iterator[Item]:
        for letter, entry in self.contents.entries(language):
            blocks = self.layout.blocks(entry, self.contents.homonyms.get(entry.id, 0), right_to_left)
            blocks[0].runs.insert(0, Run("", marks=ANCHOR, link=entry.id))
            yield Item(letter, printable(self.contents.schema.headword(entry)), blocks, entry)

    def _index(self, language: str) -> Section:
        terms = self.contents.reversal.terms[language]
        right_to_left = bool(runs_right_to_left("".join(list(terms)[:500])))
        title = self.word(f"{self.dictionary.profile(language).name} index")
        return Section(
            title, language, right_to_left, True, len(terms), partial(self._terms, language, right_to_left)
        )

    def _terms(self, language: str, right_to_left: bool) -> Iterator[Item]:
        for letter, term, senses in self.contents.reversal.in_order(language):
            out = Paragraphs(right_to_left)
            out.add([Run(term, TERM, language, script_marks(term))], is_head=True)
            found = [(target, side) for part, side in senses if (target := self.contents.resolve(part))]
            for position, (target, side) in enumerate(found):
                out.after("," if position else "")
                out.add(cited(target, INDEXED, side))
            if found:
                yield Item(letter, term, out.finish())

    def items(self, section: Section, progress: Progress, stage: Message) -> Iterator[Item]:
        """A section's items, reporting the share of the whole book that is done."""
        total = sum(each.size / (5 if each.is_index else 1) for each in self.sections)
        before = sum(
            each.size / (5 if each.is_index else 1) for each in self.sections[: self.sections.index(section)]
        )
        for done, item in enumerate(section.items()):
            if done % 100 == 0:
                progress(stage, (before + done / (5 if section.is_index else 1)) / total)
            yield item

    def word(self, text: str) -> str:
        """A heading, in the wording that the style gives it."""
        return printable(self.style.word(text))

    def heading(self, letter: str, language: str) -> str:
        """“Ng ng” for ng; a script without capitals has the letter once."""
        capitals = {small: big for big, small in self.dictionary.profile(language).rules.case_pairs.items()}
        capital = (capitals.get(letter[0]) or letter[0].title()) + letter[1:]
        return letter if capital == letter else f"{capital} {letter}"

    def prose(self, text: str) -> list[ProseBlock]:
        lines = [line for typed in text.splitlines() if (line := printable(typed).strip())]
        return [
            ProseBlock(line.removeprefix("# "), bool(runs_right_to_left(line)), line.startswith("# "))
            for line in lines
        ]

    def abbreviations(self) -> list[tuple[str, str]]:
        """Those that were printed, so it is asked after the entries are set."""
        used = self.layout.abbreviations.items() if self.edition.abbreviations else ()
        return sorted(((printable(a), printable(b)) for a, b in used), key=lambda pair: pair[0].casefold())

    def picture(self, name: str, headword: str) -> Picture | None:
        """None, and a line in the report, if it is missing or unreadable."""
        path = self.dictionary.media.path(name)
        picture = prepare(path) if path else None
        if picture is None:
            self.miss(name, headword)
        return picture

    def miss(self, name: str, headword: str) -> None:
        self._missing_files.setdefault(name, headword)

    def problems(self) -> list[Message]:
        """What the publication lacks."""
        found = [
            tr(
                "“{name}” in “{headword}” is missing from {folder} or cannot be read.",
                name=name,
                headword=headword,
                folder=self.dictionary.media.folder.name,
            )
            for name, headword in self._missing_files.items()
        ]
        found += [
            tr(
                "No installed font has {letter} (U+{code:04X}), first used in “{headword}”. "
                "Its code is printed instead: install a font that has it.",
                letter=letter,
                code=ord(letter),
                headword=headword,
            )
            for letter, headword in self.missing_letters.items()
        ]
        if count := self.contents.withheld:
            found.append(
                tr(
                    "Entries left out, whole or in part, by “Do not publish in: Main Dictionary”: {count:,}.",
                    count=count,
                )
            )
        if count := self.contents.without_headword:
            found.append(tr("Entries left out because they have no headword: {count:,}.", count=count))
        return found
