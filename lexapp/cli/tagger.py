"""`lexapp tagger`."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexapp.cli.terminal import AsJson, Force, check_output, print_json, progress_bar
from lexapp.errors import LexappError
from lexapp.messages import tr

if TYPE_CHECKING:
    from lexapp.project.taggers.training import Plan
    from lexapp.tagging import TrainingSettings
    from lexapp.tagging.evaluation import Score

app = typer.Typer(help="Train, score and use taggers.", no_args_is_help=True)

Gold = Annotated[list[Path], typer.Argument(help="Tagged texts: CoNLL-U, vertical or word_TAG.")]
Model = Annotated[str, typer.Argument(help="A .lextagger file, or the code of a bundled language.")]
ModelOutput = Annotated[Path, typer.Option("--output", "-o", help="The .lextagger file to write.")]
Language = Annotated[str | None, typer.Option(help="Language code, such as nso or fa.")]
Method = Annotated[str, typer.Option(help="crf, maxent, tnt, memory, mle, bayes or knn.")]
Raw = Annotated[
    list[Path] | None, typer.Option(help="Untagged text to learn word vectors from; may be repeated.")
]
Dictionary = Annotated[Path | None, typer.Option(help="A project whose entries give possible tags.")]
Depth = Annotated[
    int, typer.Option(min=0, help="Keep this many parts of each tag: N_SING_PR at 2 is N_SING.")
]
Rarest = Annotated[int, typer.Option("--merge-below", min=0, help="Merge tags with fewer tokens than this.")]
Rename = Annotated[Path | None, typer.Option(help="A table of an old tag and its new name a row.")]
AffixRules = Annotated[
    bool, typer.Option("--affix-rules", help="Tag unknown words by the profile's affix rules.")
]
SCORES = ("Overall", "Known", "Unknown", "Lemmas")


def _plan(
    gold: list[Path],
    language: str | None,
    settings: "TrainingSettings",
    raw: list[Path] | None,
    dictionary: Path | None,
) -> "Plan":
    from lexapp.project.taggers.training import Plan, RawText
    from lexapp.text import Profile

    if dictionary is None:
        return Plan(gold, Profile.for_language(language or "und"), settings, RawText(raw or ()))
    from lexapp.project.taggers.training import dictionary_words

    profile, words = dictionary_words(dictionary, language)
    return Plan(gold, profile, settings, RawText(raw or ()), words)


def _settings(depth: int, rarest: int, rename: Path | None, **others: object) -> "TrainingSettings":
    from lexapp.project.taggers.training import read_renames
    from lexapp.tagging import Reduction, TrainingSettings

    reduction = Reduction(read_renames(rename) if rename else {}, depth, rarest)
    return TrainingSettings(reduction=reduction, **others)  # type: ignore[arg-type]


def _print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*header, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*("–" if v is None else f"{v:.2f}" if isinstance(v, float) else str(v) for v in row))
    Console(markup=False, emoji=False, highlight=False).print(table)


def _print_scores(heading: str, scores: "Iterable[tuple[object, Score]]") -> None:
    _print_table((heading, *SCORES), ([name, *score.summary().values()] for name, score in scores))


@app.command()
def train(
    gold: Gold,
    output: ModelOutput,
    method: Method = "crf",
    language: Language = None,
    raw: Raw = None,
    dictionary: Dictionary = None,
    lexicon: Annotated[
        Path | None, typer.Option(help="A table of words and the only tags they may get.")
    ] = None,
    measure: Annotated[bool, typer.Option("--measure", help="Also score it on a held-out tenth.")] = False,
    affix_rules: AffixRules = False,
    depth: Depth = 0,
    rarest: Rarest = 0,
    rename: Rename = None,
    unknown_tag: Annotated[str | None, typer.Option(help="mle: the tag of unknown words.")] = None,
    trigram_cap: Annotated[int | None, typer.Option(help="tnt: the highest trigram count.")] = None,
    affix: Annotated[str, typer.Option(help="bayes, knn: prefix, suffix or circumfix.")] = "circumfix",
    affix_length: Annotated[int, typer.Option(help="bayes, knn: letters at each end, 1 to 5.")] = 5,
    neighbours: Annotated[int, typer.Option("--neighbours", "-k", help="knn: how many vote.")] = 1,
    force: Force = False,
) -> None:
    """Train a tagger, and a lemmatiser if the texts have lemmas."""
    from dataclasses import replace

    from lexapp.files import replacing
    from lexapp.project.taggers.training import read_word_tags, train_tagger

    check_output(output, force)
    settings = _settings(
        depth, rarest, rename, method=method, affix_rules=affix_rules, unknown_tag=unknown_tag,
        trigram_cap=trigram_cap, affix=affix, affix_length=affix_length, neighbours=neighbours,
    )  # fmt: skip
    plan = _plan(gold, language, settings, raw, dictionary)
    plan = replace(plan, name=output.stem, corrections=read_word_tags(lexicon) if lexicon else {})
    # A folder that cannot be written is found before the training, not after it.
    with replacing(output) as draft, progress_bar() as progress:
        tagger, score = train_tagger(plan, measure, progress)
        draft.write_bytes(tagger.to_bytes())
    typer.echo(f"{output}: learnt {len(tagger.tags)} tags from {tagger.about.tokens:,} words.")
    if score:
        _print_scores("Held-out words", [(f"{score.overall.total:,}", score)])


@app.command()
def transfer(
    gold: Annotated[list[Path], typer.Argument(help="Tagged texts of the related language.")],
    output: ModelOutput,
    language: Annotated[str, typer.Option(help="Code of the language that is to get a tagger.")],
    raw: Annotated[list[Path], typer.Option(help="Untagged text in that language; may be repeated.")],
    lexicon: Annotated[
        Path | None, typer.Option(help="Its closed-class words, a word and a tag a line.")
    ] = None,
    source: Annotated[str, typer.Option("--from", help="Code of the related language.")] = "",
    pair: Annotated[
        Path | None, typer.Option(help="A TOML file of rules and translations; by default the bundled one.")
    ] = None,
    force: Force = False,
) -> None:
    """Project a related language's tagger onto one that has no tagged text."""
    from lexapp.files import replacing
    from lexapp.project.taggers.training import RawText, read_word_tags
    from lexapp.project.taggers.transfer import Transfer, read_pair, transfer_tagger
    from lexapp.tagging.projection import Pair
    from lexapp.text import Profile

    check_output(output, force)
    target = Profile.for_language(language)
    known = read_pair(pair) if pair else Pair.bundled(source, target.code)
    plan = Transfer(
        gold,
        Profile.for_language(source or known.source or "und"),
        target,
        RawText(raw),
        known,
        read_word_tags(lexicon) if lexicon else {},
    )
    with replacing(output) as draft, progress_bar() as progress:
        tagger = transfer_tagger(plan, progress)
        draft.write_bytes(tagger.to_bytes())
    typer.echo(
        f"{output}: {len(tagger.tags)} tags. Its accuracy is unknown until it is scored on tagged text."
    )


@app.command()
def evaluate(
    model: Model,
    gold: Gold,
    confusions: Annotated[int, typer.Option(min=0, help="How many of the commonest errors to show.")] = 10,
    by: Annotated[str | None, typer.Option(help="The metadata field that gives each text's type.")] = None,
    as_json: AsJson = False,
) -> None:
    """Score a tagger on tagged text, in percent."""
    from lexapp.project.taggers.training import score_tagger
    from lexapp.tagging import Tagger

    with progress_bar() as progress:
        score = score_tagger(Tagger.load(model), gold, by, progress)
    if as_json:
        print_json(score.summary())
        return
    _print_scores("Words", [(f"{score.overall.total:,}", score)])
    if len(score.text_types) > 1 or by:
        typer.echo()
        rows = ((name, tally.total, tally.percent) for name, tally in score.text_types.items())
        _print_table(("Text type", "Words", "Overall"), rows)
    if shown := score.confusions[:confusions]:
        typer.echo()
        examples = (
            " ".join([*words[max(at - 4, 0) : at], f"[{words[at]}]", *words[at + 1 : at + 5]])
            for words, at in (confusion.places[0] for confusion in shown)
        )
        errors = ((c.right, c.given, c.count, example) for c, example in zip(shown, examples, strict=True))
        _print_table(("Should be", "Tagged as", "Times", "For example"), errors)


@app.command()
def compare(
    gold: Gold,
    method: Annotated[
        list[str] | None, typer.Option(help="A method to test; may be repeated. By default, all.")
    ] = None,
    test: Annotated[
        str, typer.Option(help="quick (a tenth held out), folds (ten-fold) or splits (five of 85/15).")
    ] = "quick",
    language: Language = None,
    raw: Raw = None,
    dictionary: Dictionary = None,
    affix_rules: AffixRules = False,
    depth: Depth = 0,
    rarest: Rarest = 0,
    rename: Rename = None,
    as_json: AsJson = False,
) -> None:
    """Cross-validate methods side by side with the baseline."""
    from lexapp.project.taggers.training import compare_methods
    from lexapp.tagging import METHODS

    plan = _plan(gold, language, _settings(depth, rarest, rename, affix_rules=affix_rules), raw, dictionary)
    with progress_bar() as progress:
        scores = compare_methods(plan, method or METHODS, test, progress)
    if as_json:
        print_json({name: score.summary() for name, score in scores.items()})
    else:
        _print_scores("Method", scores.items())


@app.command()
def curve(
    gold: Gold,
    method: Method = "crf",
    points: Annotated[int, typer.Option(min=2, max=50)] = 10,
    language: Language = None,
    raw: Raw = None,
    dictionary: Dictionary = None,
    as_json: AsJson = False,
) -> None:
    """Show how accuracy grows with the amount of tagged text."""
    from lexapp.project.taggers.training import measure_curve
    from lexapp.tagging import TrainingSettings

    with progress_bar() as progress:
        scores = measure_curve(
            _plan(gold, language, TrainingSettings(method), raw, dictionary), points, progress
        )
    if as_json:
        print_json([{"tokens": tokens} | score.summary() for tokens, score in scores])
    else:
        _print_scores("Words learnt from", scores)


@app.command()
def tag(
    model: Model,
    texts: Annotated[
        list[Path], typer.Argument(help="Files or folders, in any format that a corpus can have.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="By default, standard output.")
    ] = None,
    format_name: Annotated[
        str | None,
        typer.Option("--format", help="word_TAG, vertical or conllu; by default from the extension."),
    ] = None,
    force: Force = False,
) -> None:
    """Tag texts, and write them out."""
    from lexapp.project.taggers.training import tagged_batches
    from lexapp.readers.writing import formatted, write_texts
    from lexapp.tagging import Tagger

    if output is None:
        sys.stdout.writelines(formatted(tagged_batches(texts, Tagger.load(model)), format_name or "word_TAG"))
        return
    check_output(output, force)
    with progress_bar() as progress:
        write_texts(output, tagged_batches(texts, Tagger.load(model), progress), format_name)


@app.command()
def correct(
    model: Model,
    lexicon: Annotated[Path, typer.Argument(help="A table of a word and its allowed tags a row.")],
    output: ModelOutput,
    force: Force = False,
) -> None:
    """Copy a tagger, so that the listed words get only the listed tags."""
    from lexapp.project.taggers.training import read_word_tags
    from lexapp.tagging import Tagger

    check_output(output, force)
    tagger, corrections = Tagger.load(model), read_word_tags(lexicon)
    try:
        tagger.corrected(corrections).save(output)
    except LexappError as error:
        raise LexappError(tr("{lexicon}: {error}", lexicon=lexicon, error=error)) from error


@app.command()
def info(model: Model, as_json: AsJson = False) -> None:
    """Show a tagger's tags, accuracy, credit and licence."""
    from lexapp.tagging import Tagger

    tagger = Tagger.load(model)
    facts = {"name": tagger.name, "language": tagger.profile.code, "method": tagger.settings.method}
    about, universal = tagger.about, tagger.universal_tags
    if as_json:
        print_json(facts | asdict(about) | {"tags": tagger.tags, "universal_tags": universal})
        return
    facts |= {"learnt from": f"{about.tokens:,} words", "credit": about.credit, "licence": about.licence}
    scores = ", ".join(f"{name} {value}%" for name, value in about.accuracy.items() if value is not None)
    facts["accuracy"] = scores and f"{scores}, on {about.measured_on}"
    typer.echo("".join(f"{name.capitalize()}: {value}\n" for name, value in facts.items() if value))
    rows = ((tag, universal.get(tag), about.meanings.get(tag)) for tag in sorted(tagger.tags))
    _print_table(("Tag", "Universal tag", "Meaning"), rows)
