"""A corpus small enough to count by eye. The text is model-written."""

from tests.corpus.making import corpus_of

# word/TAG, with /lemma where that is not the word in small letters.
_TEXTS = {
    "news": [
        "The/DET big/ADJ bank/NOUN lends/VERB/lend money/NOUN ./PUNCT",
        "Big/ADJ banks/NOUN/bank lend/VERB money/NOUN ./PUNCT",
        "They/PRON bank/VERB the/DET money/NOUN ./PUNCT",
        "We/PRON banked/VERB/bank it/PRON in/ADP Paris/PROPN/Paris ./PUNCT",
        "Banks/NOUN/bank gave/VERB/give the/DET plan/NOUN up/ADP in/ADP Paris/PROPN/Paris ./PUNCT",
    ],
    "tale": [
        "She/PRON saw/VERB/see the/DET steep/ADJ river/NOUN bank/NOUN ./PUNCT",
        "The/DET saw/NOUN cut/VERB the/DET big/ADJ tree/NOUN ./PUNCT",
        "The/DET green/ADJ tree/NOUN hid/VERB/hide the/DET river/NOUN from/ADP the/DET bank/NOUN ./PUNCT",
        "Kindness/NOUN never/ADV gives/VERB/give up/ADP ./PUNCT",
    ],
}


def tagged_corpus(folder, keys=None):
    lines = []
    for genre, sentences in _TEXTS.items():
        lines.append(f'<text id="{genre}" genre="{genre}">')
        for sentence in sentences:
            tokens = [token.split("/") for token in sentence.split()]
            lines += ["<s>", *("\t".join([*token, token[0].lower()][:3]) for token in tokens), "</s>"]
    return corpus_of(folder, "\n".join(lines) + "\n", name="text.vrt", keys=keys)


def nodes(hits):
    return [line.node for line in hits]
