"""What checks need to know about words. There is no grammar here, so a doubtful word is let through."""

import unicodedata
from collections.abc import Iterable, Iterator

import regex

from lexapp.dictionary.dictionary import Dictionary

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}\u200c]*(?:['’-][\p{L}\p{M}]+)*")
# Letters at the end of a word that may be an inflection, and the shortest stem that may remain.
_ENDING = 4
_STEM = 3
_LAST = "\U0010ffff"


class Spelling:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._written = dictionary.index.languages()
        # By language: the characters that have been judged, and those of them that are foreign.
        self._judged: dict[str, set[str]] = {}
        self._foreign: dict[str, set[str]] = {}
        self._known: dict[tuple[str, str], bool] = {}

    def uses(self, language: str, text: str, forms: Iterable[str]) -> bool:
        """Whether a text holds each word of one of the forms, but for its last letter."""
        profile = self._dictionary.profile(language)
        forms = [form for form in forms if form.strip()]
        if any(form in text for form in forms):
            return True
        key = profile.loose(text)

        def held(form: str) -> bool:
            words = [profile.loose(word) for word in _WORD.findall(form)]
            return all((word[:-1] if len(word) > _STEM else word) in key for word in words)

        return any(held(spelling) for form in forms for spelling in (form, *profile.headword_forms(form)))

    def foreign_letters(self, language: str, text: str) -> list[str]:
        """None for a language whose profile lists no alphabet."""
        profile = self._dictionary.profile(language)
        if not profile.alphabet:
            return []
        judged = self._judged.setdefault(language, set())
        foreign = self._foreign.setdefault(language, set())
        characters = set(unicodedata.normalize("NFC", text))
        if new := characters - judged:
            own = set(profile.fold("".join((*profile.alphabet, *profile.special_letters))))
            own.update(profile.rules.variant_letters if profile.right_to_left else ())
            letters = (c for c in new if c.isalpha() and unicodedata.category(c) != "Lm")
            foreign.update(letter for letter in letters if not own.issuperset(profile.fold(letter)))
            judged |= new
        return sorted(characters & foreign)

    def without_entry(self, language: str, text: str) -> list[str]:
        """None for a language that has no entries at all."""
        if language not in self._written:
            return []
        words = dict.fromkeys(_WORD.findall(text))
        for word in words:
            if (language, word) not in self._known:
                self._known[language, word] = self._has_entry(language, word)
        return [word for word in words if not self._known[language, word]]

    def _has_entry(self, language: str, word: str) -> bool:
        profile = self._dictionary.profile(language)
        key = profile.loose(word)
        if self._listed(language, key):
            return True
        parts = [part for part in regex.split(r"['’\u200c-]", word) if len(part) >= _STEM]
        if parts and parts != [word]:
            return any(self._has_entry(language, part) for part in parts)
        return any(self._listed(language, stem, extra=1) for stem in _stems(key))

    def _listed(self, language: str, key: str, extra: int = 0) -> bool:
        """Whether a headword or listed form is the key, with at most `extra` letters after it."""
        return bool(
            self._dictionary.database.value(
                "SELECT EXISTS (SELECT 1 FROM entries INDEXED BY spellings "
                "WHERE language = ?1 AND loose BETWEEN ?2 AND ?3 AND length(loose) <= ?4) "
                "OR EXISTS (SELECT 1 FROM keys k CROSS JOIN entries e USING (row) "
                "WHERE kind = 'form' AND key = ?2 AND language = ?1)",
                (language, key, key + _LAST * extra, len(key) + extra),
            )
        )


def _stems(key: str) -> Iterator[str]:
    return (key[:-cut] for cut in range(1, _ENDING + 1) if len(key) - cut >= max(_STEM, cut))
