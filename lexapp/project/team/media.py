"""Syncing pictures and sounds."""

import hashlib
import os
from pathlib import Path
from typing import TYPE_CHECKING

from lexapp.dictionary import Dictionary
from lexapp.dictionary.merge.copies import media_nodes, rename_media
from lexapp.dictionary.merge.intake import Arrivals
from lexapp.dictionary.merge.outbox import Outbox
from lexapp.dictionary.patterns import Pattern
from lexapp.dictionary.search import search
from lexapp.messages import tr
from lexapp.progress import Progress

if TYPE_CHECKING:
    from lexapp.project.team.connecting import Connection

# The local fact that holds the number of the last file received.
MEDIA = "media_received"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns}"


def _note(dictionary: Dictionary, file: Path) -> None:
    Outbox(dictionary).note_media(file.name, _stamp(file.stat()))


def send_media(dictionary: Dictionary, server: "Connection", report: Arrivals, progress: Progress) -> None:
    stamps = Outbox(dictionary).media_stamps()
    for file in dictionary.media.files():
        if stamps.get(file.name) != _stamp(file.stat()):
            progress(tr("Sending pictures and sounds"), None)
            _send(dictionary, server, file, report)


def receive_media(dictionary: Dictionary, server: "Connection", report: Arrivals, progress: Progress) -> None:
    for seq, name, digest in server.execute(
        "SELECT seq, name, digest FROM lexapp.media WHERE seq > %s ORDER BY seq",
        (dictionary.local(MEDIA, 0),),
    ).fetchall():
        progress(tr("Receiving pictures and sounds"), None)
        if (own := dictionary.media.path(name)) and _digest(own.read_bytes()) != digest:
            _step_aside(dictionary, own)
        if not dictionary.media.path(name):
            _receive(dictionary, server, name, report)
        dictionary.set_local(MEDIA, seq)


def _receive(dictionary: Dictionary, server: "Connection", name: str, report: Arrivals) -> None:
    ((content,),) = server.execute("SELECT content FROM lexapp.media WHERE name = %s", (name,), binary=True)
    _note(dictionary, dictionary.media.folder / dictionary.media.add(name, content))
    report.media += 1


def _send(dictionary: Dictionary, server: "Connection", file: Path, report: Arrivals) -> None:
    content = file.read_bytes()
    digest = _digest(content)
    query = "SELECT digest FROM lexapp.media WHERE name = %s"
    if not server.execute(query, (file.name,)).rowcount:
        server.execute(
            "INSERT INTO lexapp.media(name, digest, content) VALUES (%s, %s, %b) ON CONFLICT DO NOTHING",
            (file.name, digest, content),
        )
    if server.execute(query, (file.name,)).fetchone() == (digest,):
        _note(dictionary, file)
    else:
        _send(dictionary, server, _step_aside(dictionary, file), report)
        _receive(dictionary, server, file.name, report)


def _step_aside(dictionary: Dictionary, file: Path) -> Path:
    """The server has another file of this name, so this one gets a new name, in its entries too."""
    content = file.read_bytes()
    name = dictionary.media.add(f"{file.stem}-{_digest(content)[:8]}{file.suffix}", content)
    with dictionary.transaction(tr("Rename a picture or sound"), undoable=False):
        for entry in dictionary.entries(search(dictionary, Pattern(file.name, "is"))):
            for node in media_nodes(dictionary, entry, {file.name}):
                rename_media(dictionary, entry.id, node, name)
    file.unlink()
    return file.with_name(name)
