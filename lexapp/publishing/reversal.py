"""The reversal index: from each translation back to the senses that have it."""

import re
import unicodedata
from collections.abc import Iterator

from lexapp.dictionary import Dictionary, Node
from lexapp.dictionary.schema import HEADED
from lexapp.publishing.inline import printable

# A comma or semicolon outside brackets and numbers.
_BETWEEN_TERMS = re.compile(r"[,;،؛](?!\d)(?![^()]{0,200}\))")
_OPENING_REMARK = re.compile(r"^\([^)]*\)\s*(?=\S)")
# A longer translation is an explanation, which nobody would look up.
_MOST_WORDS = 6


class Reversal:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._languages = dictionary.languages
        # language -> term -> (id of a sense, its headword's language)
        self.terms: dict[str, dict[str, list[tuple[str, str]]]] = {}

    def add(self, entry: Node) -> None:
        self._add(entry, entry.id, entry.language)

    def _add(self, parent: Node, part: str, side: str) -> None:
        schema = self._dictionary.schema
        for node in parent.children:
            role = schema.role(node)
            if role == "translation":
                language = node.language or next((code for code in self._languages if code != side), side)
                for term in _BETWEEN_TERMS.split(unicodedata.normalize("NFC", printable(node.text))):
                    if (term := term.strip()) and term.count(" ") < _MOST_WORDS:
                        self.terms.setdefault(language, {}).setdefault(term, []).append((part, side))
            elif node.children and role != "example":
                self._add(node, node.id if role == "sense" or role in HEADED else part, side)

    def in_order(self, language: str) -> Iterator[tuple[str, str, list[tuple[str, str]]]]:
        """The letter, the term and its senses, by the alphabet of the terms' own language."""
        profile = self._dictionary.profile(language)
        ignored = profile.section("publishing").get("index_ignores", ())
        filed: dict[str, list[tuple[str, str]]] = {}
        for term, senses in self.terms[language].items():
            filed.setdefault(_turned_round(term, ignored), []).extend(senses)
        for term in sorted(filed, key=lambda term: (profile.sort_key(term.split(",")[0]), term)):
            if any(character.isalnum() for character in term):
                yield profile.initial(term), term, list(dict.fromkeys(filed[term]))


def _turned_round(term: str, ignored: list[str]) -> str:
    """“go, to” for “to go”, and “fat (of meat)” for “(of meat) fat”."""
    if remark := _OPENING_REMARK.match(term):
        return f"{_turned_round(term[remark.end() :], ignored)} {remark[0].strip()}"
    words = term.split(" ")
    start = next((i for i, word in enumerate(words) if word not in ignored), len(words) - 1)
    if not start or not words[start][:1].isalnum():
        return term
    return f"{' '.join(words[start:])}, {' '.join(words[:start])}"
