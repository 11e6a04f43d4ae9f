"""One layout of an entry, feeding the preview, the book, the Word file and the website."""
