"""CoNLL-U. Tokens are the syntactic words; a multiword token becomes a whole; empty nodes are left out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lexapp.messages import plural, tr
from lexapp.readers.assembly import SentenceCollector
from lexapp.readers.batch import Batch
from lexapp.readers.source import Source

COLUMNS = ("word", "lemma", "tag", "xpos", "feats", "head", "deprel")
SPACE_ESCAPES = {"\\s": " ", "\\t": "\t", "\\n": " ", "\\r": "", "\\p": "|", "\\\\": "\\"}
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_BATCH_TOKENS = 100_000


def looks_like_conllu(lines: Sequence[str]) -> bool:
    rows = [line.split("\t") for line in lines if line.strip() and not line.startswith("#")]
    return 2 * sum(len(row) >= 10 and bool(_ID.fullmatch(row[0])) for row in rows) > len(rows)


def read_conllu(source: Source, blocks: Iterable[str]) -> Iterator[Batch]:
    collector = SentenceCollector(COLUMNS)
    collector.start_text(source.start())
    for comments, sentence in _sentences(source, blocks):
        if len(collector.rows) >= _BATCH_TOKENS:
            yield from map(_with_tags, collector.take())
        if "newdoc" in comments or "newdoc id" in comments:
            metadata = {
                key.removeprefix("meta::"): comments[key] for key in comments if key.startswith("meta::")
            }
            name = comments.get("newdoc id", "")
            collector.start_text(source.start(name, {"id": name} | metadata))
        collector.add(sentence.rows, sentence.spacing(comments.get("text", "")), sentence.wholes)
    yield from map(_with_tags, collector.take())


def _with_tags(batch: Batch) -> Batch:
    """A file without universal tags is tagged by its own."""
    if "tag" in batch.columns or "xpos" not in batch.columns:
        return batch
    return replace(batch, columns={**batch.columns, "tag": batch.columns["xpos"]})


class _Sentence:
    def __init__(self) -> None:
        self.rows: list[list[str]] = []
        self.wholes: dict[int, tuple[int, str]] = {}
        # Each written word: its form, its last token and its MISC column.
        self.written: list[tuple[str, int, str]] = []

    def spacing(self, text: str) -> list[str]:
        """What stands after each token: as in the sentence's text if that fits, else as MISC says."""
        after = [""] * len(self.rows)
        for _, last, misc in self.written:
            after[last] = " " if "Space" not in misc else _recorded_space(misc)
        if not text or text == "".join([form + after[last] for form, last, _ in self.written]).rstrip():
            return after
        aligned, end, previous = after.copy(), 0, -1
        for form, last, _ in self.written:
            start = text.find(form, end, end + len(form) + 20)
            if start < 0 or any(map(str.isalnum, text[end:start])):
                return after
            aligned[previous] = text[end:start]
            end, previous = start + len(form), last
        return aligned


def _recorded_space(misc: str) -> str:
    for note in misc.split("|"):
        if note == "SpaceAfter=No":
            return ""
        if note.startswith("SpacesAfter="):
            return re.sub(r"\\u[0-9A-Fa-f]{4}|\\.", _unescape, note.partition("=")[2])
    return " "


def _unescape(escape: re.Match[str]) -> str:
    return SPACE_ESCAPES.get(escape[0], chr(int(escape[0][2:], 16)) if len(escape[0]) > 2 else " ")


def _sentences(source: Source, blocks: Iterable[str]) -> Iterator[tuple[dict[str, str], _Sentence]]:
    comments: dict[str, str] = {}
    sentence = _Sentence()
    # covered: the tokens before this one belong to a multiword token
    covered = number = 0
    lines = (line for block in source.whole_lines(blocks) for line in block.split("\n")[:-1])
    for number, line in enumerate(lines, 1):
        fields = line.split("\t")
        is_word = len(fields) == 10 and fields[0].isdecimal() and fields[1]
        if sentence.rows and (
            fields[0] == "1" or (not is_word and fields[0].strip()[:2] in ("", "# ", "1-"))
        ):
            _check_complete(source, sentence, covered, number)
            yield comments, sentence
            comments, sentence, covered = {}, _Sentence(), 0
        if not is_word:
            if line.startswith("#"):
                key, _, value = line[1:].partition("=")
                comments[key.strip()] = value.strip()
                continue
            if not line.strip():
                continue
            found = _checked_id(source, fields, number)
            if found[2] == "-":
                covered = len(sentence.rows) + int(found[3]) - int(found[1]) + 1
                sentence.wholes[len(sentence.rows)] = (covered, fields[1])
                sentence.written.append((fields[1], covered - 1, fields[9]))
            if found[2]:
                continue
        if len(sentence.rows) >= covered:
            sentence.written.append((fields[1], len(sentence.rows), fields[9]))
        sentence.rows.append(fields[1:8])
    _check_complete(source, sentence, covered, number)
    yield comments, sentence


def _checked_id(source: Source, fields: list[str], number: int) -> re.Match[str]:
    if len(fields) < 10 or any(map(str.strip, fields[10:])):
        raise source.error(
            plural(
                "this line has {count} column, and CoNLL-U has 10. Correct it.",
                "this line has {count} columns, and CoNLL-U has 10. Correct it.",
                len(fields),
            ),
            number,
        )
    found = _ID.fullmatch(fields[0].strip())
    if not found or not fields[1] or (found[2] == "-" and int(found[3]) < int(found[1])):
        raise source.error(tr("this line does not start with a word's number and form. Correct it."), number)
    return found


def _check_complete(source: Source, sentence: _Sentence, covered: int, number: int) -> None:
    starts = [*sentence.wholes, len(sentence.rows)]
    if covered and any(
        end > start for (end, _), start in zip(sentence.wholes.values(), starts[1:], strict=True)
    ):
        raise source.error(
            tr("the sentence that ends here lacks words of a multiword token. Add them."), number
        )
