"""An entry in a few words, for lists."""

from lexapp.dictionary.nodes import Node
from lexapp.dictionary.schema import Schema

_LENGTH = 90


def gloss(schema: Schema, part: Node) -> str:
    """The first translation of each sense, or else its definition."""
    senses = [part] if schema.role(part) == "sense" else [sense for _, sense in schema.senses(part)]
    meanings = (schema.text(sense, "translation") or schema.text(sense, "definition") for sense in senses)
    text = " ".join("; ".join(dict.fromkeys(filter(None, meanings))).split())
    return text if len(text) <= _LENGTH else text[: _LENGTH - 1] + "…"


def short_pos(schema: Schema, part: Node) -> str:
    choices = schema.for_role("pos").choices
    return ", ".join(choices.get(name) or name for name in schema.parts_of_speech(part))
