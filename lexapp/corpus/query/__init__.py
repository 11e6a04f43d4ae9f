"""Queries: text in one of three notations -> tree -> plan -> matches."""
