import shutil

import pytest

from lexapp import Project
from lexapp.corpus import OwnerOnlyError, PasswordError
from lexapp.errors import LexappError
from lexapp.project.corpora import changing
from lexapp.project.taggers import making
from lexapp.project.taggers.learning import learn
from lexapp.project.taggers.models import delete_tagger, load_tagger, rename_tagger, tagger_files
from lexapp.project.taggers.using import export_tagger
from lexapp.tagging.projection import Pair
from tests.project.taggers.projects import add_corpus, add_tagger, annotate, files_showing, names
from tests.tagging.language import gold


def by_annotation(project, folder):
    add_tagger(project, "base")
    annotate(project, 10)
    learn(project, "xx")


def by_training(project, folder):
    making.train(project, making.Recipe("xx", [gold(folder / "a.vrt", 1, 9)]))


def by_transfer(project, folder):
    making.transfer(project, "xx", [gold(folder / "a.vrt", 1, 30)], Pair(closed={"DET": "le"}))


@pytest.mark.parametrize("make", [by_annotation, by_training, by_transfer])
def test_the_command_line_rekeys_a_tagger_with_its_corpus(project, lexapp, monkeypatch, tmp_path, make):
    make(project, tmp_path)
    corpus, tags = project.corpus().path, load_tagger(project, "xx").tags
    project.close()
    monkeypatch.setenv("LEXAPP_PASSWORD", "one")
    assert files_showing("nomen", tmp_path)
    for command in ("encrypt", "decrypt", "encrypt"):
        assert not lexapp("corpus", command, corpus).failed
        assert bool(files_showing("nomen", tmp_path)) == (command == "decrypt")
        with Project.open(project.path) as again:
            if command == "encrypt":
                with pytest.raises(PasswordError, match="Unlock that corpus"):
                    load_tagger(again, "xx")
                again.corpus(password="one")
            assert load_tagger(again, "xx").tags == tags


@pytest.mark.parametrize("secret", [0, 1])
def test_a_tagger_of_two_corpora_is_as_secret_as_either(project, tmp_path, secret):
    links = [project.corpora.current("xx")]
    by_training(project, tmp_path)
    (base,) = names(project)
    links.append(add_corpus(project, "more", seed=8))
    annotate(project, 10)
    learnt = learn(project, "xx")
    delete_tagger(project, "xx", base)
    rename_tagger(project, "xx", learnt.tagger.name, "both")
    changing.encrypt(project.corpora, links[secret], "one")
    assert learnt.new and "ADV" in load_tagger(project, "xx").tags
    assert not files_showing("nomen", tmp_path)
    project.corpora.lock(links[secret])
    with pytest.raises(PasswordError):
        load_tagger(project, "xx")
    project.corpora.open(links[secret], "one")
    (key,) = project.tagger_folder.path.glob("*.key")
    key.rename(tmp_path / "away")
    with pytest.raises(LexappError, match="key files"):
        load_tagger(project, "xx")
    (tmp_path / "away").rename(key)
    delete_tagger(project, "xx", "both")
    assert [path.name for path in tagger_files(project)] == ["chosen.json"]


def test_a_copy_that_encrypting_could_not_reach_is_sealed_when_it_meets_the_corpus(project, tmp_path_factory):
    add_tagger(project, "mine")
    link = project.corpora.current("xx")
    project.close()
    copy = shutil.copytree(project.path.parent, tmp_path_factory.mktemp("far") / "copy")
    with Project.open(project.path) as here:
        changing.encrypt(here.corpora, link, "one")
    shutil.copyfile(link.path, copy / link.path.name)
    with Project.open(copy / project.path.name) as there:
        there.corpus(password="one")
        assert not files_showing("nomen", copy) and load_tagger(there, "xx")


def test_a_reader_can_use_a_tagger_but_not_export_it(project, tmp_path):
    add_tagger(project, "mine")
    link = project.corpora.current("xx")
    changing.encrypt(project.corpora, link, "owner", "reader")
    project.corpora.lock(link)
    project.corpora.open(link, "reader")
    with pytest.raises(OwnerOnlyError):
        export_tagger(project, "xx", tmp_path / "out.lextagger")
    assert load_tagger(project, "xx") and not (tmp_path / "out.lextagger").exists()
