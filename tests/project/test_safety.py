import random
import shutil
import subprocess
import sys
import time

import pytest

from lexapp import Project
from lexapp.errors import LexappError
from lexapp.project.storage import backups, packing
from tests.corpus.making import corpus_of
from tests.publishing.entries import banks
from tests.team.copies import add_note, all_texts


def test_a_damaged_project_comes_back_with_its_media(project):
    banks(project)
    media = project.dictionary.media
    picture = media.folder / media.add("a.png", b"picture")
    backup = backups.back_up(project)
    assert backups.back_up(project) == backup and backup.entries == 3
    project.close()
    project.path.write_bytes(b"damaged" * 100)
    picture.unlink()
    backups.restore(project.path, backup)
    with Project.open(project.path) as restored:
        assert "oewer" in all_texts(restored) and picture.read_bytes() == b"picture"
    assert list(project.path.parent.glob("*.damaged-*"))


def test_backups_thin_out_with_age(project, monkeypatch):
    entry, start = banks(project)[0], time.time()
    for day in range(80):
        monkeypatch.setattr(time, "time", lambda day=day: start + day * 86400)
        add_note(project, entry.id, str(day))
        backups.back_up(project)
    ages = [round(79 - (backup.time - start) / 86400) for backup in backups.backups(project.path)]
    assert ages[:7] == list(range(7)) and len(ages) <= 11 and ages[-1] > 40


@pytest.mark.parametrize("with_corpora", [True, False])
def test_a_packed_project_opens_elsewhere(project, tmp_path, tmp_path_factory, with_corpora):
    banks(project)
    project.attach_corpus(
        corpus_of(far := tmp_path_factory.mktemp("far"), "The_DET bank_NOUN shut_VERB").path
    )
    project.corpus().correct([1], tag="X")
    packing.pack(project, tmp_path / "p.lexpack", with_corpora)
    shutil.rmtree(far)
    with Project.open(packing.unpack(tmp_path / "p.lexpack", tmp_path_factory.mktemp("new"))) as unpacked:
        assert all_texts(unpacked) == all_texts(project)
        if with_corpora:
            assert len(unpacked.corpus().search("bank_X")) == 1
        else:
            with pytest.raises(LexappError, match="no longer at"):
                unpacked.corpus()


# Forks writers and kills each at a random moment. They say what they have stored.
KILLER = """
import os, random, signal, sys, time
from itertools import count
from lexapp import Project
for turn in range(200):
    if not (child := os.fork()):
        project = Project.open(sys.argv[1])
        for number in count():
            project.add_entry(word := f"w{turn}x{number}")
            os.write(1, f"{word}\\n".encode())
    time.sleep(random.Random(turn).uniform(0.005, 0.06))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_two_hundred_kills_lose_nothing_that_was_stored(project):
    stored = subprocess.run(
        [sys.executable, "-c", KILLER, project.path], capture_output=True, text=True, check=True
    )
    assert stored.stdout and not stored.stderr
    with Project.open(project.path) as reopened:
        assert reopened.dictionary.database.value("PRAGMA integrity_check") == "ok"
        assert set(stored.stdout.split()) <= all_texts(reopened)


FULL_DISK = """
import resource, signal
from lexapp.cli import main
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
@pytest.mark.parametrize(
    "words",
    [
        "export P out.xml",
        "export P out.xlsx",
        "export P out.lift",
        "publish P out.pdf",
        "publish P out.docx",
        "corpus build t.txt -o out.lexcorpus --language xx",
        "tagger train t.txt -o out.lextagger --language xx",
    ],
)
def test_a_full_disk_leaves_the_old_file_and_a_message(project, tmp_path, words):
    banks(project)
    rng, arguments = random.Random(1), words.replace("P", project.path.name).split()
    (tmp_path / "t.txt").write_text("".join(f"w{rng.randrange(999)}_N b_V\n" for _ in range(500)))
    (old := tmp_path / next(word for word in arguments if word.startswith("out."))).write_text("old")
    before = sorted(tmp_path.iterdir())
    done = subprocess.run(
        [sys.executable, "-B", "-c", FULL_DISK, *arguments, "--force"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode and "Traceback" not in done.stderr, done.stderr
    assert old.read_text() == "old" and sorted(tmp_path.iterdir()) == before


def test_a_sound_project_stays_if_it_cannot_be_backed_up_before_a_restore(project):
    backup = backups.back_up(project)
    project.dictionary.database.execute("PRAGMA user_version=99")
    with pytest.raises(LexappError, match="newer version"):
        backups.restore(project.path, backup)
    assert not list(project.path.parent.glob("*.damaged-*"))
