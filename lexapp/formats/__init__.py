"""Dictionary files, a module a format. Each has `read` and `write`."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from lexapp.errors import LexappError
from lexapp.messages import tr

if TYPE_CHECKING:
    from lexapp.dictionary import Node
    from lexapp.formats.incoming import Incoming
    from lexapp.formats.outgoing import Outgoing


class Codec(Protocol):
    def read(self, incoming: "Incoming") -> Iterator["Node"]: ...

    def write(self, outgoing: "Outgoing", path: Path) -> None: ...


@dataclass(frozen=True)
class Format:
    label: str
    module: str
    suffixes: tuple[str, ...]

    @property
    def codec(self) -> Codec:
        return cast(Codec, import_module(f"lexapp.formats.{self.module}"))


FORMATS = {
    "xml": Format("lexapp XML", "own_xml", (".xml",)),
    "lift": Format("LIFT (FieldWorks, WeSay)", "lift", (".lift", ".zip")),
    "tei": Format("TEI", "tei", (".tei",)),
    "dmlex": Format("DMLex", "dmlex", (".dmlex", ".json", ".xml")),
    "tlex": Format("TLex XML", "tlex", (".tlex", ".xml")),
    "mdf": Format("Toolbox (MDF)", "mdf", (".sfm", ".db", ".mdf", ".txt")),
    "csv": Format("CSV", "table", (".csv", ".tsv")),
    "xlsx": Format("Excel workbook", "table", (".xlsx",)),
    "other": Format("XML with other element names", "other_xml", (".xml",)),
}


def format_for(path: Path, name: str | None = None) -> str:
    """The named format, or else the one that the file's name ends in."""
    by_suffix = (key for key, each in FORMATS.items() if path.suffix.lower() in each.suffixes)
    if (found := name.lower() if name else next(by_suffix, "")) not in FORMATS:
        problem = f"there is no format “{name}”" if name else "its ending does not say which format is meant"
        raise LexappError(
            tr(
                "{path}: {problem}. Give --format with one of: {join}.",
                path=path,
                problem=problem,
                join=", ".join(FORMATS),
            )
        )
    return found
