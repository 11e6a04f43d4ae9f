"""Everything that lexapp says to a user. A message is a template and its arguments, so it can be translated.

The first argument of `tr`, and the first two of `plural`, are literal strings: that is how they are collected
for translators. Each is a whole sentence or label, never a piece of one.
"""

import gettext
from collections.abc import Mapping
from functools import cache
from typing import Any, Self
from unicodedata import bidirectional

DOMAIN = "lexapp"


@cache
def catalogue() -> gettext.NullTranslations:
    """That of the language which LANGUAGE or the system names; English where there is none."""
    from importlib.resources import files

    return gettext.translation(DOMAIN, str(files("lexapp.resources") / "translations"), fallback=True)


class Message(str):
    """Reads as its text in the user's language. The template holds none of the user's own text."""

    template: str
    values: tuple[object, ...]
    arguments: Mapping[str, Any]
    plural: str

    def __new__(
        cls, template: str, values: tuple[object, ...], arguments: Mapping[str, Any], plural: str = ""
    ) -> Self:
        found = catalogue()
        text = found.ngettext(template, plural, arguments["count"]) if plural else found.gettext(template)
        message = super().__new__(cls, text.format(*values, **arguments) if values or arguments else text)
        message.template, message.plural = template, plural
        message.values, message.arguments = values, arguments
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        # From a child process the finished text travels, since an argument may be unable to.
        return _arrived, (str(self), self.template, self.plural)


def _arrived(text: str, template: str, plural: str) -> Message:
    message = str.__new__(Message, text)
    message.template, message.plural = template, plural
    message.values, message.arguments = (), {}
    return message


def tr(template: str, /, *values: object, **arguments: object) -> Message:
    """tr("{path} is damaged.", path=path)"""
    return Message(template, values, arguments)


def plural(one: str, several: str, count: int, /, **arguments: object) -> Message:
    """plural("{count:,} entry", "{count:,} entries", 3)"""
    return Message(one, (), {"count": count, **arguments}, several)


def together(*messages: Message, by: str = "\n") -> Message:
    """Whole messages, one after another."""
    return Message(by.join(["{}"] * len(messages)), messages, {})


def verbatim(text: str) -> Message:
    """Text that is not ours to translate: a name that the user gave, or a library's own words."""
    return Message("{}", (text,), {})


def isolated(name: str) -> str:
    """A name that, if it runs from right to left, does not draw the figures beside it into its direction."""
    if any(bidirectional(letter) in ("R", "AL") for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name
