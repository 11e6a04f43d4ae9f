"""From the welcome page to exported XML, with the keyboard."""

import shutil
from importlib.resources import files

import pytest
from lxml import etree
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from lexapp import Project
from lexapp.project.corpora.building import build
from tests.ui.driving import (
    back_to,
    choose_file,
    column,
    command,
    dialog,
    new_entry,
    open_entry,
    part,
    settle,
    shoot,
    texts,
)
from tests.ui.keyboard import press, write

RESOURCES = files("lexapp.resources")
MARK, BEFORE, NODE, AFTER = range(4)


def sentences(window):
    return [line.sentence for line in part(window, "concordanceTable").lines.hits]


def test_the_english_story(show, qtbot, tmp_path, monkeypatch):
    window = show()
    shoot(window, "welcome")
    press("Ctrl+Shift+N")
    form = dialog(qtbot)
    write("Story")
    press("Tab")
    write("English")
    form.findChildren(QLineEdit)[-1].setText(str(tmp_path))
    shoot(form, "new-project")
    press("Return")
    qtbot.waitUntil(lambda: window.frame is not None)
    settle(qtbot, window)
    shoot(window, "empty")

    choose_file(monkeypatch, RESOURCES / "sample" / "texts", tmp_path / "story.xml")
    command(qtbot, window, "add a folder")
    form = dialog(qtbot)
    qtbot.waitUntil(lambda: "garden" in form.sample.toPlainText())
    shoot(form, "add-texts")
    press("Return")
    settle(qtbot, window)

    new_entry(qtbot, window, "work", "v", "to do a job")
    verbs = sentences(window)
    assert part(window, "corpusQuery").text() == "{work}_VERB"
    new_entry(qtbot, window, "work", "n", "a job")
    assert part(window, "corpusQuery").text() == "{work}_NOUN"
    assert "The baker works all night and sleeps all afternoon." in verbs
    assert "My brother said that rowing was easy work." in set(sentences(window)) - set(verbs)
    assert column(part(window, "headwordList")) == ["work¹", "work²"]

    table = part(window, "concordanceTable")
    press("F6", "F8", "Down", "Return")
    settle(qtbot, window)
    before = [text.split()[-1].lower() for text in column(table, BEFORE)]
    assert before == sorted(before)
    press("Shift+F8", "Down", "Down", "Return")
    settle(qtbot, window)
    sampled = sentences(window)
    assert len(sampled) == min(20, len(before))

    press("Ctrl+F7", "Down", "Ctrl+F7", "Ctrl+F7")
    assert texts(window, "example") == sampled[:2]
    press("Ctrl+Z")
    settle(qtbot, window)
    assert texts(window, "example") == sampled[:1]
    assert column(table, MARK)[:2] == ["1 used", ""]
    shoot(window, "story")

    # What is on disk now is what a killed program would leave.
    copy = shutil.copy(tmp_path / "Story.lexproject", tmp_path / "killed.lexproject")
    window.close()
    window = show(copy)
    settle(qtbot, window)
    assert (texts(window, "pos"), texts(window, "example"), sentences(window)) == (
        ["noun"],
        sampled[:1],
        sampled,
    )

    press("Ctrl+Shift+E")
    dialog(qtbot)
    press("Return")
    settle(qtbot, window)
    exported = etree.parse(tmp_path / "story.xml")
    etree.XMLSchema(file=str(RESOURCES / "lexapp.xsd")).assertValid(exported)
    assert exported.findtext(".//example/text/hw").lower() == "work"
    assert exported.findtext(".//example/source")


def test_lines_with_other_tags_are_one_key_away(sample, qtbot):
    open_entry(qtbot, sample, "bank")
    shoot(sample, "sample")
    nouns = len(sentences(sample))
    press("Ctrl+T")
    settle(qtbot, sample)
    assert len(sentences(sample)) > nouns
    press("Ctrl+T")
    settle(qtbot, sample)
    assert len(sentences(sample)) == nouns
    command(qtbot, sample, "dark")
    settle(qtbot, sample)
    shoot(sample, "sample-dark")


def test_search_follows_the_cursor_into_a_phrase(sample, qtbot):
    open_entry(qtbot, sample, "take")
    press("Ctrl+J")
    write("take a walk")
    press("Tab")
    settle(qtbot, sample)
    assert sorted(column(part(sample, "concordanceTable"), NODE))[-2:] == ["took a long walk", "took a walk"]


def test_an_example_from_a_stretch_leads_back_and_counts_as_adapted(sample, qtbot):
    open_entry(qtbot, sample, "shore")
    context = part(sample, "contextPane")
    assert context.find("shore", context.document().FindFlag.FindBackward) or context.find("shore")
    press("Ctrl+F7", "F2")
    write("line")
    assert texts(sample, "example") == ["shoreline"]
    (example,) = sample.workspace.dictionary.schema.below(sample.workspace.selection.entry, "example")
    assert example.attributes["original"] == "shore"
    assert example.children[0].text
    press("F12")
    assert part(sample, "concordanceTable").hasFocus()


def test_a_bad_query_points_at_its_place_and_an_empty_table_is_explained(sample, qtbot):
    page = sample.findChild(type(part(sample, "concordanceTable").parent().parent()))
    press("Ctrl+Shift+F")
    write('[word="a" & ]')
    press("Return")
    settle(qtbot, sample)
    assert part(sample, "corpusQuery").selectedText() == "]"
    assert "condition" in page.note.text()
    new_entry(qtbot, sample, "zymurgy", "n")
    assert "does not have this word" in page.note.text()


def test_a_missing_corpus_is_explained_and_can_be_found_again(sample, qtbot, show, monkeypatch, tmp_path):
    path = sample.workspace.project.path
    sample.close()
    moved = path.with_suffix(".lexcorpus").rename(tmp_path / "moved.lexcorpus")
    window = show(path)
    settle(qtbot, window)
    panel = part(window, "corpusPanel")
    assert "not at" in str(panel.source.problem)
    choose_file(monkeypatch, moved)
    panel._closed._locate.click()
    settle(qtbot, window)
    assert sentences(window)


@pytest.mark.parametrize(
    ("language", "headword", "pos", "least"), [("nso", "hwetša", "v", 100), ("fa", "دادن", "v", 200)]
)
def test_the_story_in_other_languages(show, qtbot, shared, tmp_path, language, headword, pos, least):
    with Project.create(tmp_path / "p.lexproject", language, ["en"]) as project:
        build(
            [shared / "data/raw" / language], tmp_path / "c.lexcorpus", project.dictionary.profile(language)
        )
        project.attach_corpus(tmp_path / "c.lexcorpus")
    window = show(tmp_path / "p.lexproject")
    settle(qtbot, window)
    new_entry(qtbot, window, headword, pos, "get")
    found, table = sentences(window), part(window, "concordanceTable")
    assert len(found) > least
    assert (table.layoutDirection() == Qt.LayoutDirection.RightToLeft) == (language == "fa")
    press("F6", "F8", "Down", "Return")
    settle(qtbot, window)
    press("Down", "Ctrl+F7")
    assert texts(window, "example") == sentences(window)[1:2]
    back_to(qtbot, window)
    shoot(window, f"story-{language}")
