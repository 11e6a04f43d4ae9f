"""A random corpus as plain lists, from which tests work out the slow way what the arrays must say."""

import random
from typing import NamedTuple

from tests.corpus.making import corpus_of

_FORMS = {
    "cat": ("cat", "Cat", "cats"),
    "dog": ("dog", "dogs"),
    "éa": ("éa", "Éa"),
    "go": ("go", "went"),
    "big": ("big", "bigger"),
    "the": ("the", "The"),
    "ox": ("ox",),
    ",": (",",),
}
_GENRES = ("news", "tale", "news", "law", "tale", "news")


class Token(NamedTuple):
    word: str
    tag: str
    lemma: str
    position: int
    sentence: int
    text: int
    genre: str


def random_tokens(seed, sentences=120):
    rng, tokens = random.Random(seed), []
    for sentence in range(sentences):
        text = sentence * len(_GENRES) // sentences
        # Each text favours another word, so that genres differ.
        weights = [6 if place == text else 1 for place in range(len(_FORMS))]
        for lemma in rng.choices(list(_FORMS), weights, k=rng.randint(1, 8)):
            tag = "PUNCT" if lemma == "," else rng.choice(["NOUN", "VERB", "ADJ"])
            tokens.append(
                Token(rng.choice(_FORMS[lemma]), tag, lemma, len(tokens), sentence, text, _GENRES[text])
            )
    return tokens


TOKENS = random_tokens(1)


def corpus_from(folder, tokens):
    lines = ["<!-- #vrt positional-attributes: word pos lemma -->"]
    for before, token in zip([None, *tokens], tokens, strict=False):
        if not before or before.text != token.text:
            lines.append(f'<text id="t{token.text}" genre="{token.genre}">')
        if not before or before.sentence != token.sentence:
            lines.append("<s>")
        lines.append("\t".join(token[:3]))
    folder.mkdir(exist_ok=True)
    return corpus_of(folder, "\n".join(lines) + "\n", name="text.vrt", tagger=None)


def beside(token, offset, within="sentence"):
    """The token so many places on, if it is in the same sentence or text."""
    place = token.position + offset
    if 0 <= place < len(TOKENS) and getattr(TOKENS[place], within) == getattr(token, within):
        return TOKENS[place]
    return None


def positions(tokens):
    return [token.position for token in tokens]
