"""Retrain the bundled taggers: python packaging/train_models.py DATA_FOLDER [LANGUAGE...]

The data folder holds gold/<set>/ and raw/<language>/. Only sets under CC BY or CC BY-SA are used.
"""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

from lexapp.project.taggers.training import Plan, RawText, score_tagger, train_tagger
from lexapp.project.taggers.transfer import Transfer, transfer_tagger
from lexapp.tagging.projection import Pair
from lexapp.text import Profile

MODELS = Path(__file__).parents[1] / "resources" / "models"
NTREX = "Word vectors from NTREX-128 (Federmann, Kocmi and Xin), CC BY-SA 4.0."
SADILAR = "Morphologically annotated corpus, by CTexT, North-West University, for SADiLaR."


@dataclass(frozen=True)
class Recipe:
    folder: str
    parts: tuple[str, ...]
    licence: str
    credit: str
    raw: tuple[str, ...] = ()
    # If the set is a related language's: the target's set, which is only scored on.
    projected_to: str = ""


RECIPES = {
    "en": Recipe(
        "en_ewt",
        ("train.conllu", "dev.conllu"),
        "CC BY-SA 4.0",
        f"UD English EWT (Silveira, Dozat, Manning, Schneider and others). {NTREX}",
        ("raw/en/ntrex.txt", "gold/en_ewt/train.conllu"),
    ),
    "fa": Recipe(
        "fa_perdt",
        ("train.conllu",),
        "CC BY-SA 4.0",
        f"UD Persian PerDT (Rasooli, Safari, Moloodi and Nourian). {NTREX}",
        ("raw/fa/ntrex.txt", "gold/fa_perdt/train.conllu"),
    ),
    "ps": Recipe(
        "fa_perdt",
        ("train.conllu",),
        "CC BY-SA 4.0",
        "Projected from UD Persian PerDT (Rasooli, Safari, Moloodi and Nourian) onto NTREX-128 "
        "(Federmann, Kocmi and Xin), by model-written rules and word lists.",
        ("raw/ps/ntrex.txt",),
        "ps_sikaram",
    ),
    "ms": Recipe(
        "ms_talpco",
        ("train.tsv",),
        "CC BY-SA 4.0",
        f"TALPCo (Hiroki Nomoto, Tokyo University of Foreign Studies), CC BY 4.0. {NTREX}",
        ("raw/ms/ntrex.txt", "gold/ms_talpco/train.tsv"),
    ),
    "id": Recipe(
        "id_csui",
        ("train.conllu",),
        "CC BY-SA 4.0",
        "UD Indonesian CSUI (Alfina and others, Universitas Indonesia).",
    ),
    "af": Recipe(
        "af_afribooms",
        ("train.conllu", "dev.conllu"),
        "CC BY-SA 4.0",
        "UD Afrikaans AfriBooms (Dirix, Augustinus and van Niekerk).",
    ),
    "zu": Recipe("zu_sadilar", ("train.tsv",), "CC BY 4.0", SADILAR),
    "xh": Recipe("xh_sadilar", ("train.tsv",), "CC BY 4.0", SADILAR),
}


def train_model(data: Path, code: str) -> None:
    recipe, profile = RECIPES[code], Profile.for_language(code)
    gold = [data / "gold" / recipe.folder / part for part in recipe.parts]
    plan = Plan(
        gold, profile, raw=RawText([data / name for name in recipe.raw]), name=f"{profile.name} (bundled)"
    )
    if recipe.projected_to:
        pair = Pair.bundled("", code)
        tagger = transfer_tagger(Transfer(gold, Profile.for_language(pair.source), profile, plan.raw, pair))
    else:
        tagger, _ = train_tagger(plan)
    tested = recipe.projected_to or recipe.folder
    accuracy = score_tagger(tagger, [data / "gold" / tested / gold[0].with_stem("test").name]).summary()
    about = replace(
        tagger.about,
        credit=recipe.credit,
        licence=recipe.licence,
        accuracy=accuracy,
        measured_on=f"the test part of {tested}",
    )
    path = MODELS / f"{code}.lextagger"
    replace(tagger, name=plan.name, about=about).save(path)
    print(code, accuracy, f"{path.stat().st_size / 1e6:.1f} MB", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    MODELS.mkdir(exist_ok=True)
    for language in sys.argv[2:] or RECIPES:
        train_model(Path(sys.argv[1]), language)
