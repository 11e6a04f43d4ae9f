"""A large dictionary through the command line, the window and a merge.

python -m tests.benchmarks.dictionary big.lift WORK_FOLDER [files] [window] [merge] [sync] [publish]

The file comes from ../shared/tools/make_dictionary.py. `files` makes the project that the others use.
"""

import os
import random
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from lexapp import Project
from lexapp.dictionary import replacing
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.dictionary.patterns import Pattern
from lexapp.project.team import syncing
from lexapp.project.team.connecting import Login
from tests.team.copies import add_note
from tests.team.server import PASSWORD, throwaway_server


def timed(name, work):
    started = time.perf_counter()
    result = work()
    print(f"| {name} | {time.perf_counter() - started:.3f} s | |", flush=True)
    return result


def command(name, *arguments):
    started = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, "-m", "lexapp", *map(str, arguments)], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    assert not status
    print(f"| {name} | {time.perf_counter() - started:.1f} s | {usage.ru_maxrss / 1024:.0f} MB |", flush=True)


def files(source, path):
    path.unlink(missing_ok=True)
    command("Import", "import", source, path)
    for kind in ("xml", "lift"):
        command(f"Export as {kind}", "export", path, path.with_suffix(f".{kind}"), "--force")


def publish(_source, path):
    for kind in ("pdf", "docx", "html"):
        command(f"Publish as {kind}", "publish", path, path.with_suffix(f".{kind}"), "--force")


def merge(_source, path):
    one, other = (shutil.copy(path, path.with_stem(name)) for name in ("one", "other"))
    with Project.open(one) as ours, Project.open(other) as theirs:
        dictionary, ids = ours.dictionary, ours.dictionary.index.ids()
        with theirs.dictionary.transaction("Edit"):
            for entry_id in random.Random(1).sample(ids, 1000):
                add_note(theirs, entry_id, "a note")
        timed("First change to a file that is new to this computer", partial(ours.add_entry, "first"))
        timed("Merge 1,000 changed entries", partial(merge_copy, dictionary, other))
        edit = replacing.Replace(Pattern("a"), "aa")
        timed(
            "Replace in 50,000 entries", partial(replacing.apply, dictionary, edit, ids[:50_000], "Replace")
        )
        timed("Undo that", dictionary.undo)
        rng = random.Random(2)
        with theirs.dictionary.transaction("A year", undoable=False):
            for turn in range(100_000):
                theirs.dictionary.store.end_run()
                add_note(theirs, rng.choice(ids), f"note {turn}")
        print(
            f"| File size, and after 100,000 more revisions | | {path.stat().st_size >> 20} MB, "
            f"{other.stat().st_size >> 20} MB |"
        )


def sync(_source, path):
    with throwaway_server() as postgres, Project.open(shutil.copy(path, path.with_stem("one"))) as project:
        login = Login(postgres.address(postgres.new_database()), PASSWORD)
        timed("Put on a server", partial(syncing.connect, project, login))
        timed("Join", partial(syncing.join, path.with_stem("joined"), login, replace=True))
        add_note(project, project.dictionary.index.ids()[0], "a note")
        timed("Sync one change, with logging in", partial(syncing.sync, project, login=login))


def window(_source, path):
    subprocess.run([sys.executable, "-m", "tests.benchmarks.window", path], check=True)


if __name__ == "__main__":
    for part in sys.argv[3:] or ("files", "window", "merge", "sync", "publish"):
        globals()[part](Path(sys.argv[1]), Path(sys.argv[2], "big.lexproject"))
