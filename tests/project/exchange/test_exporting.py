import zipfile

import pytest

from lexapp import Project
from lexapp.dictionary.filters import Condition, Filter, save_filter
from lexapp.errors import LexappError
from lexapp.project.exchange.exporting import export
from lexapp.project.exchange.importing import Choices, import_as_project, import_file
from tests.formats.exchanging import Table, texts
from tests.publishing.entries import banks, entry, node, store


@pytest.mark.parametrize(
    ("name", "options", "complaint"),
    [
        ("test.lexproject", {"format_name": "xml", "replace": True}, "name of a project"),
        ("other.LexProject", {"format_name": "xml", "replace": True}, "name of a project"),
        ("folder.xml", {"replace": True}, "is a folder"),
        ("taken.xml", {}, "already exists"),
        ("out.doc", {}, "does not say which format"),
        ("out.xml", {"format_name": "word"}, "no format “word”"),
        ("out.lift", {"names": {"entry": "item"}}, "fixed names"),
        ("out.xml", {"format_name": "other", "names": {"entry": "1 a"}}, "cannot be the name"),
        ("out.xml", {"saved_filter": "Verbs"}, "no saved filter"),
    ],
)
def test_a_refusal_leaves_the_folder_as_it_was(project, tmp_path, name, options, complaint):
    banks(project)
    (tmp_path / "folder.xml").mkdir()
    (tmp_path / "taken.xml").write_text("mine")
    before = sorted(tmp_path.iterdir())
    with pytest.raises(LexappError, match=complaint):
        export(project, tmp_path / name, **options)
    assert sorted(tmp_path.iterdir()) == before and (tmp_path / "taken.xml").read_text() == "mine"


def test_a_saved_filter_chooses_the_entries(project, tmp_path, lexapp):
    stored = banks(project)
    with project.dictionary.transaction("Save"):
        save_filter(project.dictionary, Filter((Condition("pos", "is", "noun"),), name="Nouns"))
    assert "Exported 2 entries" in lexapp("export", project.path, tmp_path / "a.tsv", "--filter", "Nouns").out
    assert {row["Headword"] for row in Table(tmp_path / "a.tsv").rows} == {"bank", "shore"}
    assert (
        export(project, tmp_path / "b.csv", ids=[stored[1].id, stored[2].id], saved_filter="Nouns").entries
        == 1
    )


def test_the_report_names_what_went_into_notes(project, tmp_path):
    banks(project)
    assert "Private comment (private) (1)" in export(project, tmp_path / "a.tei").lines()[-1]


@pytest.fixture
def pictured(project):
    store(
        project,
        entry("red", node("sense", "", node("picture", project.dictionary.media.add("r.png", b"red")))),
    )
    return project


@pytest.mark.parametrize(("name", "place"), [("a.lift", "pictures/r.png"), ("a.xml", "a.media/r.png")])
def test_pictures_go_beside_the_file_and_replace_nothing_unasked(pictured, tmp_path, name, place):
    assert export(pictured, tmp_path / name).files_beside == 1
    assert (tmp_path / place).read_bytes() == b"red"
    (tmp_path / name).unlink()
    (tmp_path / place).write_bytes(b"mine")
    with pytest.raises(LexappError, match="differs"):
        export(pictured, tmp_path / name)
    assert not (tmp_path / name).exists() and (tmp_path / place).read_bytes() == b"mine"


def test_a_picture_whose_name_is_taken_comes_in_under_another(pictured, tmp_path):
    export(pictured, tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.namelist() == ["a/a.lift", "a/pictures/r.png"]
    with Project.create(tmp_path / "b.lexproject", "en") as other:
        other.dictionary.media.add("r.png", b"blue")
        assert import_file(tmp_path / "a.zip", Choices(), other).counts["media"] == 1
        (name,) = texts(other, "red", "picture")
        assert name != "r.png" and other.dictionary.media.path(name).read_bytes() == b"red"


def test_importing_makes_no_project_in_the_place_of_one(pictured, tmp_path):
    export(pictured, tmp_path / "a.xml")
    with pytest.raises(LexappError, match="already exists"):
        import_as_project(tmp_path / "a.xml", Choices(), pictured.path)
