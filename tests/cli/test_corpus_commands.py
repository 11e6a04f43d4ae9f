import json

import pytest

from lexapp import Corpus
from tests.corpus.making import planted, tags_of


@pytest.fixture
def corpus(lexapp, tmp_path, monkeypatch):
    """Runs a corpus command on c.lexcorpus, which has one correction."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "one.txt").write_text(planted(250))
    (tmp_path / "two.txt").write_text(planted(1, first=900))
    built = lexapp("corpus", "build", "one.txt", "-o", "c.lexcorpus", "--language", "en", "--tagger", "none")
    assert "1,000 tokens, 250 sentences, 1 text" in built.err
    with Corpus.open("c.lexcorpus") as opened:
        opened.correct([1], tag="X")
    return lambda command, *more: lexapp("corpus", command, "c.lexcorpus", *more)


def test_texts_are_added_and_removed(corpus):
    assert not corpus("update", "--add", "two.txt", "--tagger", "none").failed
    assert "no text named “three.txt”" in corpus("update", "--remove", "three.txt").err
    assert not corpus("update", "--remove", "one.txt").failed
    assert json.loads(corpus("info", "--json", "--verify").out)["tokens"] == 4
    assert "encrypted: no\nlanguage: English" in corpus("info").out


def test_passwords_from_first_to_last(corpus, monkeypatch):
    assert "LEXAPP_PASSWORD" in corpus("encrypt").err
    assert "not encrypted" in corpus("decrypt").err
    monkeypatch.setenv("LEXAPP_PASSWORD", "owner")
    assert not corpus("encrypt").failed and "already" in corpus("encrypt").err
    monkeypatch.setenv("LEXAPP_NEW_PASSWORD", "reader")
    assert not corpus("password", "reader").failed
    monkeypatch.setenv("LEXAPP_PASSWORD", "reader")
    assert "200 lines" in corpus("search", "shut").err and corpus("decrypt").failed
    assert len(corpus("search", "shut", "--sample", "200").out.splitlines()) == 200
    monkeypatch.setenv("LEXAPP_PASSWORD", "owner")
    assert "must differ" in corpus("password", "owner").err
    assert not corpus("password", "no-reader").failed and not corpus("password", "owner").failed
    monkeypatch.setenv("LEXAPP_PASSWORD", "reader")
    assert not corpus("decrypt").failed and tags_of(Corpus.open("c.lexcorpus")) == {1: "X"}


def test_a_remembered_password_opens_the_corpus(corpus, lexapp, monkeypatch, project):
    saved = {}
    monkeypatch.setattr("keyring.set_password", lambda *entry: saved.update({entry[:2]: entry[2]}))
    monkeypatch.setattr("keyring.get_password", lambda *entry: saved.get(entry))
    monkeypatch.setattr("keyring.delete_password", lambda *entry: saved.pop(entry))
    monkeypatch.setenv("LEXAPP_PASSWORD", "owner")
    corpus("encrypt")
    corpus("password", "remember")
    monkeypatch.delenv("LEXAPP_PASSWORD")
    assert corpus("search", "_X", "--count").out.strip() == "1"
    assert not lexapp("corpus", "attach", project.path, "c.lexcorpus").failed
    corpus("password", "forget")
    assert corpus("info").failed


def test_building_over_an_encrypted_corpus_needs_its_password(corpus, lexapp, monkeypatch):
    build = (
        "corpus",
        "build",
        "one.txt",
        "-o",
        "c.lexcorpus",
        "--language",
        "en",
        "--tagger",
        "none",
        "--force",
    )
    monkeypatch.setenv("LEXAPP_PASSWORD", "owner")
    assert not lexapp(*build, "--encrypt").failed
    assert lexapp(*build).failed
    assert not lexapp(*build, "--encrypt").failed
    monkeypatch.setenv("LEXAPP_PASSWORD", "Owner")
    assert lexapp(*build, "--encrypt").failed
    assert tags_of(Corpus.open("c.lexcorpus", "owner")) == {1: "X"}
