"""The evidence pages, the query form and subcorpora, on a corpus small enough to count by eye."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget, QWidget

from lexapp.corpus import Keys
from lexapp.readers.tables import read_rows
from lexapp.ui.corpus.lines import MARK, NODE
from lexapp.ui.corpus.page import PanelPage
from lexapp.ui.rows import RowTable
from tests.corpus.making import corpus_of
from tests.project.evidence.making import tagged_corpus
from tests.publishing.entries import entry, node, sense, store
from tests.ui.driving import (
    choose_file,
    click,
    column,
    dialog,
    open_entry,
    part,
    pick,
    run,
    settle,
    shoot,
    texts,
)
from tests.ui.keyboard import press, write


class Desk:
    """The window, and what a person does at it. Each step waits for its answer."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.panel = part(window, "corpusPanel")
        self.concordance = part(window, "concordanceTable")

    def settle(self):
        settle(self.qtbot, self.window)

    def press(self, *keys):
        for key in keys:
            press(key)
            self.settle()

    def run(self, command):
        run(self.qtbot, self.window, command)
        self.settle()

    def click(self, text, inside=None):
        click(inside or self.panel, text)
        self.settle()

    def control(self, name):
        inside = QApplication.activeModalWidget() or self.window
        return next(w for w in inside.findChildren(QWidget) if w.accessibleName() == name and w.isVisible())

    def type(self, name, text):
        self.control(name).setFocus()
        press("Ctrl+A", "Backspace")
        write(text)
        self.settle()

    def choose(self, name, item):
        (box := self.control(name)).setFocus()
        distance = box.findText(item) - box.currentIndex()
        press(*["Down" if distance > 0 else "Up"] * abs(distance))
        assert box.currentText() == item
        self.settle()

    @property
    def tables(self):
        return [table for table in self.window.findChildren(RowTable) if table.isVisible()]

    def rows(self, columns=2):
        return [
            row
            for table in self.tables
            for row in zip(*(column(table, n) for n in range(columns)), strict=True)
        ]

    def select(self, text):
        table = next(table for table in self.tables if text in column(table))
        place = table.visualRect(table.model().index(column(table).index(text), 0)).center()
        QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)

    @property
    def lines(self):
        model = self.concordance.model()
        return [model.text(row, NODE) for row in range(model.rowCount())]

    @property
    def marks(self):
        model = self.concordance.model()
        return [model.text(row, MARK) for row in range(model.rowCount())]

    @property
    def said(self):
        shown = [each.note for each in self.window.findChildren(PanelPage) if each.isVisible()]
        notes = [*(note.text() for note in shown), *self.window.notices.messages]
        return " ".join([*notes, self.window.statusBar().currentMessage()])


@pytest.fixture
def sit(show, qtbot, project):
    """Opens the window at the noun "bank", with a corpus."""

    def sit(corpus, password=None):
        noun = entry("bank", node("pos", "noun"), sense("bank"), sense("oewer"))
        store(project, noun, entry("bank", node("pos", "verb"), sense("deponeer")), entry("zebra"))
        with corpus:
            project.attach_corpus(corpus.path, password)
        settle(qtbot, window := show(project.path))
        desk = Desk(qtbot, window)
        open_entry(qtbot, window, "bank")
        if password:
            press("F6")
            write(password)
            desk.press("Return")
        return desk

    return sit


@pytest.fixture
def desk(sit, tmp_path):
    return sit(tagged_corpus(tmp_path))


@pytest.fixture
def exported(monkeypatch, tmp_path):
    def exported(desk):
        choose_file(monkeypatch, tmp_path / "out.csv")
        desk.click("Export")
        return list(read_rows(tmp_path / "out.csv"))

    return exported


def test_the_query_form_writes_and_runs_a_query(desk, qtbot):
    pick(desk.panel, "⋯", "Query form")
    form = dialog(qtbot)
    press("Tab")
    write("give")
    press("Tab", "Tab")
    write("up|do*")
    press("Tab", "Tab", "Tab", "Up", "Up")
    shoot(form, "query-form")
    desk.press("Return")
    assert desk.lines == ["gave the plan up", "gives up"]


def make_subcorpus(desk, genre):
    pick(desk.panel, "Filter", "By kind of text")
    form = dialog(desk.qtbot)
    desk.choose("Texts whose", "genre")
    values = form.findChild(QListWidget)
    (item,) = values.findItems(genre, Qt.MatchFlag.MatchExactly)
    QTest.mouseClick(values.viewport(), Qt.MouseButton.LeftButton, pos=values.visualItemRect(item).center())
    desk.type("Keep as a subcorpus named", f"{genre}s")
    shoot(form, "subcorpus")
    desk.press("Return")


def test_a_subcorpus_narrows_the_lines_until_it_is_left(desk):
    make_subcorpus(desk, "tale")
    assert desk.lines == ["bank", "bank"]
    pick(desk.panel, "Filter", "All texts")
    desk.settle()
    assert len(desk.lines) == 5


def test_keywords_of_a_subcorpus_lead_to_their_lines(desk, exported):
    desk.run("page_word_list")
    desk.run("page_concordance")
    make_subcorpus(desk, "tale")
    desk.run("page_word_list")
    desk.choose("Keywords", "Keywords against all texts")
    assert "the same texts" in desk.said and not desk.rows()
    desk.choose("Texts", "tales")
    shoot(desk.window, "keywords")
    assert desk.rows(3) == [("river", "2", "2"), ("tree", "2", "2"), ("the", "6", "9")]
    assert [row[0] for row in exported(desk)] == ["Keyword", "river", "tree", "the"]
    desk.select("tree")
    desk.press("Return")
    assert desk.lines == ["tree", "tree"]


def test_keywords_against_another_corpus_of_the_project(sit, project, tmp_path):
    (tmp_path / "other").mkdir()
    with corpus_of(tmp_path / "other", "The big bank.", tagger=None) as other:
        project.corpora.attach(other.path, "en", "general")
    desk = sit(tagged_corpus(tmp_path))
    desk.run("page_word_list")
    desk.choose("Keywords", "Keywords against general")
    assert desk.rows(3)[0] == ("money", "3", "0") and "bank" not in column(desk.tables[0])


def test_the_word_list_follows_its_controls(desk, exported):
    desk.run("page_word_list")
    desk.type("Pattern", "b*")
    assert desk.rows() == [("bank", "7"), ("big", "3")]
    desk.choose("Tag", "VERB")
    assert desk.rows() == [("bank", "2")] and "1 row" in desk.said
    desk.type("Words at a time", "3")
    shoot(desk.window, "n-grams")
    assert [row[:2] for row in exported(desk)[1:]] == [["bank lend money", "2"], ["big bank lend", "2"]]
    desk.select("big bank lend")
    desk.press("Return")
    assert desk.lines == ["big bank lends", "Big banks lend"]


def test_collocations_stay_those_of_all_lines_after_a_row_is_opened(desk, exported):
    desk.run("page_collocations")
    shoot(desk.window, "collocations")
    assert dict(desk.rows()) == {"the": "4", "big": "2", "lend": "2", "money": "2", "river": "2"}
    desk.select("lend")
    desk.press("Return")
    assert desk.lines == ["bank", "banks"]
    desk.run("page_collocations")
    desk.choose("Order", "By lines")
    assert [row[:2] for row in exported(desk)[:2]] == [["Collocate", "Lines"], ["the", "4"]]


def test_pages_follow_a_word_that_is_opened_from_another_page(desk):
    for page in ("page_sketch", "page_collocations", "page_word_list"):
        desk.run(page)
    desk.type("Pattern", "money")
    desk.select("money")
    desk.press("Return")
    desk.run("page_collocations")
    assert ("bank", "3") in desk.rows()
    desk.run("page_sketch")
    assert ("lend", "2") in desk.rows() and ("big", "2") not in desk.rows()
    open_entry(desk.qtbot, desk.window, "zebra")
    assert not desk.rows() and "Open an entry that the corpus has" in desk.said


def test_a_sketch_is_compared_with_another_words(desk, exported):
    desk.press("Ctrl+W")
    assert QApplication.focusWidget() is desk.tables[0]
    shoot(desk.window, "sketch-small")
    assert ["big", "2"] in [row[1:3] for row in exported(desk)]
    desk.type("Compare with", "tree")
    desk.press("Return")
    shoot(desk.window, "contrast")
    heading, *rows = exported(desk)
    assert heading == ["Relation", "Collocate", "bank", "tree"]
    assert [(bool(row[2]), bool(row[3])) for row in rows if row[1] == "green"] == [(False, True)]
    desk.type("Compare with", "zebra")
    desk.press("Return")
    assert "does not have “zebra”" in desk.said


def test_a_similar_word_leads_to_the_comparison(sit, tmp_path):
    desk = sit(corpus_of(tmp_path, "old bank shut\nold shop shut\n" * 2, tagger=None))
    desk.press("Ctrl+W")
    desk.click("Similar words")
    shoot(desk.window, "similar")
    assert desk.rows() == [("shop", "100.0")]
    desk.select("shop")
    desk.press("Return")
    assert desk.rows(3) == [("old", "13.4", "13.4"), ("shut", "13.4", "13.4")]


def test_coverage_ignores_lemmas_and_leads_to_lines_and_entries(desk, exported):
    desk.run("page_coverage")
    shoot(desk.window, "coverage-small")
    assert "14.0%" in desk.said
    desk.select("the")
    desk.click("Ignore")
    assert "the" not in column(desk.tables[0])
    desk.press("Ctrl+Z")
    desk.select("the")
    desk.press("Return")
    assert len(desk.lines) == 9
    desk.run("page_coverage")
    desk.choose("Show", "Share of each letter")
    assert ("z", "33.3", "0.0") in desk.rows(3)
    desk.choose("Show", "Entries with no hits")
    assert exported(desk)[1:] == [["zebra", ""]]
    desk.select("zebra")
    desk.press("Return")
    assert texts(desk.window, "headword") == ["zebra"]


def test_frequency_bands_are_filled(desk, qtbot):
    desk.run("page_coverage")
    click(desk.panel, "Frequency bands")
    shoot(dialog(qtbot), "bands")
    desk.press("Return")
    assert texts(desk.window, "frequency") == ["★★★"]


def test_forms_are_added_from_the_lines(desk, qtbot):
    desk.run("attested_forms")
    shoot(dialog(qtbot), "forms")
    desk.press("Return")
    assert texts(desk.window, "form") == ["banks"]
    desk.run("attested_forms")
    assert "no form that the entry lacks" in desk.said


def test_lines_are_marked_given_away_rejected_and_found_again(desk):
    desk.concordance.setFocus()
    desk.press("1", "H", "X", "2", "7")
    shoot(desk.window, "marks")
    assert desk.marks == ["1", "→²", "✕", "2", ""] and "no sense 7" in desk.said
    desk.press("Up", "Up", "0")
    assert desk.marks[2] == ""
    bank = desk.window.workspace.selection.entry
    desk.window.workspace.go_to(bank.id, bank.children[-1].id)
    desk.concordance.setFocus()
    desk.press("M")
    desk.run("show_sense_lines")
    assert desk.marks == ["2"]


def test_a_sense_is_suggested_for_a_line_like_a_marked_one(sit, tmp_path):
    text = "The river bank flooded. A river bank flooded. My bank lends. " + "So it goes. " * 200
    desk = sit(corpus_of(tmp_path, text, tagger=None))
    desk.concordance.setFocus()
    desk.press("2", "S")
    assert desk.marks == ["2", "2?", ""]
    desk.press("U")
    assert desk.marks == [""]


def test_the_best_lines_come_first_and_say_why(desk):
    desk.click("Best examples")
    model = desk.concordance.model()
    reasons = [model.index(row, MARK).data(Qt.ItemDataRole.ToolTipRole) for row in range(5)]
    assert "names" not in reasons[0] and any("names" in reason for reason in reasons)
    desk.click("Best examples")
    assert desk.lines == ["bank", "banks", "Banks", "bank", "bank"]


def test_a_wrong_grammar_keeps_its_dialog_open_and_a_right_one_is_used(desk, qtbot):
    desk.run("evidence_settings")
    form = dialog(qtbot)
    shoot(form, "evidence-settings")
    desk.type("Sketch grammar", "= next")
    press("Return")
    write("1:[] []")
    desk.click("Save", form)
    assert "line 2" in form.problem.text()
    form.grammar.setFocus()
    press("Left", "Left")
    write("2:")
    desk.click("Save", form)
    desk.press("Ctrl+W")
    assert set(desk.rows()) == {("lend", "2"), ("give", "1")}


def test_looking_at_an_encrypted_corpus_stores_none_of_its_words(sit, tmp_path, private_home):
    (folder := tmp_path / "corpus").mkdir()
    text = "The zorgblat bank shut. A zorgblat bank opened."
    corpus = corpus_of(folder, text, keys=Keys.create("a password"), tagger=None)
    (folder / "text.txt").unlink()
    desk = sit(corpus, "a password")
    desk.concordance.setFocus()
    desk.press("1", "S", "Shift+F7", "U")
    for page in ("page_sketch", "page_collocations", "page_word_list", "page_coverage"):
        open_entry(desk.qtbot, desk.window, "zebra")
        open_entry(desk.qtbot, desk.window, "bank")
        desk.run(page)
        desk.select("zorgblat")
        desk.press("Return")
    desk.run("page_coverage")
    desk.select("zorgblat")
    desk.click("Ignore")
    assert not desk.rows()
    desk.window.close()
    files = [file for folder in (tmp_path, private_home) for file in folder.rglob("*") if file.is_file()]
    assert [file.name for file in files if b"zorgblat" in file.read_bytes()] == []
