"""A made-up language whose endings and order tell the tags."""

import random

from lexapp.tagging import Example, TrainingSettings, train
from lexapp.text import Profile

PROFILE = Profile.for_language("xx")


def sentences(seed, count, *, dialect=False):
    """In the dialect `le` is a pronoun after the verb, and there are adverbs, which the language lacks."""
    rng = random.Random(seed)

    def word(ending, tag):
        stem = "".join(rng.choices("bdklmaeiou", k=2))
        return stem + ending, tag, stem

    def sentence():
        tokens = [("le", "DET", "le"), word("nomen", "NOUN"), word("verbi", "VERB")]
        if dialect:
            tokens += [("le", "PRON", "le"), word("mente", "ADV")]
        elif rng.random() < 0.5:
            tokens += [("le", "DET", "le"), word("nomen", "NOUN")]
        return Example(*map(list, zip(*tokens, (".", "PUNCT", "."), strict=True)))

    return [sentence() for _ in range(count)]


def trained(method="crf", seed=1, count=60, **options):
    return train(sentences(seed, count, **options), PROFILE, TrainingSettings(method), name=method)


def gold(path, seed, count=150, **options):
    lines = (
        "".join("\t".join(token) + "\n" for token in zip(each.words, each.tags, each.lemmas, strict=True))
        for each in sentences(seed, count, **options)
    )
    path.write_text("".join(f"<s>\n{own}</s>\n" for own in lines))
    return path


def raw(path, seed, count=80, **options):
    path.write_text("\n\n".join(" ".join(each.words) for each in sentences(seed, count, **options)))
    return path
