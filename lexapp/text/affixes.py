"""Joining affixes that were typed apart from their word: کتاب ها, می روم."""

from collections.abc import Container, Mapping
from typing import Any

import regex

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.text.folding import Folding, Memo
from lexapp.text.rules import Rules

HALF_SPACE = "\u200c"
# Stands for a space inside a word until the word is split. A noncharacter, so no text has it.
JOINED_SPACE = "\ufdd0"

_BEFORE = regex.compile(r"(?r)[\p{L}\p{M}\u200c]{1,40}")
_AFTER = regex.compile(r"[\p{L}\p{M}\u200c]{1,40}")


class Affixes:
    """An affix that is also a word has a decision tree: true, false or [feature, if present, if absent]."""

    def __init__(self, rules: Rules, folding: Folding, morphology: Mapping[str, Any]) -> None:
        self._fold = folding.fold
        self._prefixes = frozenset(map(folding.fold, rules.prefixes))
        self._suffixes = frozenset(map(folding.fold, rules.suffixes))
        self._trees = morphology.get("trees", {})
        self._classes = {
            name: frozenset(str(morphology.get(name, "")).split())
            for name in ("adjectives", "stems", "verbs")
        }
        spellings = Memo[str, str](
            lambda letter: (
                "["
                + regex.escape(letter + "".join(k for k, v in rules.same_letters.items() if v == letter))
                + "]"
            )
        )
        affixes = sorted(self._prefixes | self._suffixes, key=len, reverse=True)
        either = "|".join("".join(map(spellings.__getitem__, affix)) for affix in affixes if affix)
        self._affix = (
            regex.compile(rf"(?<![\w\u200c])(?:{either})(?=[\p{{M}}\u200c]*+(?!\w))") if either else None
        )

    def join(self, text: str) -> str:
        """The text with JOINED_SPACE for each space that only parts an affix from its word."""
        text = text.replace(JOINED_SPACE, "\ufffd")
        if not self._affix:
            return text
        cuts = sorted(
            {space for affix, space, features in self.candidates(text) if self.attaches(affix, features)}
        )
        pieces = (text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True))
        return JOINED_SPACE.join(pieces)

    def candidates(self, text: str) -> list[tuple[str, int, set[str]]]:
        """Each affix that stands apart from a word: the affix, where that space is, and its context."""
        found = []
        for match in self._affix.finditer(text) if self._affix else ():
            start, end = match.span()
            while text[end : end + 1] == HALF_SPACE:
                end += 1
            affix = self._fold(match[0])
            before = _BEFORE.match(text, 0, start - 1) if start > 1 and text[start - 1] == " " else None
            after = _AFTER.match(text, end + 1) if text[end : end + 1] == " " else None
            if affix in self._prefixes and after:
                found.append((affix, end, self._features(affix, before, after)))
            elif affix in self._suffixes and before:
                found.append((affix, start - 1, self._features(affix, before, after)))
        return found

    def _features(
        self, affix: str, before: "regex.Match[str] | None", after: "regex.Match[str] | None"
    ) -> set[str]:
        features: set[str] = set()
        if affix not in self._trees:
            return features
        for side, match in (("before", before), ("after", after)):
            word = self._fold(match[0]) if match else ""
            features |= {f"{side} is {word}", f"{side} ends {word[-1:]}", f"{side} ends {word[-2:]}"}
            features |= {f"{side} in {name}" for name, words in self._classes.items() if word in words}
        return features

    def attaches(self, affix: str, features: Container[str]) -> bool:
        node = self._trees.get(affix, True)
        while isinstance(node, list) and len(node) == 3:
            node = node[1] if node[0] in features else node[2]
        if not isinstance(node, bool):
            raise LexappError(
                tr("The language profile's decision tree for “{affix}” is damaged.", affix=affix)
            )
        return node
