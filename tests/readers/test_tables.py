"""Tables as rows, and as texts."""

from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexapp.errors import LexappError
from lexapp.readers.tables import read_rows, read_sheets, write_table
from tests.properties import quick
from tests.readers.making import put, zipped

cells = st.lists(st.sampled_from([*"ab š,;|\t\n\"'=+-@#", "_x000A_"]), max_size=5).map("".join)


@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
@quick
@given(rows=st.lists(st.lists(cells, min_size=2, max_size=2), max_size=4))
def test_any_cells_read_back_as_written(tmp_path, name, rows):
    write_table(tmp_path / name, ["one", "two"], rows)
    assert list(read_rows(tmp_path / name)) == [["one", "two"], *rows]


def test_text_is_never_a_formula(tmp_path):
    row = ["=1+1", "#N/A", "'=a", "bell\x07", "_x000A_", 3, 0.5]
    write_table(tmp_path / "a.xlsx", [], [row])
    (written,) = openpyxl.load_workbook(tmp_path / "a.xlsx").active.rows
    assert [cell.data_type for cell in written] == [*"sssssnn"]
    assert list(read_rows(tmp_path / "a.xlsx")) == [list(map(str, row))]
    write_table(tmp_path / "a.csv", [], [["=1+1", "-ing", -1]])
    assert (tmp_path / "a.csv").read_text("utf-8-sig") == "'=1+1,'-ing,-1\n"


def test_a_text_table_has_a_line_a_row(tmp_path):
    write_table(tmp_path / "a.txt", ["a", "b"], [["x\ty\nz", None], [1.0, 2]])
    assert (tmp_path / "a.txt").read_text() == "a\tb\nx y z\t\n1\t2\n"


@pytest.mark.parametrize(
    ("name", "rows", "complaint"),
    [
        ("a.ods", [], "must end in"),
        ("a.xlsx", [["a" * 40_000]], "row 1 has more"),
        ("a.xlsx", [[1]] * 4, "3 rows"),
    ],
)
def test_a_table_that_cannot_be_written_leaves_no_file(tmp_path, monkeypatch, name, rows, complaint):
    monkeypatch.setattr("lexapp.readers.tables._SHEET_ROWS", 3)
    with pytest.raises(LexappError, match=complaint):
        write_table(tmp_path / name, [], rows)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("content", "last"),
    [
        ("a;b\nx, y;z\n", ["x, y", "z"]),
        ("a|b\nx|z", ["x", "z"]),
        ("sep=;\na,b;c\n", ["a,b", "c"]),
        ('a, b\nx, "y, z"\n', ["x", "y, z"]),
        ('a,b\n"He said, ""Go""", z\n', ['He said, "Go"', " z"]),
        ('a\tb\n"Go," he said\tz\n', ['"Go," he said', "z"]),
    ],
)
def test_the_separator_and_quoting_are_recognised(tmp_path, content, last):
    assert list(read_rows(put(tmp_path / "a.csv", content)))[-1] == last


def test_a_workbook_gives_its_filled_sheets_the_visible_first(tmp_path):
    workbook = openpyxl.Workbook()
    hidden = workbook.create_sheet("Hidden")
    hidden.append(["h"])
    hidden.sheet_state = "hidden"
    workbook.create_sheet("Words").append([datetime(2020, 1, 2), 3.0, None, "a"])
    workbook.save(tmp_path / "a.xlsx")
    sheets = [(name, list(rows)) for name, rows in read_sheets(tmp_path / "a.xlsx")]
    assert sheets == [("Words", [["2020-01-02", "3", "", "a"]]), ("Hidden", [["h"]])]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('a,b\n1,2\n3,"open\n', "line 3: a cell opens with"),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
        (zipped({"xl/workbook.xml": "<a/>"}), "not a readable XLSX"),
        (zipped({"xl/workbook.xml": "<!DOCTYPE a><a/>"}), "no spreadsheet writes"),
    ],
    ids=["quote", "old", "hollow", "doctype"],
)
def test_an_unreadable_table_says_why(tmp_path, content, complaint):
    with pytest.raises(LexappError, match=complaint):
        list(read_rows(put(tmp_path / "a.csv", content)))


def test_a_row_is_a_text_and_its_other_cells_describe_it(read):
    found = read("a.csv", "My texts\n\nTitle,Text,Genre\nOne,It rained all day.,news\n,We went home.,tale\n")
    assert found.sentences == ["It rained all day.", "We went home."]
    assert found.texts == {
        "One": {"file": "a.csv", "title": "One", "genre": "news"},
        "a.csv, row 5": {"file": "a.csv", "genre": "tale"},
    }


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "1\tIt rained all day.\n2\tWe went home then.\n3\tThe sun came out.\n"),
        ("a.csv", "Nr,Storie\n1,It rained all day.\n2,We went home then.\n3,The sun came out.\n"),
    ],
)
def test_the_text_column_is_found_without_a_known_heading(read, name, content):
    assert read(name, content).sentences == ["It rained all day.", "We went home then.", "The sun came out."]


def test_a_comma_in_an_unquoted_text_is_not_taken_to_end_it(read):
    with pytest.raises(LexappError, match="row 3 has more cells"):
        read("a.csv", "id,text\n1,It rained.\n2,Well, it did.\n3,Yes.\n")
