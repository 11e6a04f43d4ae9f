"""What a query means, whichever notation it was written in. Programs may build these directly."""

from dataclasses import dataclass, field

from lexapp.corpus.lexicon import Level

# Limits, far above what anyone types.
LONGEST_QUERY = 50_000
DEEPEST_NESTING = 50
MOST_REPEATS = 1000


@dataclass(frozen=True)
class Value:
    """The attribute matches the regular expression, whole. The positions are places in the query."""

    attribute: str
    pattern: str
    level: Level = Level.EXACT
    position: int = field(default=0, compare=False)
    attribute_position: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Not:
    condition: "Condition"


@dataclass(frozen=True)
class AllOf:
    conditions: tuple["Condition", ...]


@dataclass(frozen=True)
class AnyOf:
    conditions: tuple["Condition", ...]


Condition = Value | Not | AllOf | AnyOf


@dataclass(frozen=True)
class Token:
    """One token; any token if there is no condition."""

    condition: Condition | None = None


@dataclass(frozen=True)
class Whole:
    """Tokens written as one word, whose written form matches `form` and some part of which matches `part`."""

    form: Value | None = None
    part: Condition | None = None


@dataclass(frozen=True)
class Edge:
    """The start or the end of a sentence."""

    start: bool


@dataclass(frozen=True)
class Series:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Choice:
    options: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    body: "Pattern"
    least: int
    most: int | None


Pattern = Token | Whole | Edge | Series | Choice | Repeat


@dataclass(frozen=True)
class QueryTree:
    """`within` are conditions on the metadata of the text that a match lies in."""

    pattern: Pattern
    within: tuple[Condition, ...] = ()
