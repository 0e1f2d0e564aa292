"""Read a class's stored answers for measuring and exporting."""

from collections.abc import Iterator

from django.db.models import QuerySet

from tutor.classes.models import Classroom
from tutor.practice.models import Answer
from tutor.research.retention import Event, Pair, find_pairs


def answers_of(classroom: Classroom) -> QuerySet[Answer]:
    return Answer.objects.filter(showing__session__classroom=classroom).order_by(
        "showing__learner", "showing__position"
    )


def retention_pairs(classroom: Classroom) -> Iterator[Pair]:
    rows = (
        answers_of(classroom)
        .filter(showing__version__usage__isnull=False)
        .values_list(
            "pk",
            "showing__learner",
            "local_day",
            "is_correct",
            "showing__is_unseen",
            "showing__version__usage",
            "showing__version__usage__pattern",
        )
    )
    return find_pairs(Event(*row) for row in rows.iterator())
