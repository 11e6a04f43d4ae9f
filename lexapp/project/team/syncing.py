"""Exchanging revisions with the server. Each step can be cut short and repeated."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from lexapp.dictionary import Dictionary
from lexapp.dictionary.database import Database
from lexapp.dictionary.merge.heads import SENT, make_merges_final
from lexapp.dictionary.merge.intake import Arrivals, Intake, Parcel, lacking, outgoing_ids, parcels
from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.opened import OpenProject
from lexapp.project.team import attachments, managing
from lexapp.project.team.merging import Outcome

if TYPE_CHECKING:
    from lexapp.project.team.connecting import Connection

# Local facts: the server's address, and its number and id for the last revision received and sent.
ADDRESS, RECEIVED, WITNESS = "server", "received", "witness"
# The window's edits wait while a page is stored.
_PAGE = 250


def connect_project(
    project: OpenProject, server: "Connection", address: str, progress: Progress = silent
) -> Outcome:
    """Make the database this project's server, putting the project there if it has none."""
    dictionary = project.dictionary
    if managing.project_on(server) is None:
        managing.install(server, dictionary.project_id)
    _check(dictionary, server)
    dictionary.set_local(ADDRESS, address)
    _start_over(dictionary)
    return sync(project, server, progress)


def join(path: Path, server: "Connection", address: str, progress: Progress = silent) -> None:
    """Make a project file from what the server holds."""
    if (project_id := managing.project_on(server)) is None:
        raise LexappError(tr("That database holds no project yet. Its manager must first put one there."))
    with replacing(path) as draft:
        Database.create(draft)
        with closing(Dictionary(path, copy=draft)) as dictionary:
            dictionary.database.execute("PRAGMA synchronous=OFF")
            dictionary.set_local("project", project_id)
            dictionary.set_local(ADDRESS, address)
            newest = _newest(server)
            # Entries can only be indexed once the schema and settings are there.
            with dictionary.transaction(tr("Join"), undoable=False):
                first = [
                    seq
                    for (seq,) in server.execute(
                        "SELECT seq FROM lexapp.revisions WHERE kind != 'entry' AND seq <= %s", (newest,)
                    )
                ]
                intake = Intake(dictionary, Arrivals())
                for parcel in _fetch(server, first):
                    intake.add(parcel)
                intake.finish()
                if not (dictionary.document("schema") and dictionary.document("settings")):
                    raise LexappError(tr("The project is still being put on the server. Try again later."))
            dictionary.set_local(SENT, dictionary.store.revisions.newest())
            attachments.exchange_media(dictionary, server, Arrivals(), False, progress)
            _pull(dictionary, server, newest, Arrivals(), progress)


def sync(project: OpenProject, server: "Connection", progress: Progress = silent) -> Outcome:
    dictionary, outcome = project.dictionary, Outcome()
    _check(dictionary, server)
    seq, name = max(tuple(dictionary.local(fact, (0, ""))) for fact in (RECEIVED, WITNESS))
    if (
        seq
        and not server.execute(
            "SELECT FROM lexapp.revisions WHERE seq = %s AND id = %s", (seq, name)
        ).rowcount
    ):
        _start_over(dictionary)  # The server has been restored from an older backup.
    writes = managing.own_role(server) != "reader"
    # Files go first and come first, so that no entry arrives before its picture.
    attachments.exchange_media(dictionary, server, outcome.report, writes, progress)
    if writes:
        outcome.sent = _push(dictionary, server, progress)
    newest = _newest(server)
    attachments.exchange_media(dictionary, server, outcome.report, False, progress)
    _pull(dictionary, server, newest, outcome.report, progress)
    if not writes and outgoing_ids(dictionary, dictionary.local(SENT, 0), 1):
        outcome.warnings.append(
            "You are a reader of this project, so your own changes stay on this computer."
        )
    attachments.exchange_sidecars(project, server, outcome, writes)
    return outcome


def _check(dictionary: Dictionary, server: "Connection") -> None:
    held = managing.project_on(server)
    if held != dictionary.project_id:
        what = "another project" if held else "no project"
        raise LexappError(
            tr(
                "The database “{dbname}” holds {what}, so nothing was synced. Connect to this project's "
                "database, or to an empty one.",
                dbname=server.info.dbname,
                what=what,
            )
        )


def _start_over(dictionary: Dictionary) -> None:
    with dictionary.database.writing():
        dictionary.database.execute(
            "DELETE FROM local WHERE name IN (?, ?, ?, ?, ?)",
            (SENT, RECEIVED, WITNESS, attachments.MEDIA, attachments.SIDECARS),
        )
        dictionary.database.execute("DELETE FROM synced_media")


def _newest(server: "Connection") -> int:
    ((seq,),) = server.execute("SELECT coalesce(max(seq), 0) FROM lexapp.revisions")
    return int(seq)


def _push(dictionary: Dictionary, server: "Connection", progress: Progress) -> int:
    sent, database = 0, dictionary.database
    last = dictionary.store.revisions.newest()
    while True:
        with database.writing():
            after = dictionary.local(SENT, 0)
            if after >= last or not (page := outgoing_ids(dictionary, after, 4 * _PAGE)):
                return sent
            dictionary.store.end_run()
            make_merges_final(dictionary.store)
            waiting = parcels(dictionary, list(page.values()))
        progress(tr("Sending"), after / last)
        there = {
            name
            for (name,) in server.execute("SELECT id FROM lexapp.revisions WHERE id = ANY(%s)", (list(page),))
        }
        own = dictionary.store.author
        rows = [
            parcel._replace(author="") if parcel.author == own else parcel
            for parcel in waiting
            if parcel.id not in there
        ]
        if rows:
            sent += server.execute(
                "INSERT INTO lexapp.revisions(id, record, kind, parents, author, time, label, body, "
                "proposal) SELECT * FROM unnest(%b::text[], %b::text[], %b::text[], %b::text[], %b::text[], "
                "%b::bigint[], %b::text[], %b::bytea[], %b::boolean[]) ON CONFLICT (id) DO NOTHING",
                [list(values) for values in zip(*rows, strict=True)],
            ).rowcount
        # With the server's last revision, so that a restored server is noticed even if nothing is pulled.
        ((seq, name),) = server.execute(
            "SELECT seq, id FROM lexapp.revisions WHERE id = ANY(%s) ORDER BY seq DESC LIMIT 1", (list(page),)
        )
        with database.writing():
            if dictionary.local(SENT, 0) == after:
                dictionary.set_local(SENT, max(page.values()))
                dictionary.set_local(WITNESS, max((seq, name), tuple(dictionary.local(WITNESS, (0, "")))))


def _fetch(server: "Connection", seqs: list[int]) -> list[Parcel]:
    query = f"SELECT {', '.join(Parcel._fields)} FROM lexapp.revisions WHERE seq = ANY(%s) ORDER BY seq"
    return list(map(Parcel._make, server.execute(query, (seqs,), binary=True))) if seqs else []


def _pull(
    dictionary: Dictionary, server: "Connection", newest: int, report: Arrivals, progress: Progress
) -> None:
    start = after = dictionary.local(RECEIVED, (0, ""))[0]
    query = (
        "SELECT seq, id, proposal FROM lexapp.revisions WHERE seq > %s AND seq <= %s ORDER BY seq LIMIT %s"
    )
    while page := server.execute(query, (after, newest, _PAGE)).fetchall():
        progress(tr("Receiving"), (after - start) / (newest - start))
        wanted = set(lacking(dictionary, (name for _, name, _ in page)))
        arrived = _fetch(server, [seq for seq, name, _ in page if name in wanted])
        with dictionary.transaction(tr("Sync"), undoable=False):
            all_sent = not outgoing_ids(dictionary, dictionary.local(SENT, 0), 1)
            intake = Intake(dictionary, report)
            for parcel in arrived:
                intake.add(parcel)
            for _, name, proposal in page:
                if name not in wanted:
                    intake.mark(name, proposal)
            intake.finish()
            after = page[-1][0]
            dictionary.set_local(RECEIVED, page[-1][:2])
            if all_sent:
                dictionary.set_local(SENT, dictionary.store.revisions.newest())
