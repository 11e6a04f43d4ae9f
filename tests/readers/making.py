"""Files to read, and what was read from them in a shape that is easy to compare."""

import io
import zipfile
from itertools import pairwise

from lexapp.readers import read_texts
from lexapp.readers.assembly import strings_of, written_sentences
from tests.text.test_keys import profile_of

ENGLISH = profile_of("en")


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def conllu(*rows):
    """A row with spaces is a word's first columns, and after a | its last one."""
    lines = []
    for row in rows:
        start, _, misc = row.partition(" | ")
        is_word = row[:1].isdigit()
        lines.append("\t".join([*(start.split() + ["_"] * 9)[:9], misc or "_"]) if is_word else row)
    return "\n".join(lines) + "\n"


class Read:
    def __init__(self, *paths, profile=ENGLISH, **options):
        self.batches = list(read_texts(paths, profile, **options))
        self.sentences = [sentence for batch in self.batches for sentence in written_sentences(batch)]
        self.texts = {text.name: dict(text.metadata) for batch in self.batches for text in batch.texts}

    def column(self, name):
        """A string for each sentence."""
        found = []
        for batch in self.batches:
            values = strings_of(batch.columns[name])
            found += [" ".join(values[start:end]) for start, end in pairwise(batch.bounds.tolist())]
        return found
