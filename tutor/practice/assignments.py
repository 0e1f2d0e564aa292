"""How far learners have got with an assignment. An answer to any version of an item counts."""

from collections import defaultdict

from django.db.models import QuerySet

from itembank.models import Item, ItemVersion
from tutor.accounts.models import User
from tutor.classes.models import Assignment
from tutor.practice.models import Showing


def done_and_total(assignment: Assignment, learner: User) -> tuple[int, int]:
    done, total = _done(assignment, Showing.objects.filter(learner=learner))
    return sum(done), total


def learners_finished(assignment: Assignment) -> int:
    showings = Showing.objects.filter(learner__enrolments__classroom=assignment.classroom_id)
    done, total = _done(assignment, showings)
    return done.count(total)


def _done(assignment: Assignment, showings: QuerySet[Showing]) -> tuple[list[int], int]:
    """How many items each learner who has begun has answered, and how many there are."""
    versions = ItemVersion.objects.filter(
        item__passage=assignment.passage_id,
        item__status=Item.Status.APPROVED,
        item__is_reserve=False,
    )
    items_of, done = defaultdict(set), defaultdict[int, set[int]](set)
    for fingerprint, item in versions.values_list("fingerprint", "item"):
        items_of[fingerprint].add(item)
    answered = showings.filter(fingerprint__in=items_of, answer__isnull=False)
    for learner, fingerprint in answered.values_list("learner", "fingerprint"):
        done[learner] |= items_of[fingerprint]
    return [len(items) for items in done.values()], len(set().union(*items_of.values()))
