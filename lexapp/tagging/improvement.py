"""The best tagger that the user's sentences allow: begun from the best at hand, and never a worse one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.tagging.adaptation import Adaptation, Teaching
from lexapp.tagging.bootstrap import bootstrap, rule_guesses
from lexapp.tagging.tagger import Tagger
from lexapp.tagging.tokens import Tokens


@dataclass(frozen=True)
class Improvement:
    tagger: Tagger
    # The place, among those at hand, of the tagger that it comes from. None if it was made from nothing.
    start: int | None
    # False if it is that tagger itself.
    new: bool


def improve(
    at_hand: Sequence[Tagger],
    teaching: Teaching,
    raw: Callable[[], Tokens],
    annotation: str,
    progress: Progress = silent,
) -> Improvement:
    """The first of `at_hand` is in use, and another takes its place only if it is clearly better.

    `annotation` names the user's body of sentences. What was learnt from it before is learnt afresh, so
    that adapters do not pile up and a sentence that has been put right leaves no trace.
    """
    if not at_hand:
        return Improvement(
            replace(_from_nothing(teaching, raw(), progress), annotation=annotation), None, True
        )
    progress(tr("Comparing the taggers"), None)
    starts = [Adaptation(_before(tagger, annotation), teaching) for tagger in at_hand]
    in_use = starts[0] if starts[0].tagger is at_hand[0] else Adaptation(at_hand[0], teaching)
    place = 0
    for other, start in enumerate(starts):
        if start.verdicts.beat_on_many_words(starts[place].verdicts):
            place = other
    start = starts[place]
    if start.tagger.annotation == annotation:
        tagger = _from_nothing(teaching, raw(), progress, start.tagger)
        if not in_use.verdicts.beat(Adaptation(tagger, teaching).verdicts):
            return Improvement(replace(tagger, annotation=annotation), None, True)
    else:
        if teaching.taught:
            tagger, verdicts = start.taught(progress)
            if verdicts.beat(start.verdicts) and not in_use.verdicts.beat(verdicts):
                return Improvement(replace(tagger, annotation=annotation), place, True)
        if start.verdicts.beat_on_many_words(in_use.verdicts):
            return _kept(start, place, at_hand[place], annotation)
    return _kept(in_use, 0, at_hand[0], annotation)


def _before(tagger: Tagger, annotation: str) -> Tagger:
    """As it was before it learnt from these sentences, if it had a start, but with its limits on words."""
    if tagger.annotation != annotation or not tagger.base:
        return tagger
    base = _before(tagger.base, annotation)
    return base.corrected(_limits_within(tagger, base))


def _limits_within(limited: Tagger, other: Tagger) -> dict[str, list[str]]:
    return {word: tags for word, tags in limited.corrections.items() if set(tags) <= set(other.tags)}


def _kept(adaptation: Adaptation, place: int, original: Tagger, annotation: str) -> Improvement:
    """New names of tags, and words fixed to one tag, are orders: they need to show no gain."""
    tagger, fixed = adaptation.tagger, {word: [tag] for word, tag in adaptation.teaching.fixed.items()}
    obeys = not adaptation.renames and fixed.items() <= tagger.corrections.items()
    if obeys and tagger is original:
        return Improvement(original, place, False)
    has_tags = not adaptation.renames and set(adaptation.teaching.fixed.values()) <= set(tagger.tags)
    if has_tags and tagger.annotation == annotation:
        return Improvement(tagger.corrected(fixed), place, True)
    return Improvement(replace(adaptation.untaught(), annotation=annotation), place, True)


def _from_nothing(
    teaching: Teaching, raw: Tokens, progress: Progress, earlier: Tagger | None = None
) -> Tagger:
    profile, knowledge = teaching.profile, teaching.knowledge
    examples = [*teaching.taught, *teaching.corrected]
    given = (tag for example in examples for tag in example.tags if isinstance(tag, str))
    tags = list(dict.fromkeys([*knowledge.tags, *teaching.fixed.values(), *given]))
    knowledge = replace(
        knowledge,
        tags=tags,
        listed={**knowledge.listed, **{word: {tag: 1.0} for word, tag in teaching.fixed.items()}},
        guessed=rule_guesses(raw, profile, tags),
    )
    tagger = bootstrap(raw, knowledge, profile, examples, teaching.lemmas, progress=progress)
    limits = _limits_within(earlier, tagger) if earlier else {}
    return tagger.corrected(
        limits | {word: [tag] for word, tag in teaching.fixed.items() if tag in tagger.tags}
    )
