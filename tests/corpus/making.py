from lexapp import Corpus
from lexapp.project.corpora.building import build
from lexapp.text import Profile


def corpus_of(folder, text, language="en", name="text.txt", encoding="utf-8", keys=None, tagger=None):
    (source := folder / name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
    build([source], folder / "made.lexcorpus", Profile.for_language(language), tagger=tagger, keys=keys)
    return Corpus.open(folder / "made.lexcorpus", keys=keys)


def vertical(sentences):
    """Of sentences of (word, tag, lemma)."""
    return "".join(
        "<s>\n" + "".join("\t".join(token) + "\n" for token in sentence) + "</s>\n" for sentence in sentences
    )


def random_sentences(rng, count=60, words="abcde"):
    return [
        [
            (word := rng.choice(words), rng.choice(["NOUN", "VERB", "ADJ"]), word + "x")
            for _ in range(rng.randint(1, 9))
        ]
        for _ in range(count)
    ]
