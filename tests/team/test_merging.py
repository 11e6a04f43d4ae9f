import json
import random

import pytest

from lexapp import Project
from lexapp.dictionary import Node
from lexapp.dictionary.editing import moved
from lexapp.dictionary.merge.conflicts import open_conflicts, settle
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.errors import LexappError
from lexapp.project.exchange.exporting import export
from tests.corpus.making import corpus_of
from tests.publishing.entries import banks, entry, sense, store
from tests.team.copies import add_note, all_texts, copy_of, retype


def test_edits_to_different_fields_combine_and_can_be_undone(project, lexapp):
    bank = banks(project)[0]
    other = copy_of(project, "second")
    retype(project, bank.children[2], "baŋk")
    retype(other, bank.children[3], "bankes")
    untouched = other.path.read_bytes()
    assert "From second: 1 changed." in lexapp("merge", project.path, other.path).out
    project.dictionary.changed_elsewhere()
    assert {"baŋk", "bankes"} <= all_texts(project) and other.path.read_bytes() == untouched
    project.dictionary.undo()
    assert "baŋk" in all_texts(project) and "bankes" not in all_texts(project)


def test_a_clash_keeps_both_until_settled_in_either_copy(project):
    bank = banks(project)[0]
    other = copy_of(project, "second")
    retype(project, bank.children[2], "one")
    retype(other, bank.children[2], "two")
    merge_copy(project.dictionary, other.path)
    (conflict,) = open_conflicts(project.dictionary)
    side = next(side for side in (0, 1) if "one" in json.dumps(conflict.clash.values[side]))
    settle(project.dictionary, conflict, side)
    merge_copy(other.dictionary, project.path)
    assert "one" in all_texts(other) and not open_conflicts(other.dictionary)


def test_one_new_headword_from_two_people_is_a_duplicate(project):
    other = copy_of(project, "second")
    store(project, entry("reef", sense("rif")))
    store(other, entry("reef", sense("bank")))
    merge_copy(project.dictionary, other.path)
    (conflict,) = open_conflicts(project.dictionary)
    settle(project.dictionary, conflict, 0)
    assert len(project.find("reef")) == 1 and {"rif", "bank"} <= all_texts(project)


def test_an_unrelated_project_is_refused(project, tmp_path):
    Project.create(tmp_path / "other.lexproject", "en").close()
    with pytest.raises(LexappError, match="another project"):
        merge_copy(project.dictionary, tmp_path / "other.lexproject")


def test_corrections_merge_item_by_item(project, lexapp, tmp_path):
    project.attach_corpus(corpus_of(tmp_path, "The_DET cat_NOUN sat_VERB down_ADV ._PUNCT").path)
    project.corpus().correct([3], tag="ADP")
    other = copy_of(project, "second")
    project.corpus().correct([0], tag="X")
    project.corpus().correct([1], tag="ADJ")
    other.corpus().correct([1], tag="VERB")
    other.corpus().correct([3], tag="PART")
    lexapp("merge", project.path, other.path)
    lexapp("merge", other.path, project.path)
    for path in (project.path, other.path):
        with Project.open(path) as merged:
            assert {at: fix.tag for at, fix in merged.corpus().corrections.items()} == {
                0: "X",
                1: "VERB",
                3: "PART",
            }
            assert list(merged.corpus().edits.disputed.values()) == [{"0": {"tag": "ADJ"}}]


@pytest.mark.parametrize("seed", range(8))
def test_three_copies_converge_with_no_edit_lost(project, seed):
    rng = random.Random(seed)
    banks(project)
    copies, written = [copy_of(project, name) for name in ("first", "second", "third")], set()
    for step in range(45):
        own, other = rng.sample(copies, 2)
        dictionary, word, chance = own.dictionary, f"w{step}", rng.random()
        chosen = dictionary.entry(rng.choice(dictionary.index.ids()))
        part = rng.choice(list(chosen.walk())[1:])
        if chance < 0.2:
            merge_copy(dictionary, other.path)
            continue
        with dictionary.transaction("Edit"):
            if chance < 0.5 and part.text:
                written -= {part.text}
                retype(own, part, word)
            elif chance < 0.6:
                add_note(own, chosen.id, word)
            elif chance < 0.7:
                dictionary.put(
                    chosen.inserted(chosen.id, Node.new("sense", children=[Node.new("translation", word)]))
                )
            elif chance < 0.8:
                dictionary.put(moved(chosen, part.id, rng.choice([-1, 1])))
            elif chance < 0.9 and part.field != "headword":
                written -= {node.text for node in part.walk()}
                dictionary.put(chosen.without(part.id))
            elif chance > 0.95 and len(dictionary.index.ids()) > 2:
                written -= {node.text for node in chosen.walk()}
                dictionary.delete(chosen.id)
            else:
                dictionary.put(entry(word))
        written |= {word} & all_texts(own)
    for own in rng.sample(copies, 3):
        for other in rng.sample(copies, 3):
            if other is not own:
                merge_copy(own.dictionary, other.path)
    exports = set()
    for own in copies:
        export(own, own.path.with_suffix(".xml"), replace=True)
        exports.add(own.path.with_suffix(".xml").read_bytes())
        in_conflicts = json.dumps([conflict.clash.values for conflict in open_conflicts(own.dictionary)])
        assert not {word for word in written - all_texts(own) if f'"{word}"' not in in_conflicts}
        assert not any(
            merge_copy(own.dictionary, other.path).arrivals for other in copies if other is not own
        )
    assert len(exports) == 1
