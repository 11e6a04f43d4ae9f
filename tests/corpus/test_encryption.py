import random

import pytest

from lexapp import Corpus
from lexapp.corpus import Keys
from lexapp.corpus.errors import OwnerOnlyError, PasswordError
from lexapp.errors import LexappError
from lexapp.project.corpora.encrypting import decrypt
from lexapp.project.storage.backups import back_up
from tests.corpus.making import corpus_of

TEXT, PLANTED = "The_DET zqxplanted_NOUN word_NOUN is_AUX here_ADV ._PUNCT\n" * 30, b"zqxplanted"


@pytest.fixture(scope="module")
def keys():
    return Keys.create("the owner's", "the reader's")


def holders(*folders):
    return [
        file
        for folder in folders
        for file in folder.rglob("*")
        if file.is_file() and PLANTED in file.read_bytes()
    ]


def test_passwords_and_what_a_reader_may_do(tmp_path, keys):
    path = corpus_of(tmp_path, TEXT, keys=keys).path
    for wrong in (None, "another"):
        with pytest.raises(PasswordError):
            Corpus.open(path, wrong)
    hits = Corpus.open(path, "the reader's").search("word")
    assert len(hits) == 30
    with pytest.raises(OwnerOnlyError):
        hits.export(tmp_path / "all.csv")


def test_no_word_stays_on_the_disk_after_encrypting(project, tmp_path, private_home, lexapp, monkeypatch):
    project.attach_corpus(corpus_of(tmp_path, TEXT).path)
    (tmp_path / "text.txt").unlink()
    project.corpus().correct([1], lemma="zqxplanted-lemma")
    back_up(project)
    assert holders(private_home)
    project.corpora.close()
    monkeypatch.setenv("LEXAPP_PASSWORD", "a long password")
    assert not lexapp("corpus", "encrypt", tmp_path / "made.lexcorpus").failed
    assert (
        lexapp("corpus", "search", tmp_path / "made.lexcorpus", "{zqxplanted-lemma}", "--count").out.strip()
        == "1"
    )
    assert not holders(tmp_path, private_home)


def test_decrypting_keeps_corrections(tmp_path, keys):
    corpus = corpus_of(tmp_path, TEXT, keys=keys)
    corpus.correct([2], tag="VERB")
    corpus.close()
    decrypt(corpus.path, keys)
    assert len(Corpus.open(corpus.path).search("word_VERB")) == 1


@pytest.mark.parametrize("encrypted", [True, False])
def test_damage_is_reported_and_never_read(tmp_path, keys, encrypted):
    keys, rng = keys if encrypted else None, random.Random(1)
    corpus = corpus_of(tmp_path, TEXT, keys=keys)
    whole, right, refused = corpus.path.read_bytes(), corpus.search("word").lines(), 0
    for turn in range(150):
        at = rng.randrange(len(whole))
        (damaged := tmp_path / f"{turn}.lexcorpus").write_bytes(
            whole[:at]
            if turn % 3 == 0
            else whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :]
        )
        try:
            assert Corpus.open(damaged, keys=keys).search("word").lines() == right
        except LexappError:
            refused += 1
    assert refused > 50
