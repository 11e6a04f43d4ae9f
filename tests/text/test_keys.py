"""Search keys and alphabetical order."""

from functools import cache
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexapp.text import Profile
from tests.properties import any_text, quick

profile_of = cache(Profile.for_language)
profiles = st.sampled_from(["en", "fa", "ps", "tr", "nso", "xx"]).map(profile_of)


@quick
@given(profiles, any_text)
def test_a_key_is_its_own_key(profile, text):
    for key in (profile.normalise, profile.fold, profile.loose):
        assert key(key(text)) == key(text)


@quick
@given(profiles, any_text)
def test_a_coarser_key_joins_all_that_a_finer_one_does(profile, text):
    assert profile.fold(profile.normalise(text)) == profile.fold(text)
    assert profile.loose(profile.fold(text)) == profile.loose(text)


@quick
@given(profiles, any_text)
def test_composed_and_decomposed_letters_are_one(profile, text):
    assert profile.normalise(normalize("NFD", text)) == profile.normalise(normalize("NFC", text))


@quick
@given(
    profiles, st.text("abšéكيکیهİI", max_size=8), st.integers(0, 8), st.sampled_from("\xad\u0640\u064e\u200f")
)
def test_soft_hyphens_tatweel_and_vowel_marks_never_count(profile, word, place, mark):
    assert profile.normalise(word[:place] + mark + word[place:]) == profile.normalise(word)


@pytest.mark.parametrize(
    ("code", "written", "normal", "folded", "loose"),
    [
        ("en", "Café’s", "Café's", "café's", "cafe's"),
        ("en", "ﬁＮe", "fiNe", "fine", "fine"),
        ("xx", "Straße\xa0۳", "Straße ۳", "straße ۳", "strasse 3"),
        ("xx", "ΟΔΌΣ", "ΟΔΌΣ", "οδόσ", "οδοσ"),
        ("xx", "किताब", "किताब", "किताब", "किताब"),
        ("tr", "IŞIK İz", "IŞIK İz", "ışık iz", "isik iz"),
        ("az", "IZ", "IZ", "ız", "iz"),
        ("af", "ŉ", "'n", "'n", "'n"),
    ],
)
def test_the_three_keys(code, written, normal, folded, loose):
    profile = profile_of(code)
    found = profile.normalise_all([written]) + profile.fold_all([written]) + profile.loose_all([written])
    assert found == [normal, folded, loose]


def test_a_rule_about_plain_letters_holds_for_plain_text():
    profile = profile_of("xx").with_rules(same_letters={"v": "u"}, ignored_characters="'")
    assert profile.fold("Vniv'ersvs") == "uniuersus"


def places_in(alphabet, word):
    """The slow way: take the longest letter that fits, again and again."""
    places = []
    while word:
        letter = max((letter for letter in alphabet if word.startswith(letter)), key=len)
        places.append(alphabet.index(letter))
        word = word[len(letter) :]
    return places


@quick
@given(
    st.permutations(["a", "c", "h", "n", "g", "š", "ch", "ng", "ngh"]),
    st.lists(st.text("achngš", min_size=1, max_size=5), max_size=12),
)
def test_order_is_that_of_the_users_alphabet(alphabet, words):
    profile = profile_of("xx").with_rules(alphabet=alphabet)
    assert sorted(words, key=profile.sort_key) == sorted(words, key=lambda word: places_in(alphabet, word))
    assert list(map(profile.initial, words)) == [alphabet[places_in(alphabet, word)[0]] for word in words]


@quick
@given(profiles, st.lists(any_text, max_size=6, unique=True))
def test_different_words_never_tie(profile, words):
    assert len(set(profile.sort_keys(words))) == len(words)


def test_letters_count_before_accents_and_accents_before_case():
    words = ["!", "2", "co op", "cob", "co-op", "cote", "Cote", "côte", "cotes", "zoo", "ωμέγα"]
    assert sorted(words, key=profile_of("xx").sort_key) == words


@pytest.mark.parametrize(
    ("word", "letter"), [("Élan", "e"), ("ệm", "ê"), ("-ing", "i"), ("3D", "#"), ("…", "#"), ("Ωμέγα", "ω")]
)
def test_the_letter_that_a_word_files_under(word, letter):
    assert profile_of("xx").with_rules(alphabet="a e ê i m").initial(word) == letter
