import json
import shutil
import zipfile

import pytest

from lexapp import Project
from lexapp.corpus.derived import read_derived, write_derived
from lexapp.errors import LexappError
from lexapp.project.corpora import changing
from lexapp.project.corpora.places import CORPUS, StoredLink
from lexapp.project.storage.packing import opened_pack, pack, project_id_in, unpack
from tests.corpus.making import corpus_of
from tests.project.storage.versions import add


@pytest.fixture
def whole(tmp_path):
    """A project with a sound, a tagger, and a corrected corpus in the folder next door."""
    for name in ("work", "texts"):
        (tmp_path / name).mkdir()
    with Project.create(tmp_path / "work/p.lexproject", "en") as project:
        add(project, "bank")
        with corpus_of(tmp_path / "texts", "The_DET bank_NOUN shut_VERB") as corpus:
            project.attach_corpus(corpus.path)
        project.corpus().correct([1], tag="X")
        project.dictionary.media.add("bank.wav", b"RIFF")
        write_derived(project.tagger_folder.make() / "en - Own.lextagger", b"zorg", project.corpus().secrets)
        yield project


def names(path):
    with zipfile.ZipFile(path) as archive:
        return set(archive.namelist())


def test_the_unpacked_project_is_whole_and_apart_from_the_original(whole, tmp_path):
    assert pack(whole, tmp_path / "p.lexpack", with_corpora=True) == []
    with Project.open(unpack(tmp_path / "p.lexpack", tmp_path)) as unpacked:
        assert unpacked.find("bank")
        assert unpacked.dictionary.media.path("bank.wav") == tmp_path / "p/p.media/bank.wav"
        assert read_derived(unpacked.tagger_folder.path / "en - Own.lextagger", None) == b"zorg"
        assert len(unpacked.corpus().search("bank_X")) == 1
        unpacked.corpus().correct([0], tag="Y")
    assert len(whole.corpus().corrections) == 1
    assert unpack(tmp_path / "p.lexpack", tmp_path).parent.name == "p 2"


def test_without_corpora_it_waits_for_its_own(whole, tmp_path):
    pack(whole, tmp_path / "p.lexpack", with_corpora=False)
    with Project.open(unpack(tmp_path / "p.lexpack", tmp_path)) as unpacked:
        with pytest.raises(LexappError, match="not at"):
            unpacked.corpus()
        shutil.copy(whole.corpus().path, unpacked.path.parent)
        assert len(unpacked.corpus().search("bank_X")) == 1


def test_only_the_projects_own_files_are_packed(whole, tmp_path):
    pack(whole, tmp_path / "before.lexpack", with_corpora=True)
    for name in ("diary.txt", "diary.txt.edits", "work/p.taggers/diary.txt"):
        (tmp_path / name).write_text("private")
    (tmp_path / "other").mkdir()
    corpus_of(tmp_path / "other", "Private_ADJ").close()
    with whole.dictionary.transaction("As a colleague's copy might"):
        whole.dictionary.write(CORPUS, "a", StoredLink("Diary", "zu", "../diary.txt"))
        whole.dictionary.write(CORPUS, "b", StoredLink("Other", "zu", "../other/made.lexcorpus", "some id"))
    left_out = pack(whole, tmp_path / "after.lexpack", with_corpora=True)
    assert names(tmp_path / "after.lexpack") == names(tmp_path / "before.lexpack")
    assert len(left_out) == 2


def test_a_clear_file_of_an_encrypted_corpus_is_left_out(whole, tmp_path):
    model = whole.tagger_folder.path / "en - Own.lextagger"
    clear = model.read_bytes()
    changing.encrypt(whole.corpora, whole.corpora.links()[0], "a password")
    model.write_bytes(clear)
    (told,) = pack(whole, tmp_path / "p.lexpack", with_corpora=True)
    assert model.name in told
    assert not any(name.endswith(".lextagger") for name in names(tmp_path / "p.lexpack"))


def test_a_pack_is_opened_for_merging_without_a_trace(whole, tmp_path):
    pack(whole, tmp_path / "p.lexpack", with_corpora=True)
    assert project_id_in(tmp_path / "p.lexpack") == whole.dictionary.project_id
    with opened_pack(tmp_path / "p.lexpack") as path:
        assert {file.suffix for file in path.parent.iterdir()} == {
            ".lexproject",
            ".edits",
            ".media",
            ".taggers",
        }
    assert not path.parent.exists()


def test_a_pack_never_takes_the_projects_place(whole):
    with pytest.raises(LexappError, match="must end in"):
        pack(whole, whole.path, with_corpora=False)


@pytest.mark.parametrize(
    ("listing", "message"),
    [
        ({"version": 99}, "newer version"),
        ({"project": "absent.lexproject"}, "damaged"),
        ({"project": "p.media/bank.wav"}, "damaged"),
        ({"corpora": {"a": "../texts/made.lexcorpus"}}, "damaged"),
        ({"corpora": 7}, "damaged"),
    ],
)
def test_a_bad_pack_leaves_nothing(whole, tmp_path, listing, message):
    pack(whole, tmp_path / "good.lexpack", with_corpora=False)
    with (
        zipfile.ZipFile(tmp_path / "good.lexpack") as good,
        zipfile.ZipFile(tmp_path / "bad.lexpack", "w") as bad,
    ):
        for name in good.namelist():
            content = good.read(name)
            bad.writestr(
                name, json.dumps(json.loads(content) | listing) if name == "lexapp.json" else content
            )
    before = set(tmp_path.iterdir())
    with pytest.raises(LexappError, match=message):
        unpack(tmp_path / "bad.lexpack", tmp_path)
    assert set(tmp_path.iterdir()) == before
