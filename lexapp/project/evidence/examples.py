"""Corpus lines as the examples of an entry."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexapp.dictionary import Dictionary, Node, Schema, Span
from lexapp.dictionary.editing import new_node, placed
from lexapp.dictionary.schema import HEADED
from lexapp.errors import LexappError
from lexapp.messages import tr

if TYPE_CHECKING:
    from lexapp.corpus import Corpus, Line, Passage

# Lines that can be taken in one go, and by a reader of an encrypted corpus.
MOST_EXAMPLES = 200
MOST_FOR_READER = 20


@dataclass(frozen=True)
class Quotation:
    """Text as the corpus has it, with the places of the headword in it."""

    text: str
    marks: tuple[tuple[int, int], ...]
    source: str
    reference: str


def check_amount(corpus: "Corpus", lines: int) -> None:
    corpus.limit_reader(lines, MOST_FOR_READER)


def quote_lines(lines: Iterable["Line"]) -> list[Quotation]:
    """Each sentence once, however many of the lines are in it."""
    by_sentence: dict[str, list[Line]] = {}
    for line in lines:
        by_sentence.setdefault(line.sentence, []).append(line)
    return [
        Quotation(
            sentence, tuple(sorted({line.node_span for line in same})), same[0].source, same[0].reference
        )
        for sentence, same in by_sentence.items()
    ]


def quote_stretch(corpus: "Corpus", passage: "Passage", first: int, last: int) -> Quotation | None:
    """A selection of the passage's text, widened to whole words. None if it has none."""
    if not (touched := passage.positions(first, last)):
        return None
    spans = [word.span for word in passage.words if touched[0] <= word.position < touched[1]]
    first, last = spans[0][0], spans[-1][1]
    start, end = max(passage.node_span[0], first), min(passage.node_span[1], last)
    node = passage.positions(start, end) if start < end else None
    marks = ((start - first, end - first),) if node else ()
    return Quotation(
        passage.written[first:last], marks, passage.text.source, corpus.reference(*node or touched)
    )


def target_sense(schema: Schema, entry: Node, node_id: str) -> tuple[Node, str, Node | None]:
    """The entry or phrase that a node is in, and the number and node of the sense that examples go to."""
    path = entry.path(node_id) or (entry,)
    head = next((node for node in reversed(path) if schema.role(node) in HEADED), entry)
    senses, around = list(schema.senses(head)), {node.id for node in path}
    number, sense = next(
        (pair for pair in reversed(senses) if pair[1].id in around), senses[0] if senses else ("1", None)
    )
    return head, number, sense


def with_target_sense(dictionary: Dictionary, entry: Node, node_id: str) -> tuple[Node, Node]:
    """The entry, with a sense added if there is none for the node, and that sense."""
    schema = dictionary.schema
    head, _, sense = target_sense(schema, entry, node_id)
    if sense is None:
        sense = new_node(dictionary, schema.for_role("sense", head.field).name, entry.language)
        entry = placed(schema, entry, head.id, sense)
    return entry, sense


class UsedLines:
    """Which lines an entry has taken examples from."""

    def __init__(self, schema: Schema, entry: Node | None) -> None:
        # The wording when taken, and the reference -> the number of the sense; empty in a phrase.
        self._taken: dict[tuple[str, str], str] = {}
        if entry:
            holders = [("", entry), *schema.senses(entry)]
            in_phrases = {n.id for head in schema.below(entry, "phrase", "subentry") for n in head.walk()}
            for number, holder in holders:
                for example in schema.below(holder, "example"):
                    if wording := example.attributes.get("original") or example.text:
                        key = wording, example.attributes.get("line", "")
                        self._taken[key] = "" if example.id in in_phrases else number

    def sense_of(self, line: "Line") -> str | None:
        """None if the line is not used."""
        for (wording, reference), number in self._taken.items():
            # The reference is slower to make, and only a stretch needs it.
            if wording == line.sentence or (
                reference and line.node in wording and reference == line.reference
            ):
                return number
        return None

    def has(self, quotation: Quotation) -> bool:
        return any(wording == quotation.text for wording, _ in self._taken)


def example_node(dictionary: Dictionary, language: str, quotation: Quotation, field: str) -> Node:
    source = Node.new(dictionary.schema.for_role("source", field).name, quotation.source)
    example = new_node(dictionary, field, language).with_children([source] if source.text else [])
    example = example.with_text(quotation.text, [Span(*mark, "headword") for mark in quotation.marks])
    return example.with_attributes(line=quotation.reference, original=quotation.text)


def add_examples(
    dictionary: Dictionary, entry_id: str, node_id: str, quotations: Iterable[Quotation]
) -> list[str]:
    """Add those that the entry does not have to the sense at a node, and return their ids."""
    schema, entry = dictionary.schema, dictionary.entry(entry_id)
    used = UsedLines(schema, entry)
    new = [quotation for quotation in quotations if not used.has(quotation)]
    if not new:
        return []
    entry, sense = with_target_sense(dictionary, entry, node_id)
    field = schema.for_role("example", sense.field)
    if field.role != "example":
        raise LexappError(tr("This dictionary has no field for examples. Add one under “Edit fields…”."))
    for blank in schema.having(sense, "example"):
        if blank.is_blank():
            entry = entry.without(blank.id)
    ids = []
    for quotation in new:
        example = example_node(dictionary, entry.language, quotation, field.name)
        entry = placed(schema, entry, sense.id, example)
        ids.append(example.id)
    with dictionary.transaction(tr("Add example")):
        dictionary.put(entry)
    return ids
