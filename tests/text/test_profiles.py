import pickle

import pytest

from lexapp.errors import LexappError
from lexapp.text import Profile, bundled_languages
from lexapp.text.decoding import decode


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


def later_data():
    data = Profile.for_language("nso").to_data()
    data["text"]["tone_marks"] = ["\u0301"]
    return data | {"version": 2, "dialect": "Pedi", "speech": {"voice": "low"}}


def test_a_later_versions_profile_works_and_keeps_what_is_not_understood():
    profile = Profile.from_data(later_data())
    assert profile.fingerprint == Profile.for_language("nso").fingerprint
    assert profile.to_data() == later_data()
    assert pickle.loads(pickle.dumps(profile)).to_data() == later_data()
    expected = later_data()
    expected["text"]["alphabet"] = ["b", "a"]
    assert profile.with_rules(alphabet="b a").to_data() == expected


@pytest.mark.parametrize(
    "data", [[], {"code": "en"}, {"version": 1}, {"version": 1, "code": "en", "evidence": "none"}]
)
def test_other_data_is_no_profile(data):
    with pytest.raises(LexappError, match="not a language profile"):
        Profile.from_data(data)


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ({"alfabet": "a b"}, "no rule “alfabet”"),
        ({"name": 3}, "“name”: this must be text"),
        ({"right_to_left": "yes"}, "“right to left”: this must be true or false"),
        ({"alphabet": [1]}, "list of text"),
        ({"alphabet": list(map(str, range(3001)))}, "at most 3,000 letters"),
        ({"same_letters": ["a"]}, "table of text"),
        ({"same_letters": {"ae": "æ"}}, "“ae” is not one"),
        ({"tag_mapping": {"N": "NAME"}}, "“NAME” is not a universal tag"),
        ({"clitics": ["(s"]}, "“\\(s” cannot be used"),
        ({"clitics": ["(?i)s"]}, "has flags"),
        ({"clitics": ["s{5000}"]}, "too large"),
        ({"headword_rules": [{"pattern": "a"}]}, "each with a pattern and a replacement"),
        ({"headword_rules": [{"pattern": "a", "replacement": "\\2"}]}, "cannot be used"),
    ],
)
def test_a_wrong_rule_is_named(rules, complaint):
    with pytest.raises(LexappError, match=complaint):
        Profile.for_language("xx").with_rules(**rules)


def test_a_pattern_that_never_ends_is_stopped(monkeypatch):
    for module in ("clitics", "headwords"):
        monkeypatch.setattr(f"lexapp.text.{module}.PATTERN_TIMEOUT", 0.01)
    endless = "(a|aa)+(?<=b)"
    profile = Profile.for_language("xx").with_rules(
        proclitics=[endless], headword_rules=[{"pattern": endless, "replacement": ""}]
    )
    for use in (profile.words, profile.headword_forms):
        with pytest.raises(LexappError, match="takes too long"):
            use("a" * 55)


def test_only_rules_for_keys_and_order_change_the_fingerprint():
    profile = Profile.for_language("en")
    assert profile.with_rules(abbreviations="Dr").fingerprint == profile.fingerprint
    assert profile.with_rules(alphabet="b a").fingerprint != profile.fingerprint


@pytest.mark.parametrize(
    ("typed", "code", "right_to_left"),
    [
        ("FAS", "fa", True),
        ("fa_IR", "fa", True),
        ("fa-Latn", "fa", False),
        ("fa-fonipa", "fa", False),
        ("ms-Arab", "ms", True),
        ("ur", "ur", True),
        ("qaa", "qaa", False),
    ],
)
def test_a_code_finds_its_profile_and_direction(typed, code, right_to_left):
    profile = Profile.for_language(typed)
    assert (profile.code, profile.right_to_left) == (code, right_to_left)


@pytest.mark.parametrize(
    ("headword", "tag", "spellings"),
    [
        ("dic·tion·ar·y²", None, ["dictionary"]),
        ("-ness", None, ["ness"]),
        ("colo(u)r", None, ["color", "colour"]),
        ("bank (of a river)", None, ["bank", "bank of a river"]),
        ("to look after sb", "VERB", ["to look after sb", "look after sb", "to look after"]),
        ("to date", "ADV", ["to date"]),
        ("-", None, ["-"]),
    ],
)
def test_the_spellings_of_a_headword(headword, tag, spellings):
    assert Profile.for_language("en").headword_forms(headword, tag) == spellings


def test_a_persian_infinitive_leads_to_its_stems_or_to_its_forms():
    forms = Profile.for_language("fa").headword_forms
    assert "رفت" in forms("رفتن", "VERB")
    assert {"رفتم", "می\u200cروم"} <= set(forms("رفتن", "VERB", lemmatised=False)) - set(
        forms("رفتن", "VERB")
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_bytes_are_decoded(encoding):
    text = "Le café est très chaud, et la crème brûlée est déjà prête pour le dîner."
    assert decode(text.encode(encoding)) == text


def test_bytes_that_are_not_text_are_refused():
    with pytest.raises(LexappError, match="not a text file"):
        decode(bytes(range(32)) * 20)
    with pytest.raises(LexappError, match="line 2 is not UTF-8"):
        decode("é\n".encode("utf-8-sig") + b"\xff")
    with pytest.raises(LexappError, match="line 51 is not UTF-8"):
        decode("Tšhelete e fedile.\n".encode() * 50 + "Un café noir.".encode("cp1252"))
