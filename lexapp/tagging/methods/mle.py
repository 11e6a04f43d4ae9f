"""The baseline: each word gets its commonest tag."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress
from lexapp.tagging.hashing import Floats
from lexapp.tagging.lexicon import TagLexicon, word_lexicon
from lexapp.tagging.methods import Allowed, Guesses, by_form, shares
from lexapp.tagging.settings import TrainingSettings
from lexapp.tagging.tokens import Gold, Tokens


@dataclass(frozen=True)
class Mle:
    lexicon: TagLexicon
    # The odds of each tag for an unknown word.
    unknown: Floats

    @classmethod
    def train(cls, gold: Gold, settings: TrainingSettings, progress: Progress) -> Self:
        lexicon = word_lexicon(gold, gold.tokens.keys)
        rarest = np.flatnonzero(lexicon.totals == lexicon.totals[1:].min())
        unknown = np.bincount(lexicon.ranked(rarest), minlength=len(gold.tag_names)).astype(np.float32)
        if settings.unknown_tag is not None:
            if settings.unknown_tag not in gold.tag_names:
                raise LexappError(
                    tr(
                        "Unknown words cannot get the tag {unknown_tag}, which the tagged text "
                        "does not have. "
                        "Its tags are: {tags}.",
                        unknown_tag=settings.unknown_tag,
                        tags=", ".join(sorted(gold.tag_names)),
                    )
                )
            unknown[gold.tag_names.index(settings.unknown_tag)] = unknown.max() + 1
        return cls(lexicon, unknown)

    def guess(self, tokens: Tokens, allowed: Allowed) -> Guesses:
        rows = self.lexicon.find(tokens.keys)
        counts = self.lexicon.table(rows, len(self.unknown))
        counts[rows == 0] = self.unknown
        return by_form(tokens, shares(counts, allowed))
