"""A language profile: all that the program knows about a language, as data that users can edit."""

import hashlib
import json
import tomllib
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.text.collation import Collation
from lexapp.text.folding import Folding
from lexapp.text.languages import base_language, known_rules, written_right_to_left
from lexapp.text.rules import RULE_NAMES, UNIVERSAL_TAGS, Rules, check_patterns, parse_rules

if TYPE_CHECKING:
    from lexapp.text.tokens import Tokeniser

VERSION = 1
_SECTIONS = ("text", "morphology", "tagging", "evidence", "publishing")
_KEY_RULES = ("alphabet", "same_letters", "ignored_characters", "case_pairs", "variant_letters")


def bundled_languages() -> dict[str, str]:
    """Code -> name of each language with a profile, in order of name."""
    names = {
        folder.name: tomllib.loads(folder.joinpath("text.toml").read_text("utf-8"))["name"]
        for folder in files("lexapp.resources").joinpath("profiles").iterdir()
        if folder.name != "default" and folder.joinpath("text.toml").is_file()
    }
    return dict(sorted(names.items(), key=lambda language: language[1]))


def _bundled_sections(code: str) -> dict[str, dict[str, Any]]:
    sections = {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for folder in files("lexapp.resources").joinpath("profiles").iterdir()
        if folder.name == code
        for file in folder.iterdir()
        if file.name.endswith(".toml")
    }
    # A section with `like` starts from that of a related language.
    return {
        name: _bundled_sections(own.pop("like"))[name] | own if "like" in own else own
        for name, own in sections.items()
    }


def _is_profile(data: Any) -> bool:
    return (
        isinstance(data, Mapping)
        and isinstance(data.get("version"), int)
        and isinstance(data.get("code"), str)
        and all(isinstance(data.get(name, {}), Mapping) for name in _SECTIONS)
    )


@dataclass(frozen=True)
class Profile:
    code: str
    rules: Rules = field(repr=False, hash=False)
    _sections: Mapping[str, Mapping[str, Any]] = field(repr=False, hash=False)
    # What a later version wrote beside the sections, its own number included, and among the text rules.
    _later_keys: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)
    _later_rules: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)

    @classmethod
    def for_language(cls, code: str) -> "Profile":
        """The bundled profile, or else Unicode defaults."""
        sections = _bundled_sections("default")
        own = _bundled_sections(base_language(code))
        defaults = sections["text"]
        for name, section in own.items():
            sections[name] = sections.get(name, {}) | section
        text = sections.pop("text")
        for table in ("same_letters", "variant_letters"):
            text[table] = defaults[table] | text[table]
        for listing in ("abbreviations", "final_abbreviations"):
            text[listing] = f"{defaults[listing]} {text[listing]}"
        if "headword_marks" in own.get("text", {}):
            text["headword_marks"] = defaults["headword_marks"] + text["headword_marks"]
        direction = written_right_to_left(code)
        if direction is not None:
            text["right_to_left"] = direction
        if "text" not in own:
            return cls(code.strip(), parse_rules(text | {"name": code.strip()} | known_rules(code)), sections)
        return cls(base_language(code), parse_rules(text), sections)

    @classmethod
    def from_data(cls, data: Any) -> "Profile":
        """The inverse of `to_data`. A text rule that is left out has its default.

        A later version only adds keys, so its profile is used as far as it is understood, and kept whole.
        """
        if not _is_profile(data):
            raise LexappError(tr("This is not a language profile, or it is damaged."))
        rest = deepcopy({name: value for name, value in data.items() if name != "code"})
        if rest["version"] <= VERSION:
            del rest["version"]
        text = rest.pop("text", {})
        rules = parse_rules(_bundled_sections("default")["text"] | dict(text))
        check_patterns(rules)
        return cls(
            data["code"],
            rules,
            {name: value for name, value in rest.items() if isinstance(value, Mapping)},
            {name: value for name, value in rest.items() if not isinstance(value, Mapping)},
            {name: value for name, value in text.items() if name not in RULE_NAMES},
        )

    def to_data(self) -> dict[str, Any]:
        """Plain JSON: version, code, and a table for each section."""
        sections = {name: self.section(name) for name in ("text", *self._sections)}
        return {"version": VERSION, "code": self.code, **deepcopy(self._later_keys), **sections}

    def section(self, name: str) -> dict[str, Any]:
        """A copy of one section's data; empty if there is none."""
        data = {**asdict(self.rules), **self._later_rules} if name == "text" else self._sections.get(name, {})
        copy: dict[str, Any] = json.loads(json.dumps(data))
        return copy

    def with_section(self, name: str, data: Mapping[str, Any]) -> "Profile":
        return Profile.from_data(self.to_data() | {name: data})

    def with_rules(self, **rules: Any) -> "Profile":
        """With some of the text rules changed: `profile.with_rules(alphabet=["a", "b", "ch"])`."""
        if unknown := rules.keys() - RULE_NAMES:
            raise LexappError(tr("A language profile has no rule “{name}”.", name=min(unknown)))
        return self.with_section("text", self.section("text") | rules)

    def __reduce__(self) -> tuple[Any, ...]:
        # A child process gets the data, without the caches.
        return Profile, (self.code, self.rules, self._sections, self._later_keys, self._later_rules)

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def right_to_left(self) -> bool:
        return self.rules.right_to_left

    @property
    def alphabet(self) -> tuple[str, ...]:
        return self.rules.alphabet

    @property
    def special_letters(self) -> tuple[str, ...]:
        return self.rules.special_letters

    @property
    def tag_mapping(self) -> Mapping[str, str]:
        """The language's own tags -> universal tags. In a tag, * is any letters and ? is one."""
        return self.rules.tag_mapping

    def universal_tag(self, tag: str) -> str | None:
        """By the exact tag, else the tag itself if it is universal, else the longest pattern that fits."""
        if tag in self.tag_mapping or tag in UNIVERSAL_TAGS:
            return self.tag_mapping.get(tag, tag)
        fitting = [pattern for pattern in self.tag_mapping if fnmatchcase(tag, pattern)]
        return self.tag_mapping[max(fitting, key=len)] if fitting else None

    @cached_property
    def fingerprint(self) -> str:
        """Differs whenever search keys or alphabetical order may."""
        deciding = [VERSION, *(getattr(self.rules, name) for name in _KEY_RULES)]
        return hashlib.sha256(json.dumps(deciding, sort_keys=True).encode()).hexdigest()[:16]

    def normalise(self, text: str) -> str:
        """The search key that keeps case."""
        return self._folding.normalise(text)

    def fold(self, text: str) -> str:
        """The search key that ignores case."""
        return self._folding.fold(text)

    def loose(self, text: str) -> str:
        """The search key that also ignores accents and variant letters."""
        return self._folding.loose(text)

    def lower(self, text: str) -> str:
        """In the language's small letters, and otherwise as written."""
        pairs = self.rules.case_pairs
        return "".join(pairs.get(letter, letter) if letter.isupper() else letter for letter in text).lower()

    def normalise_all(self, texts: Iterable[str]) -> list[str]:
        return list(map(self._folding.normalise, texts))

    def fold_all(self, texts: Iterable[str]) -> list[str]:
        return list(map(self._folding.fold, texts))

    def loose_all(self, texts: Iterable[str]) -> list[str]:
        return list(map(self._folding.loose, texts))

    def sort_key(self, text: str) -> bytes:
        return self._collation.sort_key(text)

    def sort_keys(self, texts: Iterable[str]) -> list[bytes]:
        return list(map(self._collation.sort_key, texts))

    def initial(self, text: str) -> str:
        """The letter or digraph that `text` files under, in lower case; # for digits and signs."""
        return self._collation.initial(text)

    def words(self, text: str) -> list[str]:
        """The tokens of `text`, split as a corpus is."""
        return self.tokeniser.words(text)

    def headword_forms(
        self, headword: str, universal_tag: str | None = None, lemmatised: bool = True
    ) -> list[str]:
        """Spellings under which a corpus may hold this headword as a lemma or form, barest first.

        For a corpus that is not `lemmatised`, inflected forms take the place of stems that only lemmas have.
        """
        from lexapp.text.headwords import headword_forms

        return headword_forms(headword, universal_tag, lemmatised, self.rules, self._folding)

    @cached_property
    def tokeniser(self) -> "Tokeniser":
        from lexapp.text.tokens import Tokeniser

        return Tokeniser(self.rules, self._folding, self._sections.get("morphology", {}))

    @cached_property
    def _folding(self) -> Folding:
        return Folding(self.rules)

    @cached_property
    def _collation(self) -> Collation:
        return Collation(self.rules, self._folding)
