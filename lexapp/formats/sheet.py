"""The table that lexapp exports: it carries ids, so that it can be edited and come back to the same
entries."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rapidfuzz.distance import Levenshtein

from lexapp.dictionary import Node, Schema
from lexapp.dictionary.editing import placed
from lexapp.dictionary.schema import HEADED
from lexapp.dictionary.spans import retyped
from lexapp.formats.incoming import Incoming, Meaning
from lexapp.formats.outgoing import Outgoing
from lexapp.messages import tr

ENTRY_ID, SENSE_ID, LANGUAGE, NUMBER = "lexapp entry", "lexapp sense", "Headword language", "Sense number"
_PARTS = (*HEADED, "sense")
_LEVELS = ("entry", "phrase", "sense")
# A cell holds a value a line. This stands for a line break within a value.
_BREAK = "\u2028"
# A level and a field.
Column = tuple[str, str]


def _own_nodes(schema: Schema, part: Node) -> Iterator[Node]:
    """All that stands in a part, but not in the senses and phrases below it."""
    for child in part.children:
        if schema.role(child) not in _PARTS:
            yield child
            if child.children:
                yield from _own_nodes(schema, child)


def _cells(schema: Schema, part: Node) -> dict[str, str]:
    """Field -> its values. Those of an example's own fields stand on the same line as the example."""
    lines: dict[str, list[str]] = {}
    examples, belongs = 0, set[str]()
    for node in _own_nodes(schema, part):
        if is_example := schema.role(node) == "example":
            examples, belongs = examples + 1, {child.id for child in node.children}
        if node.text or is_example:
            values = lines.setdefault(node.field, [])
            if node.id in belongs:
                values += [""] * (examples - 1 - len(values))
            values.append(node.text.replace("\n", _BREAK))
    return {name: "\n".join(values) for name, values in lines.items()}


def _rows(schema: Schema, entry: Node) -> Iterator[tuple[str, Node | None, Node | None]]:
    """The number, phrase and sense of each row."""
    for head in schema.below(entry, *HEADED):
        senses: Sequence[tuple[str, Node | None]] = list(schema.senses(head)) or [("", None)]
        for number, sense in senses:
            yield number, None if head is entry else head, sense


def _heading(schema: Schema, column: Column, twice: bool) -> str:
    field = schema[column[1]]
    label = "Example translation" if field.name == "example_translation" else field.label
    label += f" [{field.name}]" * (
        sum(other.label == field.label for other in schema.fields.values()) > 1
        and field.name not in ("translation", "example_translation")
    )
    return f"{column[0].capitalize()}: {label}" if twice or column[0] == "phrase" else label


def rows_of(outgoing: Outgoing) -> tuple[list[str], Iterator[list[str]]]:
    schema, used = outgoing.schema, {("entry", "headword")}
    for entry in outgoing.entries():
        for part in schema.below(entry, *_PARTS):
            level = "entry" if part is entry else "sense" if schema.role(part) == "sense" else "phrase"
            used.update((level, node.field) for node in _own_nodes(schema, part) if node.text)
    order = {name: place for place, name in enumerate(schema.fields)}
    columns = sorted(
        used, key=lambda column: (_LEVELS.index(column[0]), order.get(column[1], len(order)), column[1])
    )
    twice = {name for level, name in columns if level == "entry" and ("sense", name) in used}
    kept, id_heading = outgoing.kept.get("headings", {}), outgoing.kept.get("id")
    header = [
        kept[c[1]]
        if c[1] in kept and c[1] not in twice and c[0] != "phrase"
        else _heading(schema, c, c[1] in twice)
        for c in columns
    ]

    def rows() -> Iterator[list[str]]:
        for entry in outgoing.entries():
            own = _cells(schema, entry)
            for number, phrase, sense in _rows(schema, entry):
                cells = {
                    "entry": own,
                    "phrase": _cells(schema, phrase) if phrase else {},
                    "sense": _cells(schema, sense) if sense else {},
                }
                part = sense or phrase
                imported = [entry.attributes.get("id", "")] if id_heading else []
                # The prefix keeps a spreadsheet from taking an id for a number.
                yield [
                    *(cells[level].get(name, "") for level, name in columns),
                    *imported,
                    number,
                    entry.language,
                    f"lx-{entry.id}",
                    f"lx-{part.id}" if part else "",
                ]

    return [*header, *([id_heading] if id_heading else []), NUMBER, LANGUAGE, ENTRY_ID, SENSE_ID], rows()


def entries_of(incoming: Incoming, header: list[str], rows: Iterable[list[str]]) -> Iterator[Node]:
    reader = _Reader(incoming, header)
    grouped: dict[str, list[dict[str, str]]] = {}
    for row in rows:
        cells = dict(zip(header, row, strict=False))
        grouped.setdefault(cells.get(ENTRY_ID, "").removeprefix("lx-") or f"new {row[0]}", []).append(cells)
    for done, (entry_id, same) in enumerate(grouped.items()):
        if done % 500 == 0:
            incoming.progress(tr("Importing"), 0.25 + 0.75 * done / len(grouped))
        yield reader.entry(entry_id, same)


class _Reader:
    def __init__(self, incoming: Incoming, header: list[str]) -> None:
        from lexapp.formats.incoming import guess_field

        self._incoming, schema = incoming, incoming.schema
        known = {
            _heading(schema, (level, name), True): (level, name)
            for level in _LEVELS
            for name in schema.fields
        }
        plain = {_heading(schema, ("entry", name), False): name for name in schema.fields}
        plain |= {heading: name for name, heading in incoming.kept.get("headings", {}).items()}
        self._columns: dict[str, Column] = {}
        level = "entry"
        for heading in (
            each
            for each in header
            if each and each not in (ENTRY_ID, SENSE_ID, LANGUAGE, NUMBER, incoming.kept.get("id"))
        ):
            said, _, rest = heading.partition(": ")
            name = known[heading][1] if heading in known else plain.get(heading) or guess_field(heading)
            parents = schema[name].parents
            # The columns of the entry stand before those of its senses.
            if rest and said.lower() in _LEVELS:
                level = said.lower()
            elif level == "phrase" or ("entry" not in parents and {"sense", "example"} & set(parents)):
                level = "sense"
            field = incoming.field_for(
                heading, "" if name else level, Meaning(name, rest if said.lower() in _LEVELS else heading)
            )
            self._columns[heading] = (
                "entry"
                if field.parents == ("entry",) or (field.role == "headword" and level != "phrase")
                else level,
                field.name,
            )

    def entry(self, entry_id: str, rows: list[dict[str, str]]) -> Node:
        schema, stored = self._incoming.schema, self._incoming.stored(entry_id)
        entry = stored or Node.new(
            "entry",
            language=rows[0].get(LANGUAGE, ""),
            attributes={} if entry_id.startswith("new ") else {"id": entry_id},
        )
        was = entry
        if stored:
            self._incoming.edited.add(entry.id)
        # Phrase and sense number -> the id of the part made for it.
        made: dict[tuple[str, str], str] = {}
        for row in rows:
            cells: dict[str, dict[str, str]] = {level: {} for level in _LEVELS}
            for heading, (level, name) in self._columns.items():
                if row.get(heading):
                    cells[level][name] = row[heading].replace("\r\n", "\n")
            path = entry.path(row.get(SENSE_ID, "").removeprefix("lx-"))
            # A row that was copied to make another sense has the id of the first.
            path = (
                path if path and made.setdefault(("row", path[-1].id), str(id(row))) == str(id(row)) else ()
            )
            ids = {
                "sense" if schema.role(node) == "sense" else "phrase": node.id
                for node in path[1:]
                if schema.role(node) in _PARTS
            } | {"entry": entry.id}
            if path and schema.role(path[-1]) != "sense":
                ids.pop("sense", None)
            phrase, number = cells["phrase"].get("headword", ""), row.get(NUMBER, "")
            for level, key in (("phrase", (phrase, "phrase")), ("sense", (phrase, number or str(id(row))))):
                if cells[level] and level not in ids:
                    if key not in made or level == "sense":
                        parent = (
                            made.get((phrase, number.rpartition(".")[0]), ids.get("phrase", entry.id))
                            if level == "sense"
                            else entry.id
                        )
                        entry = placed(schema, entry, parent, part := Node.new(level))
                        made[key] = part.id
                    ids[level] = made[key]
            for level, part_id in ids.items():
                entry = (
                    entry.replaced(self._edited(entry.path(part_id)[-1], was.find(part_id), cells[level]))
                    if level != "entry"
                    else self._edited(entry, was, cells[level])
                )
        return entry

    def _edited(self, part: Node, was: Node | None, cells: dict[str, str]) -> Node:
        """A cell that is empty, or as it was exported, changes nothing."""
        schema = self._incoming.schema
        exported, now = _cells(schema, was) if was else {}, _cells(schema, part)
        for name, cell in cells.items():
            if _bare(cell) in (_bare(exported.get(name, "")), _bare(now.get(name, ""))):
                continue
            values = [value.replace(_BREAK, "\n") for value in cell.split("\n")]
            holders = [node for node in _own_nodes(schema, part) if node.field in schema[name].parents]
            if holders and part.field not in schema[name].parents:
                for holder, value in zip_longest(
                    holders,
                    [*values[: len(holders) - 1], "\n".join(values[len(holders) - 1 :])],
                    fillvalue="",
                ):
                    if isinstance(holder, Node):
                        part = part.replaced(
                            self._with_values(part.path(holder.id)[-1], name, str(value).split("\n"))
                        )
            else:
                part = self._with_values(part, name, values)
        return part

    def _with_values(self, parent: Node, name: str, values: list[str]) -> Node:
        schema = self._incoming.schema
        old, values = (
            [node for node in _own_nodes(schema, parent) if node.field == name and node.text],
            [value.strip() for value in values if value.strip()],
        )
        if not values:
            return parent
        for value in values if schema[name].kind == "choice" else ():
            self._incoming.note_choice(name, value)
        for step in Levenshtein.editops([node.text.strip() for node in old], values):
            if step.tag == "insert":
                parent = placed(schema, parent, parent.id, Node.new(name, values[step.dest_pos]))
            elif step.tag == "delete":
                parent = parent.without(old[step.src_pos].id)
            else:
                parent = parent.replaced(
                    retyped(old[step.src_pos], values[step.dest_pos], 0)[0].with_attributes(target=None)
                )
        return parent


def _bare(cell: str) -> list[str]:
    return [line.strip() for line in cell.strip().split("\n")]
