"""Texts in any format, plain or tagged, read into batches of sentences."""

from lexapp.readers.reading import TextPreview, preview, read_texts, try_out
from lexapp.readers.tagged import TaggedSentence, conform, read_tagged

__all__ = ["TaggedSentence", "TextPreview", "conform", "preview", "read_tagged", "read_texts", "try_out"]
