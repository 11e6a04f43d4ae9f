"""Changes to many entries at once. Each is a value that can be previewed, then made as one undo step."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import regex

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.editing import new_node, placed
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.patterns import Hit, Matcher, Pattern
from lexapp.dictionary.schema import HEADED, Schema
from lexapp.dictionary.search import reading, search
from lexapp.dictionary.spans import text_replaced
from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent

Editor = Callable[[Node], Node]
_ESCAPE = regex.compile(r"\\([\d\\])")


class BulkEdit(Protocol):
    def editor(self, dictionary: Dictionary) -> Editor:
        """What makes the change to one entry. It stores nothing."""


def affected(
    dictionary: Dictionary, edit: BulkEdit, ids: Sequence[str], progress: Progress = silent
) -> list[str]:
    editor = edit.editor(dictionary)
    return [entry.id for entry in reading(dictionary, ids, progress) if editor(entry) != entry]


def apply(
    dictionary: Dictionary, edit: BulkEdit, ids: Sequence[str], label: Message, progress: Progress = silent
) -> int:
    """Returns how many entries changed."""
    with dictionary.transaction(label, progress=progress):
        editor = edit.editor(dictionary)
        count = 0
        for entry in reading(dictionary, ids, progress, label):
            if (changed := editor(entry)) != entry:
                dictionary.put(changed)
                count += 1
        if count and isinstance(edit, SetField):
            list_value(dictionary, edit.field, edit.text)
    return count


def list_value(dictionary: Dictionary, name: str, value: str) -> None:
    """Add a value to a choice field's list, if it is new."""
    field = dictionary.schema[name]
    if field.kind == "choice" and value and value not in field.choices:
        dictionary.put_schema(dictionary.schema.changing(name, choices={**field.choices, value: ""}))


def mapped(node: Node, change: Editor) -> Node:
    """The tree with a change made to every node, the lowest first."""
    if node.children:
        children = tuple([mapped(child, change) for child in node.children])
        if children != node.children:
            node = node.with_children(children)
    return change(node)


@dataclass(frozen=True)
class Replace:
    pattern: Pattern
    # After a regex or wildcards, \1 is what the first bracket or wildcard matched.
    replacement: str
    # With none named, the fields of running text: not choices, references, files or corpus queries.
    field: str = ""

    def fields(self, schema: Schema) -> list[str]:
        running = (f.name for f in schema.fields.values() if f.kind == "text" and f.role != "query")
        return [self.field] if self.field else list(running)

    def candidates(self, dictionary: Dictionary, progress: Progress = silent) -> list[str]:
        self.editor(dictionary)
        return search(dictionary, self.pattern, self.fields(dictionary.schema), progress)

    def editor(self, dictionary: Dictionary) -> Editor:
        matcher = Matcher(dictionary, self.pattern)
        fields = set(self.fields(dictionary.schema))
        expanding = self.pattern.how in ("regex", "wildcards")
        for number in _ESCAPE.findall(self.replacement) if expanding else ():
            if number.isdigit() and int(number) > matcher.group_count:
                raise LexappError(
                    tr(
                        "The replacement uses \\{number}, but the search has no such bracket or wildcard.",
                        number=number,
                    )
                )
        keeps_capital = (
            not matcher.exact and self.pattern.how != "regex" and not self.pattern.text[:1].isupper()
        )

        def new_text(hit: Hit, language: str) -> str:
            text = self.replacement
            if expanding:
                text = _ESCAPE.sub(lambda m: hit.groups[int(m[1])] if m[1].isdigit() else m[1], text)
            if text and keeps_capital and hit.groups[0][:1].isupper():
                capitals = {
                    small: big for big, small in dictionary.profile(language).rules.case_pairs.items()
                }
                text = capitals.get(text[0], text[0].upper()) + text[1:]
            return text

        def edit(entry: Node) -> Node:
            def change(node: Node) -> Node:
                if not node.text or node.field not in fields:
                    return node
                language = node.language or entry.language
                for hit in reversed(list(matcher.hits(node.text, language))):
                    if (text := new_text(hit, language)) != hit.groups[0]:
                        node = text_replaced(node, hit.start, hit.end, text)
                return node

            return mapped(entry, change)

        return edit


@dataclass(frozen=True)
class SetField:
    """Give a field a text wherever it stands under the parent, adding it where it is missing."""

    field: str
    text: str
    parent: str = "entry"
    # set: in place of what is there; fill: only where nothing is; add: beside what is there.
    mode: str = "set"

    def editor(self, dictionary: Dictionary) -> Editor:
        schema = dictionary.schema
        mode = "set" if self.mode == "add" and not schema[self.field].many else self.mode

        def edit(entry: Node) -> Node:
            def change(parent: Node) -> Node:
                if parent.field != self.parent or (parent is not entry and parent.is_blank()):
                    return parent
                own = [child for child in parent.children if child.field == self.field]
                written = [child.text for child in own if child.text.strip()]
                if (mode == "fill" and written) or (mode == "add" and self.text in written):
                    return parent
                replaced = own if mode == "set" else [child for child in own if not child.text.strip()][:1]
                if not replaced:
                    return placed(
                        schema, parent, parent.id, new_node(dictionary, self.field, entry.language, self.text)
                    )
                for child in replaced:
                    parent = parent.replaced(child if child.text == self.text else child.with_text(self.text))
                return without_twins(parent, self.field)

            return mapped(entry, change)

        return edit


def without_twins(parent: Node, field: str) -> Node:
    """Of a field's children that say the same and hold nothing else, only the first stays."""

    def kept() -> Iterator[Node]:
        seen = []
        for child in parent.children:
            if child.field == field:
                if child[1:] in seen and not child.children:
                    continue
                seen.append(child[1:])
            yield child

    return parent.with_children(kept())


@dataclass(frozen=True)
class RemoveField:
    field: str
    # Only where it has this text, if one is given.
    text: str = ""

    def editor(self, dictionary: Dictionary) -> Editor:
        def unwanted(node: Node) -> bool:
            return node.field == self.field and self.text in ("", node.text.strip())

        return lambda entry: mapped(
            entry, lambda n: n.with_children(c for c in n.children if not unwanted(c))
        )


@dataclass(frozen=True)
class MoveField:
    """Turn one field into another, which is put where the schema allows it."""

    field: str
    into: str

    def editor(self, dictionary: Dictionary) -> Editor:
        def edit(entry: Node) -> Node:
            for node in [node for node in entry.walk() if node.field == self.field != self.into]:
                current = entry.find(node.id) or node
                entry = rehoused(dictionary.schema, entry, current._replace(field=self.into))
            return entry

        return edit


def rehoused(schema: Schema, entry: Node, node: Node) -> Node:
    """The entry with a node moved to the nearest parent that its field allows. With none, it stays."""
    allowed = schema[node.field].parents
    above = entry.path(node.id)[:-1]
    rest = entry.without(node.id)

    def below(parent: Node) -> Iterator[Node]:
        for child in parent.children:
            if child.id != node.id and schema.role(child) not in HEADED:
                yield child
                yield from below(child)

    for parent in reversed(above):
        if home := next((n for n in (parent, *below(parent)) if n.field in allowed), None):
            return placed(schema, rest, home.id, node)
        if schema.role(parent) in HEADED:
            break
    sense = schema.for_role("sense", parent.field).name
    if sense in allowed:
        return placed(schema, rest, parent.id, Node.new(sense, children=[node]))
    return entry.replaced(node)


@dataclass(frozen=True)
class AcceptDrafts:
    def editor(self, dictionary: Dictionary) -> Editor:
        return lambda entry: mapped(entry, lambda node: node.with_attributes(draft=None))
