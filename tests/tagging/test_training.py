import pytest

from lexapp.errors import LexappError
from lexapp.tagging import Example, Reduction, TrainingSettings, train
from lexapp.tagging.projection import Pair, cognates, rewritten
from tests.tagging.language import PROFILE, sentences


def test_tags_are_renamed_then_cut_then_merged():
    counts = {"N_SG_PR": 9, "N_SG_CO": 1, "N_PL": 1, "V": 20, "OLD": 5, "ODD": 1}
    table = Reduction({"OLD": "V"}, depth=2, rarest=3).table(counts)
    assert table == {"N_SG_PR": "N_SG", "N_SG_CO": "N_SG", "N_PL": "X", "V": "V", "OLD": "V", "ODD": "X"}


@pytest.mark.parametrize(
    ("examples", "settings", "said"),
    [
        ([], {}, "no tagged words"),
        ([Example(["a", "b"], ["A", "A"])], {}, "same tag, A"),
        ([Example(["a", "b"], ["A"])], {}, "more or fewer tags"),
        ([Example(["a"], [frozenset("AB")])], {"method": "tnt"}, "one tag each"),
        (sentences(1, 3), {"method": "mle", "unknown_tag": "NONE"}, "cannot get the tag NONE"),
        (sentences(1, 3), {"affix_rules": True}, "no affix rules"),
        (sentences(1, 3), {"method": "guess"}, "no method called “guess”"),
        (sentences(1, 3), {"affix": "infix"}, "no kind of affix"),
        (sentences(1, 3), {"affix_length": 6}, "from 1 to 5"),
        (sentences(1, 3), {"neighbours": 0}, "at least 1"),
    ],
)
def test_what_cannot_be_learnt_from_is_explained(examples, settings, said):
    with pytest.raises(LexappError, match=said):
        train(examples, PROFILE, TrainingSettings(**settings))


def test_the_longest_affix_rule_tags_an_unknown_word():
    rules = [
        {"tag": "NOUN", "suffixes": "a"},
        {"tag": "VERB", "suffixes": "ta"},
        {"tag": "DET", "prefixes": "xxx"},
    ]
    profile = PROFILE.with_section("tagging", {"affix_rules": rules})
    tagger = train(sentences(1, 20), profile, TrainingSettings("mle", affix_rules=True))
    assert tagger.tag([["rosa", "canta", "xxxta"]]) == [["NOUN", "VERB", "DET"]]


def test_the_same_text_gives_the_same_file():
    assert train(sentences(1, 10), PROFILE).to_bytes() == train(sentences(1, 10), PROFILE).to_bytes()


def test_rules_reorder_insert_and_retag():
    sentence = [("dog", "NOUN"), ("big", "ADJ"), ("barked", "VERB")]
    rules = "NOUN ADJ -> 2 1\n*ed/VERB -> did/AUX 1/X"
    assert rewritten([sentence], rules) == [
        [("big", "ADJ"), ("dog", "NOUN"), ("did", "AUX"), ("barked", "X")]
    ]
    with pytest.raises(LexappError, match="line 2"):
        rewritten([sentence], "NOUN -> 1\nNOUN ADJ")


def test_cognates_are_found_across_the_pairs_letters():
    assert cognates(["kitab"], ["qitap", "other"], Pair(letters={"q": "k"}))["kitab"] == ["qitap"]


def test_a_pair_is_checked_but_a_newer_projects_keys_are_passed_over():
    for data in ({"tags": ["a"]}, {"rulez": ""}, {"version": 99}):
        with pytest.raises(LexappError):
            Pair.from_data(data)
    assert Pair.from_stored({"version": 99, "source": "fa", "later": 1}) == Pair("fa")


def test_a_guessed_lemma_keeps_the_letters_that_folding_drops():
    tagger = train(sentences(1, 60), PROFILE)
    assert tagger.analyse([["le", "z\u00adunomen"]])[0][1].lemma == "z\u00adu"
