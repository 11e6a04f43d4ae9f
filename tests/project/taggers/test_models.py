import shutil

import pytest

from lexapp import Project, Tagger
from lexapp.errors import LexappError
from lexapp.project.taggers import models
from lexapp.project.taggers.model_files import Model
from lexapp.project.taggers.models import choose_tagger, delete_tagger, load_tagger, rename_tagger
from lexapp.project.taggers.using import export_tagger, import_tagger, limit_word
from tests.project.taggers.projects import add_tagger, names


def method(project, language="xx"):
    return load_tagger(project, language).settings.method


def test_a_new_tagger_never_destroys_another(project):
    assert load_tagger(project, "xx") is None and models.model_for_building(project, "xx") is None
    add_tagger(project, "Mine", "mle")
    add_tagger(project, "mine", "tnt")
    assert names(project) == ["mine 2", "Mine"] and method(project) == "tnt"
    choose_tagger(project, "xx", "MINE")
    assert names(project) == ["Mine", "mine 2"] and method(project) == "mle"


def test_the_bundled_tagger_can_be_gone_back_to_but_not_changed(project):
    assert [(kept.bundled, kept.chosen) for kept in models.list_taggers(project, "en-GB")] == [(True, True)]
    assert add_tagger(project, "bundled", language="en").name == "bundled 2"
    assert method(project, "en") == "tnt" and names(project) == []
    choose_tagger(project, "en", "bundled")
    assert Tagger.from_bytes(models.model_for_building(project, "en")).about.credit
    with pytest.raises(LexappError, match="cannot be deleted"):
        delete_tagger(project, "en", "bundled")
    with pytest.raises(LexappError, match="cannot be renamed"):
        rename_tagger(project, "en", "bundled", "mine")


@pytest.mark.parametrize("name", ["../up/a:b?*", "100% - sure %2F", "تګ کوونکی", "A", ".hidden.", "[x]"])
def test_any_name_can_be_given(project, name):
    add_tagger(project, "a")
    kept = rename_tagger(project, "xx", "a", name)
    assert names(project) == [name] and kept.chosen and kept.path.parent == project.tagger_folder.path
    assert not set(kept.path.name) & set('<>:"/\\|?*')
    assert Tagger.from_bytes(models.model_for_building(project, "xx")).name == name


def test_a_name_that_will_not_do_is_refused(project):
    add_tagger(project, "one")
    add_tagger(project, "two")
    for name in (" ", "ONE", "Bundled", "ښ" * 200):
        with pytest.raises(LexappError, match="name"):
            rename_tagger(project, "xx", "two", name)
    with pytest.raises(LexappError, match="Choose from: two, one"):
        choose_tagger(project, "xx", "three")
    assert add_tagger(project, "ښ" * 200).name.startswith("ښ")


def test_deleting_the_one_in_use_falls_back_to_another(project):
    for name in ("one", "two", "three"):
        add_tagger(project, name)
    choose_tagger(project, "xx", "one")
    delete_tagger(project, "xx", "three")
    assert names(project) == ["one", "two"]
    delete_tagger(project, "xx", "one")
    assert names(project) == ["two"]


def test_a_failed_writing_leaves_the_tagger_in_use(project, monkeypatch):
    add_tagger(project, "other", "mle")
    add_tagger(project, "mine")

    def full(*_):
        raise OSError("the disk is full")

    monkeypatch.setattr(models, "write_model", full)
    with pytest.raises(OSError, match="full"):
        models.keep_tagger(project, "xx", "mine", Model(b""), advance=True)
    assert method(project) == "tnt"


def test_they_follow_a_project_that_is_renamed_and_moved(project, tmp_path):
    add_tagger(project, "one", "mle")
    add_tagger(project, "two")
    choose_tagger(project, "xx", "one")
    project.close()
    (tmp_path / "elsewhere").mkdir()
    with Project.open(shutil.move(project.path, tmp_path / "elsewhere/other.lexproject")) as moved:
        assert names(moved) == ["one", "two"] and method(moved) == "mle"
        assert len(models.tagger_files(moved)) == 3


def test_a_missing_tagger_is_reported(project):
    add_tagger(project, "gone").path.unlink()
    project.close()
    with Project.open(project.path) as again:
        assert any("“gone” is missing" in notice for notice in again.notices)


def test_export_gives_a_file_that_loads_and_a_damaged_one_is_not_imported(project, tmp_path):
    add_tagger(project, "mine")
    export_tagger(project, "xx", out := tmp_path / "out.lextagger")
    assert Tagger.load(out).name == "mine"
    out.write_bytes(out.read_bytes()[:500])
    with pytest.raises(LexappError, match="damaged"):
        import_tagger(project, "xx", out)
    assert names(project) == ["mine"]


def test_limiting_words_advances_one_tagger_and_leaves_the_bundled_one(project):
    for word in ("work", "time", "like"):
        limit_word(project, "en", word, ["X"])
    assert load_tagger(project, "en").tag([["work", "time", "like"]]) == [["X"] * 3]
    assert len(names(project, "en")) == 3 and not load_tagger(project, "en", "bundled").corrections
