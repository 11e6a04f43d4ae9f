"""The tagger pages, with real keys and clicks."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from lexapp import Project, Tagger
from lexapp.project.corpora import changing
from lexapp.project.taggers import making
from lexapp.project.taggers.models import load_tagger
from lexapp.project.taggers.sentences import checked, fixed_words
from tests.project.taggers.projects import DIALECT_TAGS, add_corpus, add_tagger, names
from tests.tagging.language import gold, trained
from tests.ui.driving import LONG, caught_up, choose_file, click, column, dialog, run, settle, shoot
from tests.ui.keyboard import press, write


@pytest.fixture
def window(show, qtbot, tmp_path):
    """On the made-up language's dialect, with a tagger of the standard language."""
    with Project.create(tmp_path / "words.lexproject", "xx") as project:
        add_corpus(project)
        add_tagger(project, "base")
    settle(qtbot, shown := show(project.path))
    return shown


def click_row(table, row):
    place = table.visualRect(table.model().index(row, 0)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)


def answer(qtbot, window, *texts):
    """Type over the dialog's boxes, and confirm."""
    for box, text in zip(dialog(qtbot).findChildren(QLineEdit), texts, strict=False):
        box.setFocus()
        press("Ctrl+A")
        write(text)
    press("Return")
    settle(qtbot, window)


def choose_tag(qtbot, window, table, row, tag):
    click_row(table, row)
    write(tag[0].lower())
    dialog(qtbot)
    write(tag[1:].lower())
    press("Return")
    settle(qtbot, window)


def test_taggers_are_imported_chosen_renamed_exported_and_deleted(window, qtbot, monkeypatch, tmp_path):
    page, project = run(qtbot, window, "tagger_training"), window.workspace.project
    table = page.overview.kept.table
    trained("mle").save(tmp_path / "&theirs.lextagger")
    choose_file(monkeypatch, tmp_path / "&theirs.lextagger", tmp_path / "out.lextagger")
    click(page, "Import")
    settle(qtbot, window)
    assert column(table) == ["&theirs", "base"] and page.overview.name.text() == "In use: &theirs"
    click_row(table, 1)
    click(page, "Use")
    settle(qtbot, window)
    assert load_tagger(project, "xx").name == "base" and column(table, 2) == ["in use", ""]
    click(page, "Rename…")
    answer(qtbot, window, "<b>mine")
    click_row(table, 1)
    click(page, "Export")
    settle(qtbot, window)
    assert Tagger.load(tmp_path / "out.lextagger").settings.method == "mle"
    click(page, "Delete")
    click(dialog(qtbot), "Delete")
    settle(qtbot, window)
    assert column(table) == names(project) == ["<b>mine"] and not project.corpus().has_tags


def test_a_word_is_limited_and_the_bundled_tagger_is_gone_back_to(sample, qtbot):
    page = run(qtbot, sample, "tagger_training")
    page.overview.sentence.setFocus()
    write("They went to work")
    assert "VERB go" in page.overview.tagged.toPlainText()
    click(page, "Limit a word")
    answer(qtbot, sample, "work", "INTJ")
    assert "INTJ" in page.overview.tagged.toPlainText()
    shoot(sample, "taggers")
    click_row(page.overview.kept.table, 1)
    press("Return")
    settle(qtbot, sample)
    assert "INTJ" not in page.overview.tagged.toPlainText() and "bundled" in page.overview.name.text()


def test_training_adds_a_tagger_and_shows_its_figures(window, qtbot, monkeypatch, tmp_path):
    page = run(qtbot, window, "tagger_training")
    (tmp_path / "renames.tsv").write_text("NOUN\tN\n")
    choose_file(monkeypatch, gold(tmp_path / "news.vrt", 1, 30), tmp_path / "renames.tsv")
    click(page, "Choose tagged texts")
    click(page, "Advanced")
    click(page, "Rename by a table")
    page.advanced.method.setFocus()
    write("Commonest")
    click(page, "Train")
    settle(qtbot, window)
    shoot(window, "training")
    assert column(page.overview.kept.table) == ["Trained on news (mle)", "base"]
    assert "wrong tag" in page.outcome.text() and "[" in column(page.sentences)[0]
    assert "N" in load_tagger(window.workspace.project, "xx").tags
    click(page, "Compare the methods")
    settle(qtbot, window)
    assert len(column(page.figures)) == 7
    click(page, "Learning curve")
    settle(qtbot, window)
    assert not page.figures.isVisible()


def test_ten_sentences_improve_the_tagger_and_the_corpus_waits_to_be_asked(window, qtbot):
    page, project = run(qtbot, window, "tagger_annotation"), window.workspace.project
    for _ in range(10):
        for row, tag in enumerate(DIALECT_TAGS):
            if page.table.sentence.tags[row] != tag:
                choose_tag(qtbot, window, page.table, row, tag)
        page.table.setFocus()
        press("Return")
    settle(qtbot, window)
    shoot(window, "annotation")
    assert names(project) == ["base + your tagging", "base"] and not project.corpus().has_tags
    assert "10 sentences" in page.status.text() and "your tagging" in page.status.text()
    assert page.table.sentence.tags == DIALECT_TAGS
    click(page, "Tag the corpus")
    caught_up(qtbot, window)
    assert len(project.corpus().search("le_PRON")) == 80


def test_a_words_tag_lemma_and_splitting_are_changed(window, qtbot):
    page, project = run(qtbot, window, "tagger_annotation"), window.workspace.project
    table, first = page.table, page.table.sentence.words
    click(page, "Skip")
    words = table.sentence.words
    assert words != first
    choose_tag(qtbot, window, table, 3, "PRON")
    click_row(table, 3)
    click(page, "All occurrences")
    assert fixed_words(project.corpus()) == {"le": "PRON"} and table.sentence.tags[0] == "PRON"
    click_row(table, 1)
    click(page, "Lemma")
    answer(qtbot, window, "stem")
    click(page, "Add the word")
    assert project.find("stem")
    click_row(table, 2)
    click(page, "Split or join")
    answer(qtbot, window, f"{words[2][:2]} {words[2][2:]} le")
    table.setFocus()
    press("Space", "1", "Return")
    (stored,) = checked(project.corpus())
    assert stored.words[3] == "verbi" and stored.lemmas[1] == "stem"
    click(page, "Back")
    assert table.sentence == stored


def test_a_tag_is_renamed(window, qtbot):
    page = run(qtbot, window, "tagger_annotation")
    click(page, "Add or rename a tag")
    dialog(qtbot)
    press("Shift+Tab")
    write("NOUN")
    answer(qtbot, window, "N", "a noun")
    caught_up(qtbot, window)
    assert page.table.sentence.tags[1] == "N" and "N" in load_tagger(window.workspace.project, "xx").tags


def test_a_sheet_goes_out_and_comes_back(window, qtbot, monkeypatch, tmp_path):
    page = run(qtbot, window, "tagger_annotation")
    choose_file(monkeypatch, *[tmp_path / "sheet.xlsx"] * 2, tmp_path / "out.conllu")
    click(page, "Send out")
    answer(qtbot, window, "12")
    click(page, "Take sheets back")
    click(dialog(qtbot), "Take them")
    settle(qtbot, window)
    assert len(checked(window.workspace.project.corpus())) == 12 and "no gain" in page.status.text()
    run(qtbot, window, "export_tagged")
    assert "nomen" in (tmp_path / "out.conllu").read_text("utf-8")


def test_another_tag_set_is_chosen_before_tagging(show, qtbot, tmp_path):
    (text := tmp_path / "zu.txt").write_text("Abantwana bafunda izincwadi esikoleni.")
    with Project.create(tmp_path / "zu.lexproject", "zu") as project:
        changing.new_corpus(project.corpora, [text], "zu", "texts", tagger=None)
    settle(qtbot, window := show(project.path))
    page = run(qtbot, window, "tagger_annotation")
    assert page.table.sentence.tags[0] == "N02"
    page.tag_sets.setFocus()
    press("Down")
    caught_up(qtbot, window)
    assert page.table.sentence.tags[0] == "NOUN"


def test_a_tagger_is_projected_and_the_pair_is_kept(window, qtbot, monkeypatch, tmp_path):
    page, project = run(qtbot, window, "tagger_transfer"), window.workspace.project
    choose_file(monkeypatch, gold(tmp_path / "neighbour.vrt", 1, 30))
    click(page, "Choose its tagged texts")
    settle(qtbot, window)
    click(page, "Make the tagger")
    settle(qtbot, window)
    shoot(window, "transfer")
    assert names(project) == ["Projected from neighbour", "base"] and "has been made" in page.outcome.text()
    assert making.stored_pair(project, "xx").translations


def test_a_damaged_tagger_is_explained_and_another_can_be_chosen(window, qtbot):
    add_tagger(window.workspace.project, "broken").path.write_bytes(b"PK")
    assert "damaged" in run(qtbot, window, "tagger_annotation").status.text()
    page = run(qtbot, window, "tagger_training")
    assert "damaged" in page.overview.quality.text()
    click_row(page.overview.kept.table, 1)
    click(page, "Use")
    settle(qtbot, window)
    assert run(qtbot, window, "tagger_annotation").table.sentence.tags[0] == "DET"


def test_a_locked_corpus_leaves_no_sentence_on_show(window, qtbot):
    page, corpora = run(qtbot, window, "tagger_annotation"), window.workspace.project.corpora
    changing.encrypt(corpora, corpora.current("xx"), "secret")
    settle(qtbot, window)
    assert page.table.sentence.words
    corpora.lock(corpora.current("xx"))
    qtbot.waitUntil(lambda: not page.table.sentence.words, timeout=LONG)
    assert "unlock" in page.status.text()
