import json
import random

import pytest

from lexapp import Project
from lexapp.dictionary import Node
from lexapp.dictionary.editing import moved
from lexapp.dictionary.merge.conflicts import open_conflicts, settle
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.errors import LexappError
from lexapp.project.corpora import changing
from lexapp.project.exchange.exporting import export
from lexapp.project.storage.packing import pack
from lexapp.project.team.conflicts import disputes
from lexapp.project.team.merging import is_copy, merge
from tests.corpus.making import corpus_of
from tests.publishing.entries import banks, entry, node, sense, store
from tests.team.copies import add_note, all_texts, copy_of, lemmas, retype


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


def test_what_is_not_a_copy_is_refused_by_its_own_name(project, tmp_path):
    with Project.create(tmp_path / "other.lexproject", "en") as other:
        pack(other, tmp_path / "other.lexpack", False)
    (tmp_path / "broken.lexpack").write_bytes(b"not a pack")
    for name in ("other.lexproject", "other.lexpack", "broken.lexpack"):
        assert not is_copy(project, tmp_path / name)
        with pytest.raises(LexappError, match=f"{name} is (another project|not a packed)"):
            merge(project, tmp_path / name)


def test_corrections_merge_item_by_item(project, lexapp, tmp_path):
    with corpus_of(tmp_path, "The_DET cat_NOUN sat_VERB down_ADV ._PUNCT") as made:
        project.attach_corpus(made.path)
    project.corpus().correct([3], tag="ADP")
    other = copy_of(project, "second")
    project.corpus().correct([0], tag="X")
    project.corpus().correct([1], tag="ADJ")
    other.corpus().correct([1], tag="VERB")
    other.corpus().correct([3], tag="PART")
    assert "Conflicts to settle: 1" in lexapp("merge", project.path, other.path).out
    merge(other, project.path)
    (dispute,) = disputes(other)
    dispute.settle(next(side for side in (0, 1) if "Tag: ADJ" in dispute.side(side).text))
    assert merge(project, other.path).conflicts == 0
    for merged in (project, other):
        assert {at: fix.tag for at, fix in merged.corpus().corrections.items()} == {
            0: "X",
            1: "ADJ",
            3: "PART",
        }


@pytest.mark.parametrize("with_corpora", [False, True])
def test_a_pack_is_merged_with_its_pictures_and_corrections(project, lexapp, tmp_path, with_corpora):
    with corpus_of(tmp_path, "The_DET cat_NOUN sat_VERB") as made:
        project.attach_corpus(made.path)
    other = copy_of(project, "second")
    store(other, entry("reef", node("picture", other.dictionary.media.add("reef.png", b"picture"))))
    other.corpus().correct([1], lemma="feline")
    pack(other, sent := other.path.with_name("sent.lexpack"), with_corpora)
    assert is_copy(project, sent) and is_copy(project, other.path) and not is_copy(project, project.path)
    assert merge(project, sent).lines() == [
        "From second: 1 new.",
        "Pictures and sounds: 1.",
        "Corrections and tagged sentences: 1.",
    ]
    assert lemmas(project) == {"feline"}
    assert project.dictionary.media.path("reef.png").read_bytes() == b"picture"
    assert lexapp("merge", project.path, sent).out == "Nothing new came in.\n"


def test_corrections_under_a_key_that_is_not_here_are_named(project, tmp_path):
    with corpus_of(tmp_path, "The_DET cat_NOUN sat_VERB") as made:
        project.attach_corpus(made.path)
    other = copy_of(project, "second")
    changing.encrypt(other.corpora, other.corpora.current("en"), "pw")
    other.corpus().correct([1], lemma="feline")
    assert "a key that your file lacks" in merge(project, other.path).warnings[0]
    project.corpus().correct([2], lemma="sit")
    assert not merge(other, project.path).warnings
    assert lemmas(other) == {"feline", "sit"}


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
