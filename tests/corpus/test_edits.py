import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexapp import Corpus
from lexapp.corpus import Correction, DamagedError, Keys, PasswordError
from lexapp.corpus.edits_file import deliver_edits, edits_files, missing_edits
from lexapp.corpus.errors import ReplacedError
from lexapp.errors import LexappError
from lexapp.project.corpora.encrypting import encrypt
from tests.corpus.making import SECRET, corpus_of, planted, tags_of

KEYS = Keys.create("owner")


@pytest.fixture(params=[None, KEYS], ids=["plain", "encrypted"])
def corpus(request, tmp_path):
    (tmp_path / "a").mkdir()
    with corpus_of(tmp_path / "a", planted(), keys=request.param) as made:
        yield made


def reopened(corpus, path=None, author=""):
    return Corpus.open(path or corpus.path, keys=corpus.keys, author=author)


def colleague(corpus, name):
    folder = shutil.copytree(corpus.path.parent, corpus.path.parent.with_name(name))
    return reopened(corpus, folder / corpus.path.name, name)


def pull(ours, theirs):
    return ours.edits.take_in(theirs.edits.export(theirs.edits.ids()), "a colleague")


def file_of(corpus):
    (file,) = edits_files(corpus.path)
    return file


def test_searches_follow_any_series_of_corrections(corpus):
    rng = random.Random(1)
    built = [line.node for line in corpus.search("_NOUN")]
    nouns = set(range(1, corpus.token_count, 4))
    expected = set(nouns)
    for _ in range(40):
        position, tag = rng.randrange(16), rng.choice(["NOUN", "NEW", None])
        corpus.set_corrections({position: Correction(tag)})
        is_noun = tag == "NOUN" or (tag is None and position in nouns)
        (expected.add if is_noun else expected.discard)(position)
        assert corpus.search("_NOUN").starts.tolist() == sorted(expected)
        assert corpus.tags["NOUN"] == len(expected)
    assert reopened(corpus).search("_NOUN").starts.tolist() == sorted(expected)
    corpus.set_corrections(dict.fromkeys(range(16), Correction()))
    assert [line.node for line in corpus.search("_NOUN")] == built and not corpus.corrections


def test_a_correction_only_appends_and_its_size_does_not_grow(corpus):
    corpus.correct([0], tag="X")
    sizes = []
    for position in (1, 5):
        before = file_of(corpus).read_bytes()
        corpus.correct([position], tag="X")
        after = file_of(corpus).read_bytes()
        assert after.startswith(before)
        sizes.append(len(after) - len(before))
        corpus.correct(range(8, 120), tag=f"T{position}")
    assert abs(sizes[0] - sizes[1]) < 5


def test_a_position_outside_the_corpus_stores_nothing(corpus):
    with pytest.raises(LexappError, match="no token"):
        corpus.correct([0, 10_000], tag="X")
    assert not reopened(corpus).corrections


@pytest.mark.parametrize("zeroed", [False, True])
def test_a_torn_write_loses_only_itself(corpus, zeroed):
    corpus.correct([0], tag="X")
    file = file_of(corpus)
    kept = file.stat().st_size
    corpus.correct([1, 2], tag="Y")
    whole = file.read_bytes()
    for cut in range(kept, len(whole) - 4, 17):
        file.write_bytes(whole[:cut] + (bytes(len(whole) - cut) if zeroed else b""))
        with reopened(corpus) as after:
            assert tags_of(after) == {0: "X"}
            after.correct([3], tag="Z")
        assert tags_of(reopened(corpus)) == {0: "X", 3: "Z"}


def test_damage_is_reported_rather_than_passed_over(corpus):
    for position in range(3):
        corpus.correct([position], tag="X")
    file = file_of(corpus)
    whole = file.read_bytes()
    for at in range(whole.index(b"\n") + 1, len(whole), 7):
        damaged = whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :]
        file.write_bytes(damaged)
        try:
            assert len(reopened(corpus).corrections) == 3
        except DamagedError as error:
            assert file.name in str(error)
        assert file.read_bytes() == damaged


def test_a_newer_file_is_refused_and_left(corpus):
    corpus.correct([0], tag="X")
    file = file_of(corpus)
    file.write_bytes(newer := file.read_bytes().replace(b'"version": 1', b'"version": 9', 1))
    with pytest.raises(LexappError, match="newer version"):
        reopened(corpus)
    assert file.read_bytes() == newer


def test_processes_and_threads_lose_nothing(tmp_path):
    corpus = corpus_of(tmp_path, planted())
    code = (
        "import sys; from lexapp import Corpus; corpus = Corpus.open(sys.argv[1]); print(flush=True)\n"
        "for at in range(0, 120, 3): corpus.correct([at], tag='X')"
    )
    with subprocess.Popen([sys.executable, "-c", code, corpus.path], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        writers = {1: corpus, 2: reopened(corpus)}
        with ThreadPoolExecutor(4) as threads:
            others = [at for at in range(120) if at % 3]
            list(threads.map(lambda at: writers[at % 3].correct([at], tag="X"), others))
    assert len(reopened(corpus).corrections) == 120


@pytest.mark.parametrize("in_place", [False, True])
def test_a_file_swapped_while_open_is_merged(corpus, in_place):
    corpus.correct([0], tag="X")
    other = colleague(corpus, "b")
    corpus.correct([1], tag="A")
    other.correct([2], tag="B")
    (shutil.copyfile if in_place else shutil.move)(file_of(other), file_of(corpus))
    assert corpus.edits.outdated
    corpus.correct([3], tag="C")
    assert tags_of(corpus) == tags_of(reopened(corpus)) == {0: "X", 1: "A", 2: "B", 3: "C"}


def test_closing_stores_again_what_a_swapped_file_lacks(corpus):
    other = colleague(corpus, "b")
    other.correct([2], tag="B")
    corpus.correct([1], tag="A")
    shutil.copyfile(file_of(other), file_of(corpus))
    corpus.close()
    assert tags_of(reopened(corpus)) == {1: "A", 2: "B"}


def test_a_clouds_conflicted_copy_and_a_delivered_file_are_taken_in(corpus):
    one, two = colleague(corpus, "b"), colleague(corpus, "c")
    for position, each in enumerate((corpus, one, two)):
        each.correct([position], tag="X")
    shutil.copy(file_of(one), corpus.path.with_name("made.lexcorpus (conflicted copy).edits"))
    deliver_edits(file_of(two), corpus.path)
    corpus.edits.refresh()
    assert len(reopened(corpus).corrections) == 3 and not corpus.edits.outdated
    assert len(list(corpus.path.parent.glob("*.edits"))) == 1


@pytest.mark.parametrize("place", ["a/news.lexcorpus", "elsewhere/news.lexcorpus"])
def test_corrections_follow_a_renamed_or_moved_corpus(corpus, tmp_path, place):
    corpus.correct([0], tag="X")
    corpus.close()
    (tmp_path / "elsewhere").mkdir()
    moved = corpus.path.rename(tmp_path / place)
    assert tags_of(reopened(corpus, moved)) == {0: "X"}
    assert [file.name[:14] for file in tmp_path.rglob("*.edits")] == ["news.lexcorpus"]


def test_a_copy_starts_with_the_corrections_and_then_has_its_own(corpus):
    corpus.correct([0], tag="X")
    copy = reopened(corpus, shutil.copy(corpus.path, corpus.path.with_name("copy.lexcorpus")))
    copy.correct([1], tag="Y")
    assert tags_of(reopened(corpus)) == {0: "X"} and tags_of(reopened(copy)) == {0: "X", 1: "Y"}


def test_another_corpus_under_the_old_name_leaves_the_corrections_to_their_own(tmp_path):
    with corpus_of(tmp_path, planted()) as first:
        first.correct([1], tag="X")
    renamed = first.path.rename(tmp_path / "first.lexcorpus")
    second = corpus_of(tmp_path, planted(first=100))
    second.correct([2], tag="Y")
    assert tags_of(Corpus.open(renamed)) == {1: "X"} and tags_of(reopened(second)) == {2: "Y"}


def test_a_deleted_corpus_built_again_from_its_texts_has_its_corrections(tmp_path):
    with corpus_of(tmp_path, planted()) as first:
        first.correct([1], tag="X")
    first.path.unlink()
    assert tags_of(corpus_of(tmp_path, planted())) == {1: "X"}


def test_missing_corrections_are_said_once(corpus):
    assert not missing_edits(corpus.secrets)
    corpus.correct([0], tag="X")
    assert not missing_edits(corpus.secrets)
    file_of(corpus).unlink()
    assert "missing" in missing_edits(corpus.secrets) and not missing_edits(corpus.secrets)


def test_nothing_is_written_in_clear_for_a_corpus_encrypted_meanwhile(tmp_path):
    corpus = corpus_of(tmp_path, planted())
    encrypt(corpus.path, "owner")
    with pytest.raises(ReplacedError):
        corpus.correct([0], lemma=SECRET)
    assert not list(tmp_path.glob("*.edits"))


def test_changes_to_different_fields_merge(corpus):
    corpus.correct([1], tag="X")
    other, text = colleague(corpus, "b"), corpus.texts[0].id
    corpus.correct([1], tag="Y")
    other.correct([1], lemma="bank")
    corpus.edit_texts({text: {"year": 1999}})
    other.edit_texts({text: {"genre": "news"}})
    other.set_subcorpus("news", {"genre": ["news"]})
    other.set_notes("words", {"bank": "NOUN"})
    assert pull(corpus, other) == 4 and pull(corpus, other) == 0
    assert corpus.corrections == {1: Correction("Y", "bank")} and not corpus.edits.conflicts()
    assert {"year": "1999", "genre": "news"}.items() <= corpus.texts[0].metadata.items()
    assert len(corpus.search("shut", within="news")) == 30 and corpus.notes("words") == {"bank": "NOUN"}


@pytest.mark.parametrize("side", [0, 1])
def test_a_conflict_keeps_both_values_until_anyone_settles_it(corpus, side):
    ann, ben = colleague(corpus, "ann"), colleague(corpus, "ben")
    ann.correct([1], tag="A", lemma="bank")
    ben.correct([1], tag="B")
    pull(ann, ben)
    pull(ben, ann)
    (conflict,) = ann.edits.conflicts()
    assert ben.edits.conflicts() == [conflict] and f"“{SECRET}0” in" in ann.describe(conflict)
    assert conflict.values == ({"tag": "B", "lemma": "bank"}, {"tag": "A", "lemma": "bank"})
    assert conflict.authors == (("ben",), ("ann",))
    ann.edits.settle(conflict, side)
    pull(ben, ann)
    assert ben.corrections == {1: Correction("BA"[side], "bank")} and not reopened(ben).edits.conflicts()


def test_settling_two_values_leaves_a_third_open(corpus):
    copies = [colleague(corpus, name) for name in "xyz"]
    for copy, tag in zip(copies, "XYZ", strict=True):
        copy.correct([1], tag=tag)
    for copy in copies:
        pull(corpus, copy)
    first, second = corpus.edits.conflicts()
    corpus.edits.settle(first, 0)
    assert [conflict.values for conflict in corpus.edits.conflicts()] == [second.values]


def test_conflicts_say_what_they_are_about(corpus):
    other, sentence = colleague(corpus, "b"), corpus.reference(0, 4, plain=True)
    for copy, value in ((corpus, "a"), (other, "b")):
        copy.edit_texts({corpus.texts[0].id: {"genre": value}})
        copy.set_subcorpus("mine", {"genre": [value]})
        copy.set_notes("sentences", {sentence: {"tags": [value]}})
        copy.set_notes("words", {"bank": value})
    pull(corpus, other)
    assert list(map(corpus.describe, corpus.edits.conflicts())) == [
        f"The tags of “The {SECRET}0 shut.”",
        "The subcorpus “mine”",
        "The metadata of “text.txt”",
        "A note on “bank”",
    ]


@pytest.mark.parametrize("seed", range(5))
def test_copies_converge_whatever_the_order_of_revisions(tmp_path, seed):
    (tmp_path / "a").mkdir()
    rng, fresh = random.Random(seed), corpus_of(tmp_path / "a", planted(2))
    copies = [colleague(fresh, name) for name in "xyz"]
    for _ in range(40):
        copy, other = rng.sample(copies, 2)
        if rng.random() < 0.4:
            pull(copy, other)
        elif (conflicts := copy.edits.conflicts()) and rng.random() < 0.3:
            copy.edits.settle(rng.choice(conflicts), rng.randrange(2))
        else:
            correction = Correction(rng.choice([None, "A", "B"]), rng.choice([None, "p", "q"]))
            copy.set_corrections({rng.randrange(2): correction})
    for copy in copies * 2:
        for other in copies:
            pull(copy, other)
    ids = copies[0].edits.ids()
    for name in rng.sample(ids, len(ids)):
        fresh.edits.take_in(copies[0].edits.export([name]), "a parcel")
    for copy in (*copies, reopened(fresh)):
        assert (copy.corrections, copy.edits.conflicts()) == (fresh.corrections, fresh.edits.conflicts())


def test_a_parcel_is_as_secret_as_its_corpus(tmp_path):
    (tmp_path / "a").mkdir()
    corpus = corpus_of(tmp_path / "a", planted())
    plain = colleague(corpus, "b")
    encrypt(corpus.path, "owner")
    corpus = Corpus.open(corpus.path, "owner")
    corpus.correct([1], lemma=SECRET)
    assert SECRET.encode() not in corpus.edits.export(corpus.edits.ids())
    with pytest.raises(PasswordError):
        pull(plain, corpus)
    plain.correct([2], tag="X")
    assert pull(corpus, plain) == 1


@pytest.mark.parametrize(
    "content", [b"[]", b"\xff", b'{"version": 2, "revisions": [["a", "corrections", "k", 5, [], "", null]]}']
)
def test_a_bad_parcel_stores_nothing(corpus, content):
    with pytest.raises(DamagedError, match="from ben"):
        corpus.edits.take_in(content, "from ben")
    assert not corpus.edits.ids()
