"""Making and changing corpora from files."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from lexapp.corpus.batches import corpus_batches
from lexapp.corpus.builder import build_corpus
from lexapp.corpus.container import Container
from lexapp.corpus.contents import Contents
from lexapp.corpus.corpus import Corpus
from lexapp.corpus.errors import DamagedError, PasswordError
from lexapp.corpus.header import SUFFIX, header_at
from lexapp.corpus.keys import Heritage, Keys
from lexapp.corpus.texts import Tagging
from lexapp.errors import LexappError
from lexapp.messages import Message, together, tr
from lexapp.progress import Progress, silent
from lexapp.project.corpora.encrypting import require_keys
from lexapp.project.corpora.swapping import Holder, swap
from lexapp.readers import read_texts
from lexapp.readers.batch import Batch
from lexapp.text import Profile
from lexapp.text.languages import base_language

if TYPE_CHECKING:
    from lexapp.tagging import Tagger

# A model's file, a language code for its bundled model, a model's bytes, BUNDLED, or None for no tagging.
TaggerChoice = Path | str | bytes | None
# The bundled model of the corpus's own language, if there is one.
BUNDLED = ""


@dataclass(frozen=True)
class BuildResult:
    """The size of the corpus now, and a message for each file that was left out."""

    tokens: int
    sentences: int
    texts: int
    unreadable: tuple[Message, ...]


def build(
    sources: Sequence[Path],
    output: Path,
    profile: Profile,
    *,
    tagger: TaggerChoice = BUNDLED,
    keys: Keys | None = None,
    metadata_table: Path | None = None,
    holder: Holder | None = None,
    progress: Progress = silent,
) -> BuildResult:
    """A corpus of files, folders, zips and other corpora, encrypted if there are `keys`.

    Tags in a source are kept; the tagger does the rest. A corpus that is at `output` passes on its id, and
    so its corrections. If it is encrypted, the `keys` must be its own.
    """
    for source in sources:
        source.stat()
        if output.exists() and source.suffix.lower() != SUFFIX and source.samefile(output):
            raise LexappError(
                tr("{output} is one of the texts. Choose another name for the corpus.", output=output)
            )
    write = partial(_build, sources, output, profile, tagger, keys, metadata_table)
    return swap(output, write, keys, holder, progress)


def rebuild(
    path: Path,
    *,
    add: Sequence[Path] = (),
    remove: Collection[str] = (),
    retag: bool | Literal["all"] = False,
    tagger: TaggerChoice = BUNDLED,
    profile: Profile | None = None,
    keys: Keys | None = None,
    metadata_table: Path | None = None,
    holder: Holder | None = None,
    progress: Progress = silent,
) -> BuildResult:
    """Add files, remove texts by id, or retag. The files that the corpus was made from are not needed.

    `retag` tags afresh what a tagger tagged; "all" replaces the sources' own tags too. A new `profile`
    changes search keys and order, and how added files are split.
    """
    with Contents(Container(path, keys=keys)) as old:
        old.require_owner("change_texts")
    untag = list(Tagging) if retag == "all" else [Tagging.TAGGER] if retag else []
    choice = tagger if add or retag else None
    write = partial(_rebuild, path, add, set(remove), untag, choice, profile, old.keys, metadata_table)
    return swap(path, write, old.keys, holder, progress)


def keys_for(earlier: Iterable[Path], password: str, reader_password: str | None = None) -> Keys:
    """An earlier corpus with the same password passes on its keys, so that all made with them stays good."""
    for path in earlier:
        if (header := header_at(path)) and header.lock and (keys := header.lock.unlock(password)):
            return keys
    return Keys.create(password, reader_password)


def _build(
    sources: Sequence[Path],
    output: Path,
    profile: Profile,
    tagger: TaggerChoice,
    keys: Keys | None,
    metadata_table: Path | None,
    draft: Path,
    progress: Progress,
) -> BuildResult:
    heritage = _heritage(output, keys)
    job = _Job(profile, tagger, keys, progress)
    corpora = [source for source in sources if source.suffix.lower() == SUFFIX]
    files = [source for source in sources if source not in corpora]
    batches = chain(*(job.copied(path, output) for path in corpora), job.read(files, metadata_table))
    return job.write(batches, draft, heritage)


def _rebuild(
    path: Path,
    add: Sequence[Path],
    remove: set[str],
    untag: list[Tagging],
    tagger: TaggerChoice,
    profile: Profile | None,
    keys: Keys | None,
    metadata_table: Path | None,
    draft: Path,
    progress: Progress,
) -> BuildResult:
    require_keys(path, keys)
    # Without the edits, which are laid over the new corpus in its turn.
    with Contents(Container(path, keys=keys)) as old:
        old.verify(progress)
        job = _Job(profile or old.profile, tagger, keys, progress, old)
        if untag and not job.tagger:
            raise LexappError(
                tr("There is no tagger for {name}. Train one, or choose a model.", name=job.profile.name)
            )
        if not add and {text.id for text in old.texts} <= remove:
            raise LexappError(tr("A corpus needs at least one text. Add others first, or remove the corpus."))

        def batches() -> Iterator[Batch]:
            yield from corpus_batches(old, without=remove, untag=untag, progress=progress)
            old.close()  # Its memory is needed for the new one.
            yield from job.read(add, metadata_table)

        return job.write(batches(), draft, old.heritage)


def _heritage(path: Path, keys: Keys | None) -> Heritage | None:
    """Of the corpus at `path`, if there is one, even if it is damaged."""
    if not (header := header_at(path)):
        return None
    if header.lock and header.lock != (keys.lock if keys else None):
        raise PasswordError(
            tr(
                "{path} is encrypted, and its corrections and taggers can be read only with its key. Encrypt "
                "the new corpus with the same password, decrypt this one first, or choose another name.",
                path=path,
            )
        )
    try:
        with Contents(Container(path, keys=keys)) as old:
            return old.heritage
    except DamagedError:
        return Heritage(header.id)


class _Job:
    def __init__(
        self,
        profile: Profile,
        tagger: TaggerChoice,
        keys: Keys | None,
        progress: Progress,
        old: Contents | None = None,
    ) -> None:
        self.profile = profile
        self._choice = tagger
        self._keys = keys
        self._progress = progress
        self._unreadable: list[Message] = []
        self._tagger_name = old.tagger_name if old else None
        self._universal_tags = old.universal_tags if old else {}

    @cached_property
    def tagger(self) -> "Tagger | None":
        if self._choice is None:
            return None
        from lexapp.tagging import Tagger, bundled_models

        if isinstance(self._choice, bytes):
            return Tagger.from_bytes(self._choice)
        language = base_language(self.profile.code)
        if self._choice == BUNDLED:
            return Tagger.load(language) if language in bundled_models() else None
        return Tagger.load(self._choice)

    def copied(self, path: Path, output: Path) -> Iterator[Batch]:
        itself = output.exists() and path.samefile(output)
        with (
            Contents(Container(path, keys=self._keys))
            if itself
            else Corpus.open(path, keys=self._keys) as corpus
        ):
            if corpus.encrypted and not self._keys:
                raise LexappError(
                    tr(
                        "{path} is encrypted. Encrypt the new corpus too, or decrypt this one first.",
                        path=path,
                    )
                )
            corpus.verify(self._progress)
            self._universal_tags |= corpus.universal_tags
            yield from corpus_batches(corpus, progress=self._progress)

    def read(self, files: Sequence[Path], metadata_table: Path | None) -> Iterator[Batch]:
        """A file that cannot be read is left out, unless none can."""
        if not files:
            return
        found = False
        for batch in read_texts(files, self.profile, self._progress, self._unreadable.append, metadata_table):
            found = True
            yield batch
        if not found:
            raise LexappError(
                together(*self._unreadable[:10]) or tr("{path}: there is no text here.", path=files[0])
            )

    def write(self, batches: Iterable[Batch], output: Path, heritage: Heritage | None) -> BuildResult:
        tagger = self.tagger
        self._universal_tags |= tagger.universal_tags if tagger else {}
        build_corpus(
            batches,
            output,
            self.profile,
            tagger.annotate if tagger else None,
            tagger_name=tagger.name if tagger else self._tagger_name,
            universal_tags=self._universal_tags,
            keys=self._keys,
            heritage=heritage,
            progress=self._progress,
        )
        with Contents(Container(output, keys=self._keys)) as built:
            return BuildResult(
                built.token_count, built.sentence_count, len(built.texts), tuple(self._unreadable)
            )
