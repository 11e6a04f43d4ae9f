"""A token a line: vertical files with structures and any columns, and plain word-and-tag lists."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import unescape
from itertools import chain

from lexapp.messages import plural, tr
from lexapp.readers.batch import Batch, TextStart
from lexapp.readers.source import Source
from lexapp.readers.token_stream import BadItemError, Mark, Syntax, read_stream

SUFFIXES = (".vrt", ".vert", ".vertical")
_STRUCTURE = re.compile(r"""<(/?)([A-Za-z_][\w:.-]*)((?:\s.*|/)?)>|<[?!].*>""")
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,6}|#x[0-9a-fA-F]{1,5});")
_TAG = re.compile(r"[A-Z](?:[A-Z0-9_$.:+-][!-~]{0,40})?|Punc\w*|[.,:$()#]|``|''|-[LR]RB-")
_DECLARATION = re.compile(r"<!-- #vrt positional-attributes: (.*?) ?-->")
# In order of preference, for a file that has several.
_TEXT_ELEMENTS = ("text", "doc", "document", "article", "file")
_BREAKING = {"s", "sentence", "p", "paragraph", "head", "u", "div", "chapter", "corpus", *_TEXT_ELEMENTS}
_COLUMN_NAMES = {
    "word": "word", "token": "word", "form": "word", "wordform": "word", "words": "word",
    "tag": "tag", "pos": "tag", "upos": "tag", "postag": "tag", "pos tag": "tag", "part of speech": "tag",
    "lemma": "lemma",
}  # fmt: skip


def looks_vertical(lines: Sequence[str], suffix: str) -> bool:
    tokens = [line for line in lines if _is_token(line)]
    if suffix in SUFFIXES or not tokens:
        return suffix in SUFFIXES
    if _header(lines):
        return True
    separator = _separator(tokens)
    rows = [_fields(line, separator) for line in tokens]
    if any(line.rstrip() in ("<s>", "</s>") for line in lines) and all(len(row) == 1 for row in rows):
        return len(rows) > 2 * sum(line.rstrip() == "</s>" for line in lines) and not any(
            "<" in line[1:] for line in tokens
        )
    if separator:
        tagged = [row for row in rows if len(row) > 1 and _could_be_token(row)]
    else:
        tagged = [row for row in rows if 1 < len(row) <= 4 and any(map(looks_like_tag, row[1:3]))]
        if len(rows) <= 2 or all(row[0].isupper() for row in tagged):
            return False
    return len(tagged) > 0.7 * len(rows) or (bool(separator) and len(tagged) == len(rows) - 1 > 0)


def looks_like_tag(text: str) -> bool:
    """Capitals as in NOUN, N10 and COPp, or the signs that tag punctuation in some sets."""
    return _TAG.fullmatch(text) is not None


def _could_be_token(row: Sequence[str]) -> bool:
    return (
        bool(row[0] and row[1])
        and row[0].count(" ") < 4
        and any(" " not in field for field in row[1:3])
        and max(map(len, row[:2])) < 200
    )


def read_vertical(source: Source, blocks: Iterable[str]) -> Iterator[Batch]:
    blocks = source.whole_lines(blocks)
    first = next(blocks, "")
    lines = first.split("\n")
    names, skipped = _header(lines) or ([], 0)
    parser = _Parser(source, lines[skipped : skipped + 3000], names, first)
    syntax = Syntax(
        parser.columns,
        one_a_line=lambda block: block,
        parse=parser.parse,
        ends_at_punctuation=not parser.marks_sentences,
        has_glue="<g/>" in first,
    )
    return read_stream(source, chain(["\n".join(lines[skipped:])], blocks), syntax, skipped + 1)


class _Parser:
    """Learns a file's habits from its first lines."""

    def __init__(self, source: Source, lines: Sequence[str], names: Sequence[str], head: str) -> None:
        self._source = source
        tokens = [line for line in lines if _is_token(line)]
        self._separator = _separator(tokens)
        rows = [_fields(line, self._separator) for line in tokens]
        if declared := _DECLARATION.search(head):
            names = _column_names(["word", *declared[1].replace("/", "").split()[1:]])
        widths = Counter(map(_filled, rows))
        self._width = len(names) or max(widths, key=widths.__getitem__, default=1)
        if not names and any(_filled(row) > self._width for row in rows) and len(set(map(len, rows))) == 1:
            self._width = max(widths)  # a last column that is often empty
        self.columns = names or _guess_columns([row for row in rows if len(row) >= self._width], self._width)
        self._word = self.columns.index("word")

        structures = [
            found for line in lines if line[:1] == "<" and (found := _STRUCTURE.fullmatch(line.strip()))
        ]
        opened = Counter(found[2].lower() for found in structures if found[2] and not found[1])
        described = {found[2].lower() for found in structures if found[2] and "=" in found[3]}
        candidates = [name for name in _TEXT_ELEMENTS if name in described] or list(_TEXT_ELEMENTS)
        self._text_element = max(candidates, key=opened.__getitem__)
        self._escaped = bool(structures)
        self._has_sentences = bool(opened["s"] or opened["sentence"])
        inner = "\n".join(line.strip() for line in lines).strip()
        self.marks_sentences = self._has_sentences or (
            "\n\n" in inner and inner.count("\n\n") > len(tokens) // 300
        )

    def parse(self, line: str) -> Sequence[str] | Mark | TextStart:
        fields = line.split(self._separator)
        if len(fields) != self._width or line[:1] in "<#" or " " in line or "" in fields:
            if not _is_token(line):
                return self._structure(line.strip())
            fields = _fields(line, self._separator)
            if not _filled(fields) <= self._width <= len(fields):
                raise BadItemError(
                    plural(
                        "this line has {count} column, the others have {width}. Correct it.",
                        "this line has {count} columns, the others have {width}. Correct it.",
                        _filled(fields),
                        width=self._width,
                    )
                )
            if not fields[self._word]:
                raise BadItemError(tr("this line has no word. Correct it."))
            del fields[self._width :]
        if self._escaped and "&" in line:
            return [_ENTITY.sub(lambda found: unescape(found[0]), field) for field in fields]
        return fields

    def _structure(self, line: str) -> Mark | TextStart:
        if not line:
            return Mark.NOTHING if self._has_sentences else Mark.BREAK
        found = _STRUCTURE.fullmatch(line)
        name = (found[2] or "").lower() if found else ""
        if found and name == self._text_element and not found[1]:
            metadata = {key: unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(found[3])}
            return self._source.start(text_name(metadata), metadata)
        return Mark.GLUE if name == "g" else Mark.BREAK if name in _BREAKING else Mark.NOTHING


def text_name(metadata: dict[str, str]) -> str:
    lowered = {key.lower(): value for key, value in metadata.items()}
    return next(
        (lowered[key] for key in ("id", "title", "name", "filename", "file", "url") if lowered.get(key)), ""
    )


def _is_token(line: str) -> bool:
    line = line.strip()
    if line.startswith("<"):
        return "\t" in line or not _STRUCTURE.fullmatch(line)
    return bool(line) and not (line.startswith("# ") and "\t" not in line and line.count(" ") > 1)


def _separator(tokens: Sequence[str]) -> str | None:
    """A tab, or None for spaces."""
    return "\t" if 2 * sum("\t" in line.strip() for line in tokens) >= len(tokens) else None


def _fields(line: str, separator: str | None) -> list[str]:
    return [field.strip(" ") for field in line.split(separator)]


def _filled(fields: Sequence[str]) -> int:
    return max((index + 1 for index, field in enumerate(fields) if field), default=0)


def _header(lines: Sequence[str]) -> tuple[list[str], int] | None:
    """The names in a header row, and the number of lines up to and including it."""
    for index, line in enumerate(lines[:8]):
        cells = line.rstrip().split("\t")
        if names := header_columns(cells):
            return names, index + 1
    return None


def header_columns(cells: Sequence[str]) -> list[str]:
    """The column names, if these cells head a word and a tag column."""
    names = _column_names(cells)
    # The second "word" of `word POS word` shows it to be a token and its lemma.
    return (
        names if {"word", "tag"} <= set(names) and not any(name.startswith("word_") for name in names) else []
    )


def _column_names(cells: Sequence[str]) -> list[str]:
    names: list[str] = []
    for index, cell in enumerate(cells):
        own = re.sub(r"\W+", "_", cell.strip().lower()).strip("_") or f"column{index + 1}"
        name = _COLUMN_NAMES.get(cell.strip().lower(), own)
        names.append(name if name not in names else own if own not in names else f"{own}_{index + 1}")
    return names


def _guess_columns(rows: Sequence[Sequence[str]], width: int) -> list[str]:
    """The word comes first. The lemma is the column most like it, and the tag is the first other one."""
    names = ["word", *(f"column{index + 1}" for index in range(1, width))]
    words = [row for row in rows if row[0].isalpha()]
    likeness = [0, *(sum(_alike(row[0], row[index]) for row in words) for index in range(1, width))]
    best = max(range(width), key=likeness.__getitem__)
    if likeness[best] > 0.5 * len(words) and (width > 2 or len(words) > 20):
        names[best] = "lemma"
    elif width > 2 and not any(looks_like_tag(row[2]) for row in words):
        names[2] = "lemma"
    if free := [index for index in range(1, width) if names[index] != "lemma"]:
        names[free[0]] = "tag"
    return names


def _alike(word: str, lemma: str) -> bool:
    return lemma.lower()[:3] in word.lower() and bool(lemma) and (lemma == word or not lemma.isupper())
