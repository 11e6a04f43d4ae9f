"""Syncing the corrections of corpora.

The server holds a corpus's corrections in clear until someone syncs it encrypted, and under a key ever
after: a decrypted file still has its former key, and a file that was encrypted anew brings the next one.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

from lexapp.errors import LexappError
from lexapp.messages import Message, tr
from lexapp.progress import Progress
from lexapp.project.corpora.links import CorpusLink
from lexapp.project.opened import OpenProject
from lexapp.project.team.corpora import not_exchanged, open_corpora, take_corrections
from lexapp.project.team.installing import upgrade_needed
from lexapp.project.team.outcome import Outcome
from lexapp.project.team.sessions import ServerSession

if TYPE_CHECKING:
    from lexapp.corpus import Corpus

# The local fact that holds a _Place for each link.
PLACES = "corrections_synced"
_PARCEL = 2000
# The lock that the server's triggers make every writer take.
_TURN = 1279613008
_OF_CORPUS = "(link = %(link)s OR corpus = %(corpus)s)"


@dataclass
class _Place:
    """How far the exchange has come. The digests show when either side has been replaced by another."""

    key: str
    # The last parcel received.
    seq: int = 0
    parcel: str = ""
    # This copy's first revisions, all of which the server has unless some are `owed` by a reader.
    count: int = 0
    revisions: str = field(default_factory=lambda: _digest([]))
    owed: bool = False
    # Login -> the digest of the whole file that lexapp 0.1 keeps there.
    sidecars: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Seal:
    """The key that the server asks for, those that came before it, and who brought it."""

    lock: str = ""
    former: Sequence[str] = ()
    login: str = ""


def exchange_corrections(
    project: OpenProject, session: ServerSession, outcome: Outcome, progress: Progress
) -> None:
    places = project.dictionary.local(PLACES, {})
    opened = dict(open_corpora(project, outcome.warnings))
    for link in project.corpora.links():
        if link not in opened:
            if _is_exposed(session, link):
                outcome.warnings.append(
                    tr(
                        "Corrections of “{name}” from before it was encrypted can be read on the server "
                        "until you sync with that corpus unlocked.",
                        name=link.name,
                    )
                )
            continue
        exchange = _Exchange(session, link, opened[link], outcome, progress)
        try:
            exchange.run(_Place(**places[link.id]) if link.id in places else None)
        except LexappError as error:
            outcome.warnings.append(not_exchanged(link, error))
            continue
        if places.get(link.id) != asdict(exchange.place):
            places[link.id] = asdict(exchange.place)
            project.dictionary.set_local(PLACES, places)


def _is_exposed(session: ServerSession, link: CorpusLink) -> bool:
    """Whether the file here is encrypted and the server does not know it."""
    from lexapp.corpus.header import read_header

    with suppress(LexappError, OSError):
        if read_header(link.path).key_id:
            query = """SELECT FROM lexapp.sidecars
                WHERE corpus = %(link)s AND substring(content FOR 7) != 'LEXSEAL'"""
            if session.current:
                query += " UNION ALL SELECT FROM lexapp.corrections WHERE link = %(link)s AND lock = ''"
            return bool(session.server.execute(f"{query} LIMIT 1", {"link": link.id}).rowcount)
    return False


class _Exchange:
    def __init__(
        self, session: ServerSession, link: CorpusLink, corpus: "Corpus", outcome: Outcome, progress: Progress
    ) -> None:
        self._session = session
        self._server = session.server
        self._link = link
        self._corpus = corpus
        self._outcome = outcome
        self._progress = progress
        self._names = {"link": link.id, "corpus": corpus.id}
        self.place = _Place(corpus.key_id)

    def run(self, last: _Place | None) -> None:
        if last and self._still_holds(last):
            self.place = last
        if not self._session.current:
            self._before_upgrade()
            return
        with self._server.transaction():
            if self._session.writes and self._has_news():
                # Held to the end, so that nothing is added under a key that is being replaced.
                self._server.execute("SELECT pg_advisory_xact_lock(%s)", (_TURN,))
                self._exchange(may_send=True)
            else:
                self._exchange(may_send=False)

    def _has_news(self) -> bool:
        if len(self._corpus.edits.ids()) > self.place.count or self._waiting_sidecars():
            return True
        return self._corpus.key_id not in ("", self._seal().lock)

    def _exchange(self, may_send: bool) -> None:
        seal = self._seal()
        lock = seal.lock
        if not self._corpus.secrets.can_open(lock):
            self._outcome.warnings.append(self._ask_for_file(seal))
            return
        self._take_sidecars()
        there = self._receive()
        if self._corpus.key_id not in ("", lock):
            if not may_send:
                self._outcome.warnings.append(
                    tr(
                        "The corrections of “{name}” on the server are not yet protected by its password. "
                        "Give the encrypted file to an editor or a manager, and ask them to sync.",
                        name=self._link.name,
                    )
                )
                return
            lock = self._corpus.key_id
            self._server.execute(
                "SELECT lexapp.seal(%(link)s, %(corpus)s, %(lock)s, %(former)s)",
                {**self._names, "lock": lock, "former": list(self._corpus.secrets.former)},
            )
            self.place = _Place(lock)
            there = set()
        ids = self._corpus.edits.ids()
        unsent = [name for name in ids[self.place.count :] if name not in there]
        if may_send:
            self._send(unsent, lock)
        elif unsent:
            self.place.owed = True
        self.place.count = len(ids)
        self.place.revisions = _digest(ids)

    def _before_upgrade(self) -> None:
        self._take_sidecars()
        ids = self._corpus.edits.ids()
        self.place.owed = True
        self.place.count = len(ids)
        self.place.revisions = _digest(ids)
        if self._corpus.key_id:
            problem = tr(
                "Corrections of “{name}” are not sent yet, and any that reached the server before it was "
                "encrypted can still be read there. {advice}",
                name=self._link.name,
                advice=upgrade_needed(self._server),
            )
        elif ids and self._session.writes:
            problem = tr(
                "Corrections of “{name}” stay on this computer for now. {advice}",
                name=self._link.name,
                advice=upgrade_needed(self._server),
            )
        else:
            return
        self._outcome.warnings.append(problem)

    def _still_holds(self, place: _Place) -> bool:
        if place.owed and self._session.writes and self._session.current:
            return False
        if place.key != self._corpus.key_id:
            return False
        if place.revisions != _digest(self._corpus.edits.ids()[: place.count]):
            return False
        if not (place.seq and self._session.current):
            return not place.seq
        rows = self._server.execute("SELECT ids FROM lexapp.corrections WHERE seq = %s", (place.seq,))
        return [_digest(ids) for (ids,) in rows] == [place.parcel]

    def _seal(self) -> _Seal:
        query = "SELECT lock, former, login FROM lexapp.seal_on(%(link)s, %(corpus)s)"
        return _Seal(*self._server.execute(query, self._names).fetchone() or ())

    def _ask_for_file(self, seal: _Seal) -> Message:
        if self._corpus.key_id in ("", *seal.former):
            return tr(
                "“{login}” has encrypted the corpus “{name}”. Ask for that file, and put it in the place of "
                "yours. Until then your corrections wait on this computer.",
                login=seal.login,
                name=self._link.name,
            )
        return tr(
            "You and “{login}” have encrypted the corpus “{name}” separately, so your corrections wait on "
            "this computer. First decrypt your file, or they will be lost. Then put that colleague's file in "
            "its place.",
            login=seal.login,
            name=self._link.name,
        )

    def _waiting_sidecars(self) -> list[tuple[str, str]]:
        query = "SELECT login, digest FROM lexapp.sidecars WHERE corpus = %s AND digest != ''"
        rows = self._server.execute(query, (self._link.id,))
        return [(login, digest) for login, digest in rows if self.place.sidecars.get(login) != digest]

    def _take_sidecars(self) -> None:
        query = "SELECT content FROM lexapp.sidecars WHERE corpus = %s AND login = %s"
        for login, digest in self._waiting_sidecars():
            for (content,) in self._server.execute(query, (self._link.id, login), binary=True):
                take_corrections(self._link, self._corpus, content, login, self._outcome)
            self.place.sidecars[login] = digest

    def _receive(self) -> set[str]:
        """Returns the ids in the parcels that are new since last time."""
        rows = self._server.execute(
            f"SELECT seq, ids FROM lexapp.corrections WHERE {_OF_CORPUS} AND seq > %(seq)s ORDER BY seq",
            {**self._names, "seq": self.place.seq},
        ).fetchall()
        if not rows:
            return set()
        known = set(self._corpus.edits.ids())
        wanted = [seq for seq, ids in rows if not known.issuperset(ids)]
        query = "SELECT content FROM lexapp.corrections WHERE seq = ANY(%s) ORDER BY seq"
        for done, (content,) in enumerate(self._server.execute(query, (wanted,), binary=True)):
            self._progress(tr("Receiving corrections"), done / len(wanted))
            take_corrections(self._link, self._corpus, content, self._server.info.host, self._outcome)
        self._reached(*rows[-1])
        return {name for _, ids in rows for name in ids}

    def _send(self, unsent: list[str], lock: str) -> None:
        for start in range(0, len(unsent), _PARCEL):
            self._progress(tr("Sending corrections"), start / len(unsent))
            ids = unsent[start : start + _PARCEL]
            ((seq,),) = self._server.execute(
                """INSERT INTO lexapp.corrections(link, corpus, lock, ids, content)
                VALUES (%s, %s, %s, %s, %b) RETURNING seq""",
                (self._link.id, self._corpus.id, lock, ids, self._corpus.edits.export(ids, lock)),
            )
            self._reached(seq, ids)
        self._outcome.sent += len(unsent)

    def _reached(self, seq: int, ids: Sequence[str]) -> None:
        self.place.seq = seq
        self.place.parcel = _digest(ids)


def _digest(ids: Sequence[str]) -> str:
    return hashlib.sha256(" ".join(ids).encode()).hexdigest()[:16]
