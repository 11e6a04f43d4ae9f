"""Sharing a project through a PostgreSQL database. Only these modules need the `team` extra."""
