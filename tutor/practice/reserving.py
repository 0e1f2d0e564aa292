"""Keep usages out of a learner's practice, while a study needs them to be new."""

from collections.abc import Collection

from django.db.models import F

from tutor.accounts.models import User
from tutor.classes.models import Assignment
from tutor.practice.assignments import items_sql
from tutor.practice.models import Reservation, Session
from tutor.practice.sql import run

_ASSIGNED = "SELECT usage_id FROM itembank_item WHERE id IN (SELECT item_id FROM ({items}) AS set_)"
_ANY = "SELECT 1 FROM practice_reservation WHERE learner_id = %(learner)s LIMIT 1"


def familiar_to(learner: User) -> tuple[set[int], set[str]]:
    """The usages and sentences that they have been shown. Those promised to them count too."""
    shown = learner.showings.values_list("version__usage", "fingerprint").distinct()
    homework = Assignment.objects.filter(classroom__enrolments__learner=learner, is_adaptive=False)
    assigned = run(_ASSIGNED.format(items=items_sql(homework.values_list("pk", flat=True))), {})
    reserved = Reservation.objects.filter(learner=learner).values_list("usage")
    usages = {usage for usage, *_ in (*shown, *assigned, *reserved) if usage}
    return usages, {sentence for _, sentence in shown}


def reserve(learner: User, usages: Collection[int]) -> None:
    """A sitting looks for reservations only if there were some when it began, so they all end."""
    Reservation.objects.bulk_create(Reservation(learner=learner, usage_id=each) for each in usages)
    everyday = learner.practice_sessions.exclude(purpose=Session.Purpose.STUDY)
    everyday.filter(ended_at=None).update(ended_at=F("active_at"))


def unreserve(learner: int, usages: Collection[int]) -> None:
    Reservation.objects.filter(learner=learner, usage__in=usages).delete()


def has_reservations(learner: int) -> bool:
    return bool(run(_ANY, {"learner": learner}))
