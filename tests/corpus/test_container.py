import random
import shutil

import pytest

from lexapp import Corpus
from lexapp.corpus import DamagedError, Keys, container
from lexapp.corpus.errors import ReplacedError
from lexapp.errors import LexappError
from tests.corpus.making import corpus_of, planted

KEYS = Keys.create("owner")


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    """So that a small corpus has arrays of many chunks."""
    monkeypatch.setattr(container, "_CHUNK", 256)


def answers(corpus):
    queries = ("zqxplanted7", "zqxplanted19*", "the _NOUN shut", "_PUNCT")
    return [[line.sentence for line in corpus.search(query)] for query in queries]


@pytest.mark.parametrize("keys", [None, KEYS], ids=["plain", "encrypted"])
def test_damage_anywhere_is_reported_and_never_read(tmp_path, keys):
    corpus, rng = corpus_of(tmp_path, planted(200), keys=keys), random.Random(1)
    whole, right, refused = corpus.path.read_bytes(), answers(corpus), 0
    for turn in range(60):
        at = rng.randrange(len(whole))
        flipped = whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :]
        (damaged := tmp_path / f"{turn}.lexcorpus").write_bytes(flipped if turn % 4 else whole[:at])
        try:
            assert answers(Corpus.open(damaged, keys=keys)) == right
        except LexappError:
            refused += 1
    assert refused > 25


def test_a_search_reads_only_the_chunks_that_it_needs(tmp_path):
    corpus = corpus_of(tmp_path, planted(200))
    part = corpus.index.arrays._parts["stream"]
    with corpus.path.open("r+b") as file:
        file.seek(part.offset + part.size - 40)
        file.write(b"\xff" * 8)
    corpus = Corpus.open(corpus.path)
    assert corpus.line(1, 2).node == "zqxplanted0"
    with pytest.raises(DamagedError):
        corpus.line(797, 798)
    with pytest.raises(DamagedError):
        corpus.verify()


@pytest.mark.parametrize("keys", [None, KEYS], ids=["plain", "encrypted"])
@pytest.mark.parametrize("count", [20, 200, 400])
def test_a_file_overwritten_while_open_gives_right_lines_or_a_clear_error(tmp_path, keys, count):
    (tmp_path / "new").mkdir()
    new = corpus_of(tmp_path / "new", planted(count, first=300), keys=keys)
    used = corpus_of(tmp_path, planted(200), keys=keys)
    unused, right = Corpus.open(used.path, keys=keys), answers(used)
    shutil.copyfile(new.path, used.path)
    assert used.superseded and answers(used) == right
    with pytest.raises(ReplacedError, match="overwritten"):
        answers(unused)


def test_a_closed_corpus_says_so(tmp_path):
    with corpus_of(tmp_path, planted()) as corpus:
        hits = corpus.search("shut")
    with pytest.raises(ReplacedError, match="closed"):
        hits.lines()
