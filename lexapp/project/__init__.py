"""Where the dictionary, its corpora and its taggers meet."""
