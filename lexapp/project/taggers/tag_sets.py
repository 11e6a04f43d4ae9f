"""A language's tag set, and what the dictionary knows of its words in those tags."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from lexapp.dictionary import Dictionary
from lexapp.dictionary.schema import HEADED
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.tags import chosen_tags, tags_for, universal_tag, word_classes
from lexapp.text import Profile
from lexapp.text.rules import UNIVERSAL_TAGS

if TYPE_CHECKING:
    from lexapp.project.taggers.sentences import Sentence
    from lexapp.tagging import Tagger
    from lexapp.tagging.induction import Knowledge


def tag_set(profile: Profile) -> list[str]:
    return str(profile.section("tagging").get("tags", "")).split() or list(UNIVERSAL_TAGS)


def _mostly_universal(tags: Collection[str]) -> bool:
    return 2 * sum(tag in UNIVERSAL_TAGS for tag in tags) > len(tags)


def special_tags(language: str, tagger: "Tagger | None") -> list[str]:
    """The set on offer besides the universal one: that of the language's profile, or else of its tagger."""
    if own := str(Profile.for_language(language).section("tagging").get("tags", "")).split():
        return own
    while tagger and _mostly_universal(tagger.tags):
        tagger = tagger.base
    return list(tagger.tags) if tagger else []


def working_tags(profile: Profile, tagger: "Tagger | None", done: Sequence["Sentence"]) -> list[str]:
    """The set that the user chose. Without one it is the tagger's, unless they have begun in another."""
    if profile.section("tagging").get("tags") or not tagger:
        return tag_set(profile)
    if _mostly_universal(tagger.tags):
        return list(dict.fromkeys([*UNIVERSAL_TAGS, *tagger.tags]))
    used = [tag for sentence in done for tag in sentence.tags if tag]
    return list(tagger.tags if 2 * sum(tag in tagger.tags for tag in used) >= len(used) else UNIVERSAL_TAGS)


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
    section = profile.section("tagging")
    tags = [tag if old == replacing else old for old in tag_set(profile)]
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


@dataclass(frozen=True)
class DictionaryWords:
    """What a dictionary says of its words' classes, in a form that can go to a child process."""

    # Word -> its parts of speech; and a part of speech -> the tags that the user has chosen for it.
    classes: Mapping[str, Sequence[str]]
    chosen: Mapping[str, list[str]]

    @classmethod
    def of(cls, dictionary: Dictionary, language: str) -> Self:
        return cls(word_classes(dictionary, language), chosen_tags(dictionary, language))

    def shortlists(self, profile: Profile, tags: Sequence[str]) -> dict[str, list[str]]:
        """Folded word -> the tags that the starter list and the dictionary allow it, the likeliest first."""
        universal = {tag: profile.universal_tag(tag) or "" for tag in tags}
        found: dict[str, list[str]] = {}
        for listed, words in profile.section("tagging").get("starter", {}).items():
            own = [tag if tag in universal else profile.universal_tag(tag) for tag in listed.split()]
            usable = [tag for tag in dict.fromkeys(own) if tag in universal and tag]
            found |= {word: list(usable) for word in profile.fold_all(words.split())}
        meant = {
            name: tags_for(name, universal, self.chosen)
            if name in self.chosen
            else _plainest(name, universal)
            for name in {name for names in self.classes.values() for name in names}
        }
        for word, names in self.classes.items():
            allowed = [tag for name in names for tag in meant[name]]
            for spelling in set(
                profile.fold_all([word, *profile.headword_forms(word, lemmatised=False)[:1]])
            ):
                found[spelling] = list(dict.fromkeys([*found.get(spelling, ()), *allowed]))
        return {word: own for word, own in found.items() if own}


def _plainest(part_of_speech: str, universal: Mapping[str, str]) -> list[str]:
    """Of several tags for a class, a headword has the first: V, not V+go."""
    fitting = tags_for(part_of_speech, universal, {})
    exact = [tag for tag in fitting if tag.casefold() == part_of_speech.strip(". ").casefold()]
    return (exact or [tag for tag in fitting if universal[tag] == universal_tag(part_of_speech)] or fitting)[
        :1
    ]


def knowledge_of(words: DictionaryWords, profile: Profile, tags: Sequence[str]) -> "Knowledge":
    from lexapp.tagging.induction import Knowledge, ranked_odds

    listed = {word: ranked_odds(own) for word, own in words.shortlists(profile, tags).items()}
    return Knowledge(tags, {tag: profile.universal_tag(tag) or "" for tag in tags}, listed)


def dictionary_lemmas(dictionary: Dictionary, language: str) -> dict[str, str]:
    """The lemma of each folded headword and inflected form."""
    profile, schema = dictionary.profile(language), dictionary.schema
    lemmas: dict[str, str] = {}
    for entry in dictionary.entries(dictionary.index.ids(language)):
        for head in schema.below(entry, *HEADED):
            if spellings := profile.headword_forms(schema.headword(head), lemmatised=False):
                lemmas |= {
                    profile.fold(node.text.strip()): spellings[0]
                    for node in schema.having(head, "form")
                    if profile.fold(node.text.strip()) not in lemmas
                }
                lemmas[profile.fold(spellings[0])] = spellings[0]
    return lemmas


def entry_for(dictionary: Dictionary, language: str, word: str, tag: str, lemma: str) -> tuple[str, str]:
    """The headword and the part of speech that a tagged word would have in the dictionary."""
    meant = dictionary.profile(language).universal_tag(tag)
    names = (
        name for name in dictionary.schema.for_role("pos").choices if meant and universal_tag(name) == meant
    )
    return lemma or (word if meant == "PROPN" else word.lower()), next(names, tag)
