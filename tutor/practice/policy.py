"""Which mistake to come back to, and with which sentence. Nothing here touches a database."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from random import Random

SOONEST, LATEST = 3, 6  # how many items after a mistake its follow-up comes


class Reason(StrEnum):
    NEW = "new"
    FOLLOW_UP = "follow-up"
    REVIEW = "review"
    CONTROL = "control"
    ASSIGNED = "assigned"


class Match(StrEnum):
    EXACT = "exact"
    PATTERN = "pattern"
    REPEAT = "repeat"


@dataclass(frozen=True)
class Past:
    """An answer that the learner gave."""

    id: int
    position: int
    day: date
    is_correct: bool
    reason: Reason
    follows: int | None
    item: int
    usage: int | None
    pattern: int | None

    @property
    def subject(self) -> tuple[str, int]:
        return ("pattern", self.pattern) if self.pattern else ("item", self.item)


@dataclass(frozen=True)
class Similar:
    item: int
    usage: int | None
    last_seen: int | None  # the position at which its sentence was last shown


def due_mistakes(
    history: Sequence[Past], position: int, today: date, random: Random
) -> list[tuple[Past, Reason]]:
    """The mistakes that the item at `position` may follow, the most pressing first."""
    followed = {past.follows for past in history}
    last_day = {past.subject: past.day for past in history}
    mistakes = [past for past in history if not past.is_correct]
    due = [
        (mistake, Reason.FOLLOW_UP)
        for mistake in mistakes
        if mistake.day >= today
        and mistake.id not in followed
        and position - mistake.position >= random.randint(SOONEST, LATEST)
    ]
    if history and history[-1].reason != Reason.REVIEW:  # leave room for new items
        due += [
            (mistake, Reason.REVIEW)
            for mistake in mistakes
            if last_day[mistake.subject] == mistake.day < today
        ]
    return due


def choose_similar(
    mistake: Past, reason: Reason, candidates: Sequence[Similar], random: Random
) -> tuple[Similar, Match] | None:
    """A same-day follow-up takes a pattern match, which saves the exact ones for later days."""
    unseen = [each for each in candidates if each.last_seen is None]
    matches = {
        Match.PATTERN: [each for each in unseen if each.usage != mistake.usage],
        Match.EXACT: [each for each in unseen if each.usage == mistake.usage],
    }
    for match in matches if reason == Reason.FOLLOW_UP else reversed(matches):
        if matches[match]:
            return random.choice(matches[match]), match
    if not candidates:
        return None
    return min(candidates, key=lambda each: each.last_seen or 0), Match.REPEAT
