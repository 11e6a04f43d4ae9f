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
from lexapp.messages import tr
from lexapp.project.taggers.annotation import Sentence
from lexapp.readers.tables import read_sheets
from lexapp.tagging import Tagger

VERSION = 1
BREAK = "<utt>"
_WORDS, _TAGS, _KEY = "Words", "Tags", "lexapp"
_CANDIDATES = 6
_AMBIGUOUS, _UNKNOWN = "C6EFCE", "D9D9D9"


def candidates(
    sentences: Sequence[Sentence],
    listed: Mapping[str, Sequence[str]],
    tagger: Tagger | None,
    fold: Callable[[str], str],
) -> list[list[tuple[list[str], bool]]]:
    """For each word, its tags in order of likelihood, and whether the word is known."""
    chances = iter(tagger.probabilities([each.words for each in sentences]).tolist() if tagger else ())
    found = []
    for sentence in sentences:
        own = []
        for word in sentence.words:
            odds = dict(zip(tagger.tags, next(chances), strict=True)) if tagger else {}
            allowed_tags = listed.get(fold(word), ())
            best = sorted(odds, key=odds.__getitem__, reverse=True)
            likely = [tag for place, tag in enumerate(best[:4]) if not place or odds[tag] > 0.05]
            tags = sorted(dict.fromkeys([*allowed_tags, *likely]), key=lambda tag: -odds.get(tag, 0))
            own.append((tags, bool(allowed_tags) or not any(map(str.isalpha, word))))
        found.append(own)
    return found


def write_sheet(
    path: Path,
    sentences: Sequence[Sentence],
    options: Sequence[Sequence[tuple[list[str], bool]]],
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

    append(words, 1, ["Index", "Word", "Tag", *(f"Or {n}" for n in range(2, _CANDIDATES + 1))])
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
    for number, values in enumerate([("Tag", "Meaning (add new tags below)"), *meanings.items()], 1):
        append(tags, number, values)
    choice = DataValidation("list", formula1=f"={_TAGS}!$A$2:$A${len(meanings) + 200}", allow_blank=True)
    choice.add(f"C2:C{index + 1}")
    words.add_data_validation(choice)
    for sheet in (words, tags):
        sheet.freeze_panes, sheet.column_dimensions["B"].width = "A2", 32
        for cell in sheet[1]:
            cell.font = Font(bold=True)
    words.sheet_view.rightToLeft, key.sheet_state = right_to_left, "hidden"
    with replacing(path) as draft:
        workbook.save(draft)


@dataclass
class Returned:
    sentences: list[Sentence] = field(default_factory=list)
    # Tag -> meaning, of those on the tag sheet.
    tags: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def read_sheet(path: Path) -> Returned:
    """A word whose row is gone or whose tag is unknown is left without a tag, and the rest is kept."""
    sheets = {name: [[cell.strip() for cell in row] for row in rows] for name, rows in read_sheets(path)}
    try:
        if int(sheets[_KEY][0][1]) > VERSION:
            raise LexappError(tr("{path} is from a newer version of lexapp. Update lexapp.", path=path))
        sent = [(int(row[0]), json.loads(row[1])) for row in sheets[_KEY][1:] if any(row)]
        result = Returned(tags={row[0]: "".join(row[1:2]) for row in sheets[_TAGS][1:] if row and row[0]})
        rows = sheets[_WORDS]
    except (KeyError, ValueError, IndexError) as error:
        raise LexappError(
            tr(
                "{path} is not a tagging sheet from lexapp, or has lost one of its sheets. Save it as "
                "XLSX with all of them.",
                path=path,
            )
        ) from error
    spelled, by_index = {tag.casefold(): tag for tag in result.tags}, dict[int, tuple[int, list[str]]]()
    for number, row in enumerate(rows, 1):
        if row and row[0].isdecimal() and by_index.setdefault(int(row[0]), (number, row))[0] != number:
            result.problems.append(
                f"Cell A{number}: the index {row[0]} is there twice. The first row counts."
            )
    for first, (reference, held, words) in sent:
        tags = []
        for index, word in enumerate(words, first):
            number, row = by_index.get(index, (0, []))
            column, typed = next(
                ((column, cell) for column, cell in enumerate(row[2:26], 2) if cell), (2, "")
            )
            tags.append(typed if typed in result.tags else spelled.get(typed.casefold(), ""))
            if not number:
                result.problems.append(
                    f"The row with index {index} (“{word}”) has been deleted. That word stays without a tag."
                )
            elif row[1:2] != [allowed(word).strip()]:
                result.problems.append(
                    f"Cell B{number}: “{word}” has become “{''.join(row[1:2])}”. The word is kept as it "
                    f"was sent."
                )
            if typed and not tags[-1]:
                result.problems.append(
                    f"Cell {chr(65 + column)}{number}: “{typed}” is not on the sheet of tags. That word "
                    f"stays without a tag."
                )
        if any(tags):
            result.sentences.append(Sentence(reference, words, tags, [""] * len(words), held))
    return result


def read_sheets_of(paths: Sequence[Path]) -> tuple[Returned, int, list[tuple[str, str, str, str]]]:
    """Several annotators' sheets as one; how many words two of them tagged; and where they disagree, as
    word, its sentence and the two tags. Such a word is left without a tag."""
    together, merged = Returned(), dict[str, Sentence]()
    compared, disputes = 0, []
    for path in paths:
        returned = read_sheet(path)
        together.tags |= returned.tags
        together.problems += [f"{path.name}: {problem}" for problem in returned.problems]
        for sentence in returned.sentences:
            if earlier := merged.get(sentence.reference):
                pairs = list(zip(earlier.words, earlier.tags, sentence.tags, strict=False))
                compared += sum(bool(one and other) for _, one, other in pairs)
                disputes += [
                    (word, " ".join(earlier.words), one, other)
                    for word, one, other in pairs
                    if one and other and one != other
                ]
                sentence = replace(
                    earlier,
                    tags=["" if one and other and one != other else one or other for _, one, other in pairs],
                )
            merged[sentence.reference] = sentence
    together.sentences = list(merged.values())
    return together, compared, disputes
