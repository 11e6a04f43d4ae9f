"""The bytes that a revision holds: an entry or a document, as JSON."""

import json
from collections.abc import Mapping
from typing import Any

from lexapp.dictionary.nodes import Node

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def encode(value: Node | Mapping[str, Any]) -> bytes:
    return _ENCODER.encode(value).encode()


def decode_entry(body: bytes) -> Node:
    return Node.from_data(json.loads(body.decode()))
