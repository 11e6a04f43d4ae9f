"""Word lists and keywords, as the user has set them up."""

from dataclasses import dataclass, replace

from lexapp.corpus import Corpus
from lexapp.corpus.word_lists import Keyword, WordList, keywords
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent


@dataclass(frozen=True)
class Listing:
    """What to count. An empty subcorpus is all texts."""

    kind: str = "lemma"
    length: int = 1
    pattern: str = ""
    tag: str = ""
    subcorpus: str = ""

    def count(self, corpus: Corpus, progress: Progress = silent) -> WordList:
        if self.tag and self.length > 1:
            raise LexappError(tr("Only single words can be listed by their tag. Leave out the tag."))
        return WordList(
            corpus,
            self.kind,
            length=self.length,
            pattern=self.pattern,
            tag=self.tag,
            within=self.subcorpus,
            progress=progress,
        )

    def keywords(
        self, corpus: Corpus, reference: Corpus, reference_subcorpus: str = "", progress: Progress = silent
    ) -> tuple[WordList, list[Keyword]]:
        """The list, and those of its rows that are commoner here than in the reference's texts."""
        if self.length > 1:
            raise LexappError(tr("Keywords are single words. Count one word at a time."))
        if reference is corpus and reference_subcorpus == self.subcorpus:
            raise LexappError(tr("These are the same texts. Choose other texts to compare them with."))
        focus = self.count(corpus, progress)
        theirs = replace(self, subcorpus=reference_subcorpus).count(reference, progress)
        return focus, keywords(focus, theirs)
