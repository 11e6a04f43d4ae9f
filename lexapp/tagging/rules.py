"""Affix rules: a profile's guesses at the tags of unknown words."""

from collections.abc import Sequence

import numpy as np

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.tagging.hashing import Ints, Spellings
from lexapp.text.profile import Profile


class AffixRules:
    """The longest affix that fits decides, and of equal ones the first. Two letters must be left over.
    A rule whose tag the tagger lacks gives that tag's universal tag, or else is left out."""

    def __init__(self, profile: Profile, tag_names: Sequence[str]) -> None:
        self._rules: list[tuple[str, bool, int]] = []
        rules = profile.section("tagging").get("affix_rules", [])
        for place, rule in enumerate(rules if isinstance(rules, list) else [None], 1):
            if not isinstance(rule, dict) or not all(
                isinstance(rule.get(key, default), str)
                for key, default in (("tag", None), ("prefixes", ""), ("suffixes", ""))
            ):
                raise LexappError(
                    tr(
                        "Affix rule {place} of the {name} profile needs a tag, and its "
                        "prefixes or suffixes with "
                        "spaces between them.",
                        place=place,
                        name=profile.name,
                    )
                )
            tag = rule["tag"] if rule["tag"] in tag_names else profile.universal_tag(rule["tag"])
            if tag in tag_names:
                for side in ("suffixes", "prefixes"):
                    affixes = filter(None, profile.fold_all(rule.get(side, "").split()))
                    self._rules += [(affix, side == "prefixes", tag_names.index(tag)) for affix in affixes]
        self._rules.sort(key=lambda rule: -len(rule[0]))

    def __len__(self) -> int:
        return len(self._rules)

    def tags(self, words: Spellings) -> Ints:
        """The tag of each folded word, or -1."""
        tags = np.full(len(words.lengths), -1)
        for affix, at_start, tag in reversed(self._rules):
            ends = words.prefix(len(affix)) if at_start else words.suffix(len(affix))
            tags[(ends == Spellings.of([affix]).whole) & (words.lengths >= len(affix) + 2)] = tag
        return tags
