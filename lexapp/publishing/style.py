"""A style: how an entry is set, in the preview and in every publication."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from importlib.resources import files
from typing import Any

from lexapp.dictionary import Dictionary, Field
from lexapp.dictionary.documents import DocumentKind
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.publishing.documents import VERSION, known_values

BUNDLED = ("compact", "learner", "school")
NUMBERINGS = ("1", "a", "A", "i", "I", "۱", "١")

# Parts of an entry that are styled like fields. The last stands for every field without a style of its own.
NUMBER, LABEL, SUBHEAD, SPELLING, OTHER = "#number", "#label", "#subhead", "#spelling", "*"
# In a reversal index: a translation, and the headwords that it leads to.
TERM, INDEXED = "#term", "#indexed"


@dataclass(frozen=True)
class FieldStyle:
    bold: bool = False
    italic: bool = False
    small_caps: bool = False
    sans: bool = False
    # In percent of the text's size.
    size: int = 100
    # "", "accent" or "muted".
    colour: str = ""
    before: str = ""
    between: str = ""
    after: str = ""
    # The field's name, or a reference's type, stands before it.
    labelled: bool = False
    abbreviated: bool = True
    own_line: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Style:
    name: str = ""
    # By field name, or else by role.
    fields: Mapping[str, FieldStyle] = field(default_factory=dict)
    order: tuple[str, ...] = ()
    # For each level of senses, one of NUMBERINGS; "1.1" below the first repeats the numbers above it.
    numbering: tuple[str, ...] = ("1",)
    tilde: bool = False
    run_on_senses: bool = True
    run_on_subentries: bool = True
    justified: bool = False
    sans: bool = False
    # In points.
    size: float = 9.0
    accent: str = "#1f5fad"
    # A font family for all text (under ""), or for a language. Without one, an installed font is chosen.
    fonts: Mapping[str, str] = field(default_factory=dict)
    # What is printed in place of a listed value, a field's name or a heading.
    wording: Mapping[str, str] = field(default_factory=dict)

    def of(self, of: Field) -> FieldStyle:
        if own := self.fields.get(of.name) or self.fields.get(of.role):
            return own
        if of.kind == "reference":
            return self.fields["reference"]
        return self.fields[OTHER] if of.kind in ("text", "choice") else FieldStyle()

    def rank(self, of: Field) -> int:
        names = (of.name, of.role, "reference" if of.kind == "reference" else OTHER)
        return next((self.order.index(name) for name in names if name in self.order), len(self.order))

    def word(self, text: str) -> str:
        return self.wording.get(text) or text

    def with_field(self, name: str, changed: FieldStyle) -> "Style":
        return replace(self, fields={**self.fields, name: changed})

    def to_data(self) -> dict[str, Any]:
        return {"version": VERSION, **asdict(self)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Style":
        """What is left out is as in the compact style."""
        base = _bundled_data(BUNDLED[0])
        values = known_values(cls(), base | dict(data))
        fields = base["fields"] | values["fields"]
        values["fields"] = {n: FieldStyle(**known_values(FieldStyle(), f)) for n, f in fields.items()}
        if not re.fullmatch("#[0-9a-fA-F]{6}", values["accent"]):
            del values["accent"]
        return cls(**values)


def _bundled_data(key: str) -> dict[str, Any]:
    return tomllib.loads(
        files("lexapp.resources").joinpath(f"publishing/styles/{key}.toml").read_text("utf-8")
    )


STYLE = DocumentKind("style", Style.from_data, Style.to_data)


def load_style(dictionary: Dictionary, key: str = "") -> Style:
    """The style with a key; without one, or if it has been deleted, the project's."""
    key = style_key(dictionary, key)
    return dictionary.read(STYLE, key) or Style.from_data(_bundled_data(key))


def style_key(dictionary: Dictionary, wanted: str = "") -> str:
    keys = (wanted, dictionary.settings.get("style", ""), BUNDLED[0])
    return next(key for key in keys if key in BUNDLED or (key and dictionary.read(STYLE, key)))


def style_names(dictionary: Dictionary) -> dict[str, str]:
    """Key -> name of the bundled styles and then the project's own."""
    bundled = {key: str(_bundled_data(key)["name"]) for key in BUNDLED}
    return bundled | {key: style.name or key for key, style in dictionary.read_all(STYLE).items()}


def named_style(dictionary: Dictionary, name: str) -> str:
    """The key of the style with this name or key."""
    names = style_names(dictionary)
    for key, own in names.items():
        if name.casefold() in (key, own.casefold()):
            return key
    raise LexappError(
        tr(
            "{path} has no style “{name}”. It has: {names}.",
            path=dictionary.path,
            name=name,
            names=", ".join(names.values()),
        )
    )
