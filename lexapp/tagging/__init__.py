"""Taggers and lemmatisers: training, tagging and evaluation."""

from lexapp.bundled_taggers import bundled_models
from lexapp.tagging.settings import METHODS, TrainingSettings
from lexapp.tagging.tagger import TaggedWord, Tagger
from lexapp.tagging.tagsets import Reduction
from lexapp.tagging.tokens import Example
from lexapp.tagging.training import train

__all__ = [
    "METHODS",
    "Example",
    "Reduction",
    "TaggedWord",
    "Tagger",
    "TrainingSettings",
    "bundled_models",
    "train",
]
