"""Copying the pictures and sounds that imported entries name."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from pathlib import PureWindowsPath
from urllib.parse import unquote

from lexapp.dictionary import Dictionary, Node, Schema
from lexapp.dictionary.media import PICTURES, SOUNDS
from lexapp.dictionary.replacing import mapped
from lexapp.formats.package import Package


def copy_media(
    package: Package, dictionary: Dictionary, named: Mapping[str, list[str]], counts: Counter[str]
) -> None:
    files = (
        {PureWindowsPath(name).name.casefold(): source for name, source in package.beside().items()}
        if named
        else {}
    )
    for name, entry_ids in named.items():
        short = PureWindowsPath(name).name
        source = files.get(short.casefold()) or files.get(unquote(short).casefold())
        if not source or source.suffix not in PICTURES + SOUNDS:
            counts["missing media"] += not dictionary.media.path(name)
            continue
        counts["media"] += 1
        if (kept := dictionary.media.add(short, source.read())) != short:
            for entry in dictionary.entries(entry_ids):
                dictionary.put(mapped(entry, partial(_renamed, dictionary.schema, name, kept)))


def _renamed(schema: Schema, old: str, new: str, node: Node) -> Node:
    return node.with_text(new) if node.text == old and schema[node.field].kind == "media" else node
