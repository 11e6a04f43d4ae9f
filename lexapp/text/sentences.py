"""Where sentences end. Each distinct token gets its traits once; the rules then run over arrays."""

from enum import IntFlag, auto

import numpy as np
import regex
from numpy.typing import NDArray

from lexapp.text.profile import Profile


class Trait(IntFlag):
    STOP = auto()  # a full stop, which has other uses too
    MARK = auto()  # any other sign that ends a sentence
    TRAILING = auto()  # may end one before a capital: an ellipsis
    ABBREVIATION = auto()  # may end one before a sentence starter
    CLOSER = auto()  # a closing bracket or quotation mark
    QUOTE = auto()  # a quotation mark that may open or close
    PAUSE = auto()  # a comma and its like, with which no sentence starts
    LOWER = auto()
    UPPER = auto()
    CASELESS = auto()
    NUMBER = auto()
    SHORT = auto()  # a word that looks like an abbreviation when a number follows: No. 5, p. 12
    LETTER = auto()  # a single letter
    STARTER = auto()


ENDS_SENTENCE = regex.compile(r"[\p{Sentence_Terminal}…។៕།\u037e]+")
_MOST_CLOSERS = 5


class SentenceRules:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._starters = frozenset(profile.rules.sentence_starters)
        self._final = frozenset(profile.fold_all(profile.rules.final_abbreviations))

    def traits(self, token: str) -> int:
        if token[0].isalpha():
            return self._word_traits(token)
        if token[0].isdigit():
            return Trait.NUMBER.value
        if token == ".":
            return Trait.STOP
        if ENDS_SENTENCE.fullmatch(token):
            return Trait.MARK if token.strip(".…") else Trait.TRAILING
        if token in "\"'“‘«‹":
            return Trait.QUOTE
        if regex.fullmatch(r"[\p{Pe}\p{Pf}]", token):
            return Trait.CLOSER
        return Trait.PAUSE if token in ",;:،؛，、" else 0

    def _word_traits(self, word: str) -> int:
        # A capital after a prefix counts, as in Zulu uMandela.
        start = word[:4]
        found = _LOWER if start.islower() else _CASELESS if start == start.lower() else _UPPER
        if word[-1] == ".":
            if self._profile.fold(word[:-1]) in self._final:
                return found | (Trait.ABBREVIATION if self._starters else Trait.TRAILING)
            return found if self._profile.tokeniser.is_abbreviation(word[:-1]) else found | Trait.ABBREVIATION
        if word in self._starters:
            found |= Trait.STARTER
        if len(word) == 1:
            return found | Trait.LETTER | Trait.SHORT
        return found | Trait.SHORT if len(word) <= 3 and word.istitle() else found


# Plain numbers, as arithmetic on flags is slow and these are used for every word of the language.
_LOWER, _UPPER, _CASELESS = Trait.LOWER.value, Trait.UPPER.value, Trait.CASELESS.value


def sentence_starts(
    traits: NDArray[np.int32], spaced: NDArray[np.bool_], opens_paragraph: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Whether each token starts a sentence, given its traits and whether a space follows it."""

    def has(positions: NDArray[np.intp], trait: Trait) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = padded[positions] & trait.value != 0
        return found

    # Two more entries, so that the tokens before the first and after the last can be asked about.
    padded = np.append(traits, [0, 0])
    starts = np.append(opens_paragraph, [True, True])
    spaced = np.append(spaced, [True, True])
    signs = np.flatnonzero(traits & (Trait.STOP | Trait.MARK | Trait.TRAILING | Trait.ABBREVIATION).value)

    # last: the sign, or the last bracket or quotation mark that closes with it
    last = signs.copy()
    for _ in range(_MOST_CLOSERS):
        following = last + 1
        closes = has(following, Trait.CLOSER) & (~spaced[last] | spaced[following])
        closes |= has(following, Trait.QUOTE) & spaced[following]
        last += closes & ~starts[following]
    following = last + 1
    word = following + has(following, Trait.QUOTE)

    ends = has(signs, Trait.STOP | Trait.MARK) & ~has(word, Trait.LOWER)
    ends |= has(signs, Trait.TRAILING) & has(word, Trait.UPPER)
    ends |= has(signs, Trait.ABBREVIATION) & has(word, Trait.STARTER)
    ends &= ~has(following, Trait.PAUSE | Trait.STOP | Trait.MARK | Trait.TRAILING)
    # Without capitals to go by, a quoted question is taken to run on: «کجا رفتی؟» پرسید.
    ends &= ~(has(signs, Trait.MARK) & (last > signs) & has(word, Trait.CASELESS) & spaced[last])

    before = signs - 1
    numbered = has(before, Trait.NUMBER | Trait.LETTER) & starts[before]
    cited = has(before, Trait.SHORT) & has(following, Trait.NUMBER)
    run_on = has(following, Trait.UPPER | Trait.CASELESS | Trait.QUOTE) & ~has(before, Trait.LETTER)
    ends &= ~has(signs, Trait.STOP) | (~numbered & ~cited & (spaced[last] | run_on))
    starts[following[ends]] = True
    return starts[:-2]
