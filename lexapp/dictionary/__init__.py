"""Entries, their schema and their history."""
