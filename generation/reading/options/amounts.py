"""Other numbers and dates, written as the key is."""

import calendar
import re
import zlib
from collections.abc import Callable, Sequence
from functools import partial

from generation.reading.wording import with_right_articles

_NUMBER = re.compile(r"(?<![\w.,])\d+(?:,\d{3})*(?:\.\d+)?(?![\d:]|st|nd|rd|th)")
_YEAR = re.compile(r"(?<![\w.,$£€])(?:1\d|20)\d\d(?![\d,.]\d)")
_ORDINAL = re.compile(r"\b(\d+)(?:st|nd|rd|th)\b")
# Bounds, each with whether it is false for a higher value. The first that the key has decides.
_BOUNDS = [
    (re.compile(rf"\b(?:{words})\b"), is_false_higher)
    for words, is_false_higher in (
        ("over|above|more than|at least|minimum", True),
        ("under|below|less than|fewer than|up to|at most|maximum|within", False),
        ("before|by|until", False),
        ("after|since", True),
    )
]
_LATEST_YEAR = 2020  # a wrong year for a past event must not lie in the future

# Each in its order. The first that the key has a word of is the one to vary.
_SERIES = [
    list(calendar.month_name[1:]),
    list(calendar.day_name),
    *(
        line.split()
        for line in """
        two three four five six seven eight nine ten eleven twelve fourteen fifteen sixteen eighteen
        twenty thirty forty fifty sixty seventy eighty ninety
        thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
        first second third fourth fifth sixth seventh eighth ninth tenth
        dozens hundreds thousands millions billions
        spring summer autumn winter
        dawn noon sunset midnight
        morning afternoon evening night
        minute hour day week month year
        minutes hours days weeks months years
        """.strip().splitlines()
    ),
]
_FACTORS = (0.2, 0.4, 0.65, 1.5, 2.2, 3.5)
_STEPS = (-3, -2, -1, 1, 2, 3)


def other_amounts(key: str, is_time: bool) -> list[str]:
    """The first three leave the key at a place among them that a pupil cannot guess.

    "Over 20" is true wherever "over 40" is, so a bound is varied one way only.
    """
    lower, higher = _variants(key, is_time)
    lower = [each for each in dict.fromkeys(lower) if each not in ("", key)]
    higher = [each for each in dict.fromkeys(higher) if each not in ("", key, *lower)]
    for bound, is_false_higher in _BOUNDS:
        if bound.search(key):
            return higher if is_false_higher else lower
    below = max(zlib.crc32(key.encode()) % 4, 3 - len(higher))
    return [*lower[:below], *higher, *lower[below:]]


def _variants(key: str, is_time: bool) -> tuple[Sequence[str], Sequence[str]]:
    """Those below the key and those above it, each the nearest first."""
    vary: Callable[[int], str]
    series = next((each for each in _SERIES if re.search(_any_of(each), key)), None)
    if is_time and _YEAR.search(key):
        vary = partial(_shifted_years, key)
    elif series in _SERIES[:2] or (series and not re.search(r"\d", key)):
        vary = partial(_along, series or [], key)
    elif _ORDINAL.search(key):
        vary = partial(_shifted_ordinal, key)
    else:
        vary = partial(_scaled, key)
    return [vary(step) for step in _STEPS[2::-1]], [vary(step) for step in _STEPS[3:]]


def _shifted_years(key: str, step: int) -> str:
    first = int(_YEAR.findall(key)[0])
    stride = 10 if re.search(r"\d0'?s\b", key) else 2 if first > 1990 else 7 if first > 1800 else 21
    last = max(map(int, _YEAR.findall(key)))
    if last <= _LATEST_YEAR < last + step * stride:
        return ""
    return _YEAR.sub(lambda year: str(int(year[0]) + step * stride), key)


def _along(series: Sequence[str], key: str, step: int) -> str:
    """Of "nine in ten" or "from May to July", one word changed alone may make nonsense."""
    word, *more = re.findall(_any_of(series), key)
    place = series.index(word) + step
    if more or not 0 <= place < len(series):
        return ""
    return with_right_articles(re.sub(_any_of(series), series[place], key))


def _shifted_ordinal(key: str, step: int) -> str:
    def other(found: re.Match[str]) -> str:
        number = int(found[1]) + step
        ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
        return f"{number}{ending}"

    numbers = [int(each) + step for each in _ORDINAL.findall(key)]
    is_real = min(numbers) > 0 and not ("centur" in key and max(numbers) > 21)
    return _ORDINAL.sub(other, key) if is_real else ""


def _scaled(key: str, step: int) -> str:
    written = _NUMBER.findall(key) or re.findall(r"\d+(?=:)", key)
    values = [_other_value(each, step) for each in written]
    is_clock = re.search(r"\d(?:[:.]\d\d)? ?(?:[ap]\.?m\b|o.clock)|\d:\d", key)
    most = 100 if re.search(r"%|per ?cent", key) else 13 if is_clock else float("inf")
    if not values or not all(0 < each < most for each in values):
        return ""
    others = map(_written_like, values, written, strict=True)
    return re.sub(_NUMBER if _NUMBER.search(key) else r"\d+(?=:)", lambda _: next(others), key)


def _other_value(written: str, step: int) -> float:
    """As round as the key is, or the key would stand out."""
    value = float(written.replace(",", ""))
    if value <= 12 and "." not in written:
        return value + step
    digits = len(re.sub(r"\D", "", written).strip("0"))
    return float(f"{value * _FACTORS[_STEPS.index(step)]:.{max(digits, 1 + (value > 12))}g}")


def _written_like(value: float, written: str) -> str:
    comma = "," if "," in written or (value > 999 and len(written) < 4) or value > 9999 else ""
    return f"{value:{comma}.{len(written.partition('.')[2])}f}"


def _any_of(words: Sequence[str]) -> str:
    return rf"\b(?:{'|'.join(words)})\b"
