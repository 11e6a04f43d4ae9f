"""An exported sheet comes back: only what the person changed is applied."""

import shutil

import pytest

from lexapp import Project
from lexapp.dictionary import Span
from lexapp.dictionary.merge.conflicts import open_conflicts, settle
from lexapp.dictionary.restructuring import merge_entries, move_to_entry
from lexapp.formats.sheet.layout import CHECK, ENTRY_ID, SENSE_ID
from lexapp.project.exchange.importing import Choices, import_as_project
from tests.formats.exchanging import Table, change, exported, imported, retype, state, texts
from tests.publishing.entries import entry, node, sense, store


@pytest.fixture
def words(project):
    lends = node("example", "It lends.", node("example_translation", "Dit leen."), spans=[Span(3, 8, "bold")])
    money = sense(node("pos", "noun"), "geldbank", node("example", "A big bank."), lends)
    phrase = node("phrase", "", node("headword", "bank on"), sense("staatmaak"))
    store(
        project,
        entry("bank", node("pronunciation", "bæŋk"), money, sense(node("pos", "verb"), "kantel"), phrase),
        entry("river", sense("rivier", node("definition", " flowing\r\nwater "))),
        entry("bond", sense("007", "true"), sense("1.50"), sense("-ing", node("note", "12/Jan/2005"))),
        entry("bare"),
    )
    return project


@pytest.fixture
def table(words):
    return Table(exported(words, "csv"))


def imported_twice(project, path):
    counts = imported(project, path)
    once = state(project)
    imported(project, path)
    assert state(project) == once
    return counts


def conflict_texts(project):
    return {value[0] for conflict in open_conflicts(project.dictionary) for value in conflict.clash.values}


@pytest.mark.parametrize("name", ["csv", "xlsx"])
def test_an_untouched_sheet_changes_nothing_and_leaves_no_step(words, name):
    before = state(words), words.dictionary.next_step()
    assert imported(words, exported(words, name)) == {"unchanged": 4}
    assert (state(words), words.dictionary.next_step()) == before


@pytest.mark.parametrize("seed", range(4))
def test_nor_does_one_that_another_program_saved(words, table, seed):
    before = state(words)
    assert imported(words, table.saved_by_another_program(seed)) == {"unchanged": 4}
    assert state(words) == before


@pytest.mark.parametrize(
    "gone",
    [["Translation"], ["Headword"], [CHECK], [SENSE_ID], [ENTRY_ID], [ENTRY_ID, SENSE_ID], [SENSE_ID, CHECK]],
)
def test_with_columns_deleted_only_the_edit_counts(words, table, gone):
    expected = [text.replace("verb", "adverb") for text in texts(words, "bank")]
    table.row("kantel")["Part of speech"] = "adverb"
    table.header = [heading for heading in table.header if heading not in gone]
    assert imported_twice(words, table.save()).keys() == {"updated", "unchanged"}
    assert texts(words, "bank") == expected


def test_an_edit_goes_to_its_own_node_wherever_its_column_and_row_are_moved(words, table):
    before = words.find("bank")[0]
    table.row("geldbank")["Example"] = "A big bank.\nIt often lends."
    table.row("kantel")["Part of speech"] = "adverb"
    imported_twice(words, table.saved_by_another_program())
    after = words.find("bank")[0]
    changed = [
        (new.text, new.spans)
        for old, new in zip(before.walk(), after.walk(), strict=True)
        if old[:6] != new[:6]
    ]
    assert changed == [("It often lends.", (Span(9, 14, "bold"),)), ("adverb", ())]


def test_a_first_heading_that_looks_like_a_toolbox_marker_is_still_a_heading(words, table):
    table.header.insert(0, "\\z1")
    assert imported(words, table.save()) == {"unchanged": 4}


def test_a_stale_sheet_keeps_later_work_in_the_same_row_and_cell(words, table):
    retype(words, "bank", "geldbank", "handelsbank")
    retype(words, "bank", "A big bank.", "A small bank.")
    retype(words, "river", "rivier", "stroom")
    table.row("geldbank")["Example"] = "A big bank.\nIt lends money."
    imported_twice(words, table.save())
    assert {"handelsbank", "A small bank.", "It lends money.", "Dit leen."} <= set(texts(words, "bank"))
    assert texts(words, "river", "translation") == ["stroom"]
    assert not open_conflicts(words.dictionary)


@pytest.mark.parametrize("side", [0, 1])
def test_a_cell_changed_in_both_places_is_a_conflict_that_is_settled_once(words, table, side):
    retype(words, "river", "rivier", "stroom")
    table.row("rivier")["Translation"] = "spruit"
    counts = imported_twice(words, table.save())
    assert (counts["contested"], counts["conflicts"]) == (1, 1)
    assert conflict_texts(words) == {"stroom", "spruit"}
    settle(words.dictionary, open_conflicts(words.dictionary)[0], side)
    settled = state(words)
    imported(words, table.path)
    assert state(words) == settled


def test_an_import_that_made_a_conflict_is_undone_and_made_again(words, table):
    retype(words, "river", "rivier", "stroom")
    table.row("rivier")["Translation"] = "spruit"
    imported(words, table.save())
    words.dictionary.undo()
    assert texts(words, "river", "translation") == ["stroom"]
    assert imported(words, table.path)["contested"] == 1
    assert conflict_texts(words) == {"stroom", "spruit"}


def test_the_same_change_in_both_places_is_none(words, table):
    retype(words, "river", "rivier", "stroom")
    table.row("rivier")["Translation"] = "stroom"
    assert imported(words, table.save()) == {"unchanged": 4}


def test_an_empty_cell_filled_in_both_places_keeps_both(words, table):
    change(words, "river", lambda old: old.inserted(old.id, node("pronunciation", "rɪvə")))
    table.row("rivier")["Pronunciation"] = "rɪvər"
    assert imported_twice(words, table.save())["contested"] == 1
    assert sorted(texts(words, "river", "pronunciation")) == ["rɪvə", "rɪvər"]


def test_an_undone_import_can_be_made_again_and_so_can_an_edit_in_a_later_sheet(words, table):
    table.row("rivier")["Translation"] = "spruit"
    imported(words, table.save())
    words.dictionary.undo()
    assert imported(words, table.path)["updated"] == 1
    retype(words, "river", "spruit", "rivier")
    later = Table(exported(words, "csv"))
    later.row("rivier")["Translation"] = "spruit"
    imported(words, later.save())
    assert texts(words, "river", "translation") == ["spruit"]


def test_an_emptied_cell_is_removed_and_a_deleted_row_is_not(words, table):
    table.row("geldbank")["Example translation"] = ""
    table.row("geldbank")["Pronunciation"] = ""
    table.row("rivier")["Headword"] = ""
    table.rows.remove(table.row("kantel"))
    table.rows.remove(table.row("bare"))
    imported_twice(words, table.save())
    assert texts(words, "bank") == [
        *("bank", "noun", "geldbank", "A big bank.", "It lends.", "verb", "kantel", "bank on", "staatmaak")
    ]
    assert words.find("river") and words.find("bare")


def test_blanking_what_a_row_repeats_removes_nothing(words, table):
    table.row("kantel").update({"Headword": "", "Pronunciation": ""})
    assert imported(words, table.save()) == {"unchanged": 4}


def test_emptying_a_cell_does_not_remove_what_was_written_since(words, table):
    retype(words, "river", "rivier", "stroom")
    table.row("rivier")["Translation"] = ""
    assert imported_twice(words, table.save())["contested"] == 1
    assert "stroom" in texts(words, "river")


def test_lines_can_be_moved_and_added_and_a_translation_stays_with_its_example(words, table):
    table.row("geldbank").update(
        {"Example": "It lends.\nNew.\nA big bank.", "Example translation": "Dit leen.\nNuut."}
    )
    imported_twice(words, table.save())
    examples = words.dictionary.schema.below(words.find("bank")[0], "example")
    assert [[part.text for part in example.walk()] for example in examples] == [
        ["It lends.", "Dit leen."],
        ["New.", "Nuut."],
        ["A big bank."],
    ]


def test_an_entrys_cell_changed_differently_in_two_rows_keeps_both(words, table):
    table.row("geldbank")["Pronunciation"] = "baŋk"
    table.row("kantel")["Pronunciation"] = "bɛŋk"
    imported_twice(words, table.save())
    assert texts(words, "bank", "pronunciation") == ["baŋk", "bɛŋk"]


def test_added_rows_become_senses_and_entries(words, table):
    at = table.rows.index(table.row("rivier"))
    table.rows[at + 1 : at + 1] = [{"Translation": "loop"}]
    table.row("bare")["Translation"] = "kaal"
    table.rows += [
        {"Headword": "bank", "Translation": "wal"},
        {"Headword": "lake", "Translation": "meer"},
        {"Headword": "lake", "Translation": "dam"},
    ]
    assert imported_twice(words, table.save()) == {"added": 1, "updated": 3, "unchanged": 1}
    assert texts(words, "river", "translation") == ["rivier", "loop"]
    assert texts(words, "bank", "translation") == ["geldbank", "kantel", "wal", "staatmaak"]
    assert texts(words, "bare") == ["bare", "kaal"]
    assert [(n.text, n.language) for n in words.find("lake")[0].walk() if n.text] == [
        ("lake", "en"),
        ("meer", "af"),
        ("dam", "af"),
    ]
    retype(words, "bank", "wal", "oewerwal")
    retype(words, "lake", "meer", "binnemeer")
    later = state(words)
    imported(words, table.path)
    assert state(words) == later


def test_a_phrase_typed_into_a_senses_row_does_not_repeat_the_sense(words, table):
    table.row("rivier")["Phrase: Headword"] = "up the river"
    imported_twice(words, table.save())
    assert texts(words, "river", "headword") == ["river", "up the river"]
    assert texts(words, "river", "translation") == ["rivier"]


def test_a_copied_row_makes_a_new_sense_or_entry_and_leaves_its_original(words, table):
    original = table.row("rivier")
    table.rows.insert(0, original | {"Translation": "stroom", "Definition": ""})
    table.rows += [dict(original), original | {"Headword": "brook", "Translation": "spruit"}]
    imported_twice(words, table.save())
    assert texts(words, "river", "translation") == ["rivier", "stroom"]
    assert texts(words, "brook", "translation") == ["spruit"]


def test_a_changed_headword_renames_its_entry(words, table):
    river = words.find("river")[0].id
    table.row("rivier")["Headword"] = "stream"
    imported_twice(words, table.save())
    assert words.find("stream")[0].id == river and not words.find("river")


def test_an_added_column_becomes_a_field_and_a_renamed_field_is_still_found(words, table):
    with words.dictionary.transaction("Rename"):
        words.dictionary.put_schema(words.dictionary.schema.changing("note", label="Opmerking"))
        words.dictionary.put_schema(words.dictionary.schema.changing("pronunciation", label="Klank"))
    table.header.append("Dialect")
    table.row("rivier")["Dialect"] = "northern"
    imported_twice(words, table.save())
    assert texts(words, "river", "dialect") == ["northern"]
    assert texts(words, "bank").count("bæŋk") == 1


def test_a_retyped_heading_brings_no_old_text_back(words, table):
    retype(words, "river", "rivier", "stroom")
    table.header[table.header.index("Translation")] = "Gloss"
    for row in table.rows:
        row["Gloss"] = row["Translation"]
    assert imported(words, table.save()) == {"unchanged": 4}


def test_a_deleted_entry_stays_deleted_unless_its_row_was_edited(words, table):
    with words.dictionary.transaction("Delete"):
        for headword in ("river", "bond"):
            words.dictionary.delete(words.find(headword)[0].id)
    table.row("rivier")["Translation"] = "spruit"
    counts = imported_twice(words, table.save())
    assert (counts["gone"], counts["conflicts"]) == (1, 1)
    assert not words.find("bond") and "spruit" in texts(words, "river")


def test_a_row_added_to_a_deleted_entry_makes_a_new_one(words, table):
    with words.dictionary.transaction("Delete"):
        words.dictionary.delete(words.find("river")[0].id)
    table.rows.append({"Headword": "river", "Translation": "loop"})
    imported_twice(words, table.save())
    assert texts(words, "river") == ["river", "loop"]


def test_an_edit_to_a_deleted_sense_is_a_conflict(words, table):
    change(words, "bank", lambda old: old.without(old.children[3].id))
    table.row("kantel")["Translation"] = "hel"
    assert imported_twice(words, table.save())["conflicts"] == 1
    assert "hel" in texts(words, "bank")


def test_edits_follow_a_moved_sense_and_a_merged_entry(words, table):
    bank, river, bond = (words.find(headword)[0] for headword in ("bank", "river", "bond"))
    with words.dictionary.transaction("Rearrange"):
        move_to_entry(words.dictionary, bank.id, bank.children[3].id, bond.id)
        merge_entries(words.dictionary, bond.id, river.id)
    untouched = state(words)
    imported(words, table.path)
    assert state(words) == untouched
    table.row("kantel")["Translation"] = "hel"
    table.row("rivier").update({"Translation": "spruit", "Pronunciation": "rɪvə", "Headword": "rivers"})
    imported_twice(words, table.save())
    assert {"hel", "spruit", "rɪvə", "rivers"} <= set(texts(words, "bond"))
    assert not {"kantel", "rivier", "river"} & set(texts(words, "bond"))
    assert "hel" not in texts(words, "bank") and len(words.dictionary.index.ids()) == 3
    assert not open_conflicts(words.dictionary)


def test_it_works_in_a_copy_that_lacks_the_exported_version(words, tmp_path):
    shutil.copy(words.path, tmp_path / "colleague.lexproject")
    retype(words, "bank", "geldbank", "handelsbank")
    retype(words, "river", "rivier", "stroom")
    table = Table(exported(words, "csv"))
    table.row("handelsbank")["Part of speech"] = "proper noun"
    table.row("stroom")["Translation"] = "spruit"
    with Project.open(tmp_path / "colleague.lexproject") as colleague:
        assert imported_twice(colleague, table.save())["contested"] == 1
        assert texts(colleague, "bank")[2:4] == ["proper noun", "geldbank"]
        assert texts(colleague, "river", "translation") == ["rivier", "spruit"]


def test_a_project_made_from_a_sorted_sheet_takes_later_sheets(words, table, tmp_path):
    table.rows.reverse()
    import_as_project(table.save(), Choices(), tmp_path / "new.lexproject")
    table.row("kantel")["Translation"] = "hel"
    with Project.open(tmp_path / "new.lexproject") as new:
        assert texts(new, "bank") == texts(words, "bank")
        assert imported_twice(new, table.save()) == {"updated": 1, "unchanged": 3}


def test_existing_entries_can_be_skipped_or_added_beside(words, table):
    table.row("rivier")["Translation"] = "spruit"
    assert imported(words, table.save(), mode="skip") == {"skipped": 1, "unchanged": 3}
    assert imported(words, table.path, mode="add") == {"added": 1, "unchanged": 3}
    assert [each.children[1].children[0].text for each in words.find("river")] == ["rivier", "spruit"]
