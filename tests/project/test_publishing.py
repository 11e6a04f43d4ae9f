import pytest

from lexapp.errors import LexappError
from lexapp.project.publishing import publish
from lexapp.publishing.edition import EDITION, Edition
from tests.publishing.entries import banks
from tests.publishing.test_outputs import text_of


@pytest.mark.parametrize(
    ("name", "options", "complaint"),
    [
        ("test.lexproject", {"kind": "pdf", "replace": True}, "name of a project"),
        ("test.lexproject", {"kind": "html", "replace": True}, "needs a folder"),
        ("site", {"kind": "docx", "replace": True}, "is a folder"),
        ("site", {}, "already exists"),
        ("site/taken.pdf", {}, "already exists"),
        ("out.epub", {}, "not a format"),
        ("out.pdf", {"edition": "Pocket"}, "no edition “Pocket”. It has: “Full dictionary”"),
        ("out.pdf", {"style": "Fancy"}, "no style “Fancy”. It has: Compact"),
    ],
)
def test_a_refusal_leaves_the_folder_as_it_was(project, tmp_path, name, options, complaint):
    banks(project)
    (tmp_path / "site").mkdir()
    (tmp_path / "site/taken.pdf").write_text("mine")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(LexappError, match=complaint):
        publish(project, tmp_path / name, **options)
    assert sorted(tmp_path.rglob("*")) == before and (tmp_path / "site/taken.pdf").read_text() == "mine"


def test_an_edition_and_a_style_are_chosen_by_name(project, tmp_path, lexapp):
    banks(project)
    with project.dictionary.transaction("Edition"):
        project.dictionary.write(EDITION, "key", Edition("Pocket", title="In your pocket"))
    done = lexapp("publish", project.path, tmp_path / "a.docx", "--edition", "pocket", "--style", "school")
    assert "Published 3 entries" in done.out
    text = text_of(tmp_path / "a.docx")
    assert "In your pocket" in text and "noun" in text
