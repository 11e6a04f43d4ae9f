"""One layout of an entry, for the preview and every publication."""
