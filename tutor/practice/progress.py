"""What one answer changes in all that is known of a learner. Replaying answers rebuilds it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from tutor.practice.ability import Belief, chance, updated
from tutor.practice.memory import Memory, after_lapse, after_mistake, after_success

_HARD = 0.6  # a right answer that had less chance than this comes back sooner
_MOST_PENDING = 12


class Reason(StrEnum):
    NEW = "new"
    FOLLOW_UP = "follow-up"
    REVIEW = "review"
    CONTROL = "control"
    ASSIGNED = "assigned"


class Pending(NamedTuple):
    """One of today's mistakes, waiting for its follow-up."""

    answer: int
    number: int  # among the learner's answers
    item: int
    usage: int | None
    pattern: int | None
    wrong_choice: str


@dataclass(frozen=True, slots=True)
class Progress:
    ability: Belief
    answers: int = 0
    day: date | None = None  # of the last answer
    streak: int = 0
    reviews: int = 0  # on that day
    reviews_in_a_row: int = 0
    pending: tuple[Pending, ...] = ()
    passage: str | None = None  # the one whose questions they are in the middle of

    def on(self, today: date) -> Progress:
        """As it stands on a day with perhaps no answer yet."""
        if self.day is None or today <= self.day:
            return self
        streak = self.streak if (today - self.day).days == 1 else 0
        return replace(self, streak=streak, reviews=0, reviews_in_a_row=0, pending=(), passage=None)


@dataclass(frozen=True, slots=True)
class Outcome:
    answer: int
    day: date
    is_right: bool
    text: str
    item: int
    usage: int | None
    pattern: int | None
    difficulty: float
    options: int  # none if it was typed
    is_unseen: bool
    reason: Reason
    follows: int | None = None
    followed_usage: int | None = None
    is_reading: bool = False
    passage: str | None = None
    is_english: bool = True  # a typed item may be about anything


def joined(texts: Sequence[str]) -> str:
    """An answer's blanks as one text, which is empty for "I don't know"."""
    return " | ".join(texts) if any(texts) else ""


def after_answer(
    progress: Progress, skill: Belief, memories: Mapping[int, Memory], outcome: Outcome
) -> tuple[Progress, Belief, list[Memory]]:
    """`skill` is for the item's pattern. `memories` need hold only the two usages concerned."""
    guess = 1 / outcome.options if outcome.options else 0
    was_hard = chance(progress.ability.mean + skill.mean, outcome.difficulty, guess) < _HARD
    ability = progress.ability
    if outcome.is_unseen and outcome.is_english:  # one met before tests only the memory of it
        ability, skill = updated(ability, skill, outcome.difficulty, outcome.is_right, guess)
    return _counted(progress, ability, outcome), skill, _remembered(memories, outcome, was_hard)


def _counted(progress: Progress, ability: Belief, outcome: Outcome) -> Progress:
    is_new_day = progress.day is None or outcome.day > progress.day
    progress = progress.on(outcome.day)
    pending = [each for each in progress.pending if each.answer != outcome.follows]
    # A reading question has no similar one, and its feedback has just given its answer away.
    if not outcome.is_right and not outcome.is_reading:
        subject = (outcome.item, outcome.usage, outcome.pattern)
        pending.append(Pending(outcome.answer, progress.answers + 1, *subject, outcome.text))
    is_review = outcome.reason in (Reason.REVIEW, Reason.CONTROL) and outcome.follows is not None
    return Progress(
        ability=ability,
        answers=progress.answers + 1,
        day=outcome.day if is_new_day else progress.day,
        streak=progress.streak + is_new_day,
        reviews=progress.reviews + is_review,
        reviews_in_a_row=progress.reviews_in_a_row + 1 if is_review else 0,
        pending=tuple(pending[-_MOST_PENDING:]),
        passage=progress.passage if outcome.reason == Reason.FOLLOW_UP else outcome.passage,
    )


def _remembered(memories: Mapping[int, Memory], outcome: Outcome, was_hard: bool) -> list[Memory]:
    if outcome.usage is None or outcome.pattern is None:
        return []
    day = outcome.day
    own = memories.get(outcome.usage) or Memory(outcome.usage, outcome.pattern, outcome.answer)
    followed = memories.get(outcome.followed_usage or 0)
    others = [followed] if followed and followed.usage != own.usage else []
    if outcome.is_right:
        return [after_success(memory, day, was_hard, bool(others)) for memory in (own, *others)]
    lapsed = [
        after_lapse(each, day) if each.mistake_on else replace(each, due_on=None) for each in others
    ]
    return [after_mistake(own, day, outcome.answer, outcome.text), *lapsed]
