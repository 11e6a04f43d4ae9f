"""Entries that only managers may change, and who has an entry open."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexapp.errors import LexappError
from lexapp.messages import Message, plural, tr
from lexapp.project.opened import OpenProject
from lexapp.project.team.connecting import Login
from lexapp.project.team.sessions import session_for

if TYPE_CHECKING:
    from lexapp.project.team.connecting import Connection


@dataclass(frozen=True)
class Company:
    """What the server knows of the entry that is open here."""

    # The other logins that have it open.
    others: tuple[str, ...] = ()
    locked: bool = False


def set_locks(
    project: OpenProject, entry_ids: Sequence[str], locked: bool, *, login: Login | None = None
) -> Message:
    """Returns what to tell the user."""
    if not entry_ids:
        raise LexappError(tr("Select some entries first."))
    with session_for(project, login) as session:
        if locked:
            session.server.execute(
                "INSERT INTO lexapp.locks SELECT unnest(%s::text[]) ON CONFLICT DO NOTHING",
                (list(entry_ids),),
            )
            return plural("{count:,} entry is locked.", "{count:,} entries are locked.", len(entry_ids))
        session.server.execute("DELETE FROM lexapp.locks WHERE record = ANY(%s)", (list(entry_ids),))
        return plural("{count:,} entry is unlocked.", "{count:,} entries are unlocked.", len(entry_ids))


def visit(server: "Connection", entry_id: str) -> Company:
    """Say which entry is open here."""
    server.execute(
        """INSERT INTO lexapp.presence(record, seen) VALUES (%s, now())
        ON CONFLICT (login) DO UPDATE SET record = excluded.record, seen = now()""",
        (entry_id,),
    )
    others = server.execute(
        """SELECT login FROM lexapp.presence WHERE record = %s AND record != '' AND login != session_user
        AND seen > now() - interval '90 s' ORDER BY 1""",
        (entry_id,),
    )
    locks = server.execute("SELECT FROM lexapp.locks WHERE record = %s", (entry_id,))
    return Company(tuple(login for (login,) in others), bool(locks.rowcount))
