"""Making and changing corpora from files. Arguments and results can travel to and from a child process."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from lexapp.corpus import Corpus, Keys, Tagging, build_corpus, corpus_batches
from lexapp.corpus.container import Container
from lexapp.corpus.encryption import moving_edits
from lexapp.errors import LexappError
from lexapp.messages import together, tr, verbatim
from lexapp.progress import Progress, silent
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
SUFFIX = ".lexcorpus"


@dataclass(frozen=True)
class BuildResult:
    """The size of the corpus now, and a message for each file that was left out."""

    tokens: int
    sentences: int
    texts: int
    unreadable: tuple[str, ...]


def build(
    sources: Sequence[Path],
    output: Path,
    profile: Profile,
    *,
    tagger: TaggerChoice = BUNDLED,
    keys: Keys | None = None,
    metadata_table: Path | None = None,
    progress: Progress = silent,
) -> BuildResult:
    """A corpus of files, folders, zips and other corpora, encrypted if there are `keys`.

    Tags in a source are kept; the tagger does the rest. If a plain corpus, or one with the same
    keys, is at `output`, its corrections and edited metadata carry over to the new one.
    """
    job = _Job(profile, tagger, keys, progress)
    corpora = [source for source in sources if source.suffix.lower() == SUFFIX]
    files = [source for source in sources if source not in corpora]
    batches = chain(*(job.copied(path, output) for path in corpora), job.read(files, metadata_table))
    with moving_edits(output, None, keys):
        return job.write(batches, output, _reference_keys(output, keys))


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
    output: Path | None = None,
    progress: Progress = silent,
) -> BuildResult:
    """Add files, remove texts by id, or retag. The files that the corpus was made from are not needed.

    `retag` tags afresh what a tagger tagged; "all" replaces the sources' own tags too. A new `profile`
    changes search keys and order, and how added files are split. With `output`, the corpus is left as
    it is, for the caller to close and then replace by that file.
    """
    # Without the sidecar, which the new corpus gets in its turn.
    with Corpus(Container(path, keys=keys)) as old:
        old.require_owner("change the corpus's texts")
        old.verify(progress)
        job = _Job(profile or old.profile, tagger if add or retag else None, old.keys, progress, old)
        if retag and not job.tagger:
            raise LexappError(
                tr("There is no tagger for {name}. Train one, or choose a model.", name=job.profile.name)
            )
        if not add and {text.id for text in old.texts} <= set(remove):
            raise LexappError(tr("A corpus needs at least one text. Add others first, or remove the corpus."))
        untag = list(Tagging) if retag == "all" else [Tagging.TAGGER] if retag else []

        def batches() -> Iterator[Batch]:
            yield from corpus_batches(old, without=set(remove), untag=untag, progress=progress)
            old.close()
            yield from job.read(add, metadata_table)

        return job.write(batches(), output or path, old.reference_keys)


def _reference_keys(path: Path, keys: Keys | None) -> list[str]:
    """Those of the corpus at `path`, if there is one that can be opened."""
    try:
        with Corpus(Container(path, keys=keys)) as corpus:
            return corpus.reference_keys
    except (LexappError, OSError):
        return []


class _Job:
    def __init__(
        self,
        profile: Profile,
        tagger: TaggerChoice,
        keys: Keys | None,
        progress: Progress,
        old: Corpus | None = None,
    ) -> None:
        self.profile, self._choice, self._keys, self._progress = profile, tagger, keys, progress
        self._unreadable: list[str] = []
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
            Corpus(Container(path, keys=self._keys))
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
                together(*map(verbatim, self._unreadable[:10]))
                or tr("{path}: there is no text here.", path=files[0])
            )

    def write(self, batches: Iterable[Batch], output: Path, reference_keys: list[str]) -> BuildResult:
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
            reference_keys=reference_keys,
            progress=self._progress,
        )
        with Corpus(Container(output, keys=self._keys)) as built:
            return BuildResult(
                built.token_count, built.sentence_count, len(built.texts), tuple(self._unreadable)
            )
