"""From a dictionary's headword to the spellings under which a corpus holds it."""

import regex

from lexapp.text.folding import Folding
from lexapp.text.rules import PATTERN_TIMEOUT, Rewrite, Rules, too_slow


def headword_forms(headword: str, tag: str | None, rules: Rules, folding: Folding) -> list[str]:
    """Each mark is tried with and without, as some texts do write them. Rules apply to every result."""
    spellings = [" ".join(folding.normalise(headword).split())]
    for mark in rules.headword_marks:
        spellings += [_rewrite(spelling, mark, tag) for spelling in spellings]
        spellings = list(dict.fromkeys(spellings))
    # The barest spelling is the likeliest, and one with a stem hyphen or a bracket is in no corpus.
    spellings = [
        s for s in reversed(spellings) if not regex.search(r"(^|\s)[-*=]|[-=]($|\s)|[()|·ˈˌ¹²³]", s)
    ] or spellings[:1]
    derived = [_rewrite(spelling, rule, tag) for spelling in spellings for rule in rules.headword_rules]
    return [form for form in dict.fromkeys(spellings + derived) if form]


def _rewrite(spelling: str, rule: Rewrite, tag: str | None) -> str:
    if tag and rule.tags and tag not in rule.tags:
        return spelling
    try:
        rewritten = regex.sub(rule.pattern, rule.replacement, spelling, timeout=PATTERN_TIMEOUT)
    except TimeoutError as error:
        raise too_slow(spelling) from error
    return " ".join(rewritten.split()) or spelling
