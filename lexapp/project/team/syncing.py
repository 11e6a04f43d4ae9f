"""Connecting a project to a team's server, joining one there, and syncing."""

from pathlib import Path

from lexapp.dictionary import Dictionary
from lexapp.dictionary.creating import new_copy
from lexapp.dictionary.merge.intake import Arrivals
from lexapp.dictionary.merge.outbox import Outbox
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.document_kinds import project_kinds
from lexapp.project.opened import OpenProject
from lexapp.project.storage.restoring import SERVER
from lexapp.project.team import revisions
from lexapp.project.team.conflicts import disputes
from lexapp.project.team.connecting import Login, connected
from lexapp.project.team.corrections import PLACES, exchange_corrections
from lexapp.project.team.installing import install, installation
from lexapp.project.team.locks import visit
from lexapp.project.team.media import MEDIA, receive_media, send_media
from lexapp.project.team.outcome import Outcome
from lexapp.project.team.sessions import ServerSession, begin_session, session_for


def connect(project: OpenProject, login: Login, progress: Progress = silent) -> Outcome:
    """Make the database this project's server, putting the project there if it has none."""
    with connected(login) as server:
        if installation(server) is None:
            install(server, project.dictionary.project_id)
        session = begin_session(project, server)
        project.dictionary.set_local(SERVER, login.address)
        _start_over(project.dictionary)
        return _exchange(project, session, progress)


def join(path: Path, login: Login, progress: Progress = silent, *, replace: bool = False) -> None:
    """Make a project file from what the server holds."""
    if path.exists() and not replace:
        raise LexappError(tr("{path} already exists. Choose another name.", path=path))
    with connected(login) as server:
        if (found := installation(server)) is None:
            raise LexappError(tr("That database holds no project yet. Its manager must first put one there."))
        with new_copy(path, found.project_id) as dictionary:
            dictionary.kinds.include(project_kinds)
            dictionary.set_local(SERVER, login.address)
            newest = revisions.newest_on(server)
            revisions.pull_documents(dictionary, server, newest)
            if not dictionary.is_complete:
                raise LexappError(tr("The project is still being put on the server. Try again later."))
            Outbox(dictionary).mark_all_sent()
            receive_media(dictionary, server, Arrivals(), progress)
            revisions.pull(dictionary, server, newest, Arrivals(), progress)


def sync(
    project: OpenProject,
    progress: Progress = silent,
    *,
    login: Login | None = None,
    open_entry: str | None = None,
) -> Outcome:
    """Exchange changes with the server. With `open_entry`, also learn who else is at that entry."""
    with session_for(project, login) as session:
        outcome = _exchange(project, session, progress)
        if open_entry is not None:
            outcome.company = visit(session.server, open_entry)
        return outcome


def _exchange(project: OpenProject, session: ServerSession, progress: Progress) -> Outcome:
    dictionary = project.dictionary
    server = session.server
    outcome = Outcome()
    if revisions.was_restored(dictionary, server):
        _start_over(dictionary)
    # Files go first and come first, so that no entry arrives before its picture.
    if session.writes:
        send_media(dictionary, server, outcome.report, progress)
        outcome.sent = revisions.push(dictionary, server, progress)
    newest = revisions.newest_on(server)
    receive_media(dictionary, server, outcome.report, progress)
    revisions.pull(dictionary, server, newest, outcome.report, progress)
    if not session.writes and not Outbox(dictionary).is_empty():
        outcome.warnings.append(
            tr("You are a reader of this project, so your own changes stay on this computer.")
        )
    exchange_corrections(project, session, outcome, progress)
    outcome.conflicts = len(disputes(project))
    return outcome


def _start_over(dictionary: Dictionary) -> None:
    with dictionary.bookkeeping():
        Outbox(dictionary).start_over()
        dictionary.forget_local(revisions.RECEIVED, revisions.WITNESS, MEDIA, PLACES)
