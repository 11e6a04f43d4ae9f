"""Importing and exporting dictionaries."""
