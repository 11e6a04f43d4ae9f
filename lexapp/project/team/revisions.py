"""Syncing the dictionary's revisions. Each step can be cut short and repeated."""

from typing import TYPE_CHECKING

from lexapp.dictionary import Dictionary
from lexapp.dictionary.merge.intake import Arrivals, Intake, Parcel, lacking
from lexapp.dictionary.merge.outbox import Outbox
from lexapp.messages import tr
from lexapp.progress import Progress

if TYPE_CHECKING:
    from lexapp.project.team.connecting import Connection

# Local facts: the server's number and id for the last revision received, and for the last one sent.
RECEIVED = "received"
WITNESS = "witness"
# The window's edits wait while a page is stored.
_PAGE = 250


def last_received(dictionary: Dictionary) -> tuple[int, str]:
    """It differs whenever something has come in, even in a sync that then failed."""
    return _noted(dictionary, RECEIVED)


def newest_on(server: "Connection") -> int:
    ((seq,),) = server.execute("SELECT coalesce(max(seq), 0) FROM lexapp.revisions")
    return int(seq)


def was_restored(dictionary: Dictionary, server: "Connection") -> bool:
    """Whether the server lacks a revision that it once had."""
    seq, name = max(_noted(dictionary, RECEIVED), _noted(dictionary, WITNESS))
    query = "SELECT FROM lexapp.revisions WHERE seq = %s AND id = %s"
    return bool(seq) and not server.execute(query, (seq, name)).rowcount


def push(dictionary: Dictionary, server: "Connection", progress: Progress) -> int:
    """Returns how many revisions the server lacked."""
    sent = 0
    outbox = Outbox(dictionary)
    own = dictionary.author
    for page in outbox.pages(4 * _PAGE):
        progress(tr("Sending"), page.done)
        ids = [parcel.id for parcel in page.parcels]
        there = {
            name for (name,) in server.execute("SELECT id FROM lexapp.revisions WHERE id = ANY(%s)", (ids,))
        }
        rows = [
            parcel._replace(author="") if parcel.author == own else parcel
            for parcel in page.parcels
            if parcel.id not in there
        ]
        if rows:
            sent += server.execute(
                """INSERT INTO lexapp.revisions
                    (id, record, kind, parents, author, time, label, body, proposal)
                SELECT * FROM unnest(%b::text[], %b::text[], %b::text[], %b::text[], %b::text[], %b::bigint[],
                    %b::text[], %b::bytea[], %b::boolean[]) ON CONFLICT (id) DO NOTHING""",
                [list(values) for values in zip(*rows, strict=True)],
            ).rowcount
        # With the server's last revision, so that a restored server is noticed even if nothing is pulled.
        ((seq, name),) = server.execute(
            "SELECT seq, id FROM lexapp.revisions WHERE id = ANY(%s) ORDER BY seq DESC LIMIT 1", (ids,)
        )
        with dictionary.bookkeeping():
            if outbox.confirm(page):
                dictionary.set_local(WITNESS, max((seq, name), _noted(dictionary, WITNESS)))
    return sent


def pull_documents(dictionary: Dictionary, server: "Connection", newest: int) -> None:
    """Entries can only be indexed once the schema and settings are there."""
    rows = server.execute("SELECT seq FROM lexapp.revisions WHERE kind != 'entry' AND seq <= %s", (newest,))
    with dictionary.transaction(tr("Join"), undoable=False):
        intake = Intake(dictionary, Arrivals())
        for parcel in _fetch(server, [seq for (seq,) in rows]):
            intake.add(parcel)
        intake.finish()


def pull(
    dictionary: Dictionary, server: "Connection", newest: int, report: Arrivals, progress: Progress
) -> None:
    outbox = Outbox(dictionary)
    start = after = _noted(dictionary, RECEIVED)[0]
    query = (
        "SELECT seq, id, proposal FROM lexapp.revisions WHERE seq > %s AND seq <= %s ORDER BY seq LIMIT %s"
    )
    while page := server.execute(query, (after, newest, _PAGE)).fetchall():
        progress(tr("Receiving"), (after - start) / (newest - start))
        wanted = set(lacking(dictionary, (name for _, name, _ in page)))
        arrived = _fetch(server, [seq for seq, name, _ in page if name in wanted])
        with dictionary.transaction(tr("Sync"), undoable=False):
            all_sent = outbox.is_empty()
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
                outbox.mark_all_sent()


def _noted(dictionary: Dictionary, fact: str) -> tuple[int, str]:
    seq, name = dictionary.local(fact, (0, ""))
    return seq, name


def _fetch(server: "Connection", seqs: list[int]) -> list[Parcel]:
    query = f"SELECT {', '.join(Parcel._fields)} FROM lexapp.revisions WHERE seq = ANY(%s) ORDER BY seq"
    return list(map(Parcel._make, server.execute(query, (seqs,), binary=True))) if seqs else []
