import json

import pytest

from lexapp import Project, Tagger
from lexapp.project.corpora import changing
from tests.project.taggers.projects import add_corpus, annotate
from tests.tagging.language import gold, raw, trained


@pytest.fixture
def tagger(lexapp, tmp_path, monkeypatch):
    """Runs `lexapp tagger …` in a folder with tagged text, raw text and a model. It must succeed."""
    monkeypatch.chdir(tmp_path)
    gold(tmp_path / "a.vrt", 1, 30)
    raw(tmp_path / "raw.txt", 2, 20)
    trained("tnt").save(tmp_path / "m.lextagger")

    def run(*arguments):
        done = lexapp("tagger", *arguments)
        assert not done.failed, done.err
        return done.out

    return run


def test_training_takes_raw_text_a_dictionary_and_tables(tagger, tmp_path):
    with Project.create("p.lexproject", "xx") as project:
        project.add_entry("banomen", "noun")
    (tmp_path / "renames.tsv").write_text("old\tnew\nNOUN\tN\n")
    (tmp_path / "only.tsv").write_text("le\tVERB\n")
    options = "--raw raw.txt --dictionary p.lexproject --rename renames.tsv --lexicon only.tsv --measure"
    said = tagger("train", "a.vrt", "-o", "new.lextagger", *options.split())
    assert "learnt 4 tags" in said and "Held-out words" in said
    made = Tagger.load("new.lextagger")
    assert made.name == "new" and "N" in made.tags and made.tag([["le"]]) == [["VERB"]]


def test_scores_are_shown_with_the_commonest_mistakes(tagger, tmp_path):
    said = tagger("evaluate", "m.lextagger", gold(tmp_path / "b.vrt", 2, 10, dialect=True), "--by", "file")
    assert "PRON" in said and "[le]" in said and "Text type" in said
    scores = json.loads(tagger("compare", "a.vrt", "--method", "tnt", "--test", "splits", "--json"))
    assert scores["tnt"]["overall"] > scores["mle"]["overall"]
    curve = json.loads(tagger("curve", "a.vrt", "--method", "mle", "--points", "3", "--json"))
    assert len(curve) == 3 and curve[0]["tokens"] < curve[2]["tokens"]
    assert "Words learnt from" in tagger("curve", "a.vrt", "--method", "mle")


def test_texts_are_tagged_and_a_model_is_corrected_and_described(tagger, tmp_path):
    assert tagger("tag", "m.lextagger", "raw.txt").startswith("le_DET ")
    (tmp_path / "only.tsv").write_text("le\tVERB\n")
    tagger("correct", "m.lextagger", "only.tsv", "-o", "n.lextagger")
    tagger("tag", "n.lextagger", "raw.txt", "-o", "out.vrt")
    assert "le\tVERB" in (tmp_path / "out.vrt").read_text("utf-8")
    assert json.loads(tagger("info", "n.lextagger", "--json"))["method"] == "tnt"
    assert all(part in tagger("info", "ms") for part in ("TALPCo", "Licence: CC BY", "Measured on"))


@pytest.mark.parametrize(
    ("command", "table", "said"),
    [
        ("train a.vrt -o m.lextagger", "", "--force"),
        ("train a.vrt -o out.lextagger --method tnt --raw raw.txt", "", "cannot use untagged text"),
        ("train a.vrt -o out.lextagger --rename t.tsv", "A\tB\nA\tC\n", "renamed to both"),
        ("correct m.lextagger t.tsv -o out.lextagger", "le\tNONE\n", "t.tsv: “le” cannot be given"),
        ("correct m.lextagger t.tsv -o out.lextagger", "le\tDET\nla\n", "row 2"),
        ("transfer a.vrt -o out.lextagger --language yy --raw raw.txt --pair t.tsv", "[", "t.tsv"),
        ("compare a.vrt --test none", "", "no test called"),
        ("evaluate m.lextagger a.vrt --by genre", "", "no text has"),
        ("info qq", "", "bundled languages"),
        ("info raw.txt", "", "not a lexapp tagger"),
    ],
)
def test_a_failure_is_explained_and_leaves_nothing(tagger, lexapp, tmp_path, command, table, said):
    (tmp_path / "t.tsv").write_text(table)
    before = set(tmp_path.iterdir())
    done = lexapp("tagger", *command.split())
    assert done.failed and said in done.err and set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("password", ["", "secret"])
def test_a_projects_taggers_are_managed(tagger, monkeypatch, password):
    def listed():
        return [each["name"] for each in json.loads(tagger("list", path, "--json"))]

    with Project.create(path := "p.lexproject", "xx") as project:
        link = add_corpus(project)
        annotate(project, 10)
        if password:
            changing.encrypt(project.corpora, link, password)
            monkeypatch.setenv("LEXAPP_PASSWORD", password)
    assert "“m” is in use" in tagger("import", path, "m.lextagger")
    assert "“m + your tagging” is in use" in tagger("learn", path)
    tagger("rename", path, "m + your tagging", "better")
    tagger("choose", path, "m")
    assert listed() == ["m", "better"] and "in use" in tagger("list", path)
    assert "480 tokens" in tagger("apply", path, "--name", "better")
    tagger("export", path, "out.lextagger", "--name", "better")
    assert "ADV" in Tagger.load("out.lextagger").tags
    tagger("delete", path, "better")
    assert listed() == ["m"]
    with Project.open(path) as project:
        assert len(project.corpus(password=password or None).search("_ADV")) == 80
