"""The .lextagger format: a zip of model.json and one .npy file for each array. Reading builds only the
dataclasses that the reader's own type hints name, so a file can never run code."""

import io
import json
import zipfile
import zlib
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, get_args, get_type_hints

import numpy as np

from lexapp.errors import LexappError
from lexapp.messages import tr

# Version 2 has a tagger inside another. One without is written as version 1, for earlier releases to read.
VERSION = 2
LARGEST = 1 << 30
Kind = TypeVar("Kind")
# What reading a damaged file, or using what was read from it, can raise.
DAMAGE = (
    zipfile.BadZipFile, zlib.error, ArithmeticError, AttributeError, EOFError, LookupError, MemoryError,
    RuntimeError, TypeError, ValueError,
)  # fmt: skip


def pack(parts: dict[str, Any], version: int) -> bytes:
    """parts: plain JSON, arrays, and dataclasses of those."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:

        def write(name: str, content: bytes) -> None:
            # A fixed date: the same model is the same file.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)

        def plain(value: Any) -> Any:
            if is_dataclass(value):
                return {field.name: getattr(value, field.name) for field in fields(value)}
            name, array = f"{len(archive.filelist)}.npy", io.BytesIO()
            np.save(array, value, allow_pickle=False)
            write(name, array.getvalue())
            return {"array": name}

        write("model.json", json.dumps({"lextagger": version} | parts, default=plain).encode())
    return data.getvalue()


class ModelFile:
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in self._archive.filelist) > LARGEST:
            raise LexappError(tr("this tagger is over 1 GB, which is more than lexapp can have made."))
        self.parts: dict[str, Any] = json.loads(self._archive.read("model.json"))
        if self.parts["lextagger"] > VERSION:
            raise LexappError(tr("this tagger is from a newer version of lexapp. Update lexapp to use it."))

    def build(self, kind: type[Kind], stored: dict[str, Any]) -> Kind:
        return kind(**{name: self._value(hint, stored[name]) for name, hint in get_type_hints(kind).items()})

    def array(self, stored: dict[str, str]) -> np.ndarray:
        return np.load(io.BytesIO(self._archive.read(stored["array"])), allow_pickle=False)

    def _value(self, hint: Any, stored: Any) -> Any:
        if not isinstance(stored, dict):
            return stored
        for kind in (hint, *get_args(hint)):
            if isinstance(kind, type) and is_dataclass(kind):
                return self.build(kind, stored)
        if "ndarray" in str(hint).lower():
            return self.array(stored)
        return stored
