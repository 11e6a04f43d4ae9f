from dataclasses import replace

import pytest
from openpyxl import load_workbook

from lexapp import Project
from lexapp.errors import LexappError
from lexapp.project.corpora import changing
from lexapp.project.taggers.annotation import Annotation
from lexapp.project.taggers.annotation_sheet import read_sheets_of
from lexapp.project.taggers.learning import learn
from lexapp.project.taggers.models import choose_tagger, load_tagger, rename_tagger
from lexapp.project.taggers.sentences import checked, learning_curve, unchallenged_examples
from lexapp.project.taggers.tag_sets import dictionary_lemmas, entry_for
from lexapp.project.taggers.using import export_tagged, tag_corpus
from tests.project.taggers.projects import DIALECT_TAGS, add_tagger, annotate, names, sitting

OWN = "base + your tagging"


def test_the_loop_advances_one_tagger_and_never_retags(project):
    add_tagger(project, "base")
    before = project.corpus().path.read_bytes()
    for _ in range(4):
        annotation = annotate(project, 10)
        assert annotation.should_learn
        annotation.take_up(learnt := annotation.learn())
        assert learnt.new and learnt.accuracy > 90 and OWN in learnt.message and not annotation.should_learn
    assert names(project) == [OWN, f"{OWN} (previous)", "base"]
    assert project.corpus().path.read_bytes() == before and not project.corpus().has_tags
    assert len(learning_curve(project.corpus())) == 4
    assert sum(each.held for each in checked(project.corpus())) == 8
    tag_corpus(project, "xx")
    assert len(project.corpus().search("le_PRON *mente_ADV")) == 80


def test_without_a_gain_nothing_is_added(project):
    add_tagger(project, "good", dialect=True)
    annotate(project, 10)
    learnt = learn(project, "xx")
    assert not learnt.new and "no gain" in learnt.message and names(project) == ["good"]


def test_learning_starts_from_a_better_tagger_than_the_chosen_and_passes_over_a_damaged_one(project):
    add_tagger(project, "good", dialect=True)
    add_tagger(project, "damaged").path.write_bytes(b"PK")
    add_tagger(project, "poor", "mle")
    annotate(project, 10)
    assert learn(project, "xx").tagger.name == "good"


def test_a_renamed_tagger_and_a_stranger_of_the_same_name_are_left_alone(project):
    add_tagger(project, "base")
    annotate(project, 10).learn()
    kept = rename_tagger(project, "xx", OWN, "Monday").path
    stranger = add_tagger(project, OWN, "mle").path
    before = [kept.read_bytes(), stranger.read_bytes()]
    choose_tagger(project, "xx", "Monday")
    assert annotate(project, 10).learn().tagger.name == f"{OWN} 2"
    assert [kept.read_bytes(), stranger.read_bytes()] == before


def test_a_choice_made_during_learning_stands(project):
    add_tagger(project, "other", "mle")
    add_tagger(project, "base")
    annotate(project, 10)

    def meanwhile(work, progress):
        choose_tagger(project, "xx", "other")
        return work(progress)

    project.run = meanwhile
    assert learn(project, "xx").tagger.name == "other" and OWN in names(project)


def test_a_first_tagger_comes_from_the_dictionary(project):
    with pytest.raises(LexappError, match="nothing to learn from"):
        learn(project, "xx")
    project.add_entry("le", "determiner")
    project.add_entry("banomen", "noun")
    assert dictionary_lemmas(project.dictionary, "xx") == {"le": "le", "banomen": "banomen"}
    assert entry_for(project.dictionary, "xx", "Kanomen", "NOUN", "") == ("kanomen", "noun")
    first = learn(project, "xx").tagger.name
    assert annotate(project, 15).learn().tagger.name == first and len(names(project)) == 2
    (tags,) = load_tagger(project, "xx").tag([["le", "zunomen", "zuverbi", "le", "zumente", "."]])
    assert {"NOUN", "VERB", "ADV"} <= set(tags)


def test_tags_given_by_hand_prevail_in_the_corpus_wherever_words_were_not_split(project, tmp_path):
    add_tagger(project, "base")
    annotation = sitting(project)
    sentence = replace(annotation.next(), tags=["X", "X", "X", "INTJ", "X", "X"])
    annotation.accept(sentence.with_words(0, 1, ["l", "e"]))
    tag_corpus(project, "xx")
    assert [len(project.corpus().search(query)) for query in ("_X", "le_INTJ", "le_X")] == [4, 1, 0]
    export_tagged(project, "xx", out := tmp_path / "out.conllu")
    assert out.read_text("utf-8").count("INTJ") >= 1


def test_lines_left_alone_balance_those_that_were_corrected(project):
    add_tagger(project, "base")
    tag_corpus(project, "xx")
    corpus = project.corpus()
    corpus.correct([3], tag="PRON")
    examples = unchallenged_examples(corpus, {"le": ["DET", "PRON"]})
    assert 1 <= len(examples) <= 4 and all(set(each.tags) == {"DET", None} for each in examples)


def test_going_back_fixing_a_word_and_renaming_a_tag(project):
    add_tagger(project, "base")
    annotation = annotate(project, 2)
    shown = annotation.next()
    with pytest.raises(LexappError, match="tag first"):
        annotation.fix_word(shown, 0)
    assert annotation.fix_word(replace(shown, tags=list(DIALECT_TAGS)), 0).tags[3] == "DET"
    annotation.put_tag("N", "NOUN", "a noun", replacing="NOUN")
    assert annotation.back(shown).tags[1] == "N" and annotation.next() == shown
    assert {each.tags[1] for each in checked(project.corpus())} == {"N"}
    guidance = annotation.gather()
    assert guidance.tags["N"] == "a noun" and "NOUN" not in guidance.tags and "N" in guidance.tagger.tags
    annotation.learn()
    assert load_tagger(project, "xx").tag([shown.words])[0][:4] == ["DET", "N", "VERB", "DET"]


def test_zulu_is_tagged_in_the_bundled_tags_unless_the_user_prefers_universal_ones(tmp_path):
    (text := tmp_path / "zu.txt").write_text("Abantwana bafunda izincwadi esikoleni.")
    with Project.create(tmp_path / "zu.lexproject", "zu") as project:
        changing.new_corpus(project.corpora, [text], "zu", "texts", tagger=None)
        annotation = Annotation(project, project.corpora.current("zu"))
        annotation.follow(annotation.gather())
        sentence = annotation.next()
        for universal, tag in ((None, "N02"), (True, "NOUN"), (False, "N02")):
            if universal is not None:
                annotation.choose_tag_set(universal=universal)
                annotation.follow(annotation.gather())
            assert annotation.options(sentence)[0][0][0] == tag and tag in annotation.guidance.tags


def edited(path, copy, change):
    workbook = load_workbook(path)
    change(workbook["Words"], workbook["Tags"])
    workbook.save(copy)
    return copy


def test_sheets_come_back_with_their_problems_and_disputes(project, tmp_path):
    add_tagger(project, "base", dialect=True)
    annotation = sitting(project)
    annotation.send_sheet(sent := tmp_path / "sent.xlsx", 3)

    def careless(words, tags):
        tags.append(["my tag", "new"])
        words["C2"], words["C3"], words["B4"], words["C5"] = "my tag", "NONSENSE", "changed", "pron"
        words.append([1, "le", "X"])
        words.delete_rows(6)

    returned = read_sheets_of([edited(sent, tmp_path / "one.xlsx", careless)])
    assert returned.sentences[0].tags == ["my_tag", "", "VERB", "PRON", "", "PUNCT"]
    assert len(returned.problems) == 4 and all(each.startswith("one.xlsx") for each in returned.problems)
    annotation.take_back(returned)
    assert len(checked(project.corpus())) == 3 and annotation.gather().tags["my_tag"] == "new"

    together = read_sheets_of([tmp_path / "one.xlsx", sent, sent])
    assert together.sentences[0].tags == ["", *DIALECT_TAGS[1:]]
    assert together.compared == 18 and [each[:16] for each in together.disputes] == ["le: my_tag / DET"]
    with pytest.raises(LexappError, match="not a tagging sheet"):
        read_sheets_of([edited(sent, sent, lambda words, tags: tags.parent.remove(tags))])
