"""Version 1 kept one tagger beside the project, in clear or sealed by its corpus's key."""

import shutil
from pathlib import Path

import pytest

from lexapp import Project
from lexapp.corpus import PasswordError
from lexapp.project.corpora import changing
from lexapp.project.taggers.models import list_taggers, load_tagger
from tests.project.taggers.projects import files_showing

RELEASED = Path(__file__).with_name("1")


@pytest.mark.parametrize(
    ("model", "corpus"), [("own", None), ("own", "plain"), ("own", "locked"), ("sealed", "locked")]
)
def test_it_is_adopted_and_becomes_as_secret_as_its_corpus(tmp_path, model, corpus):
    password = "version one" if corpus == "locked" else None
    with Project.create(path := tmp_path / "words.lexproject", "en") as project:
        if corpus:
            project.attach_corpus(shutil.copy(RELEASED / f"{corpus}.lexcorpus", tmp_path), password)
    shutil.copy(RELEASED / f"{model}.lextagger", tmp_path / "words - en.lextagger")
    with Project.open(path) as project:
        assert [kept.bundled for kept in list_taggers(project, "en")] == [False, True]
        if model == "sealed":
            with pytest.raises(PasswordError, match="Unlock"):
                load_tagger(project, "en")
        project.corpus(password=password)
        assert load_tagger(project, "en").tag([["The", "shut"]])[0][0] == "DET"
        assert bool(files_showing("shut", tmp_path)) == (corpus != "locked")
        if password:
            changing.decrypt(project.corpora, project.corpora.current("en"))
    with Project.open(path.rename(tmp_path / "renamed.lexproject")) as project:
        assert not load_tagger(project, "en").about.credit
