import random
import subprocess
import sys

import pytest

from lexapp import Project
from tests.publishing.entries import banks
from tests.team.copies import all_texts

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
