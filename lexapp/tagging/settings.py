"""The choices a user can make about training."""

from dataclasses import dataclass, field

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.tagging.tagsets import Reduction

METHODS = ("crf", "maxent", "tnt", "memory", "mle", "bayes", "knn")
AFFIXES = ("prefix", "suffix", "circumfix")


@dataclass(frozen=True)
class TrainingSettings:
    method: str = "crf"
    reduction: Reduction = field(default_factory=Reduction)
    # Let the profile's affix rules decide the tags of unknown words.
    affix_rules: bool = False
    # mle: the tag of unknown words; by default the commonest among rare words.
    unknown_tag: str | None = None
    # tnt: trigram counts above this are cut down to it.
    trigram_cap: int | None = None
    # bayes and knn: which ends of a word count, and how many letters of each.
    affix: str = "circumfix"
    affix_length: int = 5
    neighbours: int = 1
    # crf and maxent: passes over the text; by default, as many as suit its size.
    passes: int | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise LexappError(
                tr(
                    "There is no method called “{name}”. Choose from: {names}.",
                    name=self.method,
                    names=", ".join(METHODS),
                )
            )
        if self.affix not in AFFIXES:
            raise LexappError(
                tr(
                    "There is no kind of affix called “{name}”. Choose from: {names}.",
                    name=self.affix,
                    names=", ".join(AFFIXES),
                )
            )
        if not 1 <= self.affix_length <= 5:
            raise LexappError(tr("The affix length must be from 1 to 5."))
        if any(n is not None and n < 1 for n in (self.neighbours, self.trigram_cap, self.passes)):
            raise LexappError(
                tr("The number of neighbours, the trigram cap and the passes must be at least 1.")
            )

    @property
    def letters(self) -> tuple[int, int]:
        """How many first and last letters bayes and knn see."""
        first = 0 if self.affix == "suffix" else self.affix_length
        last = 0 if self.affix == "prefix" else self.affix_length
        return first, last
