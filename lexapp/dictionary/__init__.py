"""Entries, their schema and their history."""

from lexapp.dictionary.dictionary import Dictionary
from lexapp.dictionary.nodes import Node, Span
from lexapp.dictionary.schema import Field, Schema
from lexapp.dictionary.store import Change

__all__ = ["Change", "Dictionary", "Field", "Node", "Schema", "Span"]
