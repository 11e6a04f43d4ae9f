"""Corpora, their edits and query logs as version 1 wrote them. The text is model-written."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest

from lexapp import Corpus
from lexapp.corpus import DamagedError
from lexapp.corpus.header import read_header
from lexapp.project.corpora.building import rebuild
from lexapp.project.corpora.encrypting import decrypt, encrypt
from lexapp.project.corpora.places import CORPUS, StoredLink
from lexapp.project.corpora.query_log import QueryLog
from tests.corpus.making import in_clear, tags_of

RELEASED = Path(__file__).with_name("1")


def copy_with(folder, edits):
    folder.mkdir(exist_ok=True)
    shutil.copy(RELEASED / "edits" / f"{edits}.edits", folder / "plain.lexcorpus.edits")
    return Path(shutil.copy(RELEASED / "plain.lexcorpus", folder))


def exchange(one, two):
    for ours, theirs in ((one, two), (two, one)):
        ours.edits.take_in(theirs.edits.export(theirs.edits.ids()), "a colleague")


def digest(data):
    return hashlib.sha256(os.fsencode(data)).hexdigest()[:16]


def test_everything_is_taken_over_and_then_follows_the_id(tmp_path):
    path = copy_with(tmp_path, "disputed")
    Corpus.open(path).close()
    corpus = Corpus.open(path.rename(tmp_path / "renamed.lexcorpus"))
    assert tags_of(corpus) == {0: "PRON", 1: "PROPN"} and corpus.notes("words") == {"bank": "NOUN"}
    assert corpus.texts[0].metadata["genre"] == "news" and list(corpus.subcorpora) == ["all"]
    assert [conflict.values for conflict in corpus.edits.conflicts()] == [({"tag": "PRON"}, {"tag": "ADJ"})]


def test_every_copy_has_one_id_which_outlasts_rewriting(tmp_path):
    path = copy_with(tmp_path, "later")
    rebuild(path, retag="all")
    encrypt(path, "owner")
    assert read_header(path).id == read_header(RELEASED / "plain.lexcorpus").id
    assert read_header(path).id != read_header(RELEASED / "locked.lexcorpus").id
    assert tags_of(Corpus.open(path, "owner")) == {0: "PRON", 1: "PROPN"}


@pytest.mark.parametrize("theirs", ["earlier", "later"])
def test_colleagues_who_each_migrate_have_no_false_conflicts(tmp_path, theirs):
    one, two = Corpus.open(copy_with(tmp_path / "a", "later")), Corpus.open(copy_with(tmp_path / "b", theirs))
    two.correct([1], tag="NOUN")
    exchange(one, two)
    for corpus in (one, two):
        assert tags_of(corpus) == {0: "PRON", 1: "NOUN"} and not corpus.edits.conflicts()


def test_a_true_conflict_across_the_migration_is_kept(tmp_path):
    corpus = Corpus.open(copy_with(tmp_path, "earlier"))
    corpus.correct([0], tag="NUM")
    corpus.edits.take_in((RELEASED / "edits" / "later.edits").read_bytes(), "the server")
    assert [conflict.values for conflict in corpus.edits.conflicts()] == [({"tag": "PRON"}, {"tag": "NUM"})]


def test_sealed_edits_and_queries_outlast_decrypting(tmp_path, private_home):
    for file in RELEASED.glob("locked.*"):
        shutil.copy(file, tmp_path)
    path = tmp_path / "locked.lexcorpus"
    (queries := private_home / "data" / "queries").mkdir(parents=True)
    shutil.copy(RELEASED / "edits" / "locked.queries", queries / f"{digest('an old path')}.{digest('link')}")
    decrypt(path, read_header(path).lock.unlock("version one"))
    corpus = Corpus.open(path)
    assert tags_of(corpus) == {1: "PROPN"}
    assert QueryLog(corpus.secrets, "link").saved == {"mine": ("{shut}", "simple")}


def test_encrypting_reaches_old_query_logs_and_backups(tmp_path, private_home):
    path = copy_with(tmp_path, "later")
    (queries := private_home / "data" / "queries").mkdir(parents=True)
    shutil.copy(RELEASED / "edits" / "plain.queries", queries / f"{digest(path.resolve())}.{digest('link')}")
    backups = private_home / "data" / "backups" / "words-0123456789"
    for folder in ("files", "1.0"):
        (backups / folder).mkdir(parents=True)
    shutil.copy(RELEASED / "edits" / "earlier.edits", backups / "files" / "ours")
    (backups / "files" / "other").write_text('{"version": 1, "history": {"a": {"b": true}}}')
    files = {"before/it/moved.lexcorpus.edits": "ours", "other.lexcorpus.edits": "other"}
    (backups / "1.0" / "about.json").write_text(json.dumps({"version": 1, "files": files}))
    encrypt(path, "owner")
    assert not in_clear(tmp_path, private_home, word="bank")
    assert (backups / "files" / "other").read_text().startswith("{")
    corpus = Corpus.open(path, "owner")
    assert QueryLog(corpus.secrets, "link").history == [("bank", "simple")]
    assert corpus.edits.take_in((backups / "files" / "ours").read_bytes(), "a backup") == 0


def test_a_corpus_renamed_before_the_upgrade_gets_its_corrections_when_shown(project, tmp_path):
    renamed = copy_with(tmp_path, "later").rename(tmp_path / "news.lexcorpus")
    with project.dictionary.transaction("Link"):
        project.dictionary.write(CORPUS, "link", StoredLink("News", "en", "plain.lexcorpus"))
    project.corpora.relocate(project.corpora.links()[0], renamed)
    assert tags_of(project.corpus()) == {0: "PRON", 1: "PROPN"}


def test_damage_in_an_old_corpus_is_found(tmp_path):
    corpus = Corpus.open(shutil.copy(RELEASED / "plain.lexcorpus", tmp_path))
    with corpus.path.open("r+b") as file:
        file.seek(corpus.index.arrays._parts["postings"].offset)
        file.write(b"\x7f")
    with pytest.raises(DamagedError):
        Corpus.open(corpus.path).lemma_hits("the")
