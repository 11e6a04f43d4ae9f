"""A tagger projected from a related language's tagged text."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lexapp.errors import LexappError
from lexapp.files import replacing
from lexapp.messages import tr
from lexapp.progress import Progress, silent
from lexapp.project.taggers.training import RawText, read_examples, read_word_tags
from lexapp.tagging import Tagger
from lexapp.tagging.bootstrap import bootstrap
from lexapp.tagging.projection import (
    COMMONEST,
    Pair,
    Sentence,
    cognates,
    in_shared_tags,
    project,
    source_lexicon,
    target_words,
)
from lexapp.tagging.tokens import Tokens
from lexapp.text import Profile
from lexapp.text.decoding import decode

_SELF_TRAINED = 100_000


@dataclass(frozen=True)
class Transfer:
    gold: Sequence[Path]
    source: Profile
    target: Profile
    raw: RawText
    pair: Pair
    # Word -> its only tags.
    lexicon: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.gold:
            raise LexappError(tr("Choose the related language's tagged texts first."))

    def read(self, progress: Progress) -> tuple[list[Sentence], Tokens]:
        if (raw := self.raw.tokens(self.target, progress)) is None:
            raise LexappError(tr("Some untagged {name} text is needed.", name=self.target.name))
        return in_shared_tags(
            read_examples(self.gold, self.source, progress=progress), self.pair, self.source
        ), raw


def read_pair(path: Path) -> Pair:
    try:
        return Pair.from_data(tomllib.loads(decode(path.read_bytes())))
    except (tomllib.TOMLDecodeError, LexappError) as error:
        raise LexappError(tr("{path}: {error}", path=path, error=error)) from error


def words_to_translate(transfer: Transfer, progress: Progress = silent) -> list[tuple[str, str, str]]:
    """The source's commonest words, each with its tags and its translation so far, or else a cognate."""
    source, raw = transfer.read(progress)
    theirs = source_lexicon(source)
    words = list(
        dict.fromkeys(
            [*list(theirs)[:COMMONEST], *(word for word in transfer.pair.translations if word in theirs)]
        )
    )
    alike = cognates([word for word in words if len(word) > 2], target_words(raw), transfer.pair)
    return [
        (
            word,
            " ".join(tag for tag, _ in theirs[word].most_common(3)),
            transfer.pair.translations.get(word, "".join(alike.get(word, [])[:1])),
        )
        for word in words
    ]


def transfer_tagger(transfer: Transfer, progress: Progress = silent) -> Tagger:
    source, raw = transfer.read(progress)
    knowledge = project(source, raw, transfer.pair, transfer.target, transfer.lexicon, progress=progress)
    return bootstrap(
        raw,
        knowledge,
        transfer.target,
        silver=_SELF_TRAINED,
        name=tr("{language} (projected)", language=transfer.target.name),
        progress=progress,
    )


def transfer_from_files(
    gold: Sequence[Path],
    language: str,
    raw: Sequence[Path],
    source: str = "",
    pair: Path | None = None,
    lexicon: Path | None = None,
) -> Transfer:
    """Without a file for the `pair`, the bundled one serves, if there is one."""
    target = Profile.for_language(language)
    known = read_pair(pair) if pair else Pair.bundled(source, target.code)
    related = Profile.for_language(source or known.source or "und")
    return Transfer(gold, related, target, RawText(raw), known, read_word_tags(lexicon) if lexicon else {})


def transfer_to_file(transfer: Transfer, output: Path, progress: Progress = silent) -> Tagger:
    with replacing(output) as draft:
        tagger = transfer_tagger(transfer, progress)
        draft.write_bytes(tagger.to_bytes())
    return tagger
