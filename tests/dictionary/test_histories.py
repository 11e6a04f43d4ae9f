"""Properties of any edits, undoing and merging among three copies."""

import itertools
import random
import re
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from lexapp.dictionary import Dictionary, history
from lexapp.dictionary.editing import dropped, moved
from lexapp.dictionary.merge.conflicts import open_conflicts, settle
from lexapp.dictionary.merge.copies import merge_copy
from lexapp.dictionary.restructuring import merge_entries, move_to_entry, paste, split_entry
from lexapp.dictionary.standard import standard_schema
from lexapp.dictionary.tree_merging import merge_trees, with_choice
from lexapp.dictionary.twins import distinct
from lexapp.errors import LexappError
from lexapp.revisions.choices import Chooser
from tests.dictionary.making import (
    Desk,
    Relay,
    add,
    contents,
    do,
    entry,
    exchange,
    has_unique_ids,
    sense,
    state,
    texts,
)

quick = settings(max_examples=15, derandomize=True, deadline=None, database=None)
randoms = st.integers(0, 2**32).map(random.Random)


def edited(rng, tree, words, schema):
    """The tree after one random edit, which may repeat a part as the released version could."""
    nodes = list(tree.walk())
    senses = [n for n in nodes if n.field == "sense"]
    home = rng.choice([tree, *senses])
    part = rng.choice(senses or [None])
    match rng.randrange(7):
        case 0 | 1:
            worded = [n for n in nodes if n.text]
            return tree.replaced(rng.choice(worded).with_text(next(words)))
        case 2 if part:
            return tree.without(part.id)
        case 3 if part:
            return moved(tree, part.id, rng.choice([-1, 1]))
        case 4 if part:
            return dropped(schema, tree, part.id, home.id, rng.choice([-1, 0, 1]))
        case 5 if part:
            return tree.inserted(home.id, part)
    return tree.inserted(home.id, sense(next(words)))


def numbered():
    return (f"<{number}>" for number in itertools.count())


@settings(quick, max_examples=quick.max_examples * 12)
@given(randoms)
def test_merging_trees_keeps_every_new_text_and_never_repeats_an_id(rng):
    words, schema = numbered(), standard_schema(True)

    def version(tree):
        for _ in range(rng.randrange(5)):
            with suppress(LexappError):
                tree = edited(rng, tree, words, schema)
        return tree

    base = version(entry("word", "one", sense("two", sense("three"))))
    first, second = version(base), version(base)
    chooser = Chooser()
    merged = merge_trees(base, first, second, chooser)
    assert distinct(merged) == merged
    for text in {*texts(first), *texts(second)} - set(texts(base)):
        assert text in texts(merged) or text in repr(chooser.clashes)
    for clash in chooser.clashes:
        for side in (0, 1):
            chosen = with_choice(merged, clash, side)
            assert distinct(chosen) == chosen
    assert merge_trees(base, first, base, Chooser()) == distinct(first)


def act(rng, dictionary, words):
    """One random step of the user's own."""
    entries = list(dictionary.entries())
    if len(entries) < 2:
        return add(dictionary, next(words), next(words))
    one, other = rng.sample(entries, 2)
    part = rng.choice(dictionary.schema.below(one, "sense") or [sense(next(words))])
    conflicts = open_conflicts(dictionary)
    operations = [
        (Dictionary.put, edited(rng, one, words, dictionary.schema)),
        (Dictionary.put, one.inserted(one.id, sense(next(words)))),
        (Dictionary.put, other.inserted(other.id, part)),
        (Dictionary.delete, one.id),
        (move_to_entry, one.id, part.id, other.id),
        (move_to_entry, one.id, part.id, other.id),
        (merge_entries, one.id, other.id),
        (split_entry, one.id, part.id),
        (paste, other.id, other.id, part),
        (history.restore, rng.choice(history.recent(dictionary))),
        *[(settle, conflict, rng.choice([0, 1, None])) for conflict in conflicts[:3]],
    ]
    with suppress(LexappError):
        do(dictionary, *rng.choice(operations))
    return None


def start(desk):
    ann = desk.new()
    for word in "abc":
        add(ann, word, f"first of {word}", f"second of {word}")
    return [ann, desk.copy(ann.path, "bob"), desk.copy(ann.path, "cy")]


def held(dictionary):
    """The numbered texts that are in the entries or in a conflict."""
    return set(re.findall(r"<\d+>", repr((contents(dictionary), open_conflicts(dictionary)))))


@quick
@given(randoms)
def test_copies_converge_with_unique_ids_and_lose_no_text(rng):
    with tempfile.TemporaryDirectory() as folder, closing(Desk(Path(folder))) as desk:
        copies, words, relay = start(desk), numbered(), Relay(page=rng.choice([1, 3, 250]))
        typed, removed = set(), set()
        for _ in range(40):
            one, other = rng.sample(copies, 2)
            if rng.random() < 0.1:
                merge_copy(one, other.path)
            elif rng.random() < 0.15:
                relay.sync(one)
            else:
                before, shown = held(one), Counter(itertools.chain(*contents(one)))
                if rng.random() < 0.25:
                    one.undo(redo=rng.random() < 0.3)
                else:
                    act(rng, one, words)
                typed |= held(one)
                # Two people may each remove one of a text's two occurrences.
                removed.update(before - held(one), shown - Counter(itertools.chain(*contents(one))))
            assert has_unique_ids(one)
        relay.sync(*copies, *copies)
        assert state(copies[0]) == state(copies[1]) == state(copies[2])
        assert typed - removed <= held(copies[0])
        exchange(*copies)


@quick
@given(randoms)
def test_no_undoing_of_merges_takes_a_colleagues_text_away(rng):
    with tempfile.TemporaryDirectory() as folder, closing(Desk(Path(folder))) as desk:
        (ann, bob, _), words, relay = start(desk), numbered(), Relay()
        bobs = set()
        for _ in range(30):
            match rng.randrange(8):
                case 0 | 1:
                    bobs.add(text := next(words))
                    chosen = rng.choice([*bob.entries(), entry(next(words))])
                    home = rng.choice([chosen, *bob.schema.below(chosen, "sense")])
                    do(bob, Dictionary.put, chosen.inserted(home.id, sense(text)))
                case 2:
                    merge_copy(ann, bob.path)
                case 3:
                    relay.sync(rng.choice([ann, bob]))
                case 4:
                    chosen = rng.choice([*ann.entries(), entry(next(words))])
                    do(ann, Dictionary.put, chosen.inserted(chosen.id, sense(next(words))))
                case _:
                    ann.undo(redo=rng.random() < 0.3)
        relay.sync(ann, bob, ann)
        assert state(ann) == state(bob)
        assert bobs <= {text for each in contents(bob) for text in each}


@quick
@given(randoms)
def test_steps_and_merges_undo_to_the_start_and_redo_to_the_end(rng):
    with tempfile.TemporaryDirectory() as folder, closing(Desk(Path(folder))) as desk:
        (ann, bob, _), words = start(desk), numbered()
        states = [list(ann.entries())]
        for _ in range(12):
            act(rng, bob, words)
            last = ann.next_step()
            if rng.random() < 0.3:
                merge_copy(ann, bob.path)
            else:
                act(rng, ann, words)
            if ann.next_step() != last:
                states.append(list(ann.entries()))
        for earlier in reversed(states[:-1]):
            assert not ann.undo().notice
            assert contents(ann) == list(map(texts, earlier))
        for _later in states[1:]:
            ann.redo()
            assert has_unique_ids(ann)
        assert {t for each in states[-1] for t in texts(each)} <= {t for each in contents(ann) for t in each}
