"""Completing the tag or attribute that is being typed in a query."""

import re
from collections.abc import Mapping, Sequence

_CQL_VALUE = re.compile(r'(\w+)\s*!?=\s*"(?:[^"]*[|(])?([^"|(]*)$')
_CQL_NAME = re.compile(r"\[(?:[^\]]*[&|(!])?\s*(\w*)$")
_SIMPLE_TAG = re.compile(r"(?:^|[\s|])(?:\\.|[^\s_|\\])*_([^\s|]*)$")


def completions(typed: str, mode: str, attributes: Mapping[str, Sequence[str]]) -> tuple[int, list[str]]:
    """Where the unfinished tag or attribute at the end of a query begins, and what could stand there."""
    from lexapp.corpus import quote_cql, quote_simple

    def literal(value: str) -> str:
        return quote_simple(value).replace("\\_", "_") if mode == "simple" else quote_cql(value)[1:-1]

    if mode != "cql":
        found, tags = _SIMPLE_TAG.search(typed), attributes.get("tag", ())
        choices = list(map(literal, tags))
    elif len(re.findall(r'(?<!\\)"', typed)) % 2:
        found = _CQL_VALUE.search(typed)
        name = found[1] if found else ""
        choices = list(map(literal, attributes.get("tag" if name == "pos" else name, ())))
    else:
        found, choices = _CQL_NAME.search(typed), [f'{name}="' for name in attributes]
    if not found:
        return 0, []
    begun = found.groups()[-1]
    fitting = [choice for choice in choices if choice.casefold().startswith(begun.casefold())]
    return len(typed) - len(begun), [] if fitting == [begun] else fitting
