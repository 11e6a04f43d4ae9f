import shutil

import pytest

from lexapp import Corpus, Project
from lexapp.errors import LexappError
from lexapp.project.corpora.building import rebuild
from lexapp.project.corpora.links import MissingCorpusError, OtherCorpusError
from lexapp.project.corpora.places import CORPUS, StoredLink
from lexapp.project.corpora.query_log import QueryLog
from tests.corpus.making import corpus_of, planted, tags_of


@pytest.fixture
def other(tmp_path_factory):
    with corpus_of(tmp_path_factory.mktemp("other"), planted(3, first=50)) as corpus:
        return corpus.path


def test_a_renamed_corpus_is_found_with_its_corrections_and_queries(project, link, other):
    project.corpus().correct([1], tag="X")
    log = QueryLog(project.corpus().secrets, link.id)
    log.add("shut", "simple")
    for name in ("kept", "dropped"):
        log.save(name, "the", "regex")
    log.forget("dropped")
    log.choose_subcorpus("news")
    project.corpora.close()
    renamed = link.path.rename(link.path.with_name("news.lexcorpus"))
    shutil.copy(other, link.path)
    assert project.corpus().path == renamed and tags_of(project.corpus()) == {1: "X"}
    log = QueryLog(project.corpus().secrets, link.id)
    assert (log.history, log.saved, log.subcorpus) == (
        [("shut", "simple")],
        {"kept": ("the", "regex")},
        "news",
    )
    log.clear_history()
    assert not QueryLog(project.corpus().secrets, link.id).history


def test_a_moved_corpus_is_missing_until_it_is_shown(project, link, other):
    moved = shutil.move(link.path, other.with_name("moved.lexcorpus"))
    with pytest.raises(MissingCorpusError, match="not at"):
        project.corpus()
    with pytest.raises(OtherCorpusError):
        project.corpora.relocate(link, other)
    project.corpora.relocate(link, moved)
    assert project.corpus().path == moved


def test_attaching_a_moved_corpus_again_keeps_its_link(project, link, other):
    assert project.attach_corpus(shutil.move(link.path, other.with_name("moved.lexcorpus"))).id == link.id


def test_another_corpus_at_the_path_is_used_only_when_asked(project, link, other):
    shutil.copy(other, link.path)
    with pytest.raises(OtherCorpusError):
        project.corpus()
    project.corpora.relocate(link, link.path, replacing=True)
    assert project.corpus().token_count == 12


def test_a_corpus_overwritten_while_open_is_followed_with_a_notice(project, link, other):
    old = project.corpus()
    shutil.copyfile(other, link.path)
    assert project.corpus().token_count == 12 and old.superseded
    assert ["Another corpus" in notice for notice in project.corpora.notices] == [True]


def test_a_link_to_any_other_file_is_not_trusted(project, tmp_path):
    (secret := tmp_path / "diary.txt").write_text("private")
    with pytest.raises(LexappError, match="not a lexapp corpus"):
        project.corpora.attach(secret, "en")
    with project.dictionary.transaction("From a colleague"):
        project.dictionary.write(CORPUS, "link", StoredLink("Diary", "en", "diary.txt"))
    assert [link.found for link in project.corpora.links()] == [False]
    with pytest.raises(LexappError, match="not a lexapp corpus"):
        project.corpus()


def test_the_open_corpus_follows_what_other_programs_do(project, link, more):
    first = project.corpus()
    Corpus.open(link.path).correct([1], tag="X")
    assert project.corpus() is first and tags_of(first) == {1: "X"}
    rebuild(link.path, add=[more], tagger=None)
    assert project.corpus().token_count == 140
    with pytest.raises(LexappError, match="closed"):
        first.search("shut")


def test_missing_corrections_are_a_notice(project, link):
    project.corpus().correct([1], tag="X")
    project.corpora.close()
    link.path.with_name("made.lexcorpus.edits").unlink()
    project.corpus()
    assert ["corrections" in notice for notice in project.corpora.notices] == [True]


def test_a_copied_folder_uses_its_own_corpus(project, link, tmp_path, tmp_path_factory):
    project.corpus()
    copy = shutil.copytree(tmp_path, tmp_path_factory.mktemp("copy") / "all")
    (copy / link.path.name).rename(copy / "renamed.lexcorpus")
    with Project.open(copy / project.path.name) as copied:
        assert copied.corpus().path == copy / "renamed.lexcorpus"


def test_a_confined_link_does_not_reach_back(project, other, tmp_path):
    link = project.attach_corpus(other)
    project.corpora.confine({link.id: tmp_path / "here.lexcorpus"})
    assert [(each.path.name, each.found) for each in project.corpora.links()] == [("here.lexcorpus", False)]


def test_links_are_chosen_renamed_and_detached(project, link, other):
    corpora = project.corpora
    second = project.attach_corpus(other)
    assert corpora.current("en-GB") == second
    corpora.choose(link)
    corpora.rename(link, "News")
    assert corpora.current("en").name == "News"
    corpora.detach(link)
    assert corpora.links() == [second] and link.path.exists()
