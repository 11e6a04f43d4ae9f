"""How good a tagger is: on given text, and on held-out parts of its own training text."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.progress import Progress, silent
from lexapp.tagging.tagger import Tagger
from lexapp.tagging.tokens import Example

# Trains on some of the sentences.
Trainer = Callable[[Sequence[Example], Progress], Tagger]
Split = tuple[list[Example], list[Example]]
MOST_PLACES = 200
# Text without sentence breaks is divided into pieces this long.
LONGEST = 200


@dataclass(frozen=True)
class Tally:
    right: int = 0
    total: int = 0

    @property
    def percent(self) -> float | None:
        return round(100 * self.right / self.total, 2) if self.total else None


@dataclass(frozen=True)
class Confusion:
    right: str
    given: str
    count: int
    # The first MOST_PLACES: a sentence, and the word's place in it.
    places: list[tuple[Sequence[str], int]]


@dataclass(frozen=True)
class Score:
    overall: Tally
    # A word is known if the training text has exactly that form.
    known: Tally
    unknown: Tally
    lemma: Tally
    text_types: dict[str, Tally]
    confusions: list[Confusion]

    def summary(self) -> dict[str, float | None]:
        return {name: getattr(self, name).percent for name in ("overall", "known", "unknown", "lemma")}


def evaluate(tagger: Tagger, examples: Sequence[Example]) -> Score:
    """On the words that have one tag, reduced as the tagger's own were. Lemmas follow the tagger's tags."""
    return _pooled([(tagger, examples)])


def _pooled(runs: Iterable[tuple[Tagger, Sequence[Example]]]) -> Score:
    marks: Counter[tuple[str, bool]] = Counter()
    by_type: Counter[tuple[str, bool]] = Counter()
    places: defaultdict[tuple[str, str], list[tuple[Sequence[str], int]]] = defaultdict(list)
    for tagger, examples in runs:
        shorten = tagger.settings.reduction.shorten
        for example, guesses in zip(examples, tagger.analyse([e.words for e in examples]), strict=True):
            for place, (tag, guess) in enumerate(zip(example.tags, guesses, strict=True)):
                if not isinstance(tag, str):
                    continue
                tag = tagger.reduced.get(tag) or shorten(tag)
                marks["known" if tagger.knows(guess.word) else "unknown", tag == guess.tag] += 1
                by_type[example.text_type, tag == guess.tag] += 1
                if tag != guess.tag:
                    places[tag, guess.tag].append((example.words, place))
                if guess.lemma is not None and example.lemmas and example.lemmas[place]:
                    marks["lemma", guess.lemma == example.lemmas[place]] += 1

    def tally(counts: Counter[tuple[str, bool]], *names: str) -> Tally:
        right, wrong = (sum(counts[name, mark] for name in names) for mark in (True, False))
        return Tally(right, right + wrong)

    confusions = [Confusion(*tags, len(found), found[:MOST_PLACES]) for tags, found in places.items()]
    return Score(
        tally(marks, "known", "unknown"),
        tally(marks, "known"),
        tally(marks, "unknown"),
        tally(marks, "lemma"),
        text_types={name: tally(by_type, name) for name in sorted({name for name, _ in by_type} - {""})},
        confusions=sorted(confusions, key=lambda confusion: -confusion.count),
    )


def _runs(examples: Sequence[Example], seed: int) -> list[tuple[int, list[Example]]]:
    """Numbered runs of neighbouring sentences, shuffled. Neighbours share rare words, so holding out single
    sentences would flatter a tagger."""
    pieces = [
        replace(e, words=e.words[part], tags=e.tags[part], lemmas=e.lemmas and e.lemmas[part])
        for e in examples
        for part in (slice(at, at + LONGEST) for at in range(0, len(e.words), LONGEST))
    ]
    if len(pieces) < 10:
        raise LexappError(tr("Measuring a tagger takes at least ten tagged sentences. Add more tagged text."))
    size = min(max(len(pieces) // 100, 1), 20)
    runs = [(at, pieces[at : at + size]) for at in range(0, len(pieces), size)]
    random.Random(seed).shuffle(runs)
    return runs


def _joined(runs: Iterable[tuple[int, list[Example]]]) -> list[Example]:
    return [example for _, run in sorted(runs) for example in run]


def folds(examples: Sequence[Example], count: int = 10) -> list[Split]:
    """Cross-validation: every sentence is held out once."""
    runs = _runs(examples, 0)
    count = min(count, len(runs))
    return [
        (_joined(run for i, run in enumerate(runs) if i % count != fold), _joined(runs[fold::count]))
        for fold in range(count)
    ]


def random_splits(examples: Sequence[Example], repeats: int = 5, held_out: float = 0.15) -> list[Split]:
    splits = []
    for seed in range(repeats):
        runs = _runs(examples, seed)
        edge = max(round(len(runs) * held_out), 1)
        splits.append((_joined(runs[edge:]), _joined(runs[:edge])))
    return splits


def step_of(progress: Progress, step: int, steps: int, label: Message) -> Progress:
    """The progress of one of several like steps, as a share of them all. It never goes back."""
    reached = 0.0

    def report(stage: Message, share: float | None) -> None:
        nonlocal reached
        reached = max(reached, share or 0)
        progress(label, (step + reached) / steps)

    return report


def validate(trainer: Trainer, splits: Sequence[Split], progress: Progress = silent) -> Score:
    """Trains on each split's first part, and scores all the second parts together."""
    return _pooled(
        (trainer(taught, step_of(progress, step, len(splits), tr("Learning the tags"))), held)
        for step, (taught, held) in enumerate(splits)
    )


def learning_curve(
    trainer: Trainer, examples: Sequence[Example], points: int = 10, progress: Progress = silent
) -> list[tuple[int, Score]]:
    """Tokens learnt from, and the score on the same held-out tenth, for ever more of the rest."""
    runs = _runs(examples, 0)
    held, rest = _joined(runs[: len(runs) // 10]), runs[len(runs) // 10 :]
    curve = []
    for step, size in enumerate(sorted({-(-len(rest) * (point + 1) // points) for point in range(points)})):
        tagger = trainer(
            _joined(rest[:size]), step_of(progress, step, points, tr("Drawing the learning curve"))
        )
        curve.append((tagger.about.tokens, evaluate(tagger, held)))
    return curve
