"""Files as version 1 of each format wrote them, which every later release must open. The text is
model-written."""

import shutil
from pathlib import Path

from lexapp import Corpus, Project, Tagger
from lexapp.project.exchange.importing import Choices, import_as_project
from lexapp.project.storage.packing import unpack
from tests.team.copies import all_texts


def test_they_open_whole(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("1"), tmp_path / "1")
    import_as_project(folder / "words.xml", Choices(), folder / "imported.lexproject")
    for path in (
        folder / "words.lexproject",
        folder / "imported.lexproject",
        unpack(folder / "words.lexpack", tmp_path),
    ):
        with Project.open(path) as project:
            assert {"oewer", "bæŋk", "The bank agreed to lend us half the price."} <= all_texts(project)
    with Project.open(folder / "words.lexproject") as project:
        project.dictionary.undo()
        assert not project.find("bank")
    for corpus in (
        Corpus.open(folder / "plain.lexcorpus"),
        Corpus.open(folder / "locked.lexcorpus", "version one"),
    ):
        assert corpus.search("bank_PROPN").lines()[0].sentence == "The bank shut"
    assert Tagger.load(folder / "own.lextagger").tag([["The", "bank", "shut"]]) == [["DET", "NOUN", "VERB"]]
