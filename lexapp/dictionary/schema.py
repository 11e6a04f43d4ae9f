"""Which fields a project has, where each may stand, and what it means."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from lexapp.dictionary.documents import known_fields
from lexapp.dictionary.nodes import Node

Kind = Literal["text", "choice", "reference", "media", "group"]

# Roles of the groups that have a headword and senses of their own.
HEADED = ("entry", "subentry", "phrase")


@dataclass(frozen=True)
class Field:
    # Nodes refer to the name, so it never changes; users see and rename the label.
    name: str
    label: str
    kind: Kind = "text"
    parents: tuple[str, ...] = ()
    # What the field means to the program: the name of a standard field, or nothing.
    role: str = ""
    many: bool = True
    required: bool = False
    # The language of new text: "entry", "other" (the one translated into), a code, or none.
    language: str = ""
    # A choice field's values, or a reference field's types, in order, each with its abbreviation.
    choices: Mapping[str, str] = field(default_factory=dict)
    # Of a reference field: type -> the type that its target gets in return.
    inverses: Mapping[str, str] = field(default_factory=dict)
    # The editor shows an empty box for it without being asked.
    prompted: bool = False
    # Never published.
    private: bool = False
    # No longer offered; existing text stays.
    retired: bool = False
    # Where an imported field came from, as "format:name", so that it can be written back.
    source: str = ""


@dataclass(frozen=True)
class Schema:
    # By name, in the order in which they stand in an entry.
    fields: Mapping[str, Field]

    def __getitem__(self, name: str) -> Field:
        """A field that the schema has lost is still plain text, so that nothing is hidden."""
        return self.fields.get(name) or Field(name, name)

    def role(self, node: Node) -> str:
        known = self.fields.get(node.field)
        return known.role if known else ""

    def having(self, parent: Node, *roles: str) -> list[Node]:
        """The parent's own children with one of the roles."""
        return [child for child in parent.children if self.role(child) in roles]

    def below(self, parent: Node, *roles: str) -> list[Node]:
        """The nodes at any depth with one of the roles."""
        return [node for node in parent.walk() if self.role(node) in roles]

    def text(self, parent: Node, role: str) -> str:
        """The first text that the parent has in the role."""
        for child in parent.children:
            if child.text and self.role(child) == role and (text := child.text.strip()):
                return text
        return ""

    def headword(self, parent: Node) -> str:
        return self.text(parent, "headword")

    def parts_of_speech(self, parent: Node) -> list[str]:
        """Those of an entry or subentry itself, or else of its senses."""
        holders = [parent] if self.text(parent, "pos") else [sense for _, sense in self.senses(parent)]
        found = (node.text.strip() for holder in holders for node in self.having(holder, "pos"))
        return [text for text in dict.fromkeys(found) if text]

    def senses(self, parent: Node, prefix: str = "") -> Iterator[tuple[str, Node]]:
        """Senses and subsenses with their numbers (1, 2, 2.1), leaving out those of subentries."""
        for number, sense in enumerate(self._outer_senses(parent), 1):
            yield f"{prefix}{number}", sense
            yield from self.senses(sense, f"{prefix}{number}.")

    def _outer_senses(self, parent: Node) -> Iterator[Node]:
        # Imported files may wrap senses in groups of their own.
        for child in parent.children:
            role = self.role(child)
            if role == "sense":
                yield child
            elif child.children and role not in HEADED:
                yield from self._outer_senses(child)

    def offered_in(self, parent: str) -> list[Field]:
        return [f for f in self.fields.values() if parent in f.parents and not f.retired]

    def for_role(self, role: str, parent: str | None = None) -> Field:
        """The field in which new content of a role goes."""
        choices = self.offered_in(parent) if parent else []
        return next((f for f in choices if f.role == role), self[role])

    def with_field(self, changed: Field) -> "Schema":
        return Schema({**self.fields, changed.name: changed})

    def changing(self, name: str, /, **changes: Any) -> "Schema":
        return self.with_field(replace(self.fields[name], **changes))

    def to_data(self) -> dict[str, Any]:
        return {"fields": {name: asdict(f) for name, f in self.fields.items()}}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Schema":
        fields = {name: Field(**known_fields(Field, each)) for name, each in data["fields"].items()}
        return cls({name: replace(each, parents=tuple(each.parents)) for name, each in fields.items()})
