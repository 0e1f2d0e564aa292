"""The installation's own learners' wrong choices, as one more table for the error method."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from generation.corpora.records import ERROR
from generation.corpora.table import SUFFIX, new_table
from itembank.content import Words

_WEIGHT = 0.25  # a pick among four may be a guess; an error in an essay is not
_SMOOTHING = 10


class Tap(NamedTuple):
    language: str
    usage: Words
    shown: list[str]
    wrong_choice: str | None


def write_tallies(taps: Iterable[Tap], corpora: Path) -> None:
    """An option can be chosen only where it is shown, so one seldom shown counts for more."""
    asked: Counter[str] = Counter()
    shown: Counter[tuple[str, str]] = Counter()
    chosen: Counter[tuple[str, str, str, str, str]] = Counter()
    for language, usage, options, wrong in taps:
        asked[usage.key] += 1
        shown.update((usage.key, option.lower()) for option in options)
        if wrong:
            chosen[language, usage.head, usage.object, usage.key, wrong.lower()] += 1

    def weight(key: str, option: str) -> float:
        return _WEIGHT * (asked[key] + _SMOOTHING) / (shown[key, option] + _SMOOTHING)

    with new_table(corpora / f"tallies{SUFFIX}") as table:
        table.execute("BEGIN")
        table.executemany(
            "INSERT INTO slips VALUES (?, ?, ?, ?, ?, ?, ?)",
            ((ERROR, *slip, count * weight(*slip[3:])) for slip, count in chosen.items()),
        )
        table.execute("COMMIT")
