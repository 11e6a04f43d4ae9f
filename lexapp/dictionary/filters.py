"""Filters: conditions that choose entries, such as "verbs with a sense that has no example"."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.documents import DocumentKind, known_fields
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.patterns import How, Matcher, Pattern
from lexapp.dictionary.schema import Schema
from lexapp.dictionary.search import ANY_TEXT, reading, search
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.revisions.ids import new_id

VERSION = 1
MAX_FILE_SIZE = 1_000_000

Scope = Literal["entry", "sense", "example"]
Test = Literal["present", "draft"] | How


@dataclass(frozen=True)
class Condition:
    """The entry, or a sense or example in it, has a field (any, if none is named) that passes a test."""

    field: str = ""
    test: Test = "present"
    value: str = ""
    # It has no such field.
    negated: bool = False
    scope: Scope = "entry"

    @property
    def pattern(self) -> Pattern | None:
        return None if self.test == "present" or self.test == "draft" else Pattern(self.value, self.test)


@dataclass(frozen=True)
class Filter:
    """Without conditions it passes every entry. Conditions on a sense must all hold of the same one."""

    conditions: tuple[Condition, ...] = ()
    # One condition is enough.
    any_of: bool = False
    # Of the headwords; empty for every side.
    language: str = ""
    name: str = ""
    version: int = field(default=VERSION, compare=False)

    def to_data(self) -> dict[str, Any]:
        return {"version": self.version, **asdict(self), "conditions": list(map(asdict, self.conditions))}

    @classmethod
    def from_data(cls, data: Any) -> "Filter":
        try:
            conditions = tuple(Condition(**known_fields(Condition, each)) for each in data["conditions"])
            made = cls(conditions, bool(data["any_of"]), data["language"], data["name"], int(data["version"]))
            "".join([made.language, made.name, *(c.field + c.value for c in conditions)]).encode()
        except (KeyError, TypeError, ValueError) as error:
            raise LexappError(tr("This is not a lexapp filter, or it is damaged.")) from error
        tests = ("present", "draft", *get_args(How))
        if any(c.test not in tests or c.scope not in get_args(Scope) for c in conditions):
            raise LexappError(tr("This filter has a condition that this version of lexapp does not know."))
        return made


FILTER = DocumentKind("filter", Filter.from_data, Filter.to_data, VERSION)


def select(dictionary: Dictionary, chosen: Filter, progress: Progress = silent) -> list[str]:
    """The ids of the entries that pass, alphabetically."""
    ids = dictionary.index.ids(chosen.language or None)
    passed: set[str] = set()
    unsettled = []
    for condition in chosen.conditions:
        if not _indexed(dictionary.schema, condition):
            unsettled.append(condition)
            continue
        fields = [condition.field] if condition.field else []
        having = set(search(dictionary, condition.pattern or ANY_TEXT, fields, progress))
        if condition.scope != "entry":
            unsettled.append(condition)
            if condition.negated or chosen.any_of:
                continue
        if chosen.any_of:
            passed.update(entry for entry in ids if (entry in having) != condition.negated)
        else:
            ids = [entry for entry in ids if (entry in having) != condition.negated]
    if unsettled:
        passes = tester(dictionary, Filter(tuple(unsettled), chosen.any_of))
        open_ids = [entry for entry in ids if entry not in passed]
        passed.update(entry.id for entry in reading(dictionary, open_ids, progress) if passes(entry))
    elif not (chosen.any_of and chosen.conditions):
        return ids
    return [entry for entry in ids if entry in passed]


def _indexed(schema: Schema, condition: Condition) -> bool:
    """Whether the index, which holds only text, can say which entries have such a field."""
    if condition.scope != "entry" and condition.negated:
        return False
    textual = bool(condition.field) and schema[condition.field].kind not in ("group", "reference")
    return condition.pattern is not None or (condition.test == "present" and textual)


def tester(dictionary: Dictionary, chosen: Filter) -> Callable[[Node], bool]:
    """Says whether one entry passes."""
    schema = dictionary.schema
    combine = any if chosen.any_of else all
    by_scope: dict[str, list[Callable[[Node, str], bool]]] = {}
    for condition in chosen.conditions:
        by_scope.setdefault(condition.scope, []).append(_holds(dictionary, condition))

    def passes(entry: Node) -> bool:
        def in_scope(scope: str) -> bool:
            parts = [entry] if scope == "entry" else schema.below(entry, scope)
            return any(combine(holds(part, entry.language) for holds in by_scope[scope]) for part in parts)

        return chosen.language in ("", entry.language) and (not by_scope or combine(map(in_scope, by_scope)))

    return passes


def _holds(dictionary: Dictionary, condition: Condition) -> Callable[[Node, str], bool]:
    matcher = Matcher(dictionary, condition.pattern) if condition.pattern else None
    name = condition.field
    whole = dictionary.schema[condition.field].kind in ("group", "reference")

    def fits(node: Node, language: str) -> bool:
        if matcher:
            return bool(node.text) and matcher.matches(node.text, node.language or language)
        if condition.test == "draft":
            return "draft" in node.attributes
        return not node.is_blank() if whole else bool(node.text.strip())

    def holds(part: Node, language: str) -> bool:
        # A sense "has a sense" only if it has a subsense.
        nodes = (n for n in part.walk() if name in ("", n.field) and (n is not part or not whole))
        return any(fits(node, language) for node in nodes) != condition.negated

    return holds


def saved_filters(dictionary: Dictionary) -> dict[str, Filter]:
    """By key, in order of name."""
    filters = dictionary.read_all(FILTER)
    return dict(sorted(filters.items(), key=lambda item: item[1].name.casefold()))


def filter_named(dictionary: Dictionary, name: str) -> Filter:
    saved = {chosen.name: chosen for chosen in saved_filters(dictionary).values()}
    if not saved:
        raise LexappError(
            tr("There is no saved filter “{name}”, nor any other. Save one in the window.", name=name)
        )
    if name not in saved:
        raise LexappError(
            tr("There is no saved filter “{name}”. There are: {names}.", name=name, names=", ".join(saved))
        )
    return saved[name]


def save_filter(dictionary: Dictionary, chosen: Filter) -> str:
    """It takes the place of a filter of the same name. Returns its key."""
    key = next((k for k, f in saved_filters(dictionary).items() if f.name == chosen.name), None) or new_id()
    dictionary.write(FILTER, key, chosen)
    return key


def delete_filter(dictionary: Dictionary, key: str) -> None:
    dictionary.write(FILTER, key, None)


def write_filter(path: Path, chosen: Filter) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(chosen.to_data(), ensure_ascii=False, indent=2), "utf-8")


def read_filter(path: Path, fields: Mapping[str, object]) -> Filter:
    """`fields` are those of the project that is to use it."""
    from lexapp.text.decoding import decode

    try:
        if path.stat().st_size > MAX_FILE_SIZE:
            raise LexappError(tr("This is too large to be a lexapp filter."))
        chosen = Filter.from_data(json.loads(decode(path.read_bytes())))
    except (ValueError, RecursionError) as error:
        raise LexappError(tr("{path}: This is not a lexapp filter, or it is damaged.", path=path)) from error
    except LexappError as error:
        raise LexappError(tr("{path}: {error}", path=path, error=error)) from error
    if lacking := [c.field for c in chosen.conditions if c.field and c.field not in fields]:
        raise LexappError(
            tr(
                "{path} needs the field “{lacking}”, which this dictionary does not have.",
                path=path,
                lacking=lacking[0],
            )
        )
    return chosen
