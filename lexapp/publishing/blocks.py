"""A laid-out entry: paragraphs of runs, from which every output is written."""

import re
from typing import NamedTuple

# A run's marks. Right-to-left scripts have no italics, and are kept upright.
ITALIC, BOLD, RAISED, UPRIGHT = 1, 2, 4, 8
# These are not text: the place of a part, a recording, and a change of direction.
ANCHOR, SOUND, TURN = 16, 32, 64
OPEN_LEFT_TO_RIGHT, OPEN_RIGHT_TO_LEFT, CLOSE = "\u2066", "\u2067", "\u2069"

RIGHT_TO_LEFT_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
RIGHT_TO_LEFT = re.compile(f"[{RIGHT_TO_LEFT_LETTERS}]")
LEFT_TO_RIGHT = re.compile(f"[^\\W\\d_{RIGHT_TO_LEFT_LETTERS}]")


class Run(NamedTuple):
    text: str
    # The name of a field, or of a part such as "#number". Punctuation has none.
    style: str = ""
    language: str = ""
    marks: int = 0
    # The id that it leads to; for an anchor its own id, and for a sound the file's name.
    link: str = ""


class Block(NamedTuple):
    # entry (an entry's first paragraph), sense, subentry, more (any other) or picture.
    kind: str
    depth: int
    right_to_left: bool
    runs: list[Run]
    # The name of a picture's file; the runs are its caption.
    picture: str = ""


def plain_text(blocks: list[Block]) -> str:
    lines = ("".join(run.text for run in block.runs if not run.marks & TURN) for block in blocks)
    return "\n".join(line for line in lines if line)


def runs_right_to_left(text: str) -> bool | None:
    """By most of its letters; None if it has none."""
    if text.isascii() or not RIGHT_TO_LEFT.search(text):
        return False if LEFT_TO_RIGHT.search(text) else None
    return len(RIGHT_TO_LEFT.findall(text)) >= len(LEFT_TO_RIGHT.findall(text))


def turned(runs: list[Run], right_to_left: bool) -> list[Run]:
    """The runs isolated from the direction of the text around them."""
    opening = OPEN_RIGHT_TO_LEFT if right_to_left else OPEN_LEFT_TO_RIGHT
    return [Run(opening, marks=TURN), *runs, Run(CLOSE, marks=TURN)]
