"""Evidence, taggers, import and export, in the real window on the sample."""

from lexapp.corpus import Keys
from lexapp.ui.rows import RowTable
from tests.corpus.making import corpus_of
from tests.ui.driving import (
    back_to,
    caught_up,
    choose_file,
    click,
    column,
    dialog,
    open_entry,
    part,
    run,
    settle,
    shoot,
    texts,
)
from tests.ui.keyboard import press, write


def tables(window):
    return [table for table in window.findChildren(RowTable) if table.isVisible()]


def test_a_sketch_leads_to_its_lines_and_into_the_entry(sample, qtbot):
    open_entry(qtbot, sample, "work")
    press("Ctrl+W")
    caught_up(qtbot, sample)
    shoot(sample, "sketch")
    (table := tables(sample)[0]).setFocus()
    table.selectRow(0)
    frequency = int(column(table, 1)[0])
    press("Ctrl+F7")
    settle(qtbot, sample)
    assert texts(sample, "collocation")
    table.setFocus()
    press("Return")
    settle(qtbot, sample)
    assert part(sample, "concordanceTable").model().rowCount() == frequency


def test_lines_are_ranked_and_sorted_into_senses(sample, qtbot):
    open_entry(qtbot, sample, "bank")
    press("Shift+F7")
    settle(qtbot, sample)
    (table := part(sample, "concordanceTable")).setFocus()
    press("Down")
    for key in "1212":
        press(key)
    caught_up(qtbot, sample)
    shoot(sample, "senses")
    everything = table.model().rowCount()
    press("U")
    caught_up(qtbot, sample)
    assert 0 < table.model().rowCount() <= everything - 4


def test_missing_words_are_drafted(sample, qtbot):
    before = sample.workspace.dictionary.index.counts()
    run(qtbot, sample, "page_coverage")
    caught_up(qtbot, sample)
    (table,) = tables(sample)
    table.selectRow(0)
    click(table.parent(), "Draft")
    shoot(dialog(qtbot), "drafting")
    press("Return")
    qtbot.waitUntil(
        lambda: sample.workspace.dictionary.index.counts().entries > before.entries, timeout=60_000
    )
    settle(qtbot, sample)
    shoot(sample, "coverage")
    assert sample.workspace.dictionary.index.counts().examples > before.examples


def test_a_second_try_at_a_password_is_not_typed_into_the_entry(show, qtbot, project, tmp_path):
    project.add_entry("bank")
    project.attach_corpus(corpus_of(tmp_path, "The bank shut.", keys=Keys.create("right")).path, "right")
    settle(qtbot, window := show(project.path))
    open_entry(qtbot, window, "bank")
    press("F6")
    for password in ("wrong", "right"):
        write(password)
        press("Return")
        settle(qtbot, window)
    assert texts(window, "headword") == ["bank"] and part(window, "concordanceTable").model().rowCount() == 1


def test_a_table_is_imported_with_a_preview(sample, qtbot, monkeypatch, tmp_path):
    (file := tmp_path / "words.csv").write_text(
        "My words\n\nHeadword;POS;Definition\nzebra;noun;a striped animal\n", "utf-16"
    )
    choose_file(monkeypatch, file)
    press("Ctrl+Shift+I")
    form = dialog(qtbot)
    qtbot.waitUntil(lambda: "striped" in form.view.toPlainText())
    shoot(form, "import")
    form.confirm.click()
    qtbot.waitUntil(lambda: bool(sample.workspace.project.find("zebra")), timeout=60_000)
    back_to(qtbot, sample)
