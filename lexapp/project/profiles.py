"""Trying out and storing a language profile that the user has edited."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lexapp.dictionary import Dictionary
from lexapp.messages import Message
from lexapp.progress import Progress
from lexapp.project.opened import OpenProject
from lexapp.text import Profile

_LONGEST_TRIAL = 5000


@dataclass(frozen=True)
class Trial:
    right_to_left: bool
    sentences: list[list[str]]
    in_order: list[str]
    # Each word that some rule changes, with its search key and its loose key.
    keys: list[tuple[str, str, str]]
    # For each short line, the spellings under which it would be looked for as a headword.
    headwords: list[list[str]]


def try_out(profile: Profile, text: str) -> Trial:
    from lexapp import readers

    text = text[:_LONGEST_TRIAL]
    sentences = [[token[0] for token in tokens] for tokens in readers.try_out(text, profile).tokens]
    words = list(dict.fromkeys(w for sentence in sentences for w in sentence if any(map(str.isalpha, w))))
    keys = [(word, profile.fold(word), profile.loose(word)) for word in words]
    short = [line.strip() for line in text.splitlines() if 0 < len(line.split()) <= 3]
    return Trial(
        profile.right_to_left,
        sentences,
        sorted(words, key=profile.sort_key),
        [key for key in keys if len({key[0].lower(), *key[1:]}) > 1],
        [forms for line in short if (forms := profile.headword_forms(line)) != [line]],
    )


def sample_text(dictionary: Dictionary, language: str) -> str:
    """Something of the user's own to try the rules on: an example and a few headwords."""
    schema = dictionary.schema
    entries = list(dictionary.entries(dictionary.index.some(language, 30)))
    examples = [node.text for entry in entries for node in schema.below(entry, "example") if node.text]
    return "\n\n".join([*examples[:1], *map(schema.headword, entries[:2])])


def changed_profile(dictionary: Dictionary, language: str, rules: Mapping[str, Any]) -> Profile | None:
    """The language's profile with these rules; None if it has them already."""
    old = dictionary.profile(language)
    new = old.with_rules(**rules)
    return None if new.rules == old.rules else new


def store_profiles(
    label: Message, profiles: Mapping[str, Profile], project: OpenProject, progress: Progress
) -> None:
    with project.dictionary.transaction(label, progress=progress):
        for language, profile in profiles.items():
            project.dictionary.put_profile(language, profile)
