"""The editable "text" section of a profile, and its validation. default/text.toml explains each rule."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from lexapp.errors import LexappError
from lexapp.messages import Message, tr

UNIVERSAL_TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
MAX_ALPHABET = 3000
MAX_PATTERN = 4000
# Seconds that one of the user's patterns may take over one word.
PATTERN_TIMEOUT = 2.0


@dataclass(frozen=True)
class Rewrite:
    """Turns a headword into another spelling; only for these universal tags, if any are given."""

    pattern: str
    replacement: str
    tags: tuple[str, ...] = ()
    # "lemmas" or "forms" keeps the rule to corpora with lemmas, or to those without.
    only: str = ""


Words = tuple[str, ...]
Table = Mapping[str, str]
Rewrites = tuple[Rewrite, ...]


@dataclass(frozen=True)
class Rules:
    name: str
    right_to_left: bool
    alphabet: Words
    special_letters: Words
    same_letters: Table
    ignored_characters: str
    case_pairs: Table
    variant_letters: Table
    word_characters: str
    whole_words: Words
    split_hyphens: bool
    hyphen_affixes: Words
    proclitics: Words
    clitics: Words
    stem_clitics: Words
    prefixes: Words
    suffixes: Words
    abbreviations: Words
    final_abbreviations: Words
    sentence_starters: Words
    headword_marks: Rewrites
    headword_rules: Rewrites
    second_stems: Table
    tag_mapping: Table


RULE_NAMES = frozenset(field.name for field in fields(Rules))


def parse_rules(data: Mapping[str, Any]) -> Rules:
    """Checks the kind of every rule that this version knows. Patterns are checked by `check_patterns`."""
    kinds = {field.name: field.type for field in fields(Rules)}
    rules = Rules(**{name: _parse(name, kind, data[name]) for name, kind in kinds.items()})
    if len(rules.alphabet) > MAX_ALPHABET:
        raise _wrong(
            "alphabet", tr("an alphabet may have at most {most:,} letters. Shorten it.", most=MAX_ALPHABET)
        )
    for name in ("same_letters", "case_pairs", "variant_letters"):
        for letter in getattr(rules, name):
            if len(letter) != 1:
                raise _wrong(
                    name,
                    tr(
                        "one character is replaced at a time, and “{text}” is not one. Correct it.",
                        text=letter,
                    ),
                )
    rewrites = rules.headword_marks + rules.headword_rules
    for tag in (*rules.tag_mapping.values(), *(tag for rewrite in rewrites for tag in rewrite.tags)):
        if tag not in UNIVERSAL_TAGS:
            raise LexappError(
                tr(
                    "“{tag}” is not a universal tag. Use one of {tags}.",
                    tag=tag,
                    tags=", ".join(UNIVERSAL_TAGS),
                )
            )
    return rules


def check_patterns(rules: Rules) -> None:
    import regex

    checks = [
        (name, pattern, "")
        for name in ("proclitics", "clitics", "stem_clitics")
        for pattern in getattr(rules, name)
    ]
    for name in ("headword_marks", "headword_rules"):
        checks += [(name, rewrite.pattern, rewrite.replacement) for rewrite in getattr(rules, name)]
    for name, pattern, replacement in checks:
        if len(pattern) > MAX_PATTERN or regex.search(r"\{\d*,?\d{3,},?\d*\}", pattern):
            raise _wrong(name, tr("the pattern “{pattern}” is too large. Simplify it.", pattern=pattern[:40]))
        try:
            regex.compile(pattern)
            if name.endswith("clitics") and regex.search(r"\(\?[a-zA-Z01-]+\)", pattern):
                raise _wrong(name, tr("the pattern “{pattern}” has flags. Take them out.", pattern=pattern))
            # The empty alternative always matches, so that the replacement is tried too.
            regex.sub(f"(?:{pattern})|", replacement, "")
        except (regex.error, IndexError, RecursionError) as error:
            raise _wrong(
                name,
                tr(
                    "the pattern “{pattern}” cannot be used ({cause}). Correct it.",
                    pattern=pattern,
                    cause=error,
                ),
            ) from error


def too_slow(word: str) -> LexappError:
    return LexappError(
        tr("A pattern in the language profile takes too long on “{word}”. Simplify it.", word=word[:40])
    )


def _parse(name: str, kind: object, value: Any) -> Any:
    if kind in (str, bool):
        if type(value) is not kind:
            raise _wrong(name, tr("this must be text.") if kind is str else tr("this must be true or false."))
        return value
    if kind == Table:
        if not isinstance(value, Mapping) or not _all_text([*value, *value.values()]):
            raise _wrong(name, tr("this must be a table of text."))
        return dict(value)
    if kind == Words:
        words = value.split() if isinstance(value, str) else value
        if not _all_text(words):
            raise _wrong(name, tr("this must be a list of text."))
        return tuple(dict.fromkeys(word.strip() for word in words if word.strip()))
    if not isinstance(value, list | tuple) or not all(map(_is_rewrite, value)):
        raise _wrong(name, tr("this must be a list of rules, each with a pattern and a replacement."))
    return tuple(
        Rewrite(rule["pattern"], rule["replacement"], tuple(rule.get("tags", ())), rule.get("only", ""))
        for rule in value
    )


def _is_rewrite(rule: Any) -> bool:
    return (
        isinstance(rule, Mapping)
        and _all_text([rule.get("pattern"), rule.get("replacement")])
        and _all_text(rule.get("tags", ()))
        and rule.get("only", "") in ("", "lemmas", "forms")
    )


def _all_text(values: Any) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(value, str) for value in values)


def _wrong(name: str, problem: Message) -> LexappError:
    return LexappError(
        tr("Language profile, “{rule}”: {problem}", rule=name.replace("_", " "), problem=problem)
    )
