import json
import random

import pytest

from lexapp import Tagger
from lexapp.bundled_taggers import bundled_models
from lexapp.errors import LexappError
from lexapp.tagging.methods import maxent
from lexapp.tagging.settings import METHODS
from tests.tagging.language import gold


@pytest.mark.parametrize("method", METHODS)
def test_each_method_learns_and_is_saved(tmp_path, lexapp, method):
    model = tmp_path / "m.lextagger"
    assert not lexapp(
        "tagger", "train", gold(tmp_path / "a.vrt", 1), "-o", model, "--method", method, "--language", "xx"
    ).failed
    score = json.loads(lexapp("tagger", "evaluate", model, gold(tmp_path / "b.vrt", 2), "--json").out)
    assert (
        score["known"] > 98
        and score["overall"] > (75 if method in ("mle", "bayes", "knn") else 97)
        and score["lemma"] > 75
    )


def test_maxtags_features_are_those_of_its_papers_first_table():
    found = [
        *maxent.word_before("a"),
        *maxent.tag_before("PRES"),
        *maxent.focus("eletša", "V"),
        *maxent.word_after(".", "Punc"),
        *maxent.orthography("eletša"),
    ]
    assert (
        " ".join(found) == "W-1=a T-1=PRES FW=eletša FT=V W+1=. T+1=Punc P1=e S1=a P2=el S2=ša P3=ele S3=tša"
    )
    assert maxent.orthography("Ke") == ["P1=K", "S1=e", "P2=Ke", "S2=Ke", "CAP"]


def test_english_comes_ready():
    tagger = Tagger.load("en")
    assert tagger.tag([["They", "work", "at", "their", "work", "."], []]) == [
        ["PRON", "VERB", "ADP", "PRON", "NOUN", "PUNCT"],
        [],
    ]
    assert [word.lemma for word in tagger.analyse([["The", "children", "went", "home"]])[0]] == [
        "the",
        "child",
        "go",
        "home",
    ]
    assert tagger.corrected({"work": ["X"]}).tag([["They", "work"]]) == [["PRON", "X"]]
    assert len(tagger.tag([["word"] * 100_000])[0]) == 100_000


@pytest.mark.parametrize("code", bundled_models())
def test_bundled_models_credit_their_data(code):
    about = Tagger.load(code).about
    assert about.credit and about.licence


def test_a_damaged_model_gets_a_message(tmp_path, lexapp):
    lexapp(
        "tagger", "train", gold(tmp_path / "a.vrt", 1, 20), "-o", tmp_path / "m.lextagger", "--language", "xx"
    )
    whole, rng, refused = (tmp_path / "m.lextagger").read_bytes(), random.Random(1), 0
    right = Tagger.from_bytes(whole).tag([["le", "banomen"]])
    for turn in range(300):
        at = rng.randrange(len(whole))
        try:
            assert (
                Tagger.from_bytes(
                    whole[:at] if turn % 4 == 0 else whole[:at] + rng.randbytes(1) + whole[at + 1 :]
                ).tag([["le", "banomen"]])
                == right
            )
        except LexappError:
            refused += 1
    assert refused > 150


def test_a_tagger_is_projected_onto_a_neighbour(tmp_path, lexapp):
    related = gold(tmp_path / "b.vrt", 2).read_text().replace("le\tDET", "la\tDET")
    (tmp_path / "b.vrt").write_text(related)
    gold(tmp_path / "a.vrt", 1)
    words = [line.split("\t")[0] for line in related.splitlines()]
    (tmp_path / "raw.txt").write_text(" ".join(words).replace("<s>", "").replace("</s>", "\n\n"))
    (tmp_path / "closed.txt").write_text("la\tDET\n")
    model = tmp_path / "m.lextagger"
    done = lexapp(
        "tagger",
        "transfer",
        tmp_path / "a.vrt",
        "-o",
        model,
        "--language",
        "yy",
        "--raw",
        tmp_path / "raw.txt",
        "--lexicon",
        tmp_path / "closed.txt",
    )
    assert not done.failed, done.err
    assert json.loads(lexapp("tagger", "evaluate", model, tmp_path / "b.vrt", "--json").out)["overall"] > 90
