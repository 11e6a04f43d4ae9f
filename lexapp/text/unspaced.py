"""Scripts written without spaces between words."""

import regex

UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_CHARACTER = regex.compile(
    rf"{UNSPACED.pattern}[\p{{M}}\p{{Cf}}]*|(?:(?!{UNSPACED.pattern}).)+", regex.DOTALL
)


def unspaced_words(run: str) -> list[str]:
    """By ICU's dictionaries. Without them each character is a token, and a word is found as a phrase."""
    try:
        from icu4py.breakers import WordBreaker
    except ImportError:
        return _CHARACTER.findall(run)
    return list(WordBreaker(run, "und"))
