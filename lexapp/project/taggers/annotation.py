"""The loop of tagging by hand: the next sentence with its suggestions, accepting it, and when to learn."""

from dataclasses import dataclass, replace
from pathlib import Path

from lexapp.corpus import Corpus
from lexapp.dictionary import Change
from lexapp.errors import LexappError
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.corpora.links import CorpusLink
from lexapp.project.opened import OpenProject
from lexapp.project.taggers import sentences
from lexapp.project.taggers.annotation_sheet import Options, Returned, candidates, write_sheet
from lexapp.project.taggers.learning import UPCOMING, Learnt, learn
from lexapp.project.taggers.models import load_tagger
from lexapp.project.taggers.sentences import Sentence
from lexapp.project.taggers.tag_sets import (
    DictionaryWords,
    knowledge_of,
    put_tag,
    special_tags,
    use_tag_set,
    working_tags,
)
from lexapp.tagging import Tagger
from lexapp.tagging.adaptation import renamed
from lexapp.tagging.training import tag_meanings
from lexapp.text.rules import UNIVERSAL_TAGS

LEARN_EVERY = 10
# With fewer sentences waiting, more are chosen.
_LOW = 5


@dataclass(frozen=True)
class Guidance:
    """What the suggestions come from. It takes a moment to gather, so the window does that on a thread."""

    # In the user's tag set.
    tagger: Tagger | None
    # The tag set, with each tag's meaning; and the set that is on offer besides the universal one.
    tags: dict[str, str]
    special_tags: list[str]
    # Folded word -> the tags that it is known to have.
    listed: dict[str, list[str]]
    sentences: list[Sentence]


class Annotation:
    """One person's sitting at one corpus. `gather`, `learn` and `send_sheet` may run on any thread."""

    def __init__(self, project: OpenProject, link: CorpusLink) -> None:
        self._project, self.link = project, link
        self.guidance = Guidance(None, {}, [], {}, [])
        self._upcoming: list[Sentence] = []
        self._earlier: list[Sentence] = []
        self._unlearnt = 0

    @property
    def corpus(self) -> Corpus:
        return self._project.corpora.open(self.link)

    @property
    def runs_low(self) -> bool:
        return len(self._upcoming) < _LOW

    @property
    def should_learn(self) -> bool:
        return self._unlearnt >= LEARN_EVERY

    def gather(self, progress: Progress = silent) -> Guidance:
        """With more sentences if they run low. `follow` takes the result."""
        dictionary, language, corpus = self._project.dictionary, self.link.language, self.corpus
        profile, done = dictionary.profile(language), sentences.checked(corpus)
        chosen = load_tagger(self._project, language)
        tags = working_tags(profile, chosen, done)
        progress(tr("Reading the dictionary"), None)
        knowledge = knowledge_of(DictionaryWords.of(dictionary, language), profile, tags)
        tagger = renamed(chosen, knowledge) if chosen else None
        listed = {word: list(odds) for word, odds in knowledge.listed.items()}
        listed |= {word: [tag] for word, tag in sentences.fixed_words(corpus).items()}
        for sentence in done:
            _note_tags(listed, corpus, sentence)
        meanings = {**(tagger.about.meanings if tagger else {}), **tag_meanings(profile, tags)}
        return Guidance(
            tagger,
            {tag: meanings.get(tag, "") for tag in tags},
            special_tags(language, chosen),
            listed,
            sentences.next_sentences(corpus, tagger, UPCOMING) if self.runs_low else [],
        )

    def follow(self, guidance: Guidance) -> None:
        self.guidance = guidance
        self._upcoming += [each for each in guidance.sentences if each not in self._upcoming]

    def options(self, sentence: Sentence) -> Options:
        """For each word: its tags in order of likelihood, and whether it is known."""
        return candidates([sentence], self.guidance.listed, self.guidance.tagger, self.corpus.profile.fold)[0]

    def next(self, after: Sentence | None = None) -> Sentence | None:
        """One that has not been accepted, and is not the one that is being left."""
        passed = sentences.checked_references(self.corpus) | ({after.reference} if after else set())
        self._upcoming = [each for each in self._upcoming if each.reference not in passed]
        return self._upcoming.pop(0) if self._upcoming else None

    def back(self, shown: Sentence) -> Sentence | None:
        """The sentence accepted last, to be put right. The one that is shown comes after it."""
        if not self._earlier:
            return None
        if shown.words:
            self._upcoming.insert(0, shown)
        return self._earlier.pop()

    def accept(self, sentence: Sentence) -> None:
        sentences.store(self.corpus, [sentence])
        _note_tags(self.guidance.listed, self.corpus, sentence)
        self._earlier.append(sentence)
        self._unlearnt += 1

    def learn(self, progress: Progress = silent) -> Learnt:
        """`take_up` takes the result."""
        self._unlearnt = 0
        return learn(self._project, self.link.language, progress)

    def take_up(self, learnt: Learnt) -> None:
        self._upcoming = list(learnt.upcoming)

    def fix_word(self, sentence: Sentence, at: int) -> Sentence:
        """Give every occurrence of a word the tag that it has here. Returns the sentence as it is then."""
        if not (tag := sentence.tags[at]):
            raise LexappError(tr("Give the word a tag first."))
        words = self.corpus.profile.fold_all(sentence.words)
        sentences.fix_word(self.corpus, sentence.words[at], tag)
        self.guidance.listed[words[at]] = [tag]
        tags = [tag if word == words[at] else own for word, own in zip(words, sentence.tags, strict=True)]
        return replace(sentence, tags=tags)

    def choose_tag_set(self, *, universal: bool) -> None:
        tags = list(UNIVERSAL_TAGS) if universal else self.guidance.special_tags
        with self._project.dictionary.transaction(tr("Choose the tag set")):
            use_tag_set(self._project.dictionary, self.link.language, tags)

    def put_tag(self, tag: str, universal: str, meaning: str, replacing: str = "") -> Change:
        """Add a tag, or rename one in the tag set and in all that has been tagged by hand."""
        dictionary, corpus = self._project.dictionary, self.corpus
        with dictionary.transaction(tr("Add or rename a tag")) as change:
            use_tag_set(dictionary, self.link.language, list(self.guidance.tags))
            put_tag(dictionary, self.link.language, tag, universal, meaning, replacing)
            if replacing not in ("", tag):
                sentences.rename_tag(corpus, replacing, tag)
                self._earlier = [each.with_tag_renamed(replacing, tag) for each in self._earlier]
                self._upcoming = [each.with_tag_renamed(replacing, tag) for each in self._upcoming]
        return change

    def send_sheet(self, path: Path, count: int, progress: Progress = silent) -> None:
        corpus, guidance = self.corpus, self.guidance
        corpus.require_owner("export")
        progress(tr("Choosing the sentences"), None)
        chosen = sentences.next_sentences(corpus, guidance.tagger, count)
        options = candidates(chosen, guidance.listed, guidance.tagger, corpus.profile.fold)
        write_sheet(path, chosen, options, guidance.tags, corpus.profile.right_to_left)

    def new_tags(self, returned: Returned) -> dict[str, str]:
        return {tag: meaning for tag, meaning in returned.tags.items() if tag not in self.guidance.tags}

    def take_back(self, returned: Returned) -> Change:
        """Accept the sentences of returned sheets, and the tags that were added on them."""
        dictionary, corpus = self._project.dictionary, self.corpus
        with dictionary.transaction(tr("Add tags")) as change:
            if new := self.new_tags(returned):
                use_tag_set(dictionary, self.link.language, list(self.guidance.tags))
            for tag, meaning in new.items():
                put_tag(dictionary, self.link.language, tag, "", meaning)
            sentences.store(corpus, returned.sentences)
        return change


def _note_tags(listed: dict[str, list[str]], corpus: Corpus, sentence: Sentence) -> None:
    words = corpus.profile.fold_all(sentence.words)
    for word, tag in zip(words, sentence.tags, strict=True):
        if tag and tag not in listed.setdefault(word, []):
            listed[word].append(tag)
