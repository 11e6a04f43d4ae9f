"""What the CRF knows of a word and its neighbours. Each function gives features × forms (or tokens) of
keys, with 0 where the feature is absent. Stored models depend on every number here."""

import numpy as np

from lexapp.tagging.hashing import Keys, combine
from lexapp.tagging.lexicon import TagLexicon
from lexapp.tagging.tokens import Tokens

WINDOW = (-2, -1, 0, 1, 2)
# The first rows of `spelling` name the word itself, and those of `possible_tags` give its own tags.
WORD_ROWS = 2
OWN_TAG_ROWS = 5
# Kinds of key for tags from the tagged text and from the dictionary.
TEXT, DICTIONARY = 20, 30


def spelling(tokens: Tokens) -> Keys:
    plain, shapes = tokens.plain, tokens.shapes
    lengths = plain.lengths
    prefixes = {n: plain.prefix(n) for n in range(1, 6)}
    suffixes = {n: plain.suffix(n) for n in range(1, 6)}
    rows = [combine(1, tokens.keys) * (tokens.keys != tokens.folded_keys), combine(2, plain.whole)]
    rows += [combine(3, shapes), combine(4, np.minimum(lengths, 12)), combine(5, shapes, suffixes[2])]
    rows += [combine(6, part) * (lengths >= n) for n, part in prefixes.items()]
    rows += [combine(7, part) * (lengths >= n) for n, part in suffixes.items()]
    rows += [combine(8, prefixes[a], suffixes[b]) * (lengths > a + b) for a, b in ((1, 1), (2, 2), (3, 1))]
    for start in range(1, 9):
        long = np.flatnonzero(lengths > start + 3)
        rows.append(np.zeros(len(lengths), np.uint64))
        rows[-1][long] = combine(9, plain.part(start, start + 3, long))
    return np.stack(rows)


def possible_tags(tokens: Tokens, lexicon: TagLexicon, kind: int) -> Keys:
    """The tags of the word, and of the longest listed word left when its end, or its start, is cut off."""
    plain = tokens.plain
    found = lexicon.find(tokens.folded_keys)
    tags = [lexicon.ranked(found, rank) for rank in range(3)]
    rows = [combine(kind, lexicon.classes[found])]
    rows += [combine(kind + 1, tags[0], np.minimum(lexicon.totals[found], 3))]
    rows += [combine(kind + 2, tag) * (tag >= 0) for tag in tags]
    for side, from_end in ((kind + 3, True), (kind + 5, False)):
        stems, affixes = np.zeros_like(found), np.zeros(len(found), np.uint64)
        for size in range(1, 7):
            words = np.flatnonzero((stems == 0) & (plain.lengths >= size + 3))
            ends = plain.lengths[words]
            edge = ends - size if from_end else size
            head, tail = plain.part(0, edge, words), plain.part(edge, ends, words)
            stems[words] = lexicon.find(combine(0, head if from_end else tail))
            affixes[words] = tail if from_end else head
        tag = lexicon.ranked(stems)
        rows += [combine(side, tag) * (stems > 0), combine(side + 1, tag, affixes) * (stems > 0)]
    return np.stack(rows)


def as_neighbour(tokens: Tokens, offset: int) -> Keys:
    """What a form says of a word when it stands `offset` places from it. The last column is the
    sentence's edge."""
    parts = [tokens.plain.whole, tokens.plain.suffix(3), tokens.shapes][: 3 if abs(offset) == 1 else 1]
    return np.stack([combine(50 + 10 * i + offset, np.append(p, np.uint64(1))) for i, p in enumerate(parts)])


def pairs(words: Keys, before: Keys, after: Keys) -> Keys:
    """Each token with the word before and the word after, from their folded keys."""
    return np.stack([combine(40, words * np.uint64(3) + before), combine(41, words * np.uint64(3) + after)])
