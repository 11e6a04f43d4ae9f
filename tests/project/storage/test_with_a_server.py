from lexapp.project.storage.backups import back_up
from lexapp.project.storage.restoring import restore
from tests.project.storage.versions import add, colleagues, in_place, words
from tests.team.teams import Team


def test_after_restoring_a_sync_takes_nothing_from_the_team(postgres, project):
    before_connecting = back_up(project)
    with Team(postgres, project) as team:
        colleague = team.member("b")
        add(project, "sent")
        add(colleague, "theirs")
        team.sync(colleague, project)
        add(project, "mistake")
        restore(project.path, before_connecting)
        add(project, "afterwards")
        team.sync(project, colleague)
        assert words(project.dictionary) == words(colleague.dictionary) == {"sent", "theirs", "afterwards"}


def test_after_an_overwrite_everything_reaches_the_server(postgres, project):
    with Team(postgres, project) as team:
        colleague = team.member("b")
        arriving = colleagues(project.path, "from the laptop")
        add(project, "sent", "sent too")
        team.sync(project)
        add(project, "unsent")
        in_place(project.path, arriving)
        team.sync(project, colleague)
        assert words(colleague.dictionary) == {"from the laptop", "sent", "sent too", "unsent"}
