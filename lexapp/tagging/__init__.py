"""Taggers and lemmatisers: training, tagging and evaluation."""

from lexapp.tagging.settings import METHODS, Settings
from lexapp.tagging.tagger import TaggedWord, Tagger, bundled_models
from lexapp.tagging.tagsets import Reduction
from lexapp.tagging.tokens import Example
from lexapp.tagging.training import train

__all__ = ["METHODS", "Example", "Reduction", "Settings", "TaggedWord", "Tagger", "bundled_models", "train"]
