"""`lexapp tagger`."""

import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexapp.cli import kept_taggers
from lexapp.cli.tables import print_table
from lexapp.cli.terminal import AsJson, Force, check_output, print_json, progress_bar
from lexapp.messages import plural, tr

if TYPE_CHECKING:
    from lexapp.tagging import TrainingSettings
    from lexapp.tagging.evaluation import Score

app = typer.Typer(help=tr("Train, score and use taggers."), no_args_is_help=True)
app.add_typer(kept_taggers.app)

Gold = Annotated[list[Path], typer.Argument(help=tr("Tagged texts: CoNLL-U, vertical or word_TAG."))]
Model = Annotated[str, typer.Argument(help=tr("A .lextagger file, or the code of a bundled language."))]
ModelOutput = Annotated[Path, typer.Option("--output", "-o", help=tr("The .lextagger file to write."))]
Language = Annotated[str | None, typer.Option(help=tr("Language code, such as nso or fa."))]
Method = Annotated[str, typer.Option(help=tr("crf, maxent, tnt, memory, mle, bayes or knn."))]
Raw = Annotated[
    list[Path] | None, typer.Option(help=tr("Untagged text to learn word vectors from; may be repeated."))
]
Dictionary = Annotated[Path | None, typer.Option(help=tr("A project whose entries give possible tags."))]
Depth = Annotated[
    int, typer.Option(min=0, help=tr("Keep this many parts of each tag: N_SING_PR at 2 is N_SING."))
]
Rarest = Annotated[
    int, typer.Option("--merge-below", min=0, help=tr("Merge tags with fewer tokens than this."))
]
Rename = Annotated[Path | None, typer.Option(help=tr("A table of an old tag and its new name a row."))]
AffixRules = Annotated[
    bool, typer.Option("--affix-rules", help=tr("Tag unknown words by the profile's affix rules."))
]
SCORES = (tr("Overall"), tr("Known"), tr("Unknown"), tr("Lemmas"))


def _settings(depth: int, rarest: int, rename: Path | None, **others: object) -> "TrainingSettings":
    from lexapp.project.taggers.training import read_renames
    from lexapp.tagging import Reduction, TrainingSettings

    reduction = Reduction(read_renames(rename) if rename else {}, depth, rarest)
    return TrainingSettings(reduction=reduction, **others)  # type: ignore[arg-type]


def _print_scores(heading: str, scores: "Iterable[tuple[object, Score]]") -> None:
    print_table((heading, *SCORES), ([name, *score.summary().values()] for name, score in scores))


@app.command(help=tr("Train a tagger, and a lemmatiser if the texts have lemmas."))
def train(
    gold: Gold,
    output: ModelOutput,
    method: Method = "crf",
    language: Language = None,
    raw: Raw = None,
    dictionary: Dictionary = None,
    lexicon: Annotated[
        Path | None, typer.Option(help=tr("A table of words and the only tags they may get."))
    ] = None,
    measure: Annotated[
        bool, typer.Option("--measure", help=tr("Also score it on a held-out tenth."))
    ] = False,
    affix_rules: AffixRules = False,
    depth: Depth = 0,
    rarest: Rarest = 0,
    rename: Rename = None,
    unknown_tag: Annotated[str | None, typer.Option(help=tr("mle: the tag of unknown words."))] = None,
    trigram_cap: Annotated[int | None, typer.Option(help=tr("tnt: the highest trigram count."))] = None,
    affix: Annotated[str, typer.Option(help=tr("bayes, knn: prefix, suffix or circumfix."))] = "circumfix",
    affix_length: Annotated[int, typer.Option(help=tr("bayes, knn: letters at each end, 1 to 5."))] = 5,
    neighbours: Annotated[int, typer.Option("--neighbours", "-k", help=tr("knn: how many vote."))] = 1,
    force: Force = False,
) -> None:
    from dataclasses import replace

    from lexapp.project.taggers.training import plan_from_files, read_word_tags, train_to_file

    check_output(output, force)
    settings = _settings(
        depth, rarest, rename, method=method, affix_rules=affix_rules, unknown_tag=unknown_tag,
        trigram_cap=trigram_cap, affix=affix, affix_length=affix_length, neighbours=neighbours,
    )  # fmt: skip
    plan = plan_from_files(gold, language, settings, raw or (), dictionary)
    plan = replace(plan, corrections=read_word_tags(lexicon) if lexicon else {})
    with progress_bar() as progress:
        tagger, score = train_to_file(plan, output, measure, progress)
    typer.echo(
        plural(
            "{path}: learnt {tags} tags from {count:,} word.",
            "{path}: learnt {tags} tags from {count:,} words.",
            tagger.about.tokens,
            path=output,
            tags=len(tagger.tags),
        )
    )
    if score:
        _print_scores(tr("Held-out words"), [(f"{score.overall.total:,}", score)])


@app.command(help=tr("Project a related language's tagger onto one that has no tagged text."))
def transfer(
    gold: Annotated[list[Path], typer.Argument(help=tr("Tagged texts of the related language."))],
    output: ModelOutput,
    language: Annotated[str, typer.Option(help=tr("Code of the language that is to get a tagger."))],
    raw: Annotated[list[Path], typer.Option(help=tr("Untagged text in that language; may be repeated."))],
    lexicon: Annotated[
        Path | None, typer.Option(help=tr("Its closed-class words, a word and a tag a line."))
    ] = None,
    source: Annotated[str, typer.Option("--from", help=tr("Code of the related language."))] = "",
    pair: Annotated[
        Path | None,
        typer.Option(help=tr("A TOML file of rules and translations; by default the bundled one.")),
    ] = None,
    force: Force = False,
) -> None:
    from lexapp.project.taggers.transfer import transfer_from_files, transfer_to_file

    check_output(output, force)
    plan = transfer_from_files(gold, language, raw, source, pair, lexicon)
    with progress_bar() as progress:
        tagger = transfer_to_file(plan, output, progress)
    typer.echo(
        plural(
            "{path}: {count} tag. Its accuracy is unknown until it is scored on tagged text.",
            "{path}: {count} tags. Its accuracy is unknown until it is scored on tagged text.",
            len(tagger.tags),
            path=output,
        )
    )


@app.command(help=tr("Score a tagger on tagged text, in percent."))
def evaluate(
    model: Model,
    gold: Gold,
    confusions: Annotated[
        int, typer.Option(min=0, help=tr("How many of the commonest errors to show."))
    ] = 10,
    by: Annotated[
        str | None, typer.Option(help=tr("The metadata field that gives each text's type."))
    ] = None,
    as_json: AsJson = False,
) -> None:
    from lexapp.project.taggers.training import score_tagger
    from lexapp.project.taggers.using import open_tagger

    with progress_bar() as progress:
        score = score_tagger(open_tagger(model), gold, by, progress)
    if as_json:
        print_json(score.summary())
        return
    _print_scores(tr("Words"), [(f"{score.overall.total:,}", score)])
    if len(score.text_types) > 1 or by:
        typer.echo()
        rows = ((name, tally.total, tally.percent) for name, tally in score.text_types.items())
        print_table((tr("Text type"), tr("Words"), tr("Overall")), rows)
    if shown := score.confusions[:confusions]:
        typer.echo()
        examples = (
            " ".join([*words[max(at - 4, 0) : at], f"[{words[at]}]", *words[at + 1 : at + 5]])
            for words, at in (confusion.places[0] for confusion in shown)
        )
        errors = ((c.right, c.given, c.count, example) for c, example in zip(shown, examples, strict=True))
        print_table((tr("Should be"), tr("Tagged as"), tr("Times"), tr("For example")), errors)


@app.command(help=tr("Cross-validate methods side by side with the baseline."))
def compare(
    gold: Gold,
    method: Annotated[
        list[str] | None, typer.Option(help=tr("A method to test; may be repeated. By default, all."))
    ] = None,
    test: Annotated[
        str, typer.Option(help=tr("quick (a tenth held out), folds (ten-fold) or splits (five of 85/15)."))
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
    from lexapp.project.taggers.training import compare_methods, plan_from_files
    from lexapp.tagging import METHODS

    settings = _settings(depth, rarest, rename, affix_rules=affix_rules)
    plan = plan_from_files(gold, language, settings, raw or (), dictionary)
    with progress_bar() as progress:
        scores = compare_methods(plan, method or METHODS, test, progress)
    if as_json:
        print_json({name: score.summary() for name, score in scores.items()})
    else:
        _print_scores(tr("Method"), scores.items())


@app.command(help=tr("Show how accuracy grows with the amount of tagged text."))
def curve(
    gold: Gold,
    method: Method = "crf",
    points: Annotated[int, typer.Option(min=2, max=50)] = 10,
    language: Language = None,
    raw: Raw = None,
    dictionary: Dictionary = None,
    as_json: AsJson = False,
) -> None:
    from lexapp.project.taggers.training import measure_curve, plan_from_files
    from lexapp.tagging import TrainingSettings

    plan = plan_from_files(gold, language, TrainingSettings(method), raw or (), dictionary)
    with progress_bar() as progress:
        scores = measure_curve(plan, points, progress)
    if as_json:
        print_json([{"tokens": tokens} | score.summary() for tokens, score in scores])
    else:
        _print_scores(tr("Words learnt from"), scores)


@app.command(help=tr("Tag texts, and write them out."))
def tag(
    model: Model,
    texts: Annotated[
        list[Path], typer.Argument(help=tr("Files or folders, in any format that a corpus can have."))
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help=tr("By default, standard output."))
    ] = None,
    format_name: Annotated[
        str | None,
        typer.Option("--format", help=tr("word_TAG, vertical or conllu; by default from the extension.")),
    ] = None,
    force: Force = False,
) -> None:
    from lexapp.project.taggers.training import tagged_batches
    from lexapp.project.taggers.using import open_tagger
    from lexapp.readers.writing import formatted, write_texts

    if output is None:
        sys.stdout.writelines(formatted(tagged_batches(texts, open_tagger(model)), format_name or "word_TAG"))
        return
    check_output(output, force)
    with progress_bar() as progress:
        write_texts(output, tagged_batches(texts, open_tagger(model), progress), format_name)


@app.command(help=tr("Copy a tagger, so that the listed words get only the listed tags."))
def correct(
    model: Model,
    lexicon: Annotated[Path, typer.Argument(help=tr("A table of a word and its allowed tags a row."))],
    output: ModelOutput,
    force: Force = False,
) -> None:
    from lexapp.project.taggers.training import correct_to_file
    from lexapp.project.taggers.using import open_tagger

    check_output(output, force)
    correct_to_file(open_tagger(model), lexicon, output)


@app.command(help=tr("Show a tagger's tags, accuracy, credit and licence."))
def info(model: Model, as_json: AsJson = False) -> None:
    from lexapp.project.taggers.using import open_tagger

    tagger = open_tagger(model)
    facts = {"name": tagger.name, "language": tagger.profile.code, "method": tagger.settings.method}
    about, universal = tagger.about, tagger.universal_tags
    if as_json:
        print_json(facts | asdict(about) | {"tags": tagger.tags, "universal_tags": universal})
        return
    typer.echo(tr("Name: {name}", name=tagger.name))
    typer.echo(tr("Language: {code}", code=tagger.profile.code))
    typer.echo(tr("Method: {method}", method=tagger.settings.method))
    typer.echo(plural("Learnt from: {count:,} word", "Learnt from: {count:,} words", about.tokens))
    if about.credit:
        typer.echo(tr("Credit: {credit}", credit=about.credit))
    if about.licence:
        typer.echo(tr("Licence: {licence}", licence=about.licence))
    typer.echo()
    if about.accuracy:
        print_table((tr("Measured on"), *SCORES), [(about.measured_on, *about.accuracy.values())])
        typer.echo()
    rows = ((tag, universal.get(tag), about.meanings.get(tag)) for tag in sorted(tagger.tags))
    print_table((tr("Tag"), tr("Universal tag"), tr("Meaning")), rows)
