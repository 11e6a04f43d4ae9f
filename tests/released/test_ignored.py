"""Lemmas that version 0.1 was told to ignore stay ignored."""

import shutil
from pathlib import Path

from lexapp import Corpus
from lexapp.project.evidence.coverage import Gap, digests


def test_the_names_that_it_gave_them_are_still_known(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("1"), tmp_path / "1")
    bank = Gap("Bank", "NOUN", 2)
    with Corpus.open(folder / "locked.lexcorpus", "version one") as corpus:
        assert {"4307832256e392a7e12350f811d6678b", "091bab2ecd79d1cdff5fee71cecab52f"} <= set(
            digests(corpus, bank)
        )
