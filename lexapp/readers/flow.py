"""The running text of an XML tree, given what each kind of element means."""

import re
from collections.abc import Callable
from enum import Enum, auto

from lexapp.readers.safe_xml import Element


class Role(Enum):
    INLINE = auto()
    BLOCK = auto()  # no sentence runs into or out of it
    ASIDE = auto()  # a note, read after the text so that the sentence around it stays whole
    SKIP = auto()


_LAYOUT_SPACE = re.compile(r"[ \t\r\n]+")
# Stands for a line end that breaks a word, and takes the spaces around it away.
JOIN = "\ufdd1"
_AROUND_JOIN = re.compile(f"-? ?{JOIN} ?")


def flow(
    root: Element, role: Callable[[Element], Role | str], holds_text: Callable[[Element], bool] | None = None
) -> str:
    """A line for each block. An element whose role is a string stands for that string.

    Runs of white space are layout, unless `holds_text` names the only elements with text, which is exact.
    """
    pieces: list[str] = []
    asides = [root]

    def add(text: str | None) -> None:
        if text and not holds_text:
            text = _LAYOUT_SPACE.sub(" ", text)
            pieces.append(text.lstrip(" ") if pieces[-1].endswith(" ") else text)
            if not pieces[-1]:
                pieces.pop()

    def walk(element: Element) -> None:
        if holds_text and holds_text(element):
            pieces.append((element.text or "").replace("\n", " "))
        add(element.text)
        for child in element:
            meaning = role(child)
            if meaning is Role.INLINE:
                walk(child)
            elif meaning is Role.BLOCK:
                pieces.append("\n")
                walk(child)
                pieces.append("\n")
            elif meaning is Role.ASIDE:
                asides.append(child)
            elif isinstance(meaning, str) and not (meaning == " " and pieces[-1].endswith(" ")):
                pieces.append(meaning)
            add(child.tail)

    for element in asides:
        pieces.append("\n")
        walk(element)
    text = "".join(pieces)
    text = _AROUND_JOIN.sub("", text) if JOIN in text else text
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))
