"""From a dictionary's headword to the spellings under which a corpus holds it."""

import regex

from lexapp.text.folding import Folding
from lexapp.text.rules import PATTERN_TIMEOUT, Rewrite, Rules, too_slow

_STILL_MARKED = regex.compile(r"(?<!\S)[-*=]|[-=](?!\S)|[()|·ˈˌ¹²³]")
_MOST_SPELLINGS = 32


def headword_forms(
    headword: str, tag: str | None, lemmatised: bool, rules: Rules, folding: Folding
) -> list[str]:
    """Each mark is tried with and without, as some texts do write them. Rules apply to every result."""

    def rewrites(spelling: str, rule: Rewrite) -> list[str]:
        if (tag and rule.tags and tag not in rule.tags) or rule.only == ("forms" if lemmatised else "lemmas"):
            return []
        return _rewrite(spelling, rule, _second_stem(spelling, rules))

    written = " ".join(folding.normalise(headword).split())
    spellings = [written]
    for mark in rules.headword_marks:
        unmarked = [form for spelling in spellings for form in rewrites(spelling, mark)]
        spellings = list(dict.fromkeys(unmarked + spellings))[:_MOST_SPELLINGS]
    spellings = [spelling for spelling in spellings if not _STILL_MARKED.search(spelling)] or [written]
    derived = [
        form for spelling in spellings for rule in rules.headword_rules for form in rewrites(spelling, rule)
    ]
    return [form for form in dict.fromkeys(spellings + derived) if form]


def _second_stem(spelling: str, rules: Rules) -> str:
    """The last word with its longest listed ending replaced; nothing if none is listed."""
    word = spelling.rpartition(" ")[2]
    endings = (word[start:] for start in range(len(word)))
    ending = next((ending for ending in endings if ending in rules.second_stems), None)
    return word.removesuffix(ending) + rules.second_stems[ending] if ending else ""


def _rewrite(spelling: str, rule: Rewrite, stem: str) -> list[str]:
    replacements = [
        replacement.replace("<stem>", stem.replace("\\", "\\\\"))
        for replacement in rule.replacement.split("|")
        if stem or "<stem>" not in replacement
    ]
    try:
        results = [
            regex.sub(rule.pattern, replacement, spelling, timeout=PATTERN_TIMEOUT)
            for replacement in replacements
        ]
    except TimeoutError as error:
        raise too_slow(spelling) from error
    return [" ".join(result.split()) for result in results if result.strip()]
