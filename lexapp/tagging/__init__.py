"""Taggers and lemmatisers: training, use and evaluation."""
