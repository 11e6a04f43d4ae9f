"""What of an entry is published, and under which numbers."""

from collections.abc import Callable, Collection, Iterator

from lexapp.dictionary import Node, Schema
from lexapp.dictionary.references import Target
from lexapp.dictionary.schema import HEADED
from lexapp.formats.private_fields import PRIVATE_SOURCE, is_private
from lexapp.publishing.style import Style

# The sources of FieldWorks' "Do not publish in", as it came and after a trip through another format.
WITHHELD = ("lift:trait[do-not-publish-in]", f"{PRIVATE_SOURCE}Do not publish in")
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def unpublished_fields(schema: Schema, style: Style) -> set[str]:
    return {name for name, field in schema.fields.items() if is_private(field) or style.of(field).hidden}


def pruned(node: Node, left_out: Collection[str], exists: Callable[[str], bool] | None = None) -> Node | None:
    """A node without drafts, blank parts, the fields left out, and references to what does not exist."""
    if node.field in left_out or "draft" in node.attributes:
        return None
    target = node.attributes.get("target")
    if target and exists and not exists(target):
        return None
    if node.children:
        kept = tuple([part for child in node.children if (part := pruned(child, left_out, exists))])
        if kept != node.children:
            node = node._replace(children=kept)
    return node if node.children or target or node.text.strip() else None


def sense_numbers(schema: Schema, style: Style, head: Node) -> dict[str, tuple[str, str]]:
    """Sense id -> its number as printed before it, and as cited. An only sense has none."""
    senses = list(schema.senses(head))
    alone = not any(number == "2" for number, _ in senses)
    numbers = {}
    for number, sense in senses:
        places = [int(place) for place in number.split(".")][alone:]
        own = cited = ""
        for level, place in enumerate(places):
            kind = style.numbering[min(level, len(style.numbering) - 1)]
            own = _numeral(place, style.numbering[0] if kind == "1.1" else kind)
            plain = not cited or cited[-1].isdigit() != own[0].isdigit()
            cited += own if plain and kind != "1.1" else f".{own}"
            own = cited if kind == "1.1" else own
        numbers[sense.id] = own, cited
    return numbers


def _numeral(number: int, kind: str) -> str:
    if kind in ("a", "A"):
        return chr(ord(kind) + (number - 1) % 26) * ((number + 25) // 26)
    if kind in ("i", "I"):
        letters = ""
        for value, sign in _ROMAN:
            times, number = divmod(number, value)
            letters += sign * times
        return letters.upper() if kind == "I" else letters
    # The digits of every script stand in a row, with zero first.
    zero = ord(kind) - 1 if len(kind) == 1 else ord("0")
    return "".join(chr(zero + int(digit)) for digit in str(number))


def targets_in(schema: Schema, style: Style, entry: Node, homonym: int) -> Iterator[Target]:
    """The entry, and each sense, phrase and subentry in it, under its published name and number."""
    for head in schema.below(entry, *HEADED) or [entry]:
        own = schema.headword(head) if head is not entry else ""
        headword, number = (own, 0) if own else (schema.headword(entry), homonym)
        yield Target(entry.id, head.id, headword, number, "")
        for sense_id, (_, cited) in sense_numbers(schema, style, head).items():
            yield Target(entry.id, sense_id, headword, number, cited if own or head is entry else "")


def without_withheld(schema: Schema, node: Node) -> Node | None:
    """Without the parts that FieldWorks was told to keep out of the main dictionary."""
    if any(
        child.text == "Main Dictionary" and schema[child.field].source in WITHHELD for child in node.children
    ):
        return None
    kept = tuple(filter(None, (without_withheld(schema, child) for child in node.children)))
    return node if kept == node.children else node._replace(children=kept)
