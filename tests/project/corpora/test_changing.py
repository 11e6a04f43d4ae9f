import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexapp import Corpus
from lexapp.corpus import Keys, PasswordError
from lexapp.corpus.errors import BusyError, ReplacedError
from lexapp.errors import LexappError
from lexapp.progress import Cancelled
from lexapp.project.corpora import changing
from lexapp.project.corpora.building import build
from lexapp.project.corpora.encrypting import encrypt
from lexapp.project.jobs import run_in_child
from lexapp.text import Profile
from tests.corpus.making import corpus_of, in_clear, planted, tags_of


def once(act):
    """A Progress that does something in the middle of the job."""
    waiting = [act]
    return lambda stage, share: waiting.pop()() if waiting else None


def test_texts_come_and_go_and_corrections_stay(project, link, more):
    corpora = project.corpora
    first = corpora.open(link)
    first.correct([1], tag="X")
    assert changing.add_texts(corpora, link, [more], tagger=None).tokens == 140
    assert first.superseded and corpora.open(link).id == link.corpus_id
    changing.retag(corpora, link, everything=True)
    assert corpora.open(link).tagger_name
    ids = [text.id for text in corpora.open(link).texts]
    with pytest.raises(LexappError, match="at least one text"):
        changing.remove_texts(corpora, link, ids)
    assert changing.remove_texts(corpora, link, ids[1:]).texts == 1
    assert tags_of(corpora.open(link)) == {1: "X"}


def test_a_new_corpus_is_built_in_a_child_and_needs_no_password_afterwards(project, more, tmp_path):
    project.corpora.run = run_in_child
    (bad := more.with_name("bad.docx")).write_bytes(b"not a document")
    keys = Keys.create("owner")
    result = changing.new_corpus(project.corpora, [more, bad], "en", "News/2", tagger=None, keys=keys)
    assert "bad.docx" in result.unreadable[0]
    assert project.corpus().encrypted and project.corpus().path.name == "test - News 2.lexcorpus"
    assert not in_clear(tmp_path)


def test_passwords_are_set_changed_and_taken_off(project, link):
    corpora, opened = project.corpora, []
    corpora.on_open.append(lambda _, corpus: opened.append(corpus.encrypted))
    changing.encrypt(corpora, link, "owner", "reader")
    with pytest.raises(LexappError, match="encrypted already"):
        changing.encrypt(corpora, link, "again")
    changing.change_passwords(corpora, link, owner="new", no_reader=True)
    corpora.lock(link)
    for password in (None, "owner", "reader"):
        with pytest.raises(PasswordError):
            corpora.open(link, password)
    corpora.open(link, "new")
    changing.decrypt(corpora, link)
    assert opened == [False, True, True, True, False]


def test_the_corpus_is_searched_and_corrected_during_a_rebuild(project, link, more):
    def work():
        corpus = project.corpus()
        corpus.correct(corpus.search("shut").starts[:1], tag="X")

    changing.add_texts(project.corpora, link, [more], tagger=None, progress=once(work))
    assert tags_of(project.corpus()) == {2: "X"} and project.corpus().token_count == 140


def test_watchers_let_go_before_the_file_is_replaced(project, link, more):
    seen = []
    project.corpus()
    project.corpora.watchers.append(
        lambda event: seen.append((event.what, Corpus.open(link.path).token_count))
    )
    changing.add_texts(project.corpora, link, [more], tagger=None)
    assert seen == [("closing", 120), ("changed", 140)]


def test_a_second_job_is_refused_from_any_thread(project, link, more):
    def interfere():
        with ThreadPoolExecutor(1) as thread, pytest.raises(BusyError, match="Wait until"):
            thread.submit(changing.encrypt, project.corpora, link, "owner").result()
        with pytest.raises(BusyError):
            encrypt(link.path, "owner")

    changing.add_texts(project.corpora, link, [more], tagger=None, progress=once(interfere))
    changing.encrypt(project.corpora, link, "owner")
    assert project.corpus().encrypted and project.corpus().token_count == 140


def test_a_killed_job_holds_no_lock_and_its_draft_goes(link, more, tmp_path):
    code = (
        "import sys; from pathlib import Path; from lexapp.project.corpora.building import rebuild\n"
        "def progress(stage, share):\n"
        "    drafts = Path(sys.argv[1]).parent.glob('.*.lexcorpus')\n"
        "    if any(b'zqxplanted' in file.read_bytes() for file in drafts):\n"
        "        print(flush=True); input()\n"
        "rebuild(Path(sys.argv[1]), add=[Path(sys.argv[2])], tagger=None, progress=progress)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, link.path, more], **pipes) as job:
        assert job.stdout.readline()
        with pytest.raises(BusyError):
            encrypt(link.path, "owner")
        job.kill()
    assert len(in_clear(tmp_path)) == 2
    encrypt(link.path.rename(more.with_name("moved.lexcorpus")), "owner")
    assert not in_clear(tmp_path) and not list(tmp_path.glob(".*"))


def test_a_cancelled_job_changes_nothing(project, link, more, tmp_path):
    def cancel():
        raise Cancelled

    corpus, files = project.corpus(), set(tmp_path.iterdir())
    with pytest.raises(Cancelled):
        changing.add_texts(project.corpora, link, [more], tagger=None, progress=once(cancel))
    assert not corpus.superseded and set(tmp_path.iterdir()) == files


def test_a_file_that_arrives_during_a_rebuild_is_not_overwritten(project, link, more):
    encrypt(arriving := shutil.copy(link.path, more.with_name("theirs.lexcorpus")), "owner")
    with pytest.raises(ReplacedError, match="left alone"):
        changing.add_texts(
            project.corpora, link, [more], tagger=None, progress=once(lambda: arriving.replace(link.path))
        )
    assert Corpus.is_encrypted(link.path)


def test_building_over_an_encrypted_corpus_needs_its_keys(tmp_path):
    keys = Keys.create("one")
    with corpus_of(tmp_path, planted(), keys=keys) as corpus:
        corpus.correct([1], tag="X")
    for other in (None, Keys.create("One")):
        with pytest.raises(PasswordError, match="same password"):
            corpus_of(tmp_path, planted(), keys=other)
    assert tags_of(corpus_of(tmp_path, planted(40), keys=keys)) == {1: "X"}


def test_building_encrypted_over_a_plain_or_damaged_corpus_keeps_and_seals_its_corrections(tmp_path):
    with corpus_of(tmp_path, planted()) as corpus:
        corpus.correct([1], tag="X", lemma="zqxplanted")
    corpus.path.write_bytes(corpus.path.read_bytes()[:-100])
    rebuilt = corpus_of(tmp_path, planted(), keys=Keys.create("one"))
    assert rebuilt.id == corpus.id and tags_of(rebuilt) == {1: "X"}
    assert in_clear(tmp_path) == [tmp_path / "text.txt"]


def test_an_encrypted_corpus_is_not_copied_into_a_plain_one(project, link, tmp_path, monkeypatch):
    encrypt(link.path, "owner")
    monkeypatch.setattr("lexapp.corpus.passwords.remembered", lambda lock: "owner")
    with pytest.raises(LexappError, match="Encrypt the new corpus too"):
        build([link.path], tmp_path / "copy.lexcorpus", Profile.for_language("en"), tagger=None)
    assert not in_clear(tmp_path)
