"""Which sense each corpus line has. A line is only a reference here; the corpus resolves it.

Marks are documents filed under the id of a sense, so they follow it wherever it moves. Those filed under
an entry's id say that a line is that entry's, of no sense yet, or is none of its own.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.kinds import MARKS
from lexapp.dictionary.nodes import Node
from lexapp.dictionary.references import describe, holder
from lexapp.dictionary.schema import HEADED

OWN = "own"
REJECTED = "rejected"
_MOST_HOMONYMS = 20


@dataclass(frozen=True, order=True)
class Claim:
    """What one document says of a line. Of two that contradict each other, the lesser is in force."""

    kind: str
    # A sense, or an entry.
    holder: str
    entry_id: str

    def contradicts(self, other: "Claim") -> bool:
        """That one homonym has rejected a line and another has it is no contradiction."""
        return self.kind == other.kind == OWN or self.entry_id == other.entry_id


def _homonyms(dictionary: Dictionary, entry: Node) -> list[Node]:
    ids = dictionary.index.homonyms(entry.language, dictionary.schema.headword(entry))
    return list(dictionary.entries([other for other in ids if other != entry.id][:_MOST_HOMONYMS]))


def _holders(dictionary: Dictionary, entry: Node) -> dict[str, str]:
    """The entry, its homonyms and the senses of all, each with its entry's id."""
    return {
        part.id: each.id
        for each in (entry, *_homonyms(dictionary, entry))
        for part in (each, *(sense for _, sense in dictionary.schema.senses(each)))
    }


def labels(dictionary: Dictionary, entry: Node) -> dict[str, str]:
    """What the entry's concordance shows for each meaning that a line can have."""
    schema = dictionary.schema
    found = {entry.id: "·", REJECTED: "✕"} | {sense.id: number for number, sense in schema.senses(entry)}
    for other in _homonyms(dictionary, entry):
        name = "→" + str(describe(dictionary, other)).removeprefix(schema.headword(other))
        found |= dict.fromkeys([other.id, *(sense.id for _, sense in schema.senses(other))], name)
    return found


def mark(dictionary: Dictionary, entry_id: str, references: Iterable[str], meaning: str | None) -> None:
    """`meaning` is the id of a sense or homonym, REJECTED, or None for no mark. A line has one at most."""
    lines = set(references)
    owner = entry_id if meaning == REJECTED else meaning
    holders = _holders(dictionary, dictionary.entry(entry_id))
    concerned = (entry_id, holders.get(owner or ""))
    for each in holders:
        old = dictionary.read(MARKS, each) or {}
        # That another homonym has rejected a line stays true.
        new = {
            line: kind
            for line, kind in old.items()
            if line not in lines or (kind == REJECTED and each not in concerned)
        }
        if each == owner:
            new |= dict.fromkeys(sorted(lines), REJECTED if meaning == REJECTED else OWN)
        if new != old:
            dictionary.write(MARKS, each, new)


def _claims(dictionary: Dictionary, entry: Node) -> dict[str, list[Claim]]:
    """By line, the one in force first."""
    found: dict[str, list[Claim]] = {}
    for each, entry_id in _holders(dictionary, entry).items():
        for line, kind in (dictionary.read(MARKS, each) or {}).items():
            found.setdefault(line, []).append(Claim(REJECTED if kind == REJECTED else OWN, each, entry_id))
    return {line: sorted(claims) for line, claims in found.items()}


def meanings(dictionary: Dictionary, entry: Node) -> dict[str, str]:
    """Each marked line's one meaning: the id of a sense or homonym, or REJECTED."""
    found = {}
    for line, (first, *rest) in _claims(dictionary, entry).items():
        rejects = any(claim.kind == REJECTED and claim.holder == entry.id for claim in (first, *rest))
        if first.kind == OWN:
            found[line] = first.holder
        elif rejects:
            found[line] = REJECTED
    return found


def disputes(dictionary: Dictionary) -> dict[tuple[Claim, Claim], list[str]]:
    """The lines that people have marked differently, by the mark in force and the other."""
    first_holders: dict[str, str] = {}
    suspects: set[str] = set()
    for each, lines in dictionary.read_all(MARKS).items():
        for line in lines:
            if (first := first_holders.setdefault(line, each)) != each:
                suspects.update((first, each))
    entries = {entry.id: entry for each in suspects if (entry := holder(dictionary, each))}
    found: dict[tuple[Claim, Claim], set[str]] = {}
    for entry in entries.values():
        for line, (in_force, *rest) in _claims(dictionary, entry).items():
            for other in filter(in_force.contradicts, rest):
                found.setdefault((in_force, other), set()).add(line)
    return {pair: sorted(found[pair]) for pair in sorted(found)}


def uphold(dictionary: Dictionary, chosen: Claim, other: Claim, references: Iterable[str]) -> None:
    """End a dispute over those of the lines that still have the chosen mark."""
    kept = dictionary.read(MARKS, chosen.holder) or {}
    lines = kept.keys() & references
    old = dictionary.read(MARKS, other.holder) or {}
    dictionary.write(MARKS, other.holder, {line: kind for line, kind in old.items() if line not in lines})
    if chosen.kind == OWN:
        # A changed value outlasts its deletion, so a colleague's opposite choice cannot leave no mark at all.
        dictionary.write(MARKS, chosen.holder, kept | {line: f"{kept[line]}+" for line in lines})


def hand_over(dictionary: Dictionary, giver: Node, taker_ids: dict[str, str]) -> None:
    """File the marks of parts that are going away under the parts that take their place."""
    for part in dictionary.schema.below(giver, "sense", *HEADED):
        if part.id in taker_ids and (lines := dictionary.read(MARKS, part.id)):
            taker = taker_ids[part.id]
            dictionary.write(MARKS, taker, lines | (dictionary.read(MARKS, taker) or {}))
            dictionary.write(MARKS, part.id, {})
