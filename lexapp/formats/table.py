"""CSV, TSV and XLSX word lists: a row a sense."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from lexapp.dictionary import Field, Node
from lexapp.dictionary.editing import placed
from lexapp.formats.declaration import Format
from lexapp.formats.incoming import Edit, Incoming, Meaning, guess_field, readable
from lexapp.formats.marking import DRAFT
from lexapp.formats.outgoing import Outgoing
from lexapp.formats.package import Opening
from lexapp.formats.sheet import layout
from lexapp.formats.sheet.reading import entries_of
from lexapp.formats.sheet.writing import table_of
from lexapp.messages import tr
from lexapp.readers.tables import read_sheets, write_table

_LOOKED_AT = 30
# Any of these headings shows that lexapp exported the table.
_OURS = {layout.ENTRY_ID, layout.SENSE_ID, layout.CHECK, layout.DRAFTS}
_OF_ENTRY = (
    "headword",
    "pos",
    "pronunciation",
    "form",
    "variant",
    "etymology",
    "status",
    "sound",
    "frequency",
    "assignee",
)
_OF_EXAMPLE = ("example_translation", "source")
_ID = re.compile(r"(?i)(entry|lemma)?[\W_]*(id|guid|uuid)")
_HOMONYM = re.compile(r"(?i)hm|hom(onym|ograph)?[\W_]*(n|no|nr|number)?\.?")
_CLASSES = re.compile(r"(?i)(n|v[ti]?|adj|adv|pron|prep|conj|noun|verb|adjective|adverb)\.?")


def _write_text(outgoing: Outgoing, path: Path) -> None:
    _write(outgoing, path, ".tsv" if outgoing.path.suffix.lower() == ".tsv" else ".csv")


def _write(outgoing: Outgoing, path: Path, suffix: str) -> None:
    draft = path.with_suffix(suffix)
    write_table(draft, *table_of(outgoing))
    draft.replace(path)


def read(incoming: Incoming) -> Iterator[Node | Edit]:
    source = replace(incoming.package.main, report=lambda done: incoming.report(done // 4))
    starts = {name: list(islice(_trimmed(_filled(rows)), _LOOKED_AT)) for name, rows in read_sheets(source)}
    heads = {name: _header(start) for name, start in starts.items() if start}
    if not heads:
        raise source.error(tr("this table is empty."))
    # A workbook may open with a cover sheet, and may go on over further sheets with the same headings.
    main = max(heads, key=lambda name: (bool(heads[name][0]), bool(heads[name][0]) or len(starts[name])))
    (header, skipped), start = heads[main], starts[main]
    wanted = {name: skip for name, (own, skip) in heads.items() if name == main or (header and own == header)}
    body = (
        row
        for name, rows in read_sheets(source)
        if name in wanted
        for row in islice(_filled(rows), wanted[name], None)
    )
    if not _OURS.isdisjoint(header):
        return entries_of(incoming, header, body)
    return _WordList(incoming, header, start[skipped:]).entries(_trimmed(body))


def _filled(rows: Iterator[list[str]]) -> Iterator[list[str]]:
    return (row for row in rows if any(map(str.strip, row)))


def _trimmed(rows: Iterator[list[str]]) -> Iterator[list[str]]:
    return ([cell.strip() for cell in row] for row in rows)


def _header(start: Sequence[list[str]]) -> tuple[list[str], int]:
    """The headings, if there are any, and how many rows to skip for them and for a title above."""
    from lexapp.text import bundled_languages

    languages = {name.casefold() for name in bundled_languages().values()}
    widths = [sum(map(bool, row)) for row in start]
    # A title has one cell, where the rows below have several.
    titles = next((place for place, width in enumerate(widths[:5]) if width > 1), 0)
    ours = {heading.casefold(): heading for heading in layout.BOOKKEEPING}
    for place, typed in enumerate(start[:10]):
        row = [ours.get(cell.casefold(), cell) for cell in typed]
        if not _OURS.isdisjoint(row):
            return row, place + 1
        known = [cell for cell in row if guess_field(cell) or cell.casefold() in languages]
        named = len(known) > 1 or (place <= titles and any(guess_field(cell) == "headword" for cell in known))
        if named and (place <= titles or len(known) > 2 or "headword" in map(guess_field, known)):
            return row, place + 1
    return [], titles if all(width > 1 for width in widths[titles:]) else 0


class _WordList:
    """Rows with one headword are its senses, or homonyms if their ids or parts of speech differ."""

    def __init__(self, incoming: Incoming, header: list[str], sample: Sequence[list[str]]) -> None:
        self._incoming = incoming
        self._names = {place: name for place, name in enumerate(header) if name}
        used = sorted({*self._names, *(place for row in sample for place, cell in enumerate(row) if cell)})
        self._id = next((place for place, name in self._names.items() if _ID.fullmatch(name)), None)
        self._homonym = next((place for place, name in self._names.items() if _HOMONYM.fullmatch(name)), None)
        self._guesses = self._guess(
            [place for place in used if place not in (self._id, self._homonym)], sample
        )
        chosen = {incoming.mapping.get(self._name(place), guess) for place, guess in self._guesses.items()}
        self._has_senses = bool(chosen & {"translation", "definition", "example"})
        self._fields: dict[int, Field] = {}
        for place in self._guesses:
            self._field(place)
        if not (headwords := [place for place, field in self._fields.items() if field.role == "headword"]):
            raise incoming.package.main.error(
                tr("no column is the headword. Name one “headword”, or choose it in the window.")
            )
        self._keys = [
            headwords[0],
            self._id,
            self._homonym,
            next((place for place, field in self._fields.items() if field.role == "pos"), None),
        ]
        if self._id is not None:
            incoming.kept["id"] = self._names[self._id]

    def _name(self, place: int) -> str:
        return self._names.get(place, f"Column {place + 1}")

    def _guess(self, places: list[int], sample: Sequence[list[str]]) -> dict[int, str]:
        from lexapp.text import bundled_languages

        codes = {name.casefold(): code for code, name in bundled_languages().items()}
        guesses = {place: guess_field(self._names.get(place, "")) for place in places}
        for place in places:
            cells = [row[place] for row in sample if place < len(row) and row[place]]
            if code := codes.get(self._name(place).casefold()):
                self._incoming.languages.append(code)
                guesses[place] = "translation" if "headword" in guesses.values() else "headword"
            elif (
                not self._names and cells and 2 * sum(map(bool, map(_CLASSES.fullmatch, cells))) > len(cells)
            ):
                guesses[place] = "pos"
            elif self._name(place).casefold() == "source" and "example" in guesses.values():
                guesses[place] = "source"
        for wanted in ("headword", "translation")[: 1 if self._names else 2]:
            if wanted not in guesses.values() and (free := [place for place in places if not guesses[place]]):
                guesses[free[0]] = wanted
        exact = [place for place in places if guesses[place] == "headword"]
        for place in sorted(exact, key=lambda place: self._name(place).casefold() != "headword")[1:]:
            guesses[place] = ""
        return {
            place: "" if guess in ("sense", "phrase", "subentry") else guess
            for place, guess in guesses.items()
        }

    def _field(self, place: int) -> Field:
        if place not in self._fields:
            name, guess = self._name(place), self._guesses.get(place, "")
            role = self._incoming.schema[self._incoming.mapping.get(name, guess)].role
            parent = (
                "example"
                if role in _OF_EXAMPLE
                else "entry"
                if role in _OF_ENTRY or not self._has_senses
                else "sense"
            )
            field = self._fields[place] = self._incoming.field_for(name, parent, self._meaning(name, guess))
            if place in self._names:
                self._incoming.kept.setdefault("headings", {}).setdefault(field.name, name)
        return self._fields[place]

    @staticmethod
    def _meaning(heading: str, guess: str) -> Meaning:
        """An exported sheet whose own columns were deleted still says what is private."""
        label = heading.removesuffix(layout.PRIVATE_HEADING)
        label = re.sub("^(Entry|Phrase|Sense): ", "", label)
        private = heading.endswith(layout.PRIVATE_HEADING)
        return Meaning("" if private else guess, label if private else readable(label), private=private)

    def entries(self, rows: Iterator[list[str]]) -> Iterator[Node]:
        grouped: dict[tuple[str, ...], list[list[str]]] = {}
        key: tuple[str, ...] = ()
        for row in rows:
            own = tuple(row[place] if place is not None and place < len(row) else "" for place in self._keys)
            # A headword that is left out is that of the row above.
            key = own if own[0] or own[1] or not key else (*key[:3], own[3] or key[3])
            grouped.setdefault(key, []).append(row)
        for done, (key, same) in enumerate(grouped.items()):
            if done % 500 == 0:
                self._incoming.progress(tr("Importing"), 0.25 + 0.75 * done / len(grouped))
            yield self._entry(key, same)

    def _entry(self, key: tuple[str, ...], rows: list[list[str]]) -> Node:
        attributes = ({"id": key[1]} if key[1] else {}) | ({"order": key[2]} if key[2].isdecimal() else {})
        own, senses = {("headword", key[0]): Node.new("headword", key[0])}, []
        for row in rows:
            sense, example = Node.new("sense"), list[Node]()
            for place, cell in enumerate(row):
                if not cell or place in (self._id, self._homonym):
                    continue
                node = Node.new((field := self._field(place)).name, cell)
                if "]" in cell and any(line.mark for line in layout.lines_in(cell)):
                    node = node.with_attributes(**{DRAFT: "import"})
                if field.kind == "choice":
                    self._incoming.note_choice(field.name, cell)
                if field.role in _OF_EXAMPLE:
                    example.append(node)
                elif field.role in _OF_ENTRY or not self._has_senses:
                    own.setdefault((field.name, cell), node)
                else:
                    sense = sense.with_children((*sense.children, node))
            if example:
                holder = next(iter(self._incoming.schema.having(sense, "example")), None)
                sense = (
                    sense.replaced(holder.with_children(example))
                    if holder
                    else placed(self._incoming.schema, sense, sense.id, Node.new("example", children=example))
                )
            senses += [sense] if sense.children else []
        return Node.new("entry", attributes=attributes, children=[*own.values(), *senses])


def _is_workbook(opening: Opening) -> bool:
    return "xl/workbook.xml" in opening.members or opening.is_old_office


CSV = Format("csv", tr("CSV"), (".csv", ".tsv"), lambda opening: bool(opening.text), read, _write_text)
XLSX = Format(
    "xlsx",
    tr("Excel workbook"),
    (".xlsx",),
    _is_workbook,
    read,
    partial(_write, suffix=".xlsx"),
    variant_of=CSV.name,
)
