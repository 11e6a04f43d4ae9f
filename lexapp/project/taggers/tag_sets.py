"""A language's tag set, and what the dictionary knows of its words in those tags."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from lexapp.dictionary import Dictionary
from lexapp.dictionary.schema import HEADED
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.tags import chosen_tags, tags_for, universal_tag, word_classes
from lexapp.text import Profile
from lexapp.text.rules import UNIVERSAL_TAGS

if TYPE_CHECKING:
    from lexapp.tagging.induction import Knowledge


def tag_set(profile: Profile) -> list[str]:
    return str(profile.section("tagging").get("tags", "")).split() or list(UNIVERSAL_TAGS)


def own_tag_set(language: str) -> list[str]:
    """That which comes with the language's profile, if it has one besides the universal tags."""
    profile = Profile.for_language(language)
    return [tag for tag in tag_set(profile) if profile.section("tagging").get("tags")]


def use_tag_set(dictionary: Dictionary, language: str, tags: list[str]) -> None:
    profile = dictionary.profile(language)
    dictionary.put_profile(
        language, profile.with_section("tagging", profile.section("tagging") | {"tags": " ".join(tags)})
    )


def put_tag(
    dictionary: Dictionary, language: str, tag: str, universal: str, meaning: str, replacing: str = ""
) -> None:
    """Add a tag to the set, or give one another name."""
    if not tag or len(tag.split()) > 1:
        raise LexappError(tr("A tag is one word, such as NEG or V+go."))
    profile = dictionary.profile(language)
    section, tags = profile.section("tagging"), [tag if old == replacing else old for old in tag_set(profile)]
    section["tags"] = " ".join(dict.fromkeys([*tags, tag]))
    section["meanings"] = section.get("meanings", {}) | {tag: meaning}
    section["affix_rules"] = [
        rule | {"tag": tag} if rule.get("tag") == replacing else rule
        for rule in section.get("affix_rules", [])
    ]
    starter: dict[str, str] = {}
    for listed, words in section.get("starter", {}).items():
        key = " ".join(tag if old == replacing else old for old in listed.split())
        starter[key] = f"{starter.get(key, '')} {words}".strip()
    profile = profile.with_section("tagging", section | {"starter": starter})
    dictionary.put_profile(
        language,
        profile.with_rules(tag_mapping={**profile.tag_mapping, tag: universal}) if universal else profile,
    )


def shortlists(dictionary: Dictionary, language: str) -> dict[str, list[str]]:
    """Folded word -> the tags that the starter list and the dictionary allow it, the likeliest first."""
    profile, chosen = dictionary.profile(language), chosen_tags(dictionary, language)
    tags = tag_set(profile)
    universal, meant = {tag: profile.universal_tag(tag) or "" for tag in tags}, dict[str, list[str]]()
    found: dict[str, list[str]] = {}
    for listed, words in profile.section("tagging").get("starter", {}).items():
        own = [tag if tag in universal else profile.universal_tag(tag) for tag in listed.split()]
        usable = [tag for tag in dict.fromkeys(own) if tag in universal and tag]
        found |= {word: list(usable) for word in profile.fold_all(words.split())}
    for word, names in word_classes(dictionary, language).items():
        for name in set(names) - set(meant):
            meant[name] = tags_for(name, universal, chosen) if name in chosen else _plainest(name, universal)
        for spelling in {
            profile.fold(word),
            *profile.fold_all(profile.headword_forms(word, lemmatised=False)[:1]),
        }:
            found[spelling] = list(
                dict.fromkeys([*found.get(spelling, ()), *(tag for name in names for tag in meant[name])])
            )
    return {word: own for word, own in found.items() if own}


def _plainest(part_of_speech: str, universal: Mapping[str, str]) -> list[str]:
    """Of several tags for a class, a headword has the first: V, not V+go."""
    fitting = tags_for(part_of_speech, universal, {})
    exact = [tag for tag in fitting if tag.casefold() == part_of_speech.strip(". ").casefold()]
    return (exact or [tag for tag in fitting if universal[tag] == universal_tag(part_of_speech)] or fitting)[
        :1
    ]


def knowledge_of(dictionary: Dictionary, language: str) -> tuple["Knowledge", dict[str, str]]:
    """And the lemma of each folded headword and inflected form."""
    from lexapp.tagging.induction import Knowledge, ranked_odds

    profile, schema, lemmas = dictionary.profile(language), dictionary.schema, dict[str, str]()
    for entry in dictionary.entries(dictionary.index.ids(language)):
        for head in schema.below(entry, *HEADED):
            if spellings := profile.headword_forms(schema.headword(head), lemmatised=False):
                lemmas |= {
                    profile.fold(node.text.strip()): spellings[0]
                    for node in schema.having(head, "form")
                    if profile.fold(node.text.strip()) not in lemmas
                }
                lemmas[profile.fold(spellings[0])] = spellings[0]
    tags = tag_set(profile)
    listed = {word: ranked_odds(own) for word, own in shortlists(dictionary, language).items()}
    return Knowledge(tags, {tag: profile.universal_tag(tag) or "" for tag in tags}, listed), lemmas
