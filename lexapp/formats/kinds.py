"""The documents that importing leaves in a project."""

from lexapp.dictionary.documents import plain_kind

# By a format's family: what its exporter needs to write an imported file back.
IMPORTED = plain_kind("imported")
# One for each import of an edited sheet: under "edits", a digest of each edit that it took in.
RECEIPT = plain_kind("receipt")
