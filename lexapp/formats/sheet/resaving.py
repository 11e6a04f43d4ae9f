"""What a spreadsheet program does to a value that nobody edited."""

import math
import re
from datetime import date, timedelta

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?%?", re.ASCII | re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?\d{1,3}([, ]\d{3})+(\.\d+)?", re.ASCII)
_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_MONTH_NUMBERS = {name[:size]: number for number, name in enumerate(_MONTHS, 1) for size in (3, 4, 9)}
_DATE = re.compile(r"([a-z]{3,9}|\d{1,4})([-/.:, t]+([a-z]{3,9}|\d{1,4})){1,5}z?( [ap]m)?", re.ASCII)
_FAILED_FORMULA = re.compile(r"#[A-Z/0]+[?!]?|Err:\d+")
_SHOWN_DIGITS = 15
# A date that has lost its format shows as the days since then.
_DAY_ZERO = date(1899, 12, 30)


def is_resaved(was: str, now: str) -> bool:
    """Whether `now` is only `was` as a spreadsheet spells it."""
    return (
        was == now
        or (now in ("TRUE", "FALSE", "True", "False") and was.lower() == now.lower())
        or (was[:1] in ("=", "+", "-", "@") and bool(_FAILED_FORMULA.fullmatch(now)))
        or _same_number(was, now)
        or _same_date(was.lower(), now.lower())
        or _lost_letters(was, now)
    )


def _numbers(text: str) -> list[float]:
    """What it may mean, with either a point or a comma before the decimals."""
    found = [float(re.sub("[, ]", "", text))] if _THOUSANDS.fullmatch(text) else []
    if _NUMBER.fullmatch(text):
        number = float(text.removesuffix("%").replace(",", "."))
        found.append(number / 100 if text.endswith("%") else number)
    return found


def _same_number(was: str, now: str) -> bool:
    # No spreadsheet adds leading zeros.
    if re.match(r"0\d", now):
        return False
    mantissa, exponent, _ = now.lower().partition("e")
    digits = sum(map(str.isdigit, mantissa)) if exponent else _SHOWN_DIGITS
    tolerance = 10.0 ** (1 - min(digits, _SHOWN_DIGITS))
    return any(math.isclose(old, new, rel_tol=tolerance) for old in _numbers(was) for new in _numbers(now))


def _date_parts(text: str) -> list[int] | None:
    """Its numbers, with a month's name as one and a year without its century."""
    if not _DATE.fullmatch(text):
        return None
    words = re.findall(r"[a-z]{3,}|\d+", text)
    if not all(word.isdecimal() or word in _MONTH_NUMBERS for word in words):
        return None
    return [int(word) % 100 if word.isdecimal() else _MONTH_NUMBERS[word] for word in words]


def _same_date(was: str, now: str) -> bool:
    old = _date_parts(was)
    if old and len(old) > 2 and re.fullmatch("[1-9][0-9]{4}", now):
        now = f"{_DAY_ZERO + timedelta(int(now)):%d %m %Y}"
    new = _date_parts(now)
    # A person who corrects a date keeps its form.
    if not old or not new or re.sub(r"\d", "0", was) == re.sub(r"\d", "0", now):
        return False
    if len(list(filter(None, new))) > max(len(old), 3) or not re.search(r"\d{4}|\b0\d|[a-z/]", now):
        return False
    return all(old.count(part) <= new.count(part) for part in old if part)


def _lost_letters(was: str, now: str) -> bool:
    """Saved in an encoding that lacks them, letters become question marks."""
    if "?" not in now or len(was) != len(now):
        return False
    return all(old == new or (new == "?" and not old.isascii()) for old, new in zip(was, now, strict=True))
