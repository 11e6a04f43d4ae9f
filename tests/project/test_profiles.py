from lexapp.progress import silent
from lexapp.project.profiles import changed_profile, sample_text, store_profiles, try_out
from tests.dictionary.making import LABEL, add, contents, node, sense


def test_rules_are_tried_on_the_users_own_text_and_then_stored(project):
    dictionary = project.dictionary
    add(dictionary, "ab", sense("first", node("example", "Ab ba.")))
    add(dictionary, "ba")
    assert changed_profile(dictionary, "en", {"name": "English"}) is None
    profile = changed_profile(dictionary, "en", {"alphabet": ["b", "a"]})
    trial = try_out(profile, sample_text(dictionary, "en"))
    assert (trial.sentences[0], trial.in_order[0]) == (["Ab", "ba", "."], "ba")
    store_profiles(LABEL, {"en": profile}, project, silent)
    assert contents(dictionary)[0] == ["ba"]
