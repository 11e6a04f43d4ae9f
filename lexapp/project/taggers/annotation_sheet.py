"""Sentences to tag in a spreadsheet, for annotators without the program.

The first sheet has an index, a word a row and its candidate tags in order; the leftmost tag counts. A hidden
sheet ties each index to its sentence, so that sorting and a spreadsheet's own corrections do no harm.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.formats.outgoing import allowed
from lexapp.messages import Message, tr
from lexapp.project.taggers.sentences import Sentence
from lexapp.readers.tables import read_sheets
from lexapp.tagging import Tagger

VERSION = 1
BREAK = "<utt>"
_WORDS, _TAGS, _KEY = "Words", "Tags", "lexapp"
_CANDIDATES = 6
_AMBIGUOUS, _UNKNOWN = "C6EFCE", "D9D9D9"
# For each word of a sentence: its tags in order of likelihood, and whether the word is known.
Options = Sequence[tuple[list[str], bool]]


def candidates(
    sentences: Sequence[Sentence],
    listed: Mapping[str, Sequence[str]],
    tagger: Tagger | None,
    fold: Callable[[str], str],
) -> list[Options]:
    chances = iter(tagger.probabilities([each.words for each in sentences]).tolist() if tagger else ())
    found: list[Options] = []
    for sentence in sentences:
        own = []
        for word in sentence.words:
            odds = dict(zip(tagger.tags, next(chances), strict=True)) if tagger else {}
            allowed_tags = listed.get(fold(word), ())
            best = sorted(odds, key=odds.__getitem__, reverse=True)
            likely = [tag for place, tag in enumerate(best[:4]) if not place or odds[tag] > 0.05]
            tags = sorted(dict.fromkeys([*allowed_tags, *likely]), key=lambda tag: -odds.get(tag, 0))
            known = bool(allowed_tags or (tagger and tagger.knows(word)))
            own.append((tags, known or not any(map(str.isalpha, word))))
        found.append(own)
    return found


def write_sheet(
    path: Path,
    sentences: Sequence[Sentence],
    options: Sequence[Options],
    meanings: Mapping[str, str],
    right_to_left: bool = False,
) -> None:
    """`meanings` has every tag of the set."""
    from openpyxl import Workbook
    from openpyxl.styles import Font, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    words, tags, key = (workbook.create_sheet(name) for name in (_WORDS, _TAGS, _KEY))

    def append(sheet: Any, number: int, values: Sequence[object], colour: str = "") -> None:
        for column, value in enumerate(values, 1):
            cell = sheet.cell(number, column, allowed(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            if colour and column in (2, 3):
                cell.fill = PatternFill("solid", fgColor=colour)

    append(
        words,
        1,
        [
            tr("Index"),
            tr("Word"),
            tr("Tag"),
            *(tr("Or {number}", number=n) for n in range(2, _CANDIDATES + 1)),
        ],
    )
    append(key, 1, ["version", VERSION])
    index = 0
    for place, (sentence, own) in enumerate(zip(sentences, options, strict=True), 2):
        append(key, place, [index + 1, json.dumps([sentence.reference, sentence.held, sentence.words])])
        for word, (choices, known) in [*zip(sentence.words, own, strict=True), (BREAK, ([], True))]:
            index += 1
            append(
                words,
                index + 1,
                [index, word, *(choices[:_CANDIDATES] or [""])],
                _UNKNOWN if not known else _AMBIGUOUS if len(choices) > 1 else "",
            )
    for number, values in enumerate([(tr("Tag"), tr("Meaning (add new tags below)")), *meanings.items()], 1):
        append(tags, number, values)
    choice = DataValidation("list", formula1=f"={_TAGS}!$A$2:$A${len(meanings) + 200}", allow_blank=True)
    choice.add(f"C2:C{index + 1}")
    words.add_data_validation(choice)
    for sheet in (words, tags):
        sheet.freeze_panes = "A2"
        sheet.column_dimensions["B"].width = 32
        for cell in sheet[1]:
            cell.font = Font(bold=True)
    words.sheet_view.rightToLeft = right_to_left
    key.sheet_state = "hidden"
    with replacing(path) as draft:
        workbook.save(draft)


@dataclass
class Returned:
    sentences: list[Sentence] = field(default_factory=list)
    # Tag -> meaning, of those on the tag sheet.
    tags: dict[str, str] = field(default_factory=dict)
    problems: list[Message] = field(default_factory=list)
    # How many words two annotators both tagged, and where they disagree. Such a word is left without a tag.
    compared: int = 0
    disputes: list[Message] = field(default_factory=list)


def _one_word(tag: str) -> str:
    return "_".join(tag.split())


def read_sheet(path: Path) -> Returned:
    """A word whose row is gone or whose tag is unknown is left without a tag, and the rest is kept."""
    sheets = {name: [[cell.strip() for cell in row] for row in rows] for name, rows in read_sheets(path)}
    try:
        if int(sheets[_KEY][0][1]) > VERSION:
            raise LexappError(tr("{path} is from a newer version of lexapp. Update lexapp.", path=path))
        sent = [(int(row[0]), json.loads(row[1])) for row in sheets[_KEY][1:] if any(row)]
        result = Returned(
            tags={_one_word(row[0]): "".join(row[1:2]) for row in sheets[_TAGS][1:] if row and row[0]}
        )
        rows = sheets[_WORDS]
    except (KeyError, ValueError, IndexError) as error:
        raise LexappError(
            tr(
                "{path} is not a tagging sheet from lexapp, or has lost one of its sheets. Save it as "
                "XLSX with all of them.",
                path=path,
            )
        ) from error
    spelled = {tag.casefold(): tag for tag in result.tags}
    by_index: dict[int, tuple[int, list[str]]] = {}
    for number, row in enumerate(rows, 1):
        if row and row[0].isdecimal() and by_index.setdefault(int(row[0]), (number, row))[0] != number:
            result.problems.append(
                tr(
                    "Cell A{row}: the index {index} is there twice. The first row counts.",
                    row=number,
                    index=row[0],
                )
            )
    for first, (reference, held, words) in sent:
        tags = []
        for index, word in enumerate(words, first):
            number, row = by_index.get(index, (0, []))
            column, typed = next(
                ((column, _one_word(cell)) for column, cell in enumerate(row[2:26], 2) if cell), (2, "")
            )
            tags.append(typed if typed in result.tags else spelled.get(typed.casefold(), ""))
            if not number:
                result.problems.append(
                    tr(
                        "The row with index {index} (“{word}”) has been deleted. That word stays without "
                        "a tag.",
                        index=index,
                        word=word,
                    )
                )
            elif row[1:2] != [allowed(word).strip()]:
                result.problems.append(
                    tr(
                        "Cell B{row}: “{word}” has become “{other}”. The word is kept as it was sent.",
                        row=number,
                        word=word,
                        other="".join(row[1:2]),
                    )
                )
            if typed and not tags[-1]:
                result.problems.append(
                    tr(
                        "Cell {cell}: “{tag}” is not on the sheet of tags. That word stays without a tag.",
                        cell=f"{chr(ord('A') + column)}{number}",
                        tag=typed,
                    )
                )
        if any(tags):
            result.sentences.append(Sentence(reference, words, tags, [""] * len(words), held))
    return result


def read_sheets_of(paths: Sequence[Path]) -> Returned:
    """Several annotators' sheets as one."""
    combined = Returned()
    versions: dict[str, list[Sentence]] = {}
    for path in paths:
        returned = read_sheet(path)
        combined.tags |= returned.tags
        combined.problems += [
            tr("{file}: {problem}", file=path.name, problem=each) for each in returned.problems
        ]
        for sentence in returned.sentences:
            versions.setdefault(sentence.reference, []).append(sentence)
    for first, *others in versions.values():
        tags = []
        for word, *given in zip(first.words, first.tags, *(each.tags for each in others), strict=False):
            answers = list(filter(None, given))
            distinct = list(dict.fromkeys(answers))
            combined.compared += len(answers) > 1
            if len(distinct) > 1:
                combined.disputes.append(
                    tr(
                        "{word}: {tags} — {sentence}",
                        word=word,
                        tags=" / ".join(distinct),
                        sentence=" ".join(first.words),
                    )
                )
            tags.append(distinct[0] if len(distinct) == 1 else "")
        combined.sentences.append(replace(first, tags=tags))
    return combined
