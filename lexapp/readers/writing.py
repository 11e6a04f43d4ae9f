"""Batches out as word_TAG text, a vertical file or CoNLL-U."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.readers.assembly import strings_of, written_sentences, written_tokens
from lexapp.readers.batch import Batch, Column, TextStart
from lexapp.readers.conllu import COLUMNS

FORMATS = {".txt": "word_TAG", ".vrt": "vertical", ".vert": "vertical", ".conllu": "conllu"}


def write_texts(path: Path, batches: Iterable[Batch], format_name: str | None = None) -> None:
    """Writes the file whole or not at all, in one of FORMATS; by default the one its name ends in."""
    format_name = format_name or FORMATS.get(path.suffix.lower())
    if not format_name:
        raise LexappError(
            tr("{path}: the name must end in one of {endings}.", path=path, endings=", ".join(FORMATS))
        )
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(formatted(batches, format_name))


def formatted(batches: Iterable[Batch], format_name: str) -> Iterator[str]:
    writers = {"word_TAG": _word_tag, "vertical": _vertical, "conllu": _conllu}
    if format_name not in writers:
        raise LexappError(
            tr(
                "There is no format “{format_name}”. Choose one of {formats}.",
                format_name=format_name,
                formats=", ".join(writers),
            )
        )
    return writers[format_name](batches)


def _cells(batch: Batch, name: str, missing: str = "_", space: str = " ") -> list[str]:
    """A column's value for each token, never empty and with nothing that would end a line or a field."""
    if name not in batch.columns:
        return [missing] * len(batch.space_after)
    column = batch.columns[name]
    return strings_of(
        Column([re.sub(r"[ \t\r\n]", space, value) or missing for value in column.values], column.ids)
    )


def _sentences(batch: Batch) -> Iterator[tuple[TextStart | None, int, int]]:
    texts = {text.sentence: text for text in batch.texts}
    for index, (start, end) in enumerate(pairwise(batch.bounds.tolist())):
        yield texts.get(index), start, end


def _word_tag(batches: Iterable[Batch]) -> Iterator[str]:
    for batch in batches:
        pairs = list(
            map(
                "_".join,
                zip(_cells(batch, "word", space="\xa0"), _cells(batch, "tag", "X", "-"), strict=True),
            )
        )
        yield from (" ".join(pairs[start:end]) + "\n" for _, start, end in _sentences(batch))


def _vertical(batches: Iterable[Batch]) -> Iterator[str]:
    names: list[str] = []
    closing = ""
    for batch in batches:
        if not names:
            names = list(
                dict.fromkeys(
                    name for name in ("word", "tag", "lemma", *batch.columns) if name in batch.columns
                )
            )
            yield f"<!-- #vrt positional-attributes: {' '.join(names)} -->\n"
        rows = zip(*(_cells(batch, name) for name in names), strict=True)
        lines = [
            escape("\t".join(row)) + ("\n" if space else "\n<g/>\n")
            for row, space in zip(rows, batch.space_after.tolist(), strict=True)
        ]
        for text, start, end in _sentences(batch):
            if text:
                attributes = {
                    re.sub(r"\W+|^(?=\d)", "_", key): value for key, value in text.metadata.items()
                } | {"id": text.name}
                yield (
                    closing
                    + "<text"
                    + "".join(f" {key}={quoteattr(value)}" for key, value in attributes.items())
                    + ">\n"
                )
                closing = "</text>\n"
            yield "<s>\n" + "".join(lines[start:end]) + "</s>\n"
    yield closing


def _conllu(batches: Iterable[Batch]) -> Iterator[str]:
    number = 0
    for batch in batches:
        rows = list(map("\t".join, zip(*(_cells(batch, name) for name in COLUMNS), strict=True)))
        after = written_tokens(batch)[1]
        for (text, start, end), written in zip(_sentences(batch), written_sentences(batch), strict=True):
            comments = (
                {"newdoc id": text.name} | {f"meta::{key}": value for key, value in text.metadata.items()}
                if text
                else {}
            )
            comments |= {"sent_id": str(number := number + 1), "text": written}
            lines = [" ".join(f"# {key} = {value}".splitlines()) for key, value in comments.items()]
            covered = start
            for position in range(start, end):
                last, form = batch.wholes.get(position, (position + 1, ""))
                misc = "SpaceAfter=No" if not after[last - 1] and last < end and position >= covered else "_"
                row = rows[position]
                if last > position + 1:
                    lines.append(f"{position - start + 1}-{last - start}\t{form}" + "\t_" * 7 + f"\t{misc}")
                    covered, misc = last, "_"
                elif form:  # CoNLL-U has no range of one word, but lets a form hold a space
                    row = form + row[row.index("\t") :]
                lines.append(f"{position - start + 1}\t{row}\t_\t{misc}")
            yield "\n".join(lines) + "\n\n"
