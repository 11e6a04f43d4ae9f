"""What every reader yields: whole sentences, as arrays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Column:
    """One attribute of a run of tokens. Token i has the value `values[ids[i]]`; values are distinct."""

    values: Sequence[str]
    ids: NDArray[np.int32]


@dataclass(frozen=True)
class TextStart:
    """A text that begins at a sentence of a batch, and runs on until the next one begins."""

    sentence: int
    name: str
    metadata: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Batch:
    """Up to about a million tokens, in whole sentences. Positions count from the batch's first token."""

    # "word" always; "tag", "lemma" and further columns where the source has them.
    columns: Mapping[str, Column]
    # The position at which each sentence starts, closed by the number of tokens.
    bounds: NDArray[np.int64]
    # Whether a space follows each token.
    space_after: NDArray[np.bool_]
    texts: Sequence[TextStart] = ()
    # Where the written text is not the words joined by those spaces. Position -> what stands after
    # that token instead of one space or none (two spaces, a no-break space, a direction mark).
    gaps: Mapping[int, str] = field(default_factory=dict)
    # Start -> (end, the form as written) of tokens that are written as one word: a CoNLL-U multiword
    # token, or a stem and its clitic. Search finds them whole or by their parts.
    wholes: Mapping[int, tuple[int, str]] = field(default_factory=dict)


# Takes the words and sentence bounds of a batch; gives its "tag" and, if it can, "lemma" columns.
Annotator = Callable[[Column, NDArray[np.int64]], Mapping[str, Column]]
