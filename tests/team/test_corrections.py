import shutil
from itertools import count

import pytest

from lexapp.corpus.edits_file import edits_files
from lexapp.errors import LexappError
from lexapp.project.corpora import changing
from tests.corpus.making import corpus_of
from tests.team.copies import lemmas
from tests.team.teams import sync_cut_short


@pytest.fixture
def editor(team, project, tmp_path):
    """A colleague with the same plain corpus as the manager."""
    with corpus_of(tmp_path, "The_DET cat_NOUN sat_VERB on_ADP the_DET mat_NOUN ._PUNCT") as made:
        project.attach_corpus(made.path)
    team.sync(project)
    return with_corpus(team.member("e"), project)


def link_of(project):
    return project.corpora.current("en")


def with_corpus(member, giver):
    """The member, after being given another's corpus file."""
    member.corpora.lock(link_of(member))
    shutil.copy(link_of(giver).path, link_of(member).path)
    return member


def correct(project, position, lemma, password=None):
    project.corpus(password=password).correct([position], lemma=lemma)


def encrypt(project, password="pw"):
    changing.encrypt(project.corpora, link_of(project), password)


def test_only_what_is_new_travels(team, project, editor):
    correct(editor, 1, "first")
    assert team.sync(editor).sent == 1
    assert team.sync(project).corrections == 1
    correct(editor, 2, "second")
    team.sync(editor, project, editor, project)
    assert lemmas(project) == {"first", "second"}
    assert team.count("corrections") == 2
    assert team.everything_stored().count(b"first") == 1


def test_encrypting_leaves_nothing_in_clear_and_loses_nothing(team, project, editor):
    correct(editor, 1, "secretone")
    team.sync(editor)
    encrypt(project)
    correct(project, 2, "secrettwo")
    assert not team.sync(project).warnings
    assert lemmas(project) == {"secretone", "secrettwo"}

    correct(editor, 3, "secretthree")
    (warning,) = team.sync(editor).warnings
    assert f"“{team.database}” has encrypted" in warning
    assert lemmas(editor) == {"secretone", "secretthree"}

    with_corpus(editor, project).corpus(password="pw")
    assert not team.sync(editor, project).warnings
    assert lemmas(editor) == lemmas(project) == {"secretone", "secrettwo", "secretthree"}
    assert b"secret" not in team.everything_stored()


def test_the_server_itself_refuses_clear_corrections_of_an_encrypted_corpus(team, project, editor):
    encrypt(project)
    team.sync(project)
    insert = "INSERT INTO lexapp.corrections(link, corpus, lock, ids, content) VALUES (%s, %s, '', '{}', '')"
    for names in ((link_of(editor).id, "rebuilt"), ("attached again", editor.corpus().id)):
        with pytest.raises(LexappError, match="not under the key"), team.server(editor) as server:
            server.execute(insert, names)


def test_attaching_a_corpus_again_leaves_nothing_behind(team, project, editor):
    correct(editor, 1, "secret")
    team.sync(editor)
    link = link_of(project)
    project.corpora.detach(link)
    project.attach_corpus(link.path)
    encrypt(project)
    team.sync(project)
    assert lemmas(project) == {"secret"}
    assert b"secret" not in team.everything_stored()


def test_decrypting_and_encrypting_again_keep_the_team_together(team, project, editor):
    encrypt(project)
    with_corpus(editor, project).corpus(password="pw")
    team.sync(project, editor)
    changing.decrypt(project.corpora, link_of(project))
    correct(project, 1, "secretone")
    correct(editor, 2, "secrettwo")
    team.sync(project, editor, project)
    assert lemmas(editor) == lemmas(project) == {"secretone", "secrettwo"}

    correct(editor, 3, "secretthree")
    team.sync(editor)
    encrypt(project, "another")
    team.sync(project)
    correct(editor, 4, "secretfour")
    assert "has encrypted" in team.sync(editor).warnings[0]
    with_corpus(editor, project).corpus(password="another")
    team.sync(editor, project)
    assert lemmas(editor) == lemmas(project) == {"secretone", "secrettwo", "secretthree", "secretfour"}
    assert b"secret" not in team.everything_stored()


def test_one_who_encrypted_separately_is_told_how_to_keep_their_work(team, project, editor):
    encrypt(project)
    encrypt(editor, "another")
    correct(editor, 1, "secret")
    assert "First decrypt your file" in team.sync(project, editor).warnings[0]
    changing.decrypt(editor.corpora, link_of(editor))
    assert "Ask for that file" in team.sync(editor).warnings[0]
    with_corpus(editor, project).corpus(password="pw")
    team.sync(editor, project)
    assert lemmas(project) == {"secret"}
    assert b"secret" not in team.everything_stored()


def test_a_reader_purges_nothing_and_sends_their_corrections_once_promoted(team, project, editor):
    correct(editor, 1, "kept")
    team.sync(editor)
    reader = with_corpus(team.member("r", "reader"), project)
    correct(reader, 2, "owed")
    team.sync(reader)
    encrypt(reader)
    assert "not yet protected" in team.sync(reader).warnings[0]
    for statement in (
        "SELECT lexapp.seal('', '', 'x', '{}')",
        "DELETE FROM lexapp.corrections",
        "TRUNCATE lexapp.sidecars",
    ):
        with pytest.raises(LexappError, match="may not"), team.server(reader) as server:
            server.execute(statement)
    assert b"kept" in team.everything_stored()

    with_corpus(project, reader).corpus(password="pw")
    team.sync(project, reader)
    team.give("r", "editor")
    team.sync(reader, project)
    assert lemmas(project) == {"kept", "owed"}


def test_a_locked_corpus_is_named_until_its_password_is_given(team, project, editor, lexapp, monkeypatch):
    correct(editor, 1, "secret")
    team.sync(editor)
    encrypt(project)
    said = lexapp("sync", project.path).out
    assert "it is locked" in said and "can be read on the server" in said
    monkeypatch.setenv("LEXAPP_PASSWORD", "pw")
    assert "locked" not in lexapp("sync", project.path).out
    assert b"secret" not in team.everything_stored()


def test_either_side_is_refilled_when_it_has_lost_corrections(team, project, editor, postgres):
    correct(editor, 1, "one")
    team.sync(editor)
    with postgres.admin(team.database) as admin:
        admin.execute("TRUNCATE lexapp.corrections RESTART IDENTITY")
    correct(project, 2, "two")
    team.sync(project, editor, project)
    assert lemmas(project) == lemmas(editor) == {"one", "two"}
    editor.corpora.lock(link_of(editor))
    for file in edits_files(link_of(editor).path):
        file.unlink()
    team.sync(editor)
    assert lemmas(editor) == {"one", "two"}


def test_a_damaged_parcel_does_not_hold_up_the_others(team, project, editor):
    with team.server(editor) as server:
        server.execute(
            "INSERT INTO lexapp.corrections VALUES (DEFAULT, %s, '', '', '{x}', 'junk')",
            (link_of(editor).id,),
        )
    correct(editor, 1, "whole")
    assert "damaged" in team.sync(editor, project).warnings[0]
    assert lemmas(project) == {"whole"}


def test_sealing_that_is_cut_short_loses_nothing(team, project, editor):
    correct(editor, 1, "secret")
    team.sync(editor)
    encrypt(project)
    for cut_at in count(1):
        was_cut = sync_cut_short(project, cut_at)
        assert team.count("corrections") == 1
        if not was_cut:
            break
    assert lemmas(project) == {"secret"}
    assert b"secret" not in team.everything_stored()
