"""The tagger that a project uses for each language. Its file lies beside the project."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.project.opened import OpenProject

if TYPE_CHECKING:
    from lexapp.corpus import Keys


def tagger_path(project: OpenProject, language: str) -> Path:
    return project.path.with_name(f"{project.path.stem} - {language}.lextagger")


def own_tagger(project: OpenProject, language: str, keys: "Keys | None") -> bytes | None:
    """The model's bytes. One that learnt from an encrypted corpus needs that corpus's keys."""
    from lexapp.corpus.keys import is_sealed

    path = tagger_path(project, language)
    if not path.exists():
        return None
    if not is_sealed(data := path.read_bytes()):
        return data
    if not keys:
        raise LexappError(
            tr("{path} learnt from an encrypted corpus. Unlock that corpus to use it.", path=path)
        )
    return keys.unseal(data)


def keep_tagger(project: OpenProject, language: str, model: bytes, keys: "Keys | None") -> None:
    """A model holds the words that it learnt from, so it is as secret as its corpus."""
    with replacing(tagger_path(project, language)) as draft:
        draft.write_bytes(keys.seal(model) if keys else model)


def reseal_derived(
    project: OpenProject, corpus: Path, language: str, old: "Keys | None", new: "Keys | None"
) -> None:
    """After a corpus was encrypted or decrypted, do the same to what was made from it."""
    from lexapp.project.storage.backups import forget_file

    reseal_traces(corpus, old, new)
    if new and not old:
        forget_file(tagger_path(project, language))
    try:
        model = own_tagger(project, language, old)
    except LexappError:
        return  # It is sealed for another corpus.
    if model:
        keep_tagger(project, language, model, new)


def reseal_traces(corpus: Path, old: "Keys | None", new: "Keys | None") -> None:
    """What this computer keeps of a corpus outside any project: its queries, and backups of its sidecar."""
    from lexapp.corpus.edits import sidecar_path
    from lexapp.project.corpora.query_log import reseal_queries
    from lexapp.project.storage.backups import forget_file

    reseal_queries(corpus, old, new)
    if new and not old:
        forget_file(sidecar_path(corpus, None))


def tagger_files(project: OpenProject) -> list[Path]:
    """For backups and packs."""
    released = (tagger_path(project, language) for language in project.languages())
    return [*sorted(project.tagger_folder.path.glob("[!.]*")), *filter(Path.exists, released)]
