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


# Each sentence has four tokens, and the second is SECRET with a number.
SECRET = "zqxplanted"


def planted(count=30, first=0):
    return "".join(f"The_DET {SECRET}{n}_NOUN shut_VERB ._PUNCT\n" for n in range(first, first + count))


def in_clear(*folders, word=SECRET):
    """The files that show the word to someone without a password."""
    files = (file for folder in folders for file in folder.rglob("*") if file.is_file())
    return [file for file in files if word.encode() in file.read_bytes()]


def tags_of(corpus):
    return {position: correction.tag for position, correction in corpus.corrections.items()}
