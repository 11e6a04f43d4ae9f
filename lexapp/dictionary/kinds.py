"""The kinds of document that a dictionary itself rests on, and finding any kind by its name."""

from collections.abc import Callable, Iterable
from typing import Any

from lexapp.dictionary.documents import Data, DocumentKind, plain_kind
from lexapp.dictionary.schema import Schema
from lexapp.text import Profile


def _settings(data: Data) -> Data:
    languages = data["languages"]
    if not isinstance(languages, list) or not all(isinstance(x, str) for x in (data["title"], *languages)):
        raise TypeError("The title and the languages are text.")
    return data


def _bundled_profile(language: str) -> Data:
    return Profile.for_language(language).to_data()


SCHEMA = DocumentKind(
    "schema", Schema.from_data, Schema.to_data, name_lists=True, ordered_keys=True, essential=True
)
SETTINGS = DocumentKind[Data]("settings", _settings, dict, name_lists=True, essential=True)
# By language.
PROFILE = DocumentKind(
    "profile", Profile.from_data, Profile.to_data, name_lists=True, unedited=_bundled_profile
)
# The level of each check.
CHECKS = plain_kind("checks", itemised=True)
# By field: what each of its former values is called now.
RENAMED = plain_kind("renamed")
# By language: the corpus tags of each part of speech.
TAGS = plain_kind("tags", itemised=True)
# By sense or entry: its corpus lines, each with "rejected" or else "own", which may have more after it.
MARKS = plain_kind("marks", itemised=True)
# By conflict: what has been chosen. A server takes verdicts, which are on proposals, only from managers.
DECISION = plain_kind("decision")
VERDICT = plain_kind("verdict")

_OWN: tuple[DocumentKind[Any], ...] = (
    SCHEMA,
    SETTINGS,
    PROFILE,
    CHECKS,
    RENAMED,
    TAGS,
    MARKS,
    DECISION,
    VERDICT,
)


class Kinds:
    def __init__(self) -> None:
        self._known = {kind.name: kind for kind in _OWN}
        self._unasked: list[Callable[[], Iterable[DocumentKind[Any]]]] = []

    def include(self, declared: Callable[[], Iterable[DocumentKind[Any]]]) -> None:
        """`declared` is called when a kind is first missed, so its imports do not slow opening."""
        self._unasked.append(declared)

    def __getitem__(self, name: str) -> DocumentKind[Any]:
        """A kind that only a later version knows is a plain one."""
        while name not in self._known and self._unasked:
            self._known |= {kind.name: kind for kind in self._unasked.pop()()}
        return self._known.get(name) or plain_kind(name)
