"""TEI and other XML, as running text or with a tag on each word."""

import re
from collections.abc import Iterator

from lexapp.readers.assembly import SentenceCollector
from lexapp.readers.batch import Batch, TextStart
from lexapp.readers.flow import JOIN, Role, flow
from lexapp.readers.safe_xml import Element, local_name, parse
from lexapp.readers.source import Piece, Prose, Source
from lexapp.readers.vertical import text_name
from lexapp.text import Profile
from lexapp.text.sentences import ENDS_SENTENCE


def _names(names: str) -> frozenset[str]:
    return frozenset(names.lower().split())


_TEXTS = ("tei", "tei.2", "bncdoc", "doc", "document", "article", "text", "post", "record", "item", "page")
_HEADERS = _names("teiHeader header metadata meta")
_SKIPPED = _HEADERS | _names("facsimile standOff fw del script style figDesc desc rdg binaryObject")
_BLOCKS = _names(
    "p s sentence head div ab lg item list row cell u sp speaker stage body text para li h1 h2 h3"
)
_SENTENCES = _names("s sentence")
_TOKENS = _names("w pc c tok token word wf")
_INLINE = _TOKENS | _names(
    """a abbr add app b choice corr date em emph expan foreign g hi i l lem mw name num orgName orig persName
    placeName q ref reg rs said seg sic span strong sub subst sup supplied term unclear"""
)
_TAG_ATTRIBUTES = ("upos", "pos", "tag", "c5", "ana", "msd", "type")
_HEADER_FIELDS = ("title", "author", "date", "publisher", "genre")


def looks_like_xml(head: str) -> bool:
    return bool(
        re.match(r"\s*<(?:\?xml|!DOCTYPE|!--|([A-Za-z][\w:.-]*)(?=[\s>])(?s:.*)</[A-Za-z])", head[:20_000])
    )


def read_xml(source: Source, profile: Profile) -> Iterator[Piece]:
    root = parse(source.read(), source.location)
    for element, start in _texts(root, source):
        source.report(0)
        tokens = [token for token in element.iter() if _name(token) in _TOKENS and _tag(token)]
        if tokens and 2 * sum(len(_content(token)) for token in tokens) > len(
            "".join(flow(element, _Roles().of).split())
        ):
            yield from _TaggedText(profile, start).read(element)
        else:
            yield Prose(flow(element, _Roles().of), start)


def _name(element: Element) -> str:
    return local_name(element).lower()


def _texts(root: Element, source: Source) -> Iterator[tuple[Element, TextStart]]:
    """The documents in a file, and then whatever text lies outside them."""
    present = {_name(element) for element in root.iter()}
    kind = next(
        (name for name in _TEXTS if name in present and (name in _TEXTS[:3] or name != _name(root))), ""
    )
    documents = [element for element in root.iter() if _name(element) == kind]
    if kind not in _TEXTS[:6]:  # these are documents only where they say who they are
        documents = [element for element in documents if element.attrib and element.getparent() is root]
    if len(documents) < 2 or documents[0] is root:
        yield root, source.start(metadata=_metadata(root) | (_metadata(documents[0]) if documents else {}))
        return
    outermost = [
        element for element in documents if all(_name(above) != kind for above in element.iterancestors())
    ]
    for number, element in enumerate(outermost, 1):
        metadata = _metadata(element)
        yield element, source.start(text_name(metadata) or f"{source.name}, text {number}", metadata)
        element.clear(keep_tail=True)
    yield root, source.start()


def _metadata(element: Element) -> dict[str, str]:
    metadata = {str(key).rpartition("}")[2]: str(value) for key, value in element.attrib.items()}
    metadata.pop("schemaLocation", None)
    for header in (child for child in element if _name(child) in _HEADERS):
        for field in header.iterdescendants():
            if _name(field) in _HEADER_FIELDS or (field.getparent() is header and not len(field)):
                value = _content(field) or field.get("when", "")
                if value and not metadata.get(_name(field)):
                    metadata[_name(field)] = value
    return metadata


def _content(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _tag(token: Element) -> str:
    if found := re.search(r"UPosTag=(\w+)", token.get("msd", "")):
        return found[1]
    return next((value.lstrip("#") for name in _TAG_ATTRIBUTES if (value := token.get(name))), "")


class _Roles:
    def __init__(self) -> None:
        self._mixed: dict[Element, bool] = {}

    def of(self, element: Element) -> Role | str:
        name, parent = _name(element), element.getparent()
        assert parent is not None
        if name in _SKIPPED or (_name(parent) == "choice" and element is not _chosen(parent)):
            return Role.SKIP
        if name in ("lb", "pb", "cb", "br"):
            return JOIN if element.get("break") == "no" else " "
        if name in ("note", "footnote"):
            return Role.ASIDE
        if name in ("w", "tok", "token", "word", "wf", "l") and not element.tail:
            following = element.getnext()
            if (
                following is not None
                and _name(following) == name
                and _content(following)[:1] not in tuple(".,;:!?")
            ):
                element.tail = " "
        if name in _BLOCKS:
            return Role.BLOCK
        # An unknown element is part of a sentence if there is text beside it.
        if parent not in self._mixed:
            self._mixed[parent] = any(
                text and text.strip() for text in (parent.text, *(child.tail for child in parent))
            )
        return Role.INLINE if name in _INLINE or self._mixed[parent] else Role.BLOCK


def _chosen(choice: Element) -> Element:
    """The text as written, but with its errors corrected."""
    return next((child for child in choice if _name(child) in ("corr", "orig", "abbr")), choice[0])


class _TaggedText:
    """Words in elements of their own. Any text between them is kept, untagged."""

    def __init__(self, profile: Profile, start: TextStart) -> None:
        self._profile = profile
        self._roles = _Roles()
        self._collector = SentenceCollector(("word", "tag", "lemma"))
        self._collector.start_text(start)
        self._rows: list[tuple[str, str, str]] = []
        self._after: list[str] = []
        self._asides: list[Element] = []
        self._joined = False

    def read(self, root: Element) -> Iterator[Batch]:
        self._asides.append(root)
        self._marks_sentences = any(_name(element) in _SENTENCES for element in root.iter())
        # Whether the words carry their own spaces, as in the British National Corpus.
        self._spaces_inside = any(_name(e) == "w" and (e.text or "").endswith(" ") for e in root.iter())
        for element in self._asides:
            self._walk(element)
            self._end_sentence()
        return self._collector.take()

    def _walk(self, element: Element) -> None:
        self._loose(element.text)
        for child in element:
            tail = child.tail
            role = self._roles.of(child)
            if role is Role.ASIDE:
                self._asides.append(child)
            elif role is not Role.SKIP and _name(child) in _TOKENS and (_tag(child) or not len(child)):
                self._token(child)
            elif isinstance(role, Role) and role is not Role.SKIP:
                breaks = _name(child) in _BLOCKS or (role is Role.BLOCK and not self._marks_sentences)
                self._end_sentence(breaks)
                self._walk(child)
                self._end_sentence(breaks)
            self._loose(tail)

    def _token(self, token: Element) -> None:
        written = "".join(token.itertext())
        word = " ".join(written.split()) or token.get("form", "")
        if not word:
            self._loose(" ")
            return
        closing = word[0] in ".,;:!?)]”»،؛؟" and not word[-1].isalnum()
        if self._after and (token.get("join") in ("left", "both") or closing):
            self._after[-1] = ""
        elif self._after and not self._spaces_inside and self._rows[-1][0] not in "([“«" and not self._joined:
            self._after[-1] = " "
        self._joined = token.get("join") in ("right", "both")
        self._rows.append(
            (word, _tag(token) or ("PUNCT" if closing else "_"), token.get("lemma") or token.get("hw") or "_")
        )
        self._after.append(" " if written.endswith(" ") else "")
        self._end_sentence(not self._marks_sentences and bool(ENDS_SENTENCE.fullmatch(word)))

    def _loose(self, text: str | None) -> None:
        for index, chunk in enumerate(re.split(r"\s+", text or "")):
            if index and self._after and not self._joined:
                self._after[-1] = " "
            for word in self._profile.words(chunk) if chunk else ():
                self._rows.append((word, "_", "_"))
                self._after.append("")
                self._joined = False

    def _end_sentence(self, ends: bool = True) -> None:
        if ends:
            self._collector.add(self._rows, self._after, {})
            self._rows, self._after = [], []
