"""An edition's entries, read once, with the names and numbers that they have in it."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lexapp.dictionary import Dictionary, Node
from lexapp.dictionary.bodies import decode_entry, encode
from lexapp.dictionary.filters import select
from lexapp.dictionary.index import homonym_order
from lexapp.dictionary.references import Target
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.publishing.blocks import LEFT_TO_RIGHT, RIGHT_TO_LEFT
from lexapp.publishing.edition import Edition
from lexapp.publishing.reversal import Reversal
from lexapp.publishing.selection import WITHHELD, pruned, targets_in, unpublished_fields, without_withheld
from lexapp.publishing.style import Style

# Entries from which the direction of a side is judged.
_SAMPLE = 300


class _Kept(NamedTuple):
    # As JSON, which takes a sixth of the memory of a tree.
    body: bytes
    language: str
    headword: str
    letter: str
    order: int
    refers_to: tuple[str, ...]


class EditionContents:
    def __init__(self, dictionary: Dictionary, edition: Edition, style: Style, progress: Progress) -> None:
        self.schema, self._style = dictionary.schema, style
        self.reversal = Reversal(dictionary)
        # Every entry, sense, phrase and subentry, by id. Homonym numbers are in `homonyms`.
        self.targets: dict[str, Target] = {}
        self.homonyms: dict[str, int] = {}
        # The ids that references or links lead to.
        self.cited: set[str] = set()
        self.characters: set[str] = set()
        self.without_headword = self.withheld = 0
        self._kept: dict[str, _Kept] = {}

        ids = select(dictionary, edition.entries, progress)
        left_out = unpublished_fields(self.schema, style) | set(edition.left_out)
        withholds = any(field.source in WITHHELD for field in self.schema.fields.values())
        for done, stored in enumerate(dictionary.entries(ids)):
            if done % 200 == 0:
                progress(tr("Reading the entries"), done / len(ids))
            allowed = without_withheld(self.schema, stored) if withholds else stored
            self.withheld += allowed is not stored
            entry = pruned(allowed, left_out) if allowed else None
            if entry and (headword := self.schema.headword(entry)):
                letter = dictionary.profile(entry.language).initial(
                    self.schema.text(stored, "sort_as") or headword
                )
                self._keep(entry, letter)
                self.reversal.add(entry)
            else:
                self.without_headword += entry is not None
        self._drop_dead_references(progress)
        self._number_homonyms()
        present = dict.fromkeys(kept.language for kept in self._kept.values())
        self.languages = [
            code for code in dict.fromkeys([*dictionary.languages, *present]) if code in present
        ]

    def __len__(self) -> int:
        return len(self._kept)

    def _keep(self, entry: Node, letter: str) -> None:
        refers_to, texts = [], []
        for node in entry.walk():
            texts.append(node.text)
            if "target" in node.attributes:
                refers_to.append(node.attributes["target"])
            if node.spans:
                self.cited.update(span.value for span in node.spans if span.kind == "link")
        self.characters.update("".join(texts))
        self.cited.update(refers_to)
        headword = unicodedata.normalize("NFC", self.schema.headword(entry))
        kept = _Kept(encode(entry), entry.language, headword, letter, homonym_order(entry), tuple(refers_to))
        self._kept[entry.id] = kept
        self.targets |= {target.node_id: target for target in targets_in(self.schema, self._style, entry, 0)}

    def _drop_dead_references(self, progress: Progress) -> None:
        """A sense that held only such a reference goes too, which may leave others without their target."""
        citing: dict[str, list[str]] = {}
        for entry_id, kept in self._kept.items():
            for target in kept.refers_to:
                citing.setdefault(target, []).append(entry_id)
        dead = [target for target in citing if target not in self.targets]
        while dead:
            progress(tr("Checking references"), None)
            for entry_id in citing.pop(dead.pop(), ()):
                kept = self._kept[entry_id]
                if all(target in self.targets for target in kept.refers_to):
                    continue
                old = decode_entry(kept.body)
                entry = pruned(old, (), self.targets.__contains__) or old
                gone = {node.id for node in old.walk()} - {node.id for node in entry.walk()}
                dead += [node_id for node_id in gone if self.targets.pop(node_id, None)]
                self._keep(entry, kept.letter)

    def _number_homonyms(self) -> None:
        counts = Counter(kept[1:3] for kept in self._kept.values())
        seen: Counter[object] = Counter()
        for entry_id, kept in sorted(self._kept.items(), key=lambda item: (item[1].order, item[0])):
            if counts[spelling := kept[1:3]] > 1:
                seen[spelling] += 1
                self.homonyms[entry_id] = seen[spelling]

    def resolve(self, node_id: str) -> Target | None:
        target = self.targets.get(node_id)
        homonym = target and self.homonyms.get(target.entry_id)
        if target and homonym and target.headword == self.targets[target.entry_id].headword:
            return Target(target.entry_id, node_id, target.headword, homonym, target.sense)
        return target

    def entries(self, language: str) -> Iterator[tuple[str, Node]]:
        """Each with the letter that it files under, in order."""
        return ((k.letter, decode_entry(k.body)) for k in self._kept.values() if k.language == language)

    def count(self, language: str) -> int:
        return sum(kept.language == language for kept in self._kept.values())

    def right_to_left(self, language: str) -> bool:
        """Whether a side's headwords are, unless its entries are mostly prose in the other direction."""
        side = [kept for kept in self._kept.values() if kept.language == language]
        sample = side[:: len(side) // _SAMPLE + 1]
        headwords = "".join(kept.headword for kept in sample)
        if len(RIGHT_TO_LEFT.findall(headwords)) <= len(LEFT_TO_RIGHT.findall(headwords)):
            return False
        text = "".join(node.text for kept in sample for node in decode_entry(kept.body).walk())
        return len(LEFT_TO_RIGHT.findall(text)) < 6 * len(RIGHT_TO_LEFT.findall(text))
