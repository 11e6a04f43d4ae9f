"""A kept tagger's file. A model holds words of the corpora that it learnt from, so it is as secret as they.

The file is in the envelope of one corpus. For each further corpus a key lies beside it, in that corpus's
envelope, and the model is enciphered under those keys: encrypting any one of the corpora hides it.
"""

import glob
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.project.opened import OpenProject

if TYPE_CHECKING:
    from lexapp.corpus import Corpus
    from lexapp.corpus.keys import Secrets

# Version 1 of enciphered content: this, the number of keys in one byte, then a layer of AES-GCM for each.
_ENCIPHERED = b"LEXTAGKEYS1\n"
# Each key is used once.
_NONCE = bytes(12)


@dataclass(frozen=True)
class Model:
    content: bytes
    # The ids of the corpora that it learnt from.
    corpora: Sequence[str] = ()


def _key_path(path: Path, number: int) -> Path:
    return path.with_name(f"{path.name}.{number}.key")


def _key_paths(path: Path) -> list[Path]:
    return list(path.parent.glob(f"{glob.escape(path.name)}.[0-9]*.key"))


def source_corpus(project: OpenProject | None, corpus_id: str) -> "Corpus | None":
    """None if the project has no such corpus on this computer. A locked one raises PasswordError."""
    if project:
        for link in project.corpora.links():
            if link.found and link.corpus_id == corpus_id:
                return project.corpora.open(link)
    return None


def _read(project: OpenProject | None, path: Path) -> Model:
    from lexapp.corpus import PasswordError
    from lexapp.corpus.derived import derived_from, read_derived

    origin = derived_from(path)
    try:
        corpus = source_corpus(project, origin.corpus) if origin and origin.key else None
        return Model(
            read_derived(path, corpus.secrets if corpus else None), [origin.corpus] if origin else []
        )
    except PasswordError as error:
        raise PasswordError(
            tr("{path} learnt from an encrypted corpus. Unlock that corpus to use it.", path=path)
        ) from error


def read_model(project: OpenProject | None, path: Path) -> Model:
    """Also of a bare .lextagger file. The project supplies the keys of the corpora that it has unlocked."""
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    model = _read(project, path)
    if not model.content.startswith(_ENCIPHERED):
        return model
    start, corpora = len(_ENCIPHERED) + 1, list(model.corpora)
    content = model.content[start:]
    try:
        for number in range(model.content[start - 1], 0, -1):
            key = _read(project, _key_path(path, number))
            content = AESGCM(key.content).decrypt(_NONCE, content, None)
            corpora += key.corpora
    except (FileNotFoundError, InvalidTag, IndexError, ValueError) as error:
        raise LexappError(
            tr("{path} needs the .key files that were made with it. Restore them from a backup.", path=path)
        ) from error
    return Model(content, corpora)


def _secrets(project: OpenProject, corpus_id: str) -> "Secrets":
    from lexapp.corpus.keys import Secrets

    corpus = source_corpus(project, corpus_id)
    # What came from a corpus that is away could be read, so it was in clear.
    return corpus.secrets if corpus else Secrets(corpus_id, Path(), "", {})


def write_model(project: OpenProject, path: Path, model: Model) -> None:
    """To a path where there is none."""
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    from lexapp.corpus.derived import write_derived

    content = model.content
    if not model.corpora:
        with replacing(path) as draft:
            draft.write_bytes(content)
        return
    first, *others = [_secrets(project, corpus_id) for corpus_id in dict.fromkeys(model.corpora)]
    for number, secrets in enumerate(others, 1):
        key = os.urandom(32)
        write_derived(_key_path(path, number), key, secrets)
        content = AESGCM(key).encrypt(_NONCE, content, None)
    write_derived(path, _ENCIPHERED + bytes([len(others)]) + content if others else content, first)


def move_model(path: Path, target: Path) -> None:
    """It is whole under one of its names at every moment."""
    from lexapp.corpus.derived import copy_derived, note_derived

    keys = {key: target.with_name(target.name + key.name[len(path.name) :]) for key in _key_paths(path)}
    for key, copy in keys.items():
        copy_derived(key, copy)
    path.replace(target)
    note_derived(target)
    for key, copy in keys.items():
        # Where names differ only in case, both may be one file.
        if key.name.casefold() == copy.name.casefold():
            key.replace(copy)
        else:
            key.unlink()


def remove_model(path: Path) -> None:
    for each in (path, *_key_paths(path)):
        each.unlink(missing_ok=True)
