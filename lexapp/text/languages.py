"""Language codes as people and files write them."""

import re

_OTHER_CODES = {
    "af": "afr", "ar": "ara arb", "en": "eng", "fa": "fas per pes prs", "id": "ind in",
    "ms": "msa may zsm zlm",
    "ps": "pus pbt pbu pst", "sw": "swa swh", "tn": "tsn", "tr": "tur",
 "xh": "xho", "zu": "zul",
}  # fmt: skip
_RIGHT_TO_LEFT_SCRIPTS = "adlm arab aran hebr mand nkoo rohg samr syrc thaa"
_RIGHT_TO_LEFT_LANGUAGES = (
    "acm aeb aii ajp apc arc ary arz azb bal bcc bqi brh ckb div dv glk haz hbo he heb iw kas ks lrc mzn nqo "
    "pnb rhg sd sdh skr snd syc syr ug uig ur urd ydd yi yid"
)


def base_language(code: str) -> str:
    """`fa` for `fa-IR`, `fas` and `FA`."""
    language = _subtags(code)[0]
    return next((short for short, others in _OTHER_CODES.items() if language in others.split()), language)


def written_right_to_left(code: str) -> bool | None:
    """By the script that the code names or the language is known to use; None if there is neither."""
    language, *rest = _subtags(code)
    if "fonipa" in rest:
        return False
    if rest and len(rest[0]) == 4 and rest[0].isalpha():
        return rest[0] in _RIGHT_TO_LEFT_SCRIPTS.split()
    return language in _RIGHT_TO_LEFT_LANGUAGES.split() or None


def known_rules(code: str) -> dict[str, object]:
    """For a language without a profile, the few rules without which search would plainly be wrong."""
    language = _subtags(code)[0]
    if language in ("az", "aze", "azj", "crh", "gag"):
        return {"case_pairs": {"I": "ı", "İ": "i"}}
    if language in ("fr", "fra", "fre", "it", "ita", "ca", "cat"):
        return {"proclitics": ["(?:[cdjlmnst]|(?:jus|lors|puis)?qu|un|(?:a|da|de|ne|su|que)ll|quest)'"]}
    return {}


def _subtags(code: str) -> list[str]:
    return re.split("[-_]", code.strip().lower())
