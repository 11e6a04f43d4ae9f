"""The one step that brings all that derives from a corpus under the key that the corpus has now.

It follows every replacing of the corpus's file and every unlocking. It looks only at what is on the disk,
so whatever a kill left undone is done the next time.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from lexapp import side_files
from lexapp.corpus.derived import adopt, derived_from, note_derived
from lexapp.corpus.edits_file import SUFFIX as EDITS
from lexapp.corpus.edits_file import owner_of
from lexapp.corpus.header import copies_in, corpus_id_at
from lexapp.corpus.keys import Secrets
from lexapp.corpus.released import adopt_backups, adopt_query_logs
from lexapp.errors import LexappError
from lexapp.files import remove_dead_drafts


def rekey(secrets: Secrets, released_changes: Iterable[str] = ()) -> list[Path]:
    """Returns the files that could not be rewritten. Open the corpus's own edits first: they get a new name.

    `released_changes` tell which of the backups made by version 1 hold this corpus's corrections.
    """
    adopt_query_logs(secrets)
    adopt_backups(secrets, released_changes)
    places, failed = side_files.places(secrets.corpus), []
    for place in places:
        origin = derived_from(place)
        if not origin or origin.corpus != secrets.corpus or origin.key == secrets.key:
            continue
        if secrets.can_open(origin.key) and not _serves_another_copy(place, secrets):
            try:
                adopt(place, secrets)
            except (LexappError, OSError):
                failed.append(place)
    for folder in {secrets.path.parent, *(place if place.is_dir() else place.parent for place in places)}:
        remove_dead_drafts(folder)
    # Where version 1 staged a rebuild.
    with suppress(OSError):
        secrets.path.with_name(f".{secrets.path.stem[:40]}.new.lexcorpus").unlink(missing_ok=True)
    return failed


def note_neighbours(corpus: Path) -> None:
    """Find the derived files that came along when the corpus's folder was renamed or copied."""
    for pattern in (f"[!.]*{EDITS}", "[!.]*.lex*", "[!.]*/[!.]*.lex*"):
        for file in corpus.parent.glob(pattern):
            note_derived(file)


def _serves_another_copy(place: Path, secrets: Secrets) -> bool:
    """Such a copy would be unable to read it, and has the same words under its own key, or in clear."""
    own = secrets.path.resolve()
    if place.is_relative_to(side_files.backups_root().resolve()):
        return False
    if place.suffix == EDITS:
        owner = owner_of(place)
        return owner.resolve() != own and corpus_id_at(owner) == secrets.corpus
    for folder in place.parents[:2]:
        if copies := copies_in(folder, secrets.corpus):
            return own not in (copy.resolve() for copy in copies)
    return False
