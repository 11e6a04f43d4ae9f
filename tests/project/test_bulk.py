from lexapp.dictionary.patterns import Pattern
from lexapp.dictionary.replacing import Replace
from lexapp.dictionary.reshaping import Reshaping
from lexapp.progress import silent
from lexapp.project import bulk
from tests.dictionary.making import LABEL, add, contents, node, state


def test_each_change_is_one_undo_step(project):
    dictionary = project.dictionary
    ids = [
        add(dictionary, word, node("sense", "", node("translation", "wal"))).id for word in ("bank", "rank")
    ]
    before = state(dictionary)
    assert bulk.apply_edit(Replace(Pattern("ank"), "ink"), ids, LABEL, project, silent) == 2
    bulk.apply_reshaping(
        Reshaping(dictionary.schema).changing("note", label="Remark"), LABEL, project, silent
    )
    bulk.reverse_entries(ids, frozenset(), LABEL, project, silent)
    bulk.apply_settings("Words", ["en", "af", "nso"], LABEL, project, silent)
    assert contents(dictionary) == [["wal", "bink", "rink"], ["bink", "wal"], ["rink", "wal"]]
    assert (dictionary.title, dictionary.schema["note"].label) == ("Words", "Remark")
    for _ in range(4):
        dictionary.undo()
    assert state(dictionary) == before
