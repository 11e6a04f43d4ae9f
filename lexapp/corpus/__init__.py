"""The corpus: its index, its file, queries and concordances."""
