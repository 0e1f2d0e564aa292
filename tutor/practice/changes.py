"""Spare a periodic task the reading of every answer, while none has changed."""

from collections.abc import Callable
from functools import wraps

from django.db.models import Count, Max

from tutor.accounts.models import User
from tutor.practice.models import Answer, Regrade


def when_answers_change(task: Callable[[], None]) -> Callable[[], None]:
    """It runs once in each process, and then if a real answer is added, deleted or regraded."""
    last_read: object = None

    @wraps(task)
    def run() -> None:
        nonlocal last_read
        if (state := _state_of_answers()) != last_read:
            task()
            last_read = state

    return run


def _state_of_answers() -> object:
    real = Answer.objects.filter(origin=User.Origin.REAL)
    return real.aggregate(Count("pk"), Max("answered_at")), Regrade.objects.aggregate(Max("pk"))
