"""`lexapp corpus sketch`, `collocations` and `list`."""

import json
from math import log2

import pytest

from lexapp.corpus import Keys
from lexapp.readers.tables import read_rows
from tests.corpus.making import corpus_of
from tests.project.evidence.making import tagged_corpus


@pytest.fixture
def path(tmp_path):
    with tagged_corpus(tmp_path) as corpus:
        for genre in ("news", "tale"):
            corpus.set_subcorpus(genre, {"genre": [genre]})
        return corpus.path


@pytest.fixture
def rows(lexapp, path):
    def rows(command, *arguments, names=("item", "frequency")):
        printed = json.loads(lexapp("corpus", command, path, *arguments, "--json").out)
        return [tuple(row[name] for name in names) for row in printed]

    return rows


def test_a_sketch_is_of_one_part_of_speech(rows):
    names = ("collocate", "frequency", "log_dice")
    assert ("big", 2, pytest.approx(14 + log2(2 * 2 / (5 + 3)))) in rows(
        "sketch", "bank", "--pos", "noun", names=names
    )
    assert rows("sketch", "bank", "--pos", "VERB") == rows("sketch", "zebra") == []


def test_collocations_are_printed_a_row_a_line(lexapp, path):
    printed = lexapp("corpus", "collocations", path, '[lemma="bank"]', "--before", 0, "--after", 2).out
    assert [line.split("\t")[:4] for line in printed.splitlines()] == [
        ["money", "3", "3", f"{14 + log2(6 / 10):.2f}"],
        ["lend", "2", "2", f"{14 + log2(4 / 9):.2f}"],
        ["the", "2", "9", f"{14 + log2(4 / 16):.2f}"],
    ]


def test_lists(rows):
    assert rows("list", "word", "--pattern", "b*", "--tag", "NOUN", "--limit", 1) == [("bank", 3)]
    assert rows("list", "--pattern", "b*", "--subcorpus", "tale", "--limit", 0) == [("bank", 2), ("big", 1)]
    assert rows("list", "-n", 3) == [("bank lend money", 2), ("big bank lend", 2)]


def test_keywords_against_a_subcorpus_or_another_corpus(rows, tmp_path):
    found = rows("list", "--subcorpus", "tale", "--against-subcorpus", "news")
    assert found == [("river", 2), ("tree", 2), ("the", 6)]
    (tmp_path / "other").mkdir()
    with corpus_of(tmp_path / "other", "The big bank.", tagger=None) as other:
        assert rows("list", "--against", other.path, "--pattern", "b*|m*") == [("money", 3)]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--subcorpus poems", "no subcorpus “poems”"),
        ("-n 9", "6"),
        ("-n 2 --tag NOUN", "Only single words"),
        ("-n 2 --against-subcorpus news", "Keywords are single words"),
        ("--subcorpus news --against-subcorpus news", "the same texts"),
    ],
)
def test_a_list_that_cannot_be_made_is_refused(lexapp, path, tmp_path, arguments, complaint):
    outcome = lexapp("corpus", "list", path, *arguments.split(), "-o", tmp_path / "out.csv")
    assert outcome.failed and complaint in outcome.err and not (tmp_path / "out.csv").exists()


def test_a_file_is_replaced_only_with_force(lexapp, path, tmp_path):
    (output := tmp_path / "out.csv").write_text("mine")
    command = ("corpus", "list", path, "tag", "--limit", 1, "-o", output)
    assert lexapp(*command).failed and output.read_text() == "mine"
    assert not lexapp(*command, "--force").failed
    assert [row[:2] for row in read_rows(output)] == [["item", "frequency"], ["NOUN", "15"]]


def test_a_reader_may_look_but_not_export(lexapp, tmp_path, monkeypatch):
    with tagged_corpus(tmp_path, Keys.create("the owner's", "the reader's")) as corpus:
        monkeypatch.setenv("LEXAPP_PASSWORD", "the reader's")
        assert "big bank" in lexapp("corpus", "sketch", corpus.path, "bank").out.lower()
        assert "reader's password" in lexapp("corpus", "list", corpus.path, "-o", tmp_path / "out.csv").err
    assert not (tmp_path / "out.csv").exists()
