"""Sorting, sampling, filtering and counting lines, and writing queries, in the real window."""

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QSpinBox

from lexapp.project.tags import chosen_tags
from lexapp.ui.corpus.cheat_sheet import CheatSheet
from lexapp.ui.corpus.concordance import Concordance
from lexapp.ui.corpus.frequencies import FrequencyPage
from lexapp.ui.corpus.panel import CorpusPanel
from lexapp.ui.drop_downs import DropDown
from tests.ui.driving import choose_file, column, dialog, open_entry, part, pick, run, settle, texts
from tests.ui.keyboard import press, write

TEXTS = {
    "one.txt": "They_PRON bank_VERB money_NOUN\nThe_DET bank_NOUN shut_VERB\nThe_DET bank_NOUN shut_VERB\n",
    "two.txt": "A_DET bank_NOUN opened_VERB\nHer_PRON bánk_NOUN failed_VERB\n",
}


@pytest.fixture
def window(show, qtbot, project, tmp_path, monkeypatch):
    """On the noun “bank”, with a corpus made from a folder of texts."""
    project.add_entry("bank", "noun")
    project.close()
    (tmp_path / "texts").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / "texts" / name).write_text(text, "utf-8")
    settle(qtbot, window := show(project.path))
    window.workspace.project.corpora.run = lambda work, progress: work(progress)
    choose_file(monkeypatch, tmp_path / "texts")
    form = run(qtbot, window, "add_folder")
    form.findChildren(DropDown)[1].choose("")
    form.confirm.click()
    settle(qtbot, window)
    open_entry(qtbot, window, "bank")
    return window


@pytest.fixture
def following(qtbot, window):
    """The word after each hit, once the lines are there."""

    def words():
        settle(qtbot, window)
        return [after.split()[0] for after in column(part(window, "concordanceTable"), 3)]

    return words


def search(query):
    press("Ctrl+Shift+F")
    write(query)
    press("Return")


def test_lines_are_widened_and_the_query_is_kept_for_the_entry(window, qtbot, following):
    assert following() == ["shut", "shut", "opened"]
    press("Ctrl+T")
    assert following()[0] == "money"
    press("Ctrl+Shift+T")
    assert following()[-1] == "failed"
    search("bank_VERB")
    following()
    run(qtbot, window, "remember_query")
    search("shut")
    run(qtbot, window, "auto_search")
    run(qtbot, window, "auto_search")
    assert following() == ["money"]


def test_lines_are_sorted_and_sampled(window, qtbot, following):
    pick(window, "Sort", "By the words after")
    assert following() == ["opened", "shut", "shut"]
    pick(window, "Sort", "By other keys")
    dialog(qtbot).findChildren(DropDown)[0].choose("text.name")
    dialog(qtbot).confirm.click()
    assert following() == ["shut", "shut", "opened"]
    pick(window, "Sample", "Another number")
    dialog(qtbot).findChild(QSpinBox).setValue(2)
    dialog(qtbot).confirm.click()
    assert len(following()) == 2


def test_filters_narrow_the_lines_and_come_off_again(window, qtbot, following):
    pick(window.findChild(Concordance), "Filter", "Hide duplicate")
    assert following() == ["shut", "opened"]
    pick(window.findChild(Concordance), "Filter", "By a word or tag")
    dialog(qtbot).findChild(QLineEdit).setText("the")
    dialog(qtbot).confirm.click()
    assert following() == ["shut"]
    run(qtbot, window, "unfilter_lines")
    assert following() == ["shut", "opened"]


def test_a_subcorpus_is_made_forgotten_and_undone(window, qtbot, following):
    pick(window.findChild(Concordance), "Filter", "By kind of text")
    form = dialog(qtbot)
    form.findChild(DropDown).choose("name")
    form.findChild(QListWidget).item(1).setSelected(True)
    form.findChild(QLineEdit).setText("Second")
    form.confirm.click()
    assert following() == ["opened"]
    pick(window.findChild(Concordance), "Filter", "Forget this")
    assert len(following()) == 3
    run(qtbot, window, "undo")
    pick(window.findChild(Concordance), "Filter", "Subcorpus: Second")
    assert following() == ["opened"]
    run(qtbot, window, "undo")
    assert len(following()) == 3 and not window.workspace.project.corpus().subcorpora


def test_frequencies_lead_to_their_lines(window, qtbot, following):
    run(qtbot, window, "page_frequencies")
    page = window.findChild(FrequencyPage)
    place = page.findChild(DropDown)
    place.choose("R1")
    place.activated.emit(place.currentIndex())
    settle(qtbot, window)
    assert column(page.table) == ["shut", "opened"]
    page.table.setFocus()
    page.table.selectRow(0)
    press("Return")
    assert following() == ["shut", "shut"]


def test_queries_are_recalled_saved_and_written_by_a_form(window, qtbot, following):
    box = part(window, "corpusQuery")
    for query in ("they", "her"):
        search(query)
        following()
    press("Up")
    assert box.text() == "they"
    pick(window, "⋯", "Save this query")
    dialog(qtbot)
    write("Mine")
    press("Return")
    following()
    pick(window, "⋯", "Query form")
    form = dialog(qtbot)
    form.slots[0][0].setText("a")
    form.slots[1][0].setText("bank")
    form.accept()
    assert following() == ["opened"]
    pick(window, "⋯", "★ Mine")
    assert following() == ["bank"]
    pick(window, "⋯", "How to search")
    window.findChild(CheatSheet).page.anchorClicked.emit(QUrl("#0"))
    window.findChild(CheatSheet).close()
    assert following() == [] and box.text() == "take care"


def test_lines_are_copied_exported_and_found_again_from_an_example(
    window, qtbot, following, monkeypatch, tmp_path
):
    table = part(window, "concordanceTable")
    table.setFocus()
    press("End", "Ctrl+C", "Ctrl+G", "Ctrl+F7")
    following()
    assert "bank\topened" in QApplication.clipboard().text()
    assert "NOUN" in window.findChild(Concordance).context.toPlainText()
    assert texts(window, "example") == ["A bank opened"]
    choose_file(monkeypatch, tmp_path / "lines.tsv")
    run(qtbot, window, "export_lines")
    assert len((tmp_path / "lines.tsv").read_text("utf-8-sig").splitlines()) == 4
    search("they")
    following()
    run(qtbot, window, "show_example_line")
    assert following() == ["opened"]


def test_a_part_of_speech_is_given_other_tags(window, qtbot, following):
    form = run(qtbot, window, "map_tags")
    form.boxes["noun"].setText("verb")
    form.boxes["noun"].setModified(True)
    form.confirm.click()
    assert following() == ["money"]
    assert chosen_tags(window.workspace.dictionary, "en") == {"noun": ["VERB"]}


def test_a_corpus_is_renamed_detached_and_attached_again(window, qtbot, following, monkeypatch):
    panel, corpora = window.findChild(CorpusPanel), window.workspace.project.corpora
    pick(panel, "Corpus:", "Rename")
    dialog(qtbot).findChild(QLineEdit).setText("News")
    dialog(qtbot).confirm.click()
    following()
    (link,) = corpora.links()
    pick(panel, "Corpus: News", "Stop using")
    assert following() == []
    choose_file(monkeypatch, link.path)
    run(qtbot, window, "attach_corpus")
    assert len(following()) == 3
