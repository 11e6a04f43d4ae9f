"""All that waits for a person's decision, in the dictionary and in its corpora, put in plain words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from lexapp.dictionary import Change, Dictionary, Node
from lexapp.dictionary.bodies import decode_entry
from lexapp.dictionary.merge import conflicts
from lexapp.dictionary.merge.conflicts import Conflict
from lexapp.errors import LexappError
from lexapp.messages import Message, tr, verbatim
from lexapp.project.corpora.links import CorpusLink
from lexapp.project.opened import OpenProject
from lexapp.project.team import wording
from lexapp.project.team.corpora import open_corpora

if TYPE_CHECKING:
    from lexapp.corpus import Corpus
    from lexapp.corpus.edit_history import EditConflict

Choice = Literal[0, 1]
SIDES: tuple[Choice, Choice] = (0, 1)
_LINES_SHOWN = 10


@dataclass(frozen=True)
class DisputeSummary:
    where: str
    what: Message
    who: str
    # What choosing neither side does.
    neither: Message


@dataclass(frozen=True)
class Side:
    heading: Message
    # What this side says. Without it, that is how `entry` differs from `compared_with`.
    text: str | None = None
    # The entry as it would be.
    entry: Node | None = None
    compared_with: Node | None = None


@dataclass(frozen=True)
class DictionaryDispute:
    dictionary: Dictionary
    conflict: Conflict
    # Of a "mark": some of the corpus lines that it is about.
    lines: tuple[str, ...] = ()

    def summary(self) -> DisputeSummary:
        conflict = self.conflict
        if conflict.what in ("moved", "mark"):
            what = conflicts.wording(self.dictionary, conflict)[0]
        else:
            what = wording.clash_name(conflict)
        return DisputeSummary(self._where(), what, _who(conflict.authors), wording.neither(conflict.what))

    def side(self, side: Choice) -> Side:
        conflict = self.conflict
        authors = conflict.authors[side]
        if conflict.kind != "entry":
            return Side(_heading(authors, side), wording.document_value(conflict, side))
        entry = self._entry(side)
        if conflict.what in ("moved", "mark"):
            meaning = conflicts.wording(self.dictionary, conflict)[1:][side]
            # The mark in force comes first.
            in_use = conflict.what == "mark" and side == 0
            return Side(_heading(authors, side, in_use), "\n\n".join([meaning, *self.lines]), entry)
        if conflict.what == "duplicate":
            return Side(
                _heading(authors, side), tr("Keep this entry, and add the other's contents to it."), entry
            )
        in_use = entry == self.dictionary.get(conflict.record)
        if entry is None:
            return Side(_heading(authors, side, in_use), tr("The entry is deleted."))
        if (other := self._entry(1 - side)) is None:
            return Side(_heading(authors, side, in_use), tr("The entry stays, as below."), entry)
        return Side(_heading(authors, side, in_use), None, entry, other)

    def settle(self, side: Choice | None) -> None:
        conflicts.settle(self.dictionary, self.conflict, side)

    def is_touched_by(self, change: Change) -> bool:
        """Other kinds stay open through later edits, until they are decided."""
        if self.conflict.what not in ("duplicate", "moved", "mark"):
            return False
        return not change.entries.isdisjoint(self.conflict.entries)

    def _entry(self, side: int) -> Node | None:
        body = conflicts.outcome(self.dictionary, self.conflict, side)
        return decode_entry(body) if body else None

    def _where(self) -> str:
        if self.conflict.kind != "entry":
            return wording.document_place(self.dictionary, self.conflict)
        schema = self.dictionary.schema
        entries = [entry for side in SIDES if (entry := self._entry(side))]
        if not entries:
            return tr("A deleted entry")
        place = self.conflict.clash.place
        steps = list(dict.fromkeys(map(schema.headword, entries)))
        if place[0] == "added":
            return f"{steps[0]} › {schema[place[2]].label}"
        for entry in entries:
            if len(place) > 1 and place[1] != entry.id and (part := entry.find(place[1])):
                return f"{' / '.join(steps)} › {schema[part.field].label}"
        return " / ".join(steps)


@dataclass(frozen=True)
class CorpusDispute:
    link: CorpusLink
    corpus: "Corpus"
    conflict: "EditConflict"

    def summary(self) -> DisputeSummary:
        where = f"{self.link.name} › {self._place()}"
        what = wording.edit_name(self.conflict.table)
        return DisputeSummary(where, what, _who(self.conflict.authors), wording.neither(""))

    def side(self, side: Choice) -> Side:
        heading = _heading(self.conflict.authors[side], side, in_use=side == 0)
        value = wording.edit_value(self.conflict.table, self.conflict.values[side])
        return Side(heading, f"{self._place()}\n\n{value}")

    def settle(self, side: Choice | None) -> None:
        self.corpus.edits.settle(self.conflict, side or 0)

    def _place(self) -> Message:
        try:
            return self.corpus.describe(self.conflict)
        except LexappError as error:  # It was closed after the dispute was found.
            return error.message


Dispute = DictionaryDispute | CorpusDispute


def disputes(project: OpenProject) -> list[Dispute]:
    dictionary = project.dictionary
    corpora = dict(open_corpora(project, []))
    found: list[Dispute] = [
        DictionaryDispute(dictionary, conflict, _marked_lines(conflict, corpora.values()))
        for conflict in conflicts.open_conflicts(dictionary)
    ]
    for link, corpus in corpora.items():
        found += [CorpusDispute(link, corpus, conflict) for conflict in corpus.edits.conflicts()]
    return found


def _marked_lines(conflict: Conflict, corpora: Iterable["Corpus"]) -> tuple[str, ...]:
    if conflict.what != "mark":
        return ()
    references = conflict.clash.place[1:][:_LINES_SHOWN]
    return tuple(
        corpus.line(*place).sentence for corpus in corpora for place in corpus.resolve(references) if place
    )


def may_alter(known: list[Dispute], change: Change) -> bool:
    """Whether the disputes may be others after a change made here. Most typing leaves them alone."""
    if change.touches("decision", "verdict", "schema", "marks"):
        return True
    return any(isinstance(each, DictionaryDispute) and each.is_touched_by(change) for each in known)


def _who(authors: tuple[tuple[str, ...], ...]) -> str:
    return " · ".join(", ".join(names) for names in authors if names)


def _heading(authors: tuple[str, ...], side: Choice, in_use: bool = False) -> Message:
    if not any(authors):
        return tr("The other version") if side else tr("As it is now")
    names = ", ".join(authors)
    return tr("{names} (in use for now)", names=names) if in_use else verbatim(names)
