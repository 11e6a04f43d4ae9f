"""The table that lexapp exports. It can be edited, and only the edits come back to the entries."""
