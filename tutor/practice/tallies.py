"""What answers add to a class's tallies. With the sign turned, the same takes them away."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, NamedTuple

from tutor.practice.retention import Event, find_pairs

ALL_TIME = date(2000, 1, 3)
WHOLE_CLASS = 0
ANSWERS = "answers"
WEEK = timedelta(days=7)
LATEST = 10  # answers that say whether a learner is stuck

_LONGEST_CHOICE = 100  # it is part of an index's key
_Counts = defaultdict[tuple[Any, ...], list[int]]  # right, then wrong


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def lately(today: date) -> date:
    """The Monday of last week, so that a Monday morning has something to show."""
    return monday_of(today) - WEEK


class Given(NamedTuple):
    learner: int
    day: date
    is_correct: bool
    chosen: str
    usage: int | None
    preposition: str | None
    mistakes: Sequence[tuple[Any, ...]]  # keys of `MistakeTally`, if it is wrong


def _counts() -> _Counts:
    return defaultdict(lambda: [0, 0])


@dataclass
class Changes:
    today: date
    weeks: _Counts = field(default_factory=_counts)
    usages: _Counts = field(default_factory=_counts)
    choices: _Counts = field(default_factory=_counts)
    confusions: _Counts = field(default_factory=_counts)
    mistakes: _Counts = field(default_factory=_counts)

    def count_answer(self, given: Given, sign: int) -> None:
        side = not given.is_correct
        chosen = "" if given.is_correct else given.chosen.lower()[:_LONGEST_CHOICE]
        self._count_in_week(given.learner, given.day, ANSWERS, side, sign)
        for mistake in () if given.is_correct else given.mistakes:
            self.mistakes[mistake][side] += sign
        for since in self._periods(given.day) if given.usage else ():
            self.usages[since, given.usage][side] += sign
            if not given.is_correct:
                self.choices[since, given.usage, chosen][side] += sign
            if given.preposition:
                self.confusions[since, given.preposition, chosen][side] += sign

    def count_retention(self, events: Iterable[Event], sign: int) -> None:
        """`events` are whole histories of patterns. A pair belongs to the week of its check."""
        for pair in find_pairs(events):
            check, measure = (
                pair.check,
                f"{pair.measure} {'typed' if pair.is_typed else pair.match}",
            )
            self._count_in_week(check.learner, check.day, measure, not check.is_correct, sign)

    def _count_in_week(self, learner: int, day: date, measure: str, side: int, sign: int) -> None:
        for whose in (learner, WHOLE_CLASS):
            self.weeks[whose, monday_of(day), measure][side] += sign

    def _periods(self, day: date) -> list[date]:
        """All time, and each "lately" that includes the day and has yet to pass."""
        first = lately(self.today)
        return [ALL_TIME, *(first + n * WEEK for n in range((day - first).days // 7 + 1))]
