import shutil

import pytest

from lexapp import Corpus
from lexapp.corpus import DamagedError, Keys, OwnerOnlyError, PasswordError
from lexapp.corpus.derived import copy_derived, derived_from, read_derived, write_derived
from lexapp.corpus.errors import ReplacedError
from lexapp.corpus.header import read_header
from lexapp.errors import LexappError
from lexapp.project.corpora import swapping
from lexapp.project.corpora.encrypting import change_passwords, decrypt, encrypt
from lexapp.project.corpora.query_log import QueryLog
from lexapp.project.storage.backups import back_up
from tests.corpus.making import SECRET, corpus_of, in_clear, planted, tags_of

KEYS = Keys.create("the owner's", "the reader's")
MODEL = f"a model that knows {SECRET}".encode()


def in_use(folder):
    """A plain corpus with a correction, a query and a tagger, and without its source."""
    (folder / "p.taggers").mkdir(parents=True)
    with corpus_of(folder, planted()) as corpus:
        corpus.correct([1], tag="X", lemma=SECRET)
        QueryLog(corpus.secrets, "link").add(SECRET, "simple")
        write_derived(folder / "p.taggers" / "en.lextagger", MODEL, corpus.secrets)
    (folder / "text.txt").unlink()
    return corpus.path


def assert_whole(path, password=None):
    with Corpus.open(path, password) as corpus:
        assert tags_of(corpus) == {1: "X"}
        assert QueryLog(corpus.secrets, "link").history == [(SECRET, "simple")]
        assert read_derived(path.parent / "p.taggers" / "en.lextagger", corpus.secrets) == MODEL


def test_passwords_and_what_a_reader_may_do(tmp_path):
    path = corpus_of(tmp_path, planted(), keys=KEYS).path
    for wrong in (None, "another"):
        with pytest.raises(PasswordError):
            Corpus.open(path, wrong)
    corpus = Corpus.open(path, "the reader's")
    hits = corpus.search("shut")
    assert len(hits) == 30
    corpus.limit_reader(30, 30)
    for act in (
        lambda: hits.export(tmp_path / "all.csv"),
        lambda: corpus.limit_reader(31, 30),
        lambda: decrypt(path, corpus.keys),
        lambda: change_passwords(path, corpus.keys, owner="mine"),
    ):
        with pytest.raises(OwnerOnlyError):
            act()


def test_id_references_and_derived_files_last_through_every_change_of_key(tmp_path, private_home):
    path = in_use(tmp_path)
    corpus_id, references = read_header(path).id, []
    for password in ("one", "two"):
        encrypt(path, password)
        assert not in_clear(tmp_path, private_home)
        assert_whole(path, password)
        with Corpus.open(path, password) as corpus:
            references.append(corpus.reference(1, 2))
        change_passwords(path, corpus.keys, owner="new", reader="staff")
        assert_whole(path, "staff")
        decrypt(path, read_header(path).lock.unlock("new"))
        assert read_derived(tmp_path / "p.taggers" / "en.lextagger", None) == MODEL
        assert_whole(path)
    assert read_header(path).id == corpus_id and Corpus.open(path).resolve(references) == [(1, 2)] * 2


def test_backups_are_reached_after_the_folder_is_renamed(project, tmp_path, private_home):
    path = in_use(tmp_path / "a")
    project.attach_corpus(path)
    back_up(project)
    project.corpora.close()
    copy_derived(tmp_path / "a" / "p.taggers" / "en.lextagger", tmp_path / "kept")
    assert len(in_clear(private_home)) >= 2
    encrypt((tmp_path / "a").rename(tmp_path / "b") / path.name, "one")
    assert not in_clear(tmp_path, private_home)


def test_what_decrypting_could_not_reach_stays_readable(tmp_path):
    path = in_use(tmp_path / "a")
    encrypt(path, "one")
    away = shutil.copytree(tmp_path / "a", tmp_path / "away")
    decrypt(path, read_header(path).lock.unlock("one"))
    with pytest.raises(PasswordError):
        read_derived(away / "p.taggers" / "en.lextagger", None)
    assert_whole(shutil.copy(path, away / path.name))


def test_a_colleagues_files_are_sealed_at_the_first_unlock(
    tmp_path, tmp_path_factory, monkeypatch, private_home
):
    theirs = in_use(tmp_path / "theirs")
    with monkeypatch.context() as other_computer:
        other_computer.setenv("LEXAPP_HOME", str(tmp_path_factory.mktemp("boss")))
        encrypt(ours := shutil.copy(theirs, tmp_path / theirs.name), "one")
    shutil.copy(ours, theirs)
    Corpus.open(theirs, "one").close()
    assert not in_clear(tmp_path, private_home)
    assert_whole(theirs, "one")


def test_a_plain_copy_on_the_same_computer_keeps_its_own_files(tmp_path):
    path = in_use(tmp_path / "a")
    copy = shutil.copytree(tmp_path / "a", tmp_path / "b") / path.name
    encrypt(copy, "one")
    assert not in_clear(tmp_path / "b")
    with Corpus.open(path) as corpus:
        assert tags_of(corpus) == {1: "X"}
        assert read_derived(tmp_path / "a" / "p.taggers" / "en.lextagger", corpus.secrets) == MODEL


def test_re_keying_that_was_cut_short_ends_at_the_next_unlock(tmp_path, monkeypatch, private_home):
    path = in_use(tmp_path)
    monkeypatch.setattr(swapping, "_rekey", lambda *_: None)
    encrypt(path, "one")
    assert in_clear(tmp_path)
    assert_whole(path, "one")
    assert not in_clear(tmp_path, private_home)
    decrypt(path, read_header(path).lock.unlock("one"))
    assert_whole(path)


def test_drafts_of_killed_jobs_go(tmp_path):
    path = in_use(tmp_path)
    for draft in (
        ".made.0123abcd.part.lexcorpus",
        ".made.new.lexcorpus",
        "p.taggers/.en.0123abcd.part.lextagger",
    ):
        shutil.copy(path, tmp_path / draft)
    encrypt(path, "one")
    assert not in_clear(tmp_path)


def test_a_damaged_derived_file_is_sealed_too(tmp_path):
    path = in_use(tmp_path)
    tagger = tmp_path / "p.taggers" / "en.lextagger"
    tagger.write_bytes(tagger.read_bytes().replace(b"knows", b"knews"))
    with pytest.raises(DamagedError):
        read_derived(tagger, None)
    encrypt(path, "one")
    assert not in_clear(tmp_path) and derived_from(tagger).key


def test_work_begun_before_encrypting_is_not_stored_in_clear(tmp_path, private_home):
    corpus = Corpus.open(in_use(tmp_path))
    log = QueryLog(corpus.secrets, "link")
    encrypt(corpus.path, "one")
    log.add(SECRET, "regex")
    with pytest.raises(ReplacedError):
        write_derived(tmp_path / "late.lextagger", MODEL, corpus.secrets)
    assert not in_clear(tmp_path, private_home)


def test_a_job_with_outdated_keys_cannot_bring_an_old_password_back(tmp_path):
    path = corpus_of(tmp_path, planted(), keys=KEYS).path
    change_passwords(path, KEYS, owner="new")
    with pytest.raises(LexappError, match="meanwhile"):
        change_passwords(path, KEYS, no_reader=True)
    assert Corpus.open(path, "new").is_owner


def test_a_file_that_cannot_be_sealed_is_named(tmp_path, monkeypatch):
    def refuse(place, secrets):
        raise PermissionError(place)

    path = in_use(tmp_path)
    monkeypatch.setattr("lexapp.corpus.rekeying.adopt", refuse)
    with pytest.raises(LexappError, match=r"en\.lextagger"):
        encrypt(path, "one")
    assert_whole(path, "one")
