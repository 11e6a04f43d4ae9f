import os
import time

import pytest

from lexapp import Project
from lexapp.errors import LexappError
from lexapp.progress import Cancelled, silent
from lexapp.project.jobs import run_in_child
from lexapp.project.storage.staging import change_in_child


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
