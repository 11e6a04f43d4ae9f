"""Text files of every supported format, read as batches of tokens."""
