"""When a usage should come back: the day after a mistake, and then at FSRS's intervals."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta

from fsrs import Card, Rating, Scheduler, State

CHECK_FROM, CHECK_BY = timedelta(days=12), timedelta(days=14)  # after a mistake

_DAY = timedelta(days=1)
_ONE_CONTROL_IN = 6
_SCHEDULER = Scheduler(
    desired_retention=0.9, learning_steps=(), relearning_steps=(), enable_fuzzing=False
)


@dataclass(frozen=True, slots=True)
class Memory:
    """One learner's hold on one usage."""

    usage: int
    pattern: int
    answer: int  # the one that a review follows: the last mistake, or else the first answer
    wrong_choice: str = ""
    mistake_on: date | None = None
    due_on: date | None = None
    reviewed_on: date | None = None
    stability: float | None = None
    difficulty: float | None = None

    def wants_exact_match(self, today: date) -> bool:
        """A usage has few sentences. They are for the first review, and for the two-week check."""
        if self.mistake_on is None or self.reviewed_on is None:
            return True
        is_checked = self.reviewed_on >= self.mistake_on + CHECK_FROM
        is_time = today >= self.mistake_on + CHECK_FROM
        return self.reviewed_on == self.mistake_on or (is_time and not is_checked)


def after_mistake(memory: Memory, day: date, answer: int, wrong_choice: str) -> Memory:
    return replace(
        after_lapse(memory, day), answer=answer, wrong_choice=wrong_choice, mistake_on=day
    )


def after_lapse(memory: Memory, day: date) -> Memory:
    """A similar item, shown in this usage's place, was answered wrongly."""
    return replace(_reviewed(memory, day, Rating.Again), due_on=day + _DAY)


def after_success(memory: Memory, day: date, was_hard: bool, is_standing_in: bool) -> Memory:
    """An item that stands in for another usage is no control: that would use up its sentences."""
    reviewed = _reviewed(memory, day, Rating.Hard if was_hard else Rating.Good)
    if memory.mistake_on is None:
        # By the answer's number and not by chance, so that a rebuild picks the same controls.
        turn, place = divmod(memory.answer, _ONE_CONTROL_IN)
        is_control = memory.reviewed_on is None and place == 0 and not is_standing_in
        if memory.reviewed_on == day:
            return replace(reviewed, due_on=memory.due_on)
        return replace(reviewed, due_on=day + (_DAY, CHECK_BY)[turn % 2] if is_control else None)
    if day <= memory.mistake_on:
        return replace(reviewed, due_on=memory.due_on)
    if day < memory.mistake_on + CHECK_FROM and reviewed.due_on:
        return replace(reviewed, due_on=min(reviewed.due_on, memory.mistake_on + CHECK_BY))
    return reviewed


def _reviewed(memory: Memory, day: date, rating: Rating) -> Memory:
    """FSRS sees whole local days. A move to another time zone never turns them back."""
    day = max(day, memory.reviewed_on or day)
    now = datetime.combine(day, time(), UTC)
    card = Card(
        card_id=memory.usage,
        state=State.Review if memory.reviewed_on else State.Learning,
        stability=memory.stability,
        difficulty=memory.difficulty,
        due=now,
        last_review=datetime.combine(memory.reviewed_on or day, time(), UTC),
    )
    card, _ = _SCHEDULER.review_card(card, rating, now)
    return replace(
        memory,
        due_on=card.due.date(),
        reviewed_on=day,
        stability=card.stability,
        difficulty=card.difficulty,
    )
