"""What each format says about itself."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lexapp.dictionary import Node
from lexapp.formats.incoming import Edit, Incoming
from lexapp.formats.outgoing import Outgoing
from lexapp.formats.package import Opening
from lexapp.messages import Message

Echo = Callable[[Node], list[Node]]


@dataclass(frozen=True)
class Format:
    # As given to --format.
    name: str
    label: Message
    # Those that it is written under, the usual one first.
    suffixes: tuple[str, ...]
    recognises: Callable[[Opening], bool]
    read: Callable[[Incoming], Iterator[Node | Edit]]
    write: Callable[[Outgoing, Path], None]
    # What an entry would be read as if it were exported, perhaps as several. Without this, as it is.
    echo: Callable[[Outgoing, Incoming], Echo] | None = None
    # The suffixes that no text for a corpus has, so that such a file can only be a dictionary.
    unmistakable: tuple[str, ...] = ()
    # Another format, with which it shares what an import leaves for the next export.
    variant_of: str = ""
    # Every text in it names its language, or has none.
    states_languages: bool = False
    # It holds entries exactly as they are stored.
    exact: bool = False
    # Lists the elements that an export would use, if the user may rename them.
    renamable: Callable[[Outgoing], list[str]] | None = None

    @property
    def family(self) -> str:
        return self.variant_of or self.name

    @property
    def can_be_zipped(self) -> bool:
        """Together with the files that belong beside it."""
        return ".zip" in self.suffixes
