"""Random entries are exported, worked on, and imported again."""

import random
from contextlib import suppress

import pytest

from lexapp.dictionary.merge.conflicts import open_conflicts
from lexapp.dictionary.restructuring import merge_entries, move_to_entry
from lexapp.errors import LexappError
from lexapp.formats.registry import FORMATS
from lexapp.formats.sheet.layout import BOOKKEEPING
from tests.formats.exchanging import Table, exported, imported, state
from tests.formats.test_marking import all_text, fill


def work_on(project, rng):
    dictionary = project.dictionary
    for turn in range(10):
        entry, other = (rng.choice(list(dictionary.entries())) for _ in range(2))
        part = rng.choice(list(entry.walk())[1:] or [entry])
        what = rng.choice(["retype"] * 5 + ["remove", "accept", "move", "merge", "delete"])
        with suppress(LexappError), dictionary.transaction("Work"):
            if what == "retype" and part.text:
                dictionary.put(entry.replaced(part.with_text(f"later{turn}x")))
            elif what == "remove" and part is not entry:
                dictionary.put(entry.without(part.id))
            elif what == "accept":
                dictionary.put(entry.replaced(part.with_attributes(draft=None)).with_attributes(draft=None))
            elif what == "move" and (senses := dictionary.schema.having(entry, "sense")):
                move_to_entry(dictionary, entry.id, senses[0].id, other.id)
            elif what == "merge":
                merge_entries(dictionary, entry.id, other.id)
            elif what == "delete" and entry != other:
                dictionary.delete(entry.id)


@pytest.mark.parametrize("seed", [1, 4])
@pytest.mark.parametrize("name", FORMATS)
def test_an_untouched_export_changes_nothing(project, name, seed):
    fill(project, rng := random.Random(seed))
    path = exported(project, name)
    work_on(project, rng)
    before = state(project)
    imported(project, path)
    assert state(project) == before


@pytest.mark.parametrize("seed", range(12))
def test_an_edited_sheet_loses_no_text_of_either_side_and_brings_none_back(project, seed):
    fill(project, rng := random.Random(seed))
    table = Table(exported(project, "csv"))
    work_on(project, rng)
    before = set(all_text(project).split())
    typed = set()
    replaced = set()
    for turn, row in enumerate(rng.sample(table.rows, 5)):
        headings = [each for each in table.header if each not in BOOKKEEPING]
        heading = rng.choice([each for each in headings if row[each] or rng.random() < 0.05] or headings)
        lines = row[heading].split("\n")
        at = rng.randrange(len(lines))
        replaced.update(lines[at].split())
        lines[at] = f"typed{turn}x"
        typed.add(lines[at])
        row[heading] = "\n".join(lines)
    imported(project, path := table.saved_by_another_program(seed))
    conflicts = str(open_conflicts(project.dictionary))
    after = set(all_text(project).split())
    assert not {text for text in (before - replaced) | typed if text not in after and text not in conflicts}
    assert not {text for text in after - before - typed if text not in conflicts}
    once = state(project)
    imported(project, path)
    assert state(project) == once
