"""How far the work has come: entries by letter or assignee, and by status."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import regex

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.search import index_labels
from lexapp.messages import tr
from lexapp.progress import Progress, silent

_SCAN = 5000


@dataclass(frozen=True)
class StatusTable:
    """Row (a letter or a person) -> status -> entry ids. An empty name stands for none."""

    statuses: list[str]
    by_letter: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    by_assignee: dict[str, dict[str, list[str]]] = field(default_factory=dict)


def tally(dictionary: Dictionary, language: str, progress: Progress = silent) -> StatusTable:
    profile = dictionary.profile(language)
    status, assignee, sort_as = (_Reader(dictionary, role) for role in ("status", "assignee", "sort_as"))
    found = StatusTable(["", *dictionary.schema.for_role("status").choices])
    for entry_id, headword, contents in _entries(dictionary, language, progress):
        reached = status.value(entry_id, contents)
        if reached not in found.statuses:
            found.statuses.append(reached)
        letter = profile.initial(sort_as.value(entry_id, contents) or headword)
        found.by_letter.setdefault(letter, {}).setdefault(reached, []).append(entry_id)
        person = assignee.value(entry_id, contents)
        found.by_assignee.setdefault(person, {}).setdefault(reached, []).append(entry_id)
    letters = {key: found.by_letter[key] for key in sorted(found.by_letter, key=profile.sort_key)}
    return StatusTable(found.statuses, letters, dict(sorted(found.by_assignee.items())))


def _entries(dictionary: Dictionary, language: str, progress: Progress) -> Iterator[tuple[str, str, str]]:
    last = dictionary.database.value("SELECT max(row) FROM contents") or 0
    for start in range(0, last + 1, _SCAN):
        progress(tr("Counting entries"), start / (last + 1))
        yield from dictionary.database.execute(
            "SELECT e.id, e.headword, c.text FROM contents c CROSS JOIN entries e USING (row) "
            "WHERE c.row >= ? AND c.row < ? AND e.language = ?",
            (start, start + _SCAN, language),
        )


class _Reader:
    """Reads a role's values from the folded index. The first entry with each gives its spelling."""

    def __init__(self, dictionary: Dictionary, role: str) -> None:
        self._dictionary = dictionary
        self._role = role
        names = [f.name for f in dictionary.schema.fields.values() if f.role == role] or [role]
        labels = "|".join(map(regex.escape, index_labels(dictionary, names)))
        self._line = regex.compile(rf"\n(?:{labels})\t([^\n]*)")
        self._spelled: dict[str, str] = {}

    def value(self, entry_id: str, contents: str) -> str:
        if not (line := self._line.search(contents)):
            return ""
        if line[1] not in self._spelled:
            entry = self._dictionary.get(entry_id)
            nodes = self._dictionary.schema.below(entry, self._role) if entry else []
            self._spelled[line[1]] = next((node.text.strip() for node in nodes if node.text), "")
        return self._spelled[line[1]]
