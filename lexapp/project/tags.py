"""How the dictionary's parts of speech join the tags of a corpus or tagger."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from lexapp.dictionary import Dictionary
from lexapp.dictionary.kinds import TAGS
from lexapp.dictionary.schema import HEADED

# Universal tag -> what dictionaries call it.
_NAMES = {
    "PROPN": "proper noun, proper name, prop n, propn, nprop, n prop, pn, name",
    "AUX": "auxiliary verb, auxiliary, aux, aux v, modal, modal verb, copula, cop",
    "NOUN": "noun, n, nn, subst, substantive, nom, leina, kata nama, nomina, nomino, ibizo, "
    "isim, اسم, نوم, s nw",
    "VERB": "verb, v, vb, vt, vi, vtr, vintr, lediri, kata kerja, verba, kitenzi, isenzo, "
    "fiil, ww, فعل, مصدر",
    "ADJ": "adjective, adj, a, lehlaodi, kata sifat, adjektiva, kivumishi, sıfat, b nw, صفت",
    "ADV": "adverb, adv, lehlathi, adverbia, kielezi, zarf, bw, قید",
    "PRON": "pronoun, pron, pro, lešala, kata ganti, zamir, vnw, ضمیر",
    "ADP": "preposition, prep, postposition, postp, adposition, adp, kata sendi, حرف اضافه",
    "CCONJ": "conjunction, conj, cconj, connective, lekopanyi, kata hubung, حرف ربط",
    "SCONJ": "subordinating conjunction, subordinator, complementizer, sconj",
    "DET": "determiner, det, article, art, demonstrative, dem, quantifier",
    "NUM": "numeral, num, number, cardinal, kata bilangan, عدد",
    "PART": "particle, part, prt, partikel",
    "INTJ": "interjection, interj, intj, exclamation, excl, lelahlelwa, kata seru, صوت",
}
_UNIVERSAL = {name: tag for tag, names in _NAMES.items() for name in names.split(", ")}
# Dictionaries seldom make these distinctions, which treebanks do.
_WIDER = {"VERB": ("VERB", "AUX"), "CCONJ": ("CCONJ", "SCONJ")}


def universal_tag(part_of_speech: str) -> str:
    """The universal tag that a name such as "n.", "Verb" or "transitive verb" stands for, or nothing."""
    words = re.findall(r"[^\W\d_]+", part_of_speech.casefold())
    # A whole name first, then its longest known word: "verbal noun" is a noun, and "v. tr." a verb.
    candidates = [" ".join(words), " ".join(words[:2]), *sorted(words, key=len, reverse=True)]
    return next((_UNIVERSAL[name] for name in candidates if name in _UNIVERSAL), "")


def chosen_tags(dictionary: Dictionary, language: str) -> dict[str, list[str]]:
    """The user's own mapping from parts of speech to tags."""
    return dictionary.read(TAGS, language) or {}


def choose_tags(dictionary: Dictionary, language: str, mapping: Mapping[str, Iterable[str]]) -> None:
    dictionary.write(TAGS, language, {name: list(tags) for name, tags in mapping.items()})


def tags_for(part_of_speech: str, universal: Mapping[str, str], chosen: Mapping[str, list[str]]) -> list[str]:
    """Which of a corpus's tags a part of speech means. `universal` gives each tag's universal one."""
    if part_of_speech in chosen:
        return [tag for tag in chosen[part_of_speech] if tag in universal]
    meant = universal_tag(part_of_speech)
    wanted = _WIDER.get(meant, (meant,)) if meant else ()
    name = part_of_speech.strip(". ").casefold()
    return [
        tag
        for tag, its in universal.items()
        if (its or universal_tag(tag)) in wanted or tag.casefold() == name
    ]


def word_classes(dictionary: Dictionary, language: str) -> dict[str, list[str]]:
    """Each headword, variant and inflected form, with its parts of speech, the one of most senses first."""
    schema = dictionary.schema
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in dictionary.entries(dictionary.index.ids(language)):
        for head in schema.below(entry, *HEADED):
            weights = dict.fromkeys(schema.parts_of_speech(head), 1 + len(schema.having(head, "sense")))
            for node in schema.having(head, "headword", "variant", "form"):
                if weights and node.text.strip():
                    found[node.text.strip()].update(weights)
    return {word: [name for name, _ in counts.most_common()] for word, counts in found.items()}
