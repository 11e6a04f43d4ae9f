import pytest

from lexapp.dictionary import Node
from lexapp.project.tags import choose_tags, chosen_tags, tags_for, universal_tag, word_classes


@pytest.mark.parametrize(
    ("name", "tag"),
    [("n.", "NOUN"), ("Verb", "VERB"), ("v. tr.", "VERB"), ("verbal noun", "NOUN"), ("Proper Noun", "PROPN"),
     ("auxiliary verb", "AUX"), ("n. 5/6", "NOUN"), ("فعل", "VERB"), ("ideophone", "")],
)  # fmt: skip
def test_usual_names_map_unaided(name, tag):
    assert universal_tag(name) == tag


def test_the_users_mapping_wins():
    universal = {"N05": "NOUN", "N06": "NOUN", "V": "VERB", "IDEO": ""}
    assert tags_for("noun", universal, {}) == ["N05", "N06"]
    assert tags_for("ideo.", universal, {}) == ["IDEO"]
    assert tags_for("noun", universal, {"noun": ["N05"]}) == ["N05"]


def test_forms_share_their_entrys_parts_of_speech(project):
    project.add_entry("work", "noun")
    verb = project.add_entry("work", "verb")
    with project.dictionary.transaction("Form"):
        project.dictionary.put(verb.inserted(verb.id, Node.new("form", "worked")))
    assert word_classes(project.dictionary, "en") == {"work": ["noun", "verb"], "worked": ["verb"]}


def test_chosen_tags_are_kept_by_language(project):
    with project.dictionary.transaction("Tags"):
        choose_tags(project.dictionary, "en", {"noun": ("N05", "N06")})
    assert chosen_tags(project.dictionary, "en") == {"noun": ["N05", "N06"]}
    assert chosen_tags(project.dictionary, "af") == {}
