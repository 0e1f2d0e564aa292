"""Retention: was a mistake put right when an unseen similar item came on a later day?

Control is the same measure for right answers. Every page and export computes both here.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tutor.practice.policy import Match


class Event(NamedTuple):
    answer: int
    learner: int
    day: date
    is_correct: bool
    is_unseen: bool
    usage: int
    pattern: int
    mode: str = "choice"


class Pair(NamedTuple):
    first: Event
    check: Event
    exposures: int  # similar items answered in between

    @property
    def measure(self) -> str:
        return "control" if self.first.is_correct else "retention"

    @property
    def match(self) -> Match:
        return Match.EXACT if self.first.usage == self.check.usage else Match.PATTERN

    @property
    def is_typed(self) -> bool:
        """Either answer was. Typing is harder than choosing, so such pairs are counted apart."""
        return "typed" in (self.first.mode, self.check.mode)

    @property
    def delay_days(self) -> int:
        return (self.check.day - self.first.day).days


@dataclass
class Rate:
    right: int = 0
    total: int = 0

    def __add__(self, other: Rate) -> Rate:
        return Rate(self.right + other.right, self.total + other.total)

    @property
    def wrong(self) -> int:
        return self.total - self.right

    @property
    def percent(self) -> int | None:
        return round(100 * self.right / self.total) if self.total else None


def find_pairs(events: Iterable[Event], is_exact: bool = False) -> Iterator[Pair]:
    """`events` come learner by learner, each in the order of answering.

    With `is_exact` an answer waits for its own usage, and others of its pattern are exposures.
    """
    for _, of_learner in groupby(events, key=attrgetter("learner")):
        answered: defaultdict[int, int] = defaultdict(int)
        waiting: defaultdict[int, list[tuple[Event, int]]] = defaultdict(list)
        for event in of_learner:
            count, subject = answered[event.pattern], event.usage if is_exact else event.pattern
            if event.is_unseen:
                earlier, waiting[subject] = waiting[subject], []
                for first, count_then in earlier:
                    if first.day < event.day:
                        yield Pair(first, event, count - count_then)
                    else:
                        waiting[subject].append((first, count_then))
            answered[event.pattern] = count + 1
            waiting[subject].append((event, count + 1))


def rate_of(pairs: Iterable[Pair]) -> Rate:
    results = [pair.check.is_correct for pair in pairs]
    return Rate(sum(results), len(results))
