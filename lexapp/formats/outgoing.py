"""What a writer is given, and what it reports."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from lexapp.dictionary import Dictionary, Node, Schema
from lexapp.dictionary.history import edit_times
from lexapp.dictionary.references import holder
from lexapp.dictionary.search import reading
from lexapp.formats.kinds import IMPORTED
from lexapp.formats.private_fields import is_private
from lexapp.messages import tr
from lexapp.progress import Progress, silent

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass
class Outgoing:
    dictionary: Dictionary
    # The format's family.
    format: str
    ids: Sequence[str]
    # The name that the file will have; the writer is given a draft beside it.
    path: Path
    # Field -> the element name that the user wants for it.
    names: Mapping[str, str] = field(default_factory=dict)
    progress: Progress = silent
    # Whether every entry counts as exported, whatever `ids` are.
    everything: bool = False
    # Whether drafts and private text say what they are. In the files of version 1 they do not.
    marks: bool = True
    # The label of each field that the format has no place for, and how often it went into a note.
    carried: Counter[str] = field(default_factory=Counter)
    # Files to go beside it, by relative path.
    beside: dict[str, bytes | Path] = field(default_factory=dict)
    # The folder for a role's files, if the format has one.
    media_folder: Callable[[str], str] = lambda role: ""

    @cached_property
    def schema(self) -> Schema:
        return self.dictionary.schema

    @cached_property
    def languages(self) -> list[str]:
        return self.dictionary.languages

    @cached_property
    def kept(self) -> dict[str, Any]:
        """What importing this format left for writing it back."""
        return self.dictionary.read(IMPORTED, self.format) or {}

    @cached_property
    def edited(self) -> dict[str, int]:
        """Entry id -> when it was last changed, for those changed since the step that made them."""
        return edit_times(self.dictionary)

    @cached_property
    def _exported(self) -> set[str]:
        return set(self.ids)

    @cached_property
    def _holder(self) -> Callable[[str], Node | None]:
        """A reference's target is asked for several times while its entry is written."""
        return lru_cache(256)(partial(holder, self.dictionary))

    def entries(self, ids: Sequence[str] | None = None) -> Iterator[Node]:
        media = {name for name, each in self.schema.fields.items() if each.kind == "media"}
        has_media = self.dictionary.media.folder.is_dir()
        for entry in reading(
            self.dictionary, self.ids if ids is None else ids, self.progress, tr("Exporting")
        ):
            for node in entry.walk() if has_media else ():
                if node.field in media and (file := self.dictionary.media.path(node.text)):
                    folder = self.media_folder(self.schema.role(node)) or f"{self.path.stem}.media"
                    self.beside[f"{folder}/{file.name}"] = file
            yield entry

    def target(self, node_id: str, exported_only: bool = False) -> tuple[Node, Node] | None:
        """The entry and the part of it that an id names."""
        entry = self._holder(node_id) if node_id else None
        part = entry and entry.find(node_id)
        return (
            (entry, part)
            if entry and part and (self.everything or not exported_only or entry.id in self._exported)
            else None
        )

    def leads_to_unpublished(self, node: Node) -> bool:
        """Whether it refers to a draft, to something private, or to what has been deleted."""
        if "target" not in node.attributes:
            return False
        found = self.target(node.attributes["target"])
        return not found or any(
            "draft" in part.attributes or is_private(self.schema[part.field])
            for part in found[0].path(found[1].id)
        )

    def homonym(self, entry: Node, attribute: str, imported: bool) -> str:
        """The number to write. That in `attribute`, from the file, holds until the homonyms are reordered."""
        came = entry.attributes.get(attribute, "")
        if imported and "reordered" not in entry.attributes:
            return came
        if came:
            homonyms = self.dictionary.entries(
                self.dictionary.index.homonyms(entry.language, self.schema.headword(entry))
            )
            if not any("reordered" in each.attributes for each in homonyms):
                return came
        return str(self.dictionary.homonym_number(entry) or "")

    def language(self, node: Node, entry: Node) -> str:
        """For formats in which every text must have one."""
        if node.language:
            return node.language
        if self.schema.role(node) in ("translation", "example_translation", "note"):
            return next((code for code in self.languages if code != entry.language), entry.language or "und")
        return entry.language or "und"


def allowed(text: str) -> str:
    """With U+FFFD for each character that XML forbids."""
    return text if text.isprintable() else _FORBIDDEN.sub("\ufffd", text)
