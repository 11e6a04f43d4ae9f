"""Queries written by programs: from the search form, or from a dictionary entry."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lexapp.corpus.query.patterns import escape


@dataclass(frozen=True)
class Slot:
    """One word of a phrase: any of these forms or lemmas (or any word), with one of these tags.

    `gap` is how many other words may come before it. Values are literal, unless `wildcards` lets
    * and ? in them work. Case is ignored.
    """

    words: Sequence[str] = ()
    lemmas: Sequence[str] = ()
    tags: Sequence[str] = ()
    gap: int = 0
    wildcards: bool = False


def quote_simple(text: str) -> str:
    """Text that the Simple notation takes literally."""
    return re.sub(r"[*?|_{}\\\s]", r"\\\g<0>", text)


def quote_cql(text: str) -> str:
    """A CQL string, with its quotation marks, that matches exactly this text."""
    return _in_quotes(escape(text))


def write_query(slots: Sequence[Slot], *, loose: bool = False) -> tuple[str, str]:
    """The query and its mode: Simple if that can say it, or else CQL. `loose` ignores accents."""
    if loose or any(slot.gap for slot in slots[1:]):
        return write_cql(slots, loose=loose), "cql"
    return " ".join(map(_simple, slots)), "simple"


def write_cql(slots: Sequence[Slot], *, loose: bool = False) -> str:
    tokens = []
    for place, slot in enumerate(slots):
        if slot.gap and place:
            tokens.append(f"[]{{0,{slot.gap}}}")
        forms = [
            f"{name}={_alternatives(values, slot)}{'%cd' if loose else '%c'}"
            for name, values in (("lemma", slot.lemmas), ("word", slot.words))
            if values
        ]
        conditions = [f"({' | '.join(forms)})" if len(forms) > 1 and slot.tags else " | ".join(forms)]
        conditions += [f"tag={_alternatives(slot.tags, slot)}%c"] if slot.tags else []
        tokens.append(f"[{' & '.join(filter(None, conditions))}]")
    return " ".join(tokens)


def _simple(slot: Slot) -> str:
    def spell(text: str) -> str:
        return _spelled(text, slot, quote_simple, {"*": "*", "?": "?"})

    forms = [*(f"{{{spell(lemma)}}}" for lemma in slot.lemmas), *map(spell, slot.words)]
    words = "|".join(dict.fromkeys(forms))
    # An underscore inside a tag needs no escape: only the first one splits.
    tags = [spell(tag).replace("\\_", "_") for tag in slot.tags]
    return "|".join(f"{words}_{tag}" for tag in tags) or words or "*"


def _alternatives(values: Sequence[str], slot: Slot) -> str:
    spelled = (_spelled(value, slot, escape, {"*": ".*", "?": "."}) for value in values)
    return _in_quotes("|".join(dict.fromkeys(spelled)))


def _spelled(text: str, slot: Slot, quote: Callable[[str], str], wildcards: dict[str, str]) -> str:
    return "".join(wildcards[c] if slot.wildcards and c in wildcards else quote(c) for c in text)


def _in_quotes(pattern: str) -> str:
    return '"' + pattern.replace('"', '\\"') + '"'
