import json
import shutil
import time
from itertools import count

import pytest

from lexapp import Project
from lexapp.corpus.derived import read_derived, write_derived
from lexapp.errors import LexappError
from lexapp.project.corpora import changing
from lexapp.project.storage.backup_folders import backups, can_restore
from lexapp.project.storage.backups import back_up
from lexapp.project.storage.restoring import restore
from tests.corpus.making import corpus_of
from tests.project.storage.versions import add, by_rename, in_file, words


@pytest.fixture
def hours(monkeypatch):
    """Backups are made a quarter of an hour apart."""
    moments = count(time.time(), 900)
    monkeypatch.setattr("lexapp.project.storage.backups.time", lambda: next(moments))


@pytest.fixture
def corrected(project, tmp_path):
    """The project, with a correction and a tagger that both hold the word "zorg"."""
    with corpus_of(tmp_path, "The_DET bank_NOUN shut_VERB") as corpus:
        project.attach_corpus(corpus.path)
    project.corpus().correct([0], lemma="zorg")
    write_derived(tagger(project), b"zorg", project.corpus().secrets)
    return project


def tagger(project):
    return project.tagger_folder.make() / "en - Own.lextagger"


def work_an_afternoon(project):
    for number in range(9):
        add(project, f"afternoon{number}")
        back_up(project)


def counts(path):
    return [backup.entries for backup in backups(path)]


def in_clear(*folders):
    files = (file for folder in folders for file in folder.rglob("*") if file.is_file())
    return [file for file in files if b"zorg" in file.read_bytes()]


def test_nothing_is_written_unless_something_has_changed(project):
    first = back_up(project)
    assert back_up(project) == first
    project.dictionary.media.add("a.png", b"picture")
    assert [len(backup.files) for backup in (back_up(project), first)] == [1, 0]


def test_backups_thin_out_with_age(project, monkeypatch):
    start = time.time()
    for day in range(80):
        monkeypatch.setattr("lexapp.project.storage.backups.time", lambda day=day: start + day * 86400)
        add(project, str(day))
        picture = project.dictionary.media.folder / project.dictionary.media.add(f"{day}.png", b"picture")
        last = back_up(project)
        picture.unlink()
    ages = [round(79 - (backup.time - start) / 86400) for backup in backups(project.path)]
    assert ages[:7] == list(range(7))
    assert len(ages) <= 11
    assert ages[-1] > 40
    assert len(list(last.files[0].file.parent.iterdir())) == len(ages)


def test_they_follow_the_project_and_no_other(project, hours):
    add(project, "bank")
    back_up(project)
    project.close()
    renamed = project.path.rename(project.path.with_stem("renamed"))
    with Project.create(project.path, "en") as new:
        assert counts(new.path) == []
        add(new, "first")
        work_an_afternoon(new)
    assert counts(renamed) == [1]


def test_two_copies_keep_their_own(project, hours):
    with Project.open(shutil.copy(project.path, project.path.with_stem("copy"))) as copy:
        add(copy, *map(str, range(20)))
        back_up(copy)
    copy.path.unlink()
    work_an_afternoon(project)
    assert 20 in counts(project.path)


def test_work_lost_by_exchanging_the_file_stays_on_offer(project, hours):
    earlier = project.path.read_bytes()
    add(project, *map(str, range(20)))
    back_up(project)
    project.close()
    by_rename(project.path, earlier)
    with Project.open(project.path) as exchanged:
        work_an_afternoon(exchanged)
    assert 20 in counts(project.path)


def test_the_files_of_a_later_versions_backup_are_left(project, hours):
    picture = project.dictionary.media.folder / project.dictionary.media.add("a.png", b"picture")
    later = back_up(project)
    (later.folder / "about.json").write_text(json.dumps({"version": 99}))
    picture.unlink()
    work_an_afternoon(project)
    assert later.files[0].file.exists()


@pytest.mark.parametrize("known_by", ["working copy", "place", "nothing"])
def test_a_damaged_project_comes_back_with_its_media(project, private_home, known_by):
    add(project, "bank")
    project.dictionary.media.add("a.png", b"picture")
    backup = back_up(project)
    add(project, "since")
    project.close()
    shutil.rmtree(project.dictionary.path.with_suffix(".media"))
    path = project.path.rename(project.path.with_stem("moved")) if known_by == "nothing" else project.path
    if known_by == "place":
        shutil.rmtree(private_home / "data/working")
    path.write_bytes(b"damaged" * 100)
    assert can_restore(path)
    assert backups(path) == [backup]
    restore(path, backup)
    with Project.open(path) as restored:
        assert words(restored.dictionary) == {"bank"}
        assert restored.dictionary.media.path("a.png").read_bytes() == b"picture"
    assert len(list(path.parent.glob("*.damaged-*"))) == 1
    assert counts(path) == ([2, 1] if known_by == "working copy" else [1])


def test_the_state_before_restoring_stays_on_offer(project, hours):
    first = back_up(project)
    add(project, *map(str, range(20)))
    back_up(project)
    restore(project.path, first)
    assert words(project.dictionary) == in_file(project.path) == set()
    work_an_afternoon(project)
    (before,) = [backup for backup in backups(project.path) if backup.before_restoring]
    restore(project.path, before)
    assert len(in_file(project.path)) == 20


@pytest.mark.parametrize("damaged", [True, False])
def test_restoring_keeps_newer_files(corrected, damaged):
    picture = corrected.dictionary.media.folder / corrected.dictionary.media.add("a.png", b"old")
    backup = back_up(corrected)
    corrected.corpus().correct([0, 1], lemma="later")
    write_derived(tagger(corrected), b"better", corrected.corpus().secrets)
    picture.write_bytes(b"retouched")
    corrected.close()
    if damaged:
        corrected.path.write_bytes(b"damaged")
    restore(corrected.path, backup)
    with Project.open(corrected.path) as restored:
        assert len(restored.corpus().search("{later}")) == 2
        assert read_derived(tagger(restored), None) == b"better"
    assert picture.read_bytes() == b"retouched"


def test_lost_corrections_are_merged_with_later_ones(corrected, tmp_path):
    backup = back_up(corrected)
    corrected.corpora.close()
    for file in (tagger(corrected), *tmp_path.glob("*.edits")):
        file.unlink()
    corrected.corpus().correct([1], lemma="later")
    corrected.close()
    restore(corrected.path, backup)
    with Project.open(corrected.path) as restored:
        assert len(restored.corpus().search("{zorg} {later}")) == 1
        assert read_derived(tagger(restored), None) == b"zorg"


def test_a_corpus_attached_since_stays(project, tmp_path):
    backup = back_up(project)
    with corpus_of(tmp_path, "The_DET bank_NOUN") as corpus:
        project.attach_corpus(corpus.path)
    restore(project.path, backup)
    assert len(project.corpus().search("bank")) == 1


def test_encrypting_after_a_move_reaches_the_backups(corrected, tmp_path, private_home, lexapp, monkeypatch):
    backup = back_up(corrected)
    corrected.close()
    moved = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-moved"))
    shutil.rmtree(tmp_path)
    monkeypatch.setenv("LEXAPP_PASSWORD", "a password")
    assert not lexapp("corpus", "encrypt", moved / "made.lexcorpus").failed
    for file in (*moved.glob("*.edits"), *moved.glob("*/*.lextagger")):
        file.unlink()
    assert restore(moved / "test.lexproject", backup) == []
    assert in_clear(moved, private_home) == []
    with Project.open(moved / "test.lexproject") as restored:
        corpus = restored.corpus(password="a password")
        assert len(corpus.search("{zorg}")) == 1
        assert read_derived(tagger(restored), corpus.secrets) == b"zorg"


def test_what_was_encrypted_elsewhere_does_not_come_back_in_clear(corrected, tmp_path, monkeypatch):
    backup = back_up(corrected)
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("LEXAPP_HOME", f"{tmp_path}-another-computer")
        changing.encrypt(corrected.corpora, corrected.corpora.links()[0], "a password")
    tagger(corrected).unlink()
    corrected.close()
    (told,) = restore(corrected.path, backup)
    assert "2 files were left" in told
    assert in_clear(tmp_path) == []
    with Project.open(corrected.path) as project:
        secrets = project.corpus(password="a password").secrets
        assert restore(project.path, backup) == []
        assert read_derived(tagger(project), secrets) == b"zorg"


def test_a_team_project_keeps_its_server_and_forgets_how_far_it_had_synced(project):
    backup = back_up(project)
    project.dictionary.set_local("server", "me@server/words")
    project.dictionary.set_local("received", [9, "id"])
    (told,) = restore(project.path, backup)
    assert "next sync" in told
    assert [project.dictionary.local(name) for name in ("server", "received")] == ["me@server/words", None]


@pytest.mark.parametrize("trouble", ["newer version", "another project", "backup is damaged"])
def test_a_sound_project_stays_if_it_cannot_be_restored(project, trouble):
    backup = back_up(project)
    project.close()
    if trouble == "newer version":
        content = project.path.read_bytes()
        project.path.write_bytes(content[:63] + b"\x63" + content[64:])
    elif trouble == "another project":
        Project.create(project.path, "zu", replace=True).close()
    else:
        backup.project_file.write_bytes(b"damaged")
    before = project.path.read_bytes()
    with pytest.raises(LexappError, match=trouble):
        restore(project.path, backup)
    assert project.path.read_bytes() == before
