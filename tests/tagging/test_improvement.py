import io
import json
import random
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from lexapp.project.taggers.training import read_examples
from lexapp.readers.batch import Column
from lexapp.tagging import METHODS, Example, Tagger, train
from lexapp.tagging.adaptation import Teaching, renamed
from lexapp.tagging.evaluation import evaluate
from lexapp.tagging.improvement import improve
from lexapp.tagging.induction import Knowledge
from lexapp.tagging.tagger import encode
from lexapp.tagging.tokens import flatten
from lexapp.text.rules import UNIVERSAL_TAGS
from tests.tagging.language import PROFILE, sentences, trained

UNIVERSAL = Knowledge(list(UNIVERSAL_TAGS), {tag: tag for tag in UNIVERSAL_TAGS}, {})
DIALECT, UNSEEN = sentences(2, 20, dialect=True), sentences(3, 50, dialect=True)


def improved(at_hand, taught, knowledge=UNIVERSAL, annotation="mine", **more):
    profile = at_hand[0].profile if at_hand else PROFILE
    raw = encode(*flatten([each.words for each in sentences(4, 60, dialect=True)]), profile)
    return improve(at_hand, Teaching(profile, knowledge, taught, **more), lambda: raw, annotation)


def accuracy(tagger, examples=UNSEEN):
    return evaluate(tagger, examples).overall.percent


def version(tagger):
    return json.loads(zipfile.ZipFile(io.BytesIO(tagger.to_bytes())).read("model.json"))["lextagger"]


@pytest.mark.parametrize("method", METHODS)
def test_a_tagger_of_any_method_gains_new_tags_and_keeps_its_lemmas(method):
    base = trained(method)
    tagger = Tagger.from_bytes(improved([base], [replace(e, lemmas=None) for e in DIALECT]).tagger.to_bytes())
    assert accuracy(base) < 70 and accuracy(tagger) > 97
    assert [word.lemma for word in tagger.analyse([["le", "zunomen", "zuverbi"]])[0]] == ["le", "zu", "zu"]
    assert (version(base), version(tagger)) == (1, 2)
    assert set(tagger.word_tags("le")) == {"DET", "PRON"}


def test_sentences_that_show_no_gain_change_nothing():
    base, rng = trained(), random.Random(0)
    noise = [
        replace(each, tags=[rng.choice(base.tags) if rng.random() < 0.2 else tag for tag in each.tags])
        for each in sentences(2, 30)
    ]
    for taught in ([], sentences(2, 1), sentences(2, 30), noise, DIALECT[:1]):
        found = improved([base], taught)
        assert found.tagger is base and not found.new


def test_a_gain_only_on_the_sentences_learnt_from_is_no_gain():
    """Each odd word could be learnt by heart, even more so when its sentence comes twice."""
    base, rng = trained(), random.Random(0)
    odd = [
        replace(
            each,
            words=[*each.words, "".join(rng.choices("pqrstvwxyz", k=8))],
            tags=[*each.tags, f"T{at}"],
            lemmas=None,
        )
        for at, each in enumerate(sentences(2, 15))
    ]
    assert not improved([base], [*odd, *odd]).new


def test_lessons_on_a_few_words_change_only_those_words():
    base = trained()
    named = [
        Example(["le", "sanomen", *each.words[2:]], ["DET", "PROPN", *each.tags[2:]])
        for each in sentences(2, 40)
        if len(each.words) == 4
    ]
    tagger = Tagger.from_bytes(improved([base], named).tagger.to_bytes())
    tried = [["le", word, "zuverbi", "."] for word in ("sanomen", "zunomen")]
    assert [tags[1] for tags in tagger.tag(tried)] == ["PROPN", "NOUN"]


def test_corrections_alone_are_no_evidence():
    corrected = [replace(each, tags=[None, None, None, "PRON", None, None]) for each in DIALECT]
    assert not improved([trained()], [], corrected=corrected).new


def test_held_sentences_are_never_learnt_from():
    tagger = improved([trained()], DIALECT[:10], held=DIALECT[10:]).tagger
    assert tagger.may_have_studied(DIALECT) == [True] * 10 + [False] * 10


def test_learning_again_starts_from_the_same_base_but_a_colleagues_lessons_stay():
    base = trained()
    first = improved([base], DIALECT[:10]).tagger.corrected({"zork": ["NOUN"]})
    again = improved([first], DIALECT).tagger
    assert again.base.base is None and again.corrections == {"zork": ["NOUN"]}
    names = [replace(each, tags=["PROPN" if t == "NOUN" else t for t in each.tags]) for each in UNSEEN]
    stacked = Tagger.from_bytes(improved([first], names[:15], annotation="another's").tagger.to_bytes())
    assert stacked.base.base and accuracy(stacked, names[15:]) > 97


def test_the_best_at_hand_is_taken_and_an_equal_one_is_not():
    poor, good = trained("mle", count=3), trained(dialect=True)
    found = improved([poor, good], DIALECT)
    assert found.tagger is good and found.start == 1
    assert improved([good, trained("maxent", dialect=True)], DIALECT).start == 0


@pytest.mark.parametrize("says_what_it_studied", [True, False])
def test_a_tagger_is_not_judged_on_sentences_that_it_studied(says_what_it_studied):
    by_heart = trained("mle", seed=2, count=6)
    by_heart = by_heart if says_what_it_studied else replace(by_heart, studied=None)
    fair = Teaching(PROFILE, UNIVERSAL, sentences(2, 12)).fair_to(by_heart)
    studied = sum(len(each.words) for each in sentences(2, 6))
    assert not fair[:studied].any() and fair[studied:].all()


def test_an_older_file_that_knows_every_word_can_still_be_improved():
    """A projected tagger has met the corpus's words, with tags that it guessed."""
    guessed = [replace(each, tags=["NOUN" if tag == "ADV" else tag for tag in each.tags]) for each in DIALECT]
    assert accuracy(improved([replace(train(guessed, PROFILE), studied=None)], DIALECT).tagger) > 97


def test_without_a_tagger_one_is_made_and_then_made_afresh():
    knowledge = replace(UNIVERSAL, listed={"le": {"DET": 1.0}, "banomen": {"NOUN": 1.0}})
    first = improved([], [], knowledge).tagger
    found = improved([first.corrected({"zork": ["DET"]})], DIALECT, knowledge, fixed={"blip": "ADV"})
    assert found.start is None and found.tagger.base is None
    assert accuracy(found.tagger) > 80 > accuracy(first)
    assert found.tagger.tag([["zork", "blip"]]) == [["DET", "ADV"]]
    assert not improved([found.tagger], [], knowledge, held=UNSEEN).new


def test_fixed_words_and_renamed_tags_need_no_evidence():
    base = trained().corrected({"zork": ["NOUN"]})
    knowledge = Knowledge(["N", "DET", "VERB", "PUNCT"], {"N": "NOUN"}, {})
    tagger = improved([base], [], knowledge, fixed={"le": "ART"}).tagger
    assert tagger.tag([["le", "banomen", "baverbi", "zork"]]) == [["ART", "N", "VERB", "N"]]
    assert not improved([tagger], [], knowledge, fixed={"le": "ART"}).new
    again = improved([tagger], [], knowledge, fixed={"le": "DET"}).tagger
    assert again.tag([["le"]]) == [["DET"]] and again.base.base is None


def test_the_users_lemmas_prevail_and_a_dictionary_gives_a_lemmatiser():
    taught = [replace(each, lemmas=[None, None, None, "lui", None, None]) for each in DIALECT]
    words, ids, bounds = flatten([UNSEEN[0].words])
    column = improved([trained()], taught).tagger.annotate(Column(words, ids), bounds)["lemma"]
    assert [column.values[at] for at in column.ids[:4]] == [*UNSEEN[0].lemmas[:3], "lui"]

    bare = train([replace(each, lemmas=None) for each in sentences(1, 60)], PROFILE)
    assert not improved([bare], taught).tagger.lemmatises
    lemmas = {each.words[2]: each.lemmas[2] for each in sentences(5, 30)}
    knowledge = replace(UNIVERSAL, listed={word: {"VERB": 1.0} for word in lemmas})
    tagger = improved([bare], DIALECT[:10], knowledge, lemmas=lemmas).tagger
    assert tagger.analyse([["le", "banomen", "zuverbi"]])[0][2].lemma == "zu"


def test_a_long_text_is_tagged_in_parts_as_it_would_be_whole(monkeypatch):
    tagger, text = improved([trained()], DIALECT).tagger, [each.words for each in UNSEEN]
    whole = tagger.probabilities(text)
    monkeypatch.setattr("lexapp.tagging.tagger.MOST_CELLS", 2000)
    assert np.allclose(tagger.probabilities(text), whole, atol=1e-4)
    assert tagger.tag([]) == [] and tagger.tag([[]]) == [[]]


def test_zulu_answers_in_universal_tags_with_the_same_lemmas():
    base, words = Tagger.load("zu"), [["Abantwana", "bathanda", "izincwadi", "."]]
    tagger = renamed(base, UNIVERSAL)
    assert tagger.tag(words) == [["NOUN", "VERB", "NOUN", "PUNCT"]]
    assert [word.lemma for word in tagger.analyse(words)[0]] == [
        word.lemma for word in base.analyse(words)[0]
    ]


def test_the_bundled_pashto_tagger_gains_and_is_not_harmed_by_ten_sentences(shared):
    base = Tagger.load("ps")
    examples = read_examples([shared / "data/gold/ps_sikaram/test.conllu"], base.profile)
    accepted, scored = examples[::2], examples[1::2]
    before = accuracy(base, scored)
    assert accuracy(improved([base], accepted[:8], held=accepted[8:10]).tagger, scored) >= before > 75
    assert accuracy(improved([base], accepted[:40], held=accepted[40:50]).tagger, scored) > before + 3
