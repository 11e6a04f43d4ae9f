"""A connection to the database that holds this very project."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.project.opened import OpenProject
from lexapp.project.storage.restoring import SERVER
from lexapp.project.team.connecting import Login, connected
from lexapp.project.team.installing import LAYOUT, installation, upgrade
from lexapp.project.team.roles import role_of

if TYPE_CHECKING:
    from lexapp.project.team.connecting import Connection


@dataclass(frozen=True)
class ServerSession:
    server: "Connection"
    role: str
    # False while the database waits for the manager who can update it.
    current: bool

    @property
    def writes(self) -> bool:
        return self.role in ("manager", "editor")


def server_address(project: OpenProject) -> str:
    """Empty if the project has no server."""
    return str(project.dictionary.local(SERVER, ""))


def usual_login(project: OpenProject) -> Login:
    if not (address := server_address(project)):
        raise LexappError(
            tr(
                "{path} has no server yet. Use Team › Connect to a server, or `lexapp team connect`.",
                path=project.path,
            )
        )
    return Login(address)


@contextmanager
def session_for(project: OpenProject, login: Login | None = None) -> Iterator[ServerSession]:
    with connected(login or usual_login(project)) as server:
        yield begin_session(project, server)


def begin_session(project: OpenProject, server: "Connection") -> ServerSession:
    found = installation(server)
    if found is None:
        raise LexappError(
            tr(
                "The database “{database}” holds no project. Connect to it again to put this one there.",
                database=server.info.dbname,
            )
        )
    if found.project_id != project.dictionary.project_id:
        raise LexappError(
            tr(
                "The database “{database}” holds another project, so nothing was done. Connect to this "
                "project's database, or to an empty one.",
                database=server.info.dbname,
            )
        )
    current = found.layout >= LAYOUT or upgrade(server)
    return ServerSession(server, role_of(server, server.info.user), current)
