"""An edition: which entries and fields are published, and the pages around them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lexapp.dictionary import Dictionary
from lexapp.dictionary.documents import DocumentKind
from lexapp.dictionary.filters import Filter, saved_filters
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.publishing.documents import VERSION, known_values

# The key of the edition that every project has.
FULL = "full"
# Width and height in millimetres.
PAGES = {
    "A4": (210.0, 297.0),
    "B5": (176.0, 250.0),
    "A5": (148.0, 210.0),
    "Pocket": (110.0, 178.0),
    "US Letter": (215.9, 279.4),
    "US Trade": (152.4, 228.6),
}


@dataclass(frozen=True)
class Edition:
    name: str = "Full dictionary"
    entries: Filter = field(default_factory=Filter)
    # Names of fields.
    left_out: tuple[str, ...] = ()
    # A style's key; without one, the project's style.
    style: str = ""
    # Without one, the project's title.
    title: str = ""
    subtitle: str = ""
    authors: str = ""
    # Publisher, copyright and licence.
    imprint: str = ""
    # A paragraph a line; a line that begins with "# " is a heading.
    introduction: str = ""
    page: str = "B5"
    columns: int = 2
    # "ltr", "rtl", or "" to follow the text.
    direction: str = ""
    abbreviations: bool = True
    reversal: bool = True

    @property
    def page_size(self) -> tuple[float, float]:
        return PAGES.get(self.page, PAGES["B5"])

    @property
    def margins(self) -> tuple[float, float, float, float]:
        """Inside, outside, top and bottom, in millimetres."""
        unit = self.page_size[0] / 100
        return 10.5 * unit, 8 * unit, 9 + 7 * unit, 9 * unit

    @property
    def gutter(self) -> float:
        return 2 + self.page_size[0] / 50

    @property
    def column_width(self) -> float:
        text = self.page_size[0] - sum(self.margins[:2])
        return (text - self.gutter * (self.columns - 1)) / self.columns

    def to_data(self) -> dict[str, Any]:
        return {"version": VERSION, **vars(self), "entries": self.entries.to_data()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Edition":
        plain = {name: value for name, value in data.items() if name != "entries"}
        made = cls(**known_values(cls(), plain))
        entries = Filter.from_data(data["entries"]) if "entries" in data else Filter()
        return replace(made, entries=entries, columns=min(max(made.columns, 1), 4))


EDITION = DocumentKind("edition", Edition.from_data, Edition.to_data)


def editions(dictionary: Dictionary) -> dict[str, Edition]:
    """By key, the full one first. One that uses a saved filter follows changes to that filter."""
    saved = {chosen.name: chosen for chosen in saved_filters(dictionary).values()}
    found = {FULL: Edition()}
    for key, edition in dictionary.read_all(EDITION).items():
        found[key] = replace(edition, entries=saved.get(edition.entries.name, edition.entries))
    return found


def named_edition(dictionary: Dictionary, name: str) -> Edition:
    """The full edition if no name is given."""
    known = editions(dictionary)
    if not name:
        return known[FULL]
    for edition in known.values():
        if edition.name.casefold() == name.casefold():
            return edition
    names = ", ".join(f"“{edition.name}”" for edition in known.values())
    raise LexappError(
        tr("{path} has no edition “{name}”. It has: {names}.", path=dictionary.path, name=name, names=names)
    )
