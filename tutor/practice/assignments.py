"""How far learners have got with an assignment. Any answer to one of its sentences counts."""

from django.db.models import Count, QuerySet

from itembank.models import Item
from tutor.accounts.models import User
from tutor.classes.models import Assignment
from tutor.practice.models import Showing


def done_and_total(assignment: Assignment, learner: User) -> tuple[int, int]:
    answered = _answered(assignment).filter(learner=learner)
    return answered.values("fingerprint").distinct().count(), _sentences(assignment).count()


def learners_finished(assignment: Assignment) -> int:
    answered = _answered(assignment).filter(learner__enrolments__classroom=assignment.classroom_id)
    done = answered.values("learner").annotate(n=Count("fingerprint", distinct=True))
    return done.filter(n=_sentences(assignment).count()).count()


def _sentences(assignment: Assignment) -> QuerySet[Item, str]:
    items = Item.objects.filter(
        passage=assignment.passage_id, status=Item.Status.APPROVED, is_reserve=False
    )
    return items.values_list("fingerprint", flat=True).distinct()


def _answered(assignment: Assignment) -> QuerySet[Showing]:
    return Showing.objects.filter(fingerprint__in=_sentences(assignment), answer__isnull=False)
