"""Append-only revisions and their three-way merging, for a dictionary and a corpus's corrections alike."""
