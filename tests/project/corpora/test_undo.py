import shutil

import pytest

from lexapp import Corpus, Project
from lexapp.corpus import Correction, PasswordError
from lexapp.corpus.errors import ReplacedError
from lexapp.project.corpora import changing
from lexapp.project.corpora.correcting import correct, edit_texts, set_subcorpus, undoable
from lexapp.project.undo import next_step, redo, undo
from tests.corpus.making import SECRET, corpus_of, planted, tags_of


def test_one_history_holds_entries_and_corpus_edits(project, link):
    corpora, corpus = project.corpora, project.corpus()

    def state():
        genre = corpus.texts[0].metadata.get("genre")
        return tags_of(corpus), genre, list(corpus.subcorpora), len(project.find("bank"))

    states = [state()]
    for step in (
        lambda: correct(corpora, link, [1, 2], "A"),
        lambda: project.add_entry("bank"),
        lambda: correct(corpora, link, [1], "B"),
        lambda: edit_texts(corpora, link, {corpus.texts[0].id: {"genre": "news"}}),
        lambda: set_subcorpus(corpora, link, "news", {"genre": ["news"]}),
    ):
        step()
        states.append(state())
    for _ in range(2):
        for expected in states[-2::-1]:
            assert undo(project).message.startswith("Undone") and state() == expected
        assert not undo(project).done
        for expected in states[1:]:
            assert redo(project).message.startswith("Redone") and state() == expected
        assert redo(project).message == "There is nothing to redo."


def test_undo_works_after_switching_rebuilding_encrypting_and_restarting(project, link, more):
    correct(project.corpora, link, [1], lemma=SECRET)
    changing.add_texts(project.corpora, link, [more], tagger=None)
    changing.encrypt(project.corpora, link, "owner")
    project.attach_corpus(corpus_of(more.parent, planted(2)).path)
    project.close()
    assert SECRET.encode() not in project.path.read_bytes()
    with Project.open(project.path) as again:
        with pytest.raises(PasswordError, match="Correct tags"):
            undo(again)
        corpus = again.corpora.open(link, "owner")
        assert undo(again).done and not corpus.corrections
        assert redo(again).done and corpus.corrections == {1: Correction(None, SECRET)}


def test_what_was_changed_again_stays_and_that_is_said(project, link):
    correct(project.corpora, link, [5], "A")
    correct(project.corpora, link, [1, 2, 3], "A")
    colleague = Corpus.open(link.path)
    colleague.correct([1, 5], tag="B")
    colleague.correct([2], lemma="close")
    assert undo(project).message.startswith("Undone in part")
    stepped = undo(project)
    assert not stepped.done and "Undone" not in stepped.message and not next_step(project)
    assert project.corpus().corrections == {
        1: Correction("B"),
        2: Correction(None, "close"),
        5: Correction("B"),
    }


@pytest.mark.parametrize("ours", ["A", "Z"])
def test_undoing_ones_side_of_a_conflict_leaves_the_colleagues(project, link, more, ours):
    theirs = Corpus.open(shutil.copy(link.path, more.parent))
    theirs.correct([1], tag="M")
    correct(project.corpora, link, [1], ours)
    corpus = project.corpus()
    corpus.edits.take_in(theirs.edits.export(theirs.edits.ids()), "theirs")
    assert undo(project).done and tags_of(corpus) == {1: "M"} and not corpus.edits.conflicts()


def test_a_step_in_a_detached_corpus_is_not_called_undone(project, link):
    project.add_entry("bank")
    correct(project.corpora, link, [1], "A")
    project.corpora.detach(link)
    assert "no longer uses" in undo(project).message
    assert undo(project).done and not project.find("bank")


def test_a_block_is_one_step_and_no_change_is_none(project, link):
    with undoable(project.corpora, link, "Annotate") as corpus:
        corpus.set_notes("words", {"bank": "NOUN"})
        corpus.set_notes("words", {"bank": "VERB"})
        corpus.correct([1], tag="A")
    correct(project.corpora, link, [1], "A")
    assert undo(project).message == "Undone: Annotate"
    assert not corpus.notes("words") and not corpus.corrections


def test_positions_from_before_a_rebuild_are_refused(project, link, more):
    old = project.corpus()
    changing.add_texts(project.corpora, link, [more], tagger=None)
    with pytest.raises(ReplacedError):
        correct(project.corpora, link, [1], "A", found_in=old)
    assert not project.corpus().corrections


def test_undoing_a_correction_of_a_merged_item_gives_the_merge_back(project, link, more):
    theirs, corpus = Corpus.open(shutil.copy(link.path, more.parent)), project.corpus()
    theirs.correct([1], lemma="bank")
    corpus.correct([1], tag="A")
    corpus.edits.take_in(theirs.edits.export(theirs.edits.ids()), "theirs")
    correct(project.corpora, link, [1], "B")
    assert undo(project).done and corpus.corrections == {1: Correction("A", "bank")}
