import zipfile

import pytest

from lexapp.errors import LexappError
from lexapp.formats.recognising import opened
from lexapp.formats.registry import FORMATS, format_for
from tests.formats.exchanging import exported
from tests.publishing.entries import banks


@pytest.mark.parametrize(("name", "suffix"), [(name, s) for name in FORMATS for s in FORMATS[name].suffixes])
def test_each_format_knows_its_own_files_whatever_they_are_called(project, name, suffix):
    banks(project)
    path = exported(project, name, suffix)
    with opened(path.rename(path.with_name("words"))) as package:
        assert package.format == name


def test_the_usual_suffix_names_its_format(tmp_path):
    usual = {
        name: format_for(tmp_path / f"A{each.suffixes[0].upper()}").name for name, each in FORMATS.items()
    }
    assert usual == {name: name for name in FORMATS} | {"other": "xml"}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(b"", "is empty"), (b" \n", "is empty"), (b"SQLite format 3\0", "merge it"), (b"<a><b></a>", "line 1")],
)
def test_what_is_no_dictionary_is_named(tmp_path, content, complaint):
    (path := tmp_path / "words.txt").write_bytes(content)
    with pytest.raises(LexappError, match=complaint), opened(path):
        pass


@pytest.mark.parametrize("names", [["a.txt"], ["a.lift", "b.lift"]])
def test_a_zip_must_hold_one_dictionary(tmp_path, names):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        for name in names:
            archive.writestr(name, "<lift/>")
    with pytest.raises(LexappError, match=r"exactly one \.lift file"), opened(path):
        pass
