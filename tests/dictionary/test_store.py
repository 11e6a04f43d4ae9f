import random
import sqlite3
from contextlib import closing

import pytest

from lexapp import Project
from lexapp.dictionary import Node, history
from lexapp.dictionary.documents import plain_kind
from lexapp.dictionary.editing import demoted, moved, new_entry, placed, promoted
from lexapp.dictionary.references import referrers, resolve
from lexapp.errors import LexappError
from lexapp.text import Profile


def headwords(dictionary):
    return [dictionary.schema.headword(entry) for entry in dictionary.entries()]


def retyped(dictionary, entry, text, run=None):
    with dictionary.transaction("Typing", run):
        return dictionary.edit(entry.id, lambda now: now.replaced(now.children[0].with_text(text)))


def snapshot(dictionary):
    derived = [
        sorted(dictionary.database.execute(f"SELECT * FROM {table}"))
        for table in ("entries", "contents", "keys")
    ]
    return list(dictionary.entries()), dictionary.stored_documents(), derived


def test_headwords_stand_in_their_own_alphabet(tmp_path):
    with Project.create(tmp_path / "a.lexproject", "fa") as project:
        for word in ("یک", "گل", "پدر", "کتاب", "تن", "باد"):
            project.add_entry(word)
        assert headwords(project.dictionary) == ["باد", "پدر", "تن", "کتاب", "گل", "یک"]
        assert len(project.find("كتاب")) == 1


def test_homonyms_number_themselves(project):
    dictionary = project.dictionary
    first, second, other = (project.add_entry(word) for word in ("bank", "bank", "Bank"))
    assert [dictionary.homonym_number(entry) for entry in (first, second, other)] == [1, 2, 0]
    retyped(dictionary, first, "ban")
    assert dictionary.homonym_number(second) == 0
    assert dictionary.homonym_number(retyped(dictionary, first, "bank")) == 1


def test_a_run_of_typing_is_one_step_and_one_revision(project):
    dictionary, entry = project.dictionary, project.add_entry("b")
    for text in ("ba", "ban", "bank"):
        retyped(dictionary, entry, text, run="headword")
    newer, older = history.revisions_of(dictionary, entry.id)
    assert newer.parents == (older.id,)
    dictionary.undo()
    assert headwords(dictionary) == ["b"]
    retyped(dictionary, entry, "by", run="headword")
    assert dictionary.next_step(redo=True) is None
    dictionary.undo()
    assert headwords(dictionary) == ["b"]


def test_undo_outlives_closing(project):
    project.add_entry("bank")
    project.close()
    with Project.open(project.path) as again:
        assert again.dictionary.undo().label == "Undo: New entry"
        assert headwords(again.dictionary) == []


def test_a_failed_transaction_leaves_nothing(project):
    dictionary = project.dictionary
    with pytest.raises(ZeroDivisionError), dictionary.transaction("Broken"):
        dictionary.put_schema(dictionary.schema.changing("note", label="Remark"))
        project.add_entry("bank")
        raise ZeroDivisionError
    assert headwords(dictionary) == []
    assert dictionary.schema["note"].label == "Note"
    assert dictionary.next_step() is None


def test_an_edited_alphabet_reorders_the_entries_until_undone(project):
    dictionary = project.dictionary
    for word in ("ab", "ba"):
        project.add_entry(word)
    data = dictionary.profile("en").to_data()
    with dictionary.transaction("Edit alphabet"):
        dictionary.put_profile("en", Profile.from_data(with_alphabet(data, ["b", "a"])))
    assert headwords(dictionary) == ["ba", "ab"]
    dictionary.undo()
    assert headwords(dictionary) == ["ab", "ba"]


def test_so_does_the_alphabet_of_a_language_first_used_since_opening(project):
    dictionary = project.dictionary
    for word in ("ab", "ba"):
        project.add_entry(word, language="nso")
    with dictionary.transaction("Edit alphabet"):
        dictionary.put_profile("nso", dictionary.profile("nso").with_rules(alphabet=["b", "a"]))
    assert headwords(dictionary) == ["ba", "ab"]
    dictionary.undo()
    assert headwords(dictionary) == ["ab", "ba"]


def test_the_index_counts_and_finds_entries(project):
    index = project.dictionary.index
    bank, banker, embank = (project.add_entry(word).id for word in ("bank", "Bánker", "embank"))
    assert (index.count(), index.has_more_than(2), index.has_more_than(3)) == (3, True, False)
    assert index.beginning("en", "BANK") == index.in_order([banker, "none", bank]) == [bank, banker]
    assert index.headwords_containing("en", "ank") == index.without_examples("en") == [bank, banker, embank]


def test_an_entry_nested_too_deep_is_refused(project):
    entry = project.add_entry("bank")
    deep = Node.new("sense")
    for _ in range(60):
        deep = Node.new("sense", children=[deep])
    with pytest.raises(LexappError, match="nested"), project.dictionary.transaction("Deep"):
        project.dictionary.put(entry.inserted(entry.id, deep))


def test_local_facts_are_written_together_or_not_at_all(project):
    dictionary = project.dictionary
    dictionary.set_local("a", 1)
    with pytest.raises(ZeroDivisionError), dictionary.bookkeeping():
        dictionary.forget_local("a")
        dictionary.set_local("b", 1 / 0)
    assert dictionary.local("a") == 1
    dictionary.forget_local("a", "b")
    assert dictionary.local("a", "none") == "none"


def with_alphabet(data, letters):
    if not isinstance(data, dict):
        return data
    return {
        key: letters if key == "alphabet" else with_alphabet(value, letters) for key, value in data.items()
    }


def test_references_follow_renaming_and_renumbering(project):
    dictionary, shore = project.dictionary, project.add_entry("shore")
    sense = shore.children[-1]
    bank = new_entry(dictionary, "bank")
    with dictionary.transaction("Link"):
        dictionary.put(
            bank.inserted(bank.id, Node.new("reference", "shore", attributes={"target": sense.id}))
        )
        dictionary.put(shore.inserted(shore.id, Node.new("sense"), 1))
    retyped(dictionary, shore, "coast")
    project.add_entry("coast")
    assert str(resolve(dictionary, sense.id)) == "coast¹ 2"
    assert [entry.id for entry, _ in referrers(dictionary, dictionary.entry(shore.id))] == [bank.id]


def test_two_windows_on_one_file_keep_both_edits(project):
    entry = project.add_entry("bank")
    with Project.open(project.path) as other:
        with other.dictionary.transaction("Note"):
            other.dictionary.edit(entry.id, lambda now: now.inserted(now.id, Node.new("note", "theirs")))
        assert project.dictionary.changed_elsewhere()
        mine = retyped(project.dictionary, entry, "banks")
    assert [node.text for node in mine.walk() if node.text] == ["banks", "theirs"]


def test_files_that_cannot_be_opened_say_why(project, tmp_path):
    project.close()
    with closing(sqlite3.connect(project.path)) as connection:
        connection.execute("PRAGMA user_version=99")
    before = project.path.read_bytes()
    with pytest.raises(LexappError, match="newer version"):
        Project.open(project.path)
    assert project.path.read_bytes() == before
    for content in (b"", b"not a database" * 100):
        (tmp_path / "x.lexproject").write_bytes(content)
        with pytest.raises(LexappError, match="not a lexapp project"):
            Project.open(tmp_path / "x.lexproject")


def random_edit(rng, dictionary):
    schema, ids = dictionary.schema, dictionary.index.ids()
    word = "".join(rng.choices("abš", k=2))
    if not ids or rng.random() < 0.15:
        return dictionary.put(new_entry(dictionary, word))
    entry = dictionary.entry(rng.choice(ids))
    node, senses = rng.choice(list(entry.walk())), schema.below(entry, "sense")
    edits = [
        lambda: dictionary.delete(entry.id),
        lambda: dictionary.write(plain_kind("note"), rng.choice("xy"), rng.choice([None, {"text": word}])),
        lambda: dictionary.put(entry.replaced(node.with_text(word * rng.choice([1, 200])))),
        lambda: dictionary.put(placed(schema, entry, rng.choice([entry, *senses]).id, Node.new("sense"))),
        lambda: dictionary.put(entry.inserted(node.id, Node.new("reference", attributes={"target": ids[0]}))),
        lambda: dictionary.put(moved(entry, node.id, rng.choice([-1, 1]))),
        lambda: node is entry or dictionary.put(entry.without(node.id)),
        lambda: (
            senses and dictionary.put(rng.choice([demoted, promoted])(schema, entry, rng.choice(senses).id))
        ),
    ]
    return rng.choice(edits)()


@pytest.mark.parametrize("seed", range(8))
def test_any_edits_undo_to_the_start_and_redo_to_the_end(project, seed):
    rng, dictionary = random.Random(seed), project.dictionary
    dictionary.database.execute("PRAGMA synchronous=OFF")
    states = [snapshot(dictionary)]
    for _ in range(60):
        if len(states) > 1 and rng.random() < 0.15:
            dictionary.undo()
            states.pop()
            assert snapshot(dictionary) == states[-1]
            continue
        with dictionary.transaction("Edit") as change:
            for _ in range(rng.randint(1, 3)):
                random_edit(rng, dictionary)
        if change:
            states.append(snapshot(dictionary))
    for state in reversed(states[:-1]):
        dictionary.undo()
        assert snapshot(dictionary) == state
    assert not dictionary.undo()
    for state in states[1:]:
        dictionary.redo()
        assert snapshot(dictionary) == state
