"""A project of version 1 with a sound, a tagger, a correction, a backup and a pack, all model-written."""

import shutil
from pathlib import Path

import pytest

from lexapp import Project
from lexapp.project.corpora import changing
from lexapp.project.storage.backup_folders import backups
from lexapp.project.storage.backups import back_up, keep_backups_sealed
from lexapp.project.storage.belongings import belongings
from lexapp.project.storage.packing import project_id_in, unpack
from lexapp.project.storage.restoring import restore
from lexapp.side_files import backups_root


@pytest.fixture
def path(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("1") / "with_backup.zip", tmp_path / "old")
    shutil.move(tmp_path / "old/backups", backups_root())
    return tmp_path / "old/sounds.lexproject"


def assert_whole(path):
    with Project.open(path) as project:
        assert project.find("bank")
        assert project.dictionary.media.path("bank.wav").read_bytes() == b"RIFF"
        assert len(project.corpus().search("{riverside}")) == 1
        assert [each.language for each in belongings(project) if each.name.endswith(".lextagger")] == ["en"]
        assert not project.notices


def test_its_media_folder_is_adopted(path):
    Project.open(path).close()
    with Project.open(path.rename(path.with_stem("renamed"))) as renamed:
        assert renamed.dictionary.media.path("bank.wav") == path.with_name("renamed.media") / "bank.wav"


@pytest.mark.parametrize(("sound", "found"), [("bank.wav", True), ("a stranger's.wav", False)])
def test_renamed_before_it_is_first_opened_it_knows_its_media_by_their_names(path, sound, found):
    path.with_suffix(".lexpack").unlink()
    (path.with_suffix(".media") / "bank.wav").rename(path.with_suffix(".media") / sound)
    with Project.open(path.rename(path.with_stem("renamed"))) as renamed:
        assert bool(renamed.dictionary.media.files()) == found


def test_a_new_project_at_its_path_does_not_take_its_media(path):
    with Project.create(path, "en", replace=True) as new:
        assert not new.dictionary.media.files()
        new.dictionary.media.add("new.wav", b"new")
    with Project.open(path) as new:
        assert [file.name for file in new.dictionary.media.files()] == ["new.wav"]
    assert [file.name for file in path.with_suffix(".media").iterdir()] == ["bank.wav"]


def test_its_backup_is_found_by_id_and_restores_everything(path):
    (backup,) = backups(path)
    shutil.rmtree(path.with_suffix(".media"))
    for file in (*path.parent.glob("*.edits"), *path.parent.glob("*.lextagger")):
        file.unlink()
    path.write_bytes(b"damaged")
    assert backups(path) == [backup]
    restore(path, backup)
    assert_whole(path)


def test_its_backup_is_encrypted_with_its_corpus(path):
    (old,) = backups(path)
    derived = [each.file for each in old.files if each.role != "media"]
    clear = [file.read_bytes() for file in derived]
    with Project.open(path) as project:
        keep_backups_sealed(project)
        back_up(project)
        changing.encrypt(project.corpora, project.corpora.links()[0], "a password")
    stored = b"".join(file.read_bytes() for file in backups_root().glob("*/files/*"))
    assert [content in stored for content in clear] == [False, False]
    assert b"riverside" not in stored
    assert all(file.exists() for file in derived)


def test_its_pack_opens(path, tmp_path):
    pack = path.with_suffix(".lexpack")
    assert_whole(unpack(pack, tmp_path))
    with Project.open(path) as project:
        assert project_id_in(pack) == project.dictionary.project_id
