"""Set, change and withdraw assignments."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Abs

from itembank.difficulty import level_difficulty
from itembank.models import Item
from jobs.errors import ReadableError
from tutor.classes.classrooms import end_sittings, lock
from tutor.classes.models import Assignment, Classroom

MOST_QUESTIONS = 100
_Listed = Assignment.items.through


class NothingToAssignError(ReadableError):
    pass


@dataclass(frozen=True)
class Source:
    """A text with its bank, a bank, or a topic of whichever banks a class practises."""

    title: str
    bank_id: int | None = None
    passage_id: int | None = None
    topic: str = ""


@transaction.atomic
def assign(
    source: Source,
    classrooms: Sequence[Classroom],
    due_on: date,
    *,
    size: int | None = None,
    is_adaptive: bool = False,
    is_typed: bool = False,
) -> list[Assignment]:
    """For all of the classes or for none. The same request twice makes one assignment."""
    made = []
    for classroom in sorted(classrooms, key=lambda each: each.pk):
        lock(classroom)
        assignment, is_new = classroom.assignments.get_or_create(
            **vars(source), due_on=due_on, size=size, is_adaptive=is_adaptive, is_typed=is_typed
        )
        if is_new:
            _fill(assignment)
        made.append(assignment)
    return made


@transaction.atomic
def change_assignment(
    assignment: Assignment, *, title: str, due_on: date, size: int | None
) -> None:
    is_resized = size != assignment.size
    assignment.title, assignment.due_on, assignment.size = title, due_on, size
    assignment.save(update_fields=["title", "due_on", "size"])
    if is_resized:
        _fill(assignment)


@transaction.atomic
def withdraw(assignment: Assignment) -> None:
    """The answers stay, as ordinary practice."""
    end_sittings(assignment.classroom, assignment=assignment)
    assignment.delete()


def _fill(assignment: Assignment) -> None:
    """Items that are listed already keep their places, since learners may have answered them."""
    pool = _pool(assignment)
    if not pool.exists():
        raise NothingToAssignError(
            f"There are no approved items in “{assignment.title}” for {assignment.classroom}."
        )
    listed = _Listed.objects.filter(assignment=assignment)
    kept = list(listed.order_by("pk").values_list("item", flat=True))
    listed.delete()
    if assignment.size and not assignment.is_adaptive:
        items = list(dict.fromkeys([*kept, *_best(assignment, pool)]))[: assignment.size]
        _Listed.objects.bulk_create(_Listed(assignment=assignment, item_id=each) for each in items)


def _pool(assignment: Assignment) -> QuerySet[Item]:
    classroom = assignment.classroom
    if assignment.passage_id:
        items = Item.objects.filter(passage=assignment.passage_id)
    elif assignment.bank_id:
        items = Item.objects.filter(bank=assignment.bank_id)
    else:
        items = classroom.items.filter(topic=assignment.topic)
    forks = Item.objects.filter(bank=classroom.own_bank_id, forked_from__isnull=False)
    refused = forks.exclude(status=Item.Status.APPROVED).values("forked_from")
    return items.filter(status=Item.Status.APPROVED, is_reserve=False).exclude(pk__in=refused)


def _best(assignment: Assignment, pool: QuerySet[Item]) -> list[int]:
    """A text's go by quality. Others are near the class's level, not set before, and varied.

    Of those, passages come last and whole: nobody should read a page to answer one question.
    """
    if assignment.passage_id:
        return list(pool.order_by("-quality", "pk").values_list("pk", flat=True)[:MOST_QUESTIONS])
    classroom = assignment.classroom
    distance = Abs(F("difficulty") - level_difficulty(classroom.level))
    set_before = _Listed.objects.filter(assignment__classroom=classroom).values("item")
    fresh = pool.exclude(pk__in=set_before)
    rows = fresh if fresh.exists() else pool
    nearest = rows.order_by(distance, "pk").values_list("pk", "pattern", "current__passage_copy")
    first_of: dict[int, int] = {}
    by_passage: dict[str | None, list[int]] = {None: []}
    for item, pattern, passage in nearest[: 5 * MOST_QUESTIONS]:
        by_passage.setdefault(passage, []).append(item)
        if not passage:
            first_of.setdefault(pattern or -item, item)
    return [*first_of.values(), *chain.from_iterable(by_passage.values())]
