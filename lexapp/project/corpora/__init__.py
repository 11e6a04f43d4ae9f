"""A project's corpora: links, building, encrypting and correcting."""
