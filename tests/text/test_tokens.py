"""Words, sentences and line ends. The texts are model-written."""

import sys
import textwrap

import pytest
from hypothesis import given

from lexapp.errors import LexappError
from lexapp.readers import try_out
from lexapp.text.affixes import JOINED_SPACE
from lexapp.text.lines import unwrap
from tests.properties import any_text, awkward_text, quick
from tests.text.test_keys import profile_of, profiles


@pytest.mark.parametrize(
    ("code", "text", "tokens"),
    [
        ("en", "She wouldn't've gone.", "She|would|n't|'ve|gone|."),
        ("en", "I cannot, it’s John's", "I|can|not|,|it|’s|John|'s"),
        ("en", "well-known anti-war child-ish", "well|-|known|anti-war|child-ish"),
        ("en", "2019-04-01 555-1234 3.14 1,000 10:30", "2019-04-01|555-1234|3.14|1,000|10:30"),
        ("en", "Dr. J. Smith, Ph.D., of the U.S.", "Dr.|J.|Smith|,|Ph.D.|,|of|the|U.S."),
        (
            "en",
            "(see www.example.org/a, or a.b@example.org)",
            "(|see|www.example.org/a|,|or|a.b@example.org|)",
        ),
        ("en", "C++ and AT&T... really?! :-)", "C++|and|AT&T|...|really|?!|:-)"),
        ("af", "Dit is 'n ma-hulle", "Dit|is|'n|ma-hulle"),
        ("fr", "L'homme qu’il voit", "L'|homme|qu’|il|voit"),
        ("fa", "کتاب ها را می خوانم", "کتاب\u200cها|را|می\u200cخوانم"),
        ("xx", "किताब, 👍🏽", "किताब|,|👍🏽"),
    ],
)
def test_words(code, text, tokens):
    assert profile_of(code).words(text) == tokens.split("|")


def test_a_sign_can_be_declared_a_letter():
    assert profile_of("xx").words("!kung") == ["!", "kung"]
    assert profile_of("xx").with_rules(word_characters="!'").words("!kung ma’") == ["!kung", "ma’"]


def test_some_clitics_are_cut_only_from_a_known_stem():
    profile = profile_of("xx").with_rules(stem_clitics=["ku"]).with_section("morphology", {"stems": "rumah"})
    assert profile.words("Rumahku buku") == ["Rumah", "ku", "buku"]


def test_an_affix_that_is_also_a_word_is_joined_where_its_tree_says():
    morphology = {"verbs": "run", "trees": {"re": ["after in verbs", True, False]}}
    profile = profile_of("xx").with_rules(prefixes=["re"]).with_section("morphology", morphology)
    assert profile.words("re run re cat") == ["re\u200crun", "re", "cat"]
    with pytest.raises(LexappError, match="decision tree for “re”"):
        profile.with_section("morphology", {"trees": {"re": ["broken"]}}).words("re run")


def test_without_a_dictionary_each_character_of_an_unspaced_script_is_a_token(monkeypatch):
    monkeypatch.setitem(sys.modules, "icu4py.breakers", None)
    assert profile_of("zh").words("我爱abc书。") == ["我", "爱", "abc", "书", "。"]


@quick
@given(profiles, any_text)
def test_splitting_a_chunk_loses_nothing(profile, text):
    chunk = "".join(text.replace(JOINED_SPACE, "").split())
    before, words = profile.tokeniser.split(chunk)
    assert before + "".join(word.written + word.after for word in words) == chunk
    assert all(word.tokens and all(word.tokens) for word in words)


@quick
@given(profiles, awkward_text)
def test_a_query_is_split_as_a_corpus_is(profile, text):
    text = " ".join(text.split())
    read = [token[0] for sentence in try_out(text, profile).tokens for token in sentence]
    assert read == profile.words(text)


@quick
@given(profiles, awkward_text)
def test_sentences_are_stretches_of_the_text_as_written(profile, text):
    rest = text
    for sentence in try_out(text, profile).sentences:
        skipped, found, rest = rest.partition(sentence)
        assert found and not any(map(str.isalnum, skipped))
    assert not any(map(str.isalnum, rest))


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("en", ["Dr. Smith met J. Doe at No. 5 today.", "It rained!", "Did it?"]),
        ("en", ["He said, “Go home.”", "She left (quickly)."]),
        ("en", ["“Why?” she asked.", "Nobody knew…", "Then it ended."]),
        ("en", ["They sell pens, ink, etc.", "The shop of Acme Inc. Holdings is shut."]),
        ("en", ["1. Wash the rice.", "It costs 3.50 a bag."]),
        ("en", ["it rained.", "we stayed in."]),
        ("zu", ["Wafika izolo.", "uMandela wakhuluma."]),
        ("fa", ["«کجا رفتی؟» پرسید.", "او رفت."]),
        ("hi", ["वह घर गया।", "मैं आया।"]),
    ],
)
def test_sentences(code, sentences):
    assert try_out(" ".join(sentences), profile_of(code)).sentences == sentences


PARAGRAPH = (
    "The river rose in the night and by morning the lower fields were under water, so the farmers of "
    "Tzaneen drove their cattle up to the ridge. Nobody had seen such a flood in forty years of farming."
)


@pytest.mark.parametrize("width", [30, 50, 72])
def test_wrapped_lines_are_joined_but_headings_stay_apart(width):
    wrapped = textwrap.fill(PARAGRAPH, width)
    assert unwrap(f"Floods\n{wrapped}\n\n{wrapped}") == f"Floods\n{PARAGRAPH}\n{PARAGRAPH}"


@pytest.mark.parametrize(
    "text", ["Eggs\nMilk\nBread", "one line\nanother line", "It rained.\nWe left.", "Buy these,\n• eggs."]
)
def test_lines_that_do_not_run_on_stay_apart(text):
    assert unwrap(text) == text


@pytest.mark.parametrize(
    ("text", "joined"),
    [
        ("The govern-\nment fell.", "The government fell."),
        ("The govern\xad\nment fell.", "The government fell."),
        ("A co-op is a co-\nop here.", "A co-op is a co-op here."),
        ("Dia ada anak-\nanak kecil.", "Dia ada anak-anak kecil."),
    ],
)
def test_a_word_broken_at_a_line_end_is_mended(text, joined):
    assert unwrap(text) == joined
