import pytest

from lexapp.text import Profile, bundled_languages


@pytest.mark.parametrize("code", bundled_languages())
def test_a_profile_can_be_stored(code):
    profile = Profile.for_language(code)
    assert Profile.from_data(profile.to_data()).fingerprint == profile.fingerprint


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("nso", "sa se sz ša ta"),
        ("tr", "cam çay ılık iki"),
        ("fa", "باد پدر تاب ژاله گل وام هوا"),
        ("xx", "a é Ez f"),
    ],
)
def test_alphabetical_order(code, words):
    assert sorted(set(words.split()), key=Profile.for_language(code).sort_key) == words.split()


@pytest.mark.parametrize(
    ("code", "one", "other", "same"),
    [
        ("fa", "كتابي", "کتابی", True),
        ("ps", "سړی", "سړي", False),
        ("tr", "IRMAK", "ırmak", True),
        ("nso", "s\u030c", "Š", True),
        ("nso", "s", "š", False),
    ],
)
def test_which_spellings_are_one(code, one, other, same):
    fold = Profile.for_language(code).fold
    assert (fold(one) == fold(other)) is same


def test_northern_sotho_concords_do_not_swallow_other_tags():
    assert list(map(Profile.for_language("nso").universal_tag, ["CO1", "CONJ", "COP_V"])) == [
        "PART",
        "CCONJ",
        "AUX",
    ]
