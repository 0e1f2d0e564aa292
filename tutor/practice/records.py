"""Read stored answers for measuring and exporting."""

from collections.abc import Iterator

from django.db.models import QuerySet

from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.models import Answer, Session
from tutor.practice.retention import Event, Pair, find_pairs

IN_ORDER = ("showing__learner", "answered_at", "showing__position")


def everyday_answers() -> QuerySet[Answer]:
    """A study's answers teach the scheduler nothing, and its keys must not show on other pages."""
    return Answer.objects.exclude(showing__session__purpose=Session.Purpose.STUDY)


def answers_of(classroom: Classroom) -> QuerySet[Answer]:
    return Answer.objects.filter(showing__session__classroom=classroom).order_by(*IN_ORDER)


def answers_by(learner: User) -> QuerySet[Answer]:
    """In everyday practice."""
    return everyday_answers().filter(showing__learner=learner).order_by(*IN_ORDER)


def retention_pairs(answers: QuerySet[Answer], is_exact: bool = False) -> Iterator[Pair]:
    return find_pairs(events_of(answers), is_exact)


def events_of(answers: QuerySet[Answer]) -> Iterator[Event]:
    rows = answers.filter(showing__version__usage__isnull=False).values_list(
        "pk",
        "showing__learner",
        "local_day",
        "is_correct",
        "showing__is_unseen",
        "showing__version__usage",
        "showing__version__usage__pattern",
        "showing__mode",
    )
    return map(Event._make, rows.iterator())
