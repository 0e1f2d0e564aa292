"""Keep a class's tallies up to date, off the tap.

A tap only marks its showing as uncounted. A periodic task counts the marked ones, and a teacher's
page counts the few that came since. A regrade marks it again.
"""

import time

from django.db.models import F, Min, Q

from itembank.transactions import writing
from tutor.accounts.models import User
from tutor.classes.classrooms import lock
from tutor.classes.models import Classroom
from tutor.practice.counting import count_answers, uncount_answers
from tutor.practice.models import (
    ChoiceTally,
    ConfusionTally,
    LearnerTally,
    MistakeTally,
    Showing,
    UsageTally,
    WeekTally,
)
from tutor.practice.sql import run
from tutor.practice.tallies import ALL_TIME, lately

BATCH = 1_000  # few enough that taps do not wait long for SQLite's lock
_TASK_SECONDS = 4
_PAUSE_SECONDS = 0.02  # between batches, or writers that poll for that lock might never get it

_QUEUE = "SELECT id FROM practice_showing WHERE uncounted_in = %(class)s ORDER BY id LIMIT %(most)s"


def catch_up(classroom: Classroom) -> bool:
    """Count a batch of the answers that wait. False if there are more, as after an upgrade."""
    which = {"class": classroom.pk}
    if not run(_QUEUE, which | {"most": 1}):
        return True
    with writing():
        lock(classroom)
        ids = [id_ for (id_,) in run(_QUEUE, which | {"most": BATCH + 1})]
        count_answers(classroom, ids[:BATCH])
    return len(ids) <= BATCH


def count_waiting_answers() -> None:
    """Classes take turns, the longest wait first, and what is left comes first in the next run."""
    deadline = time.monotonic() + _TASK_SECONDS
    queues = Showing.objects.filter(uncounted_in__isnull=False).values_list("uncounted_in")
    oldest = dict(queues.annotate(Min("pk")))
    classrooms = sorted(Classroom.objects.filter(pk__in=oldest), key=lambda each: oldest[each.pk])
    for classroom in classrooms:
        _forget_past_periods(classroom)
    while classrooms and time.monotonic() < deadline:
        if not catch_up(classroom := classrooms.pop(0)):
            classrooms.append(classroom)
            time.sleep(_PAUSE_SECONDS)


def recount_class(classroom: Classroom) -> None:
    """From nothing, which is how deleted answers leave the tallies."""
    with writing():
        lock(classroom)
        for model in (
            LearnerTally,
            WeekTally,
            UsageTally,
            ChoiceTally,
            ConfusionTally,
            MistakeTally,
        ):
            model.objects.filter(classroom=classroom).delete()
        classroom.assignments.update(counted_for="")
        answered = Showing.objects.filter(session__classroom=classroom, answer__isnull=False)
        answered.update(uncounted_in=classroom.pk, counted_as_right=None)
    _count_all(classroom)


def recount_learner(learner: User) -> None:
    tallies = LearnerTally.objects.filter(learner=learner)
    sat_in = learner.practice_sessions.values("classroom")
    for classroom in Classroom.objects.filter(
        Q(pk__in=sat_in) | Q(pk__in=tallies.values("classroom"))
    ):
        counted = learner.showings.filter(
            session__classroom=classroom, answer__isnull=False, counted_as_right__isnull=False
        )
        with writing():
            lock(classroom)
            tally = tallies.filter(classroom=classroom).first()
            is_whole = counted.count() == (tally.correct + tally.wrong if tally else 0)
            counted.exclude(counted_as_right=F("answer__is_correct")).update(
                uncounted_in=classroom.pk
            )
        if is_whole:
            _count_all(classroom)
        else:
            recount_class(classroom)


def uncount_learner(classroom: Classroom, learner: User) -> None:
    """Take out all that they have added, in the transaction that deletes their answers."""
    lock(classroom)
    sat = learner.practice_sessions.filter(classroom=classroom)
    counted = learner.showings.filter(counted_as_right__isnull=False, session__in=sat)
    uncount_answers(classroom, list(counted.values_list("pk", flat=True)))


def _count_all(classroom: Classroom) -> None:
    while not catch_up(classroom):
        time.sleep(_PAUSE_SECONDS)


def _forget_past_periods(classroom: Classroom) -> None:
    past = Q(classroom=classroom, since__gt=ALL_TIME, since__lt=lately(classroom.today))
    if UsageTally.objects.filter(past).exists():
        with writing():
            for model in (UsageTally, ChoiceTally, ConfusionTally):
                model.objects.filter(past).delete()
