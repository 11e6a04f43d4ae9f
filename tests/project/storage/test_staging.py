import os
import time

import pytest

from lexapp import Project
from lexapp.errors import LexappError
from lexapp.progress import Cancelled, silent
from lexapp.project.jobs import run_in_child
from lexapp.project.storage.staging import change, change_in_child
from tests.corpus.making import corpus_of
from tests.project.storage.versions import by_rename, colleagues, in_file, in_place


def add_two(project, progress):
    with project.dictionary.transaction("Add two"):
        return [project.add_entry(word).id for word in ("one", "two")]


def add_for_ever(project, progress):
    project.add_entry("one")
    while True:
        progress("Adding", 0.5)
        time.sleep(0.01)


def die(progress):
    os._exit(9)


def test_a_staged_change_is_one_step(project):
    project.add_entry("zero")
    ids = change_in_child(project, add_two, silent)
    assert project.dictionary.index.ids()[:2] == ids
    with Project.open(project.path) as other:
        other.dictionary.undo()
    assert project.dictionary.index.counts().entries == 1


def test_a_cancelled_change_leaves_nothing(project, private_home):
    def cancel_once_begun(stage, share):
        if stage == "Adding":
            raise Cancelled

    with pytest.raises(Cancelled):
        change_in_child(project, add_for_ever, cancel_once_begun)
    assert project.dictionary.index.counts().entries == 0
    assert not list((private_home / "cache").iterdir())


def test_an_edit_made_meanwhile_is_not_overwritten(project):
    def edit_meanwhile(stage, share):
        if stage == "Saving":
            project.add_entry("mine")

    with pytest.raises(LexappError, match="meanwhile"):
        change_in_child(project, add_two, edit_meanwhile)
    assert project.find("mine")


def test_a_dead_child_gives_a_message():
    with pytest.raises(LexappError, match="stopped unexpectedly"):
        run_in_child(die, silent)


def describe_files(project, progress):
    return len(project.corpus().search("bank")), project.tagger_folder.path, project.dictionary.media.files()


def test_the_child_finds_the_projects_other_files(project, tmp_path):
    with corpus_of(tmp_path, "The_DET bank_NOUN") as corpus:
        project.attach_corpus(corpus.path)
    project.dictionary.media.add("a.wav", b"sound")
    project.tagger_folder.make()
    assert change_in_child(project, describe_files, silent) == change(project, describe_files, silent)


@pytest.mark.parametrize("put", [in_place, by_rename])
@pytest.mark.parametrize("when", ["Copying the project", "Saving", "afterwards"])
def test_a_version_that_arrives_around_a_long_change_is_merged(project, put, when):
    waiting = [colleagues(project.path, "theirs")]

    def arrive(stage, share=None):
        if stage == when and waiting:
            put(project.path, waiting.pop())
            project.dictionary.set_local("meanwhile", True)

    change_in_child(project, add_two, arrive)
    arrive("afterwards")
    project.save()
    assert in_file(project.path) == {"one", "two", "theirs"}
    assert project.dictionary.local("meanwhile")
    project.dictionary.undo()
    assert in_file(project.path) == {"theirs"}
