"""The measurements that run in an installation's own environment."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import batched
from random import Random

import psutil
from celery import current_app
from django.contrib.auth.hashers import check_password, make_password
from django.db import connection
from django.utils import timezone

from benchmarks.clock import processor_seconds
from benchmarks.report import Figure
from benchmarks.school import fill
from tutor.accounts.models import User
from tutor.classes.classrooms import save_classroom
from tutor.classes.models import Classroom
from tutor.practice.models import Answer, Showing
from tutor.practice.sql import run
from tutor.practice.tallying import catch_up, recount_class

_LEARNERS, _ITEMS = 30, 1_001  # each answers 1,000
_CLASSES = 20  # enough to reach the bounds on an item's answers and on the error counts
_NEW = 200  # answers, each to another item, which is the worst case
_BATCH, _BATCHES = 15, 40
_TASKS = ("desk.tally_answers", "practice.find_suspect_items", "practice.recalibrate_items")
_COPY_SESSION = """
INSERT INTO practice_showing (session_id, learner_id, position, version_id, fingerprint, is_unseen,
    mode, option_ids, reason, condition, "match", displayed_at, counted_as_right)
SELECT %(session)s, %(learner)s, position, version_id, fingerprint, is_unseen,
    mode, option_ids, reason, condition, "match", displayed_at, counted_as_right
FROM practice_showing WHERE session_id = %(model)s"""
_ANSWER_SESSION = """
INSERT INTO practice_answer (showing_id, responses, is_correct, answered_at, time_zone, local_day,
    ability, first_language, origin)
SELECT s.id, a.responses, s.counted_as_right, a.answered_at, a.time_zone, a.local_day,
    a.ability, a.first_language, a.origin
FROM practice_showing s, practice_answer a
WHERE s.session_id = %(session)s AND a.showing_id = (SELECT min(showing_id) FROM practice_answer)"""


def look_at_database() -> tuple[int, list[int]]:
    """Its size in bytes, and its server's process id if it has one."""
    _tidy_database()
    if connection.vendor == "postgresql":
        return run("SELECT pg_database_size(current_database())", {})[0][0], _servers()
    return run("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", {})[0][
        0
    ], []


def time_the_work() -> Iterator[Figure]:
    stored = make_password("a password")
    yield Figure("password_check_s", _timed(partial(check_password, "a password", stored)))
    current_app.loader.import_default_modules()
    fill(_LEARNERS, _ITEMS, _LEARNERS * 1_000)
    Answer.objects.update(origin=User.Origin.REAL)
    classroom = Classroom.objects.get()
    recount_class(classroom)
    for task in _TASKS:
        current_app.tasks[task]()
    yield from _after_new_answers(classroom)
    for _ in range(_CLASSES - 1):
        _copy(classroom)
    yield from _after_new_answers(classroom)
    idle = sum(_timed(current_app.tasks[task]) for task in _TASKS)
    yield Figure("all_three_again_s", idle, "with nothing new")
    yield _counting(classroom)


def _after_new_answers(classroom: Classroom) -> Iterator[Figure]:
    """Answers that are counted again stand for new ones, so that the sizes stay round."""
    new = Showing.objects.filter(session__classroom=classroom).order_by("-pk")[:_NEW]
    Showing.objects.filter(pk__in=new).update(uncounted_in=classroom.pk)
    Answer.objects.filter(pk=Answer.objects.latest("pk").pk).update(answered_at=timezone.now())
    catch_up(classroom)
    _tidy_database()
    stored = Answer.objects.count()
    for task in _TASKS:
        seconds = _timed(current_app.tasks[task])
        yield Figure(f"{task}_s_at_{stored}", seconds, f"a run, with {_NEW} new answers")


def _counting(classroom: Classroom) -> Figure:
    """As in a lesson, where a few answers come between one run and the next."""
    showings, seconds = Showing.objects.filter(session__classroom=classroom), 0.0
    ids = Random(0).sample(list(showings.values_list("pk", flat=True)), _BATCH * _BATCHES)
    for batch in batched(ids, _BATCH):
        showings.filter(pk__in=batch).update(uncounted_in=classroom.pk)
        seconds += _timed(partial(catch_up, classroom))
    return Figure("counting_ms", seconds * 1e3 / _BATCHES, f"for {_BATCH} answers of one class")


def _copy(classroom: Classroom) -> None:
    """Another class, which has given the same answers."""
    copy = save_classroom(Classroom(name="Copy"), classroom.teachers.get(), uses_starter=False)
    for session in classroom.sessions.all():
        learner, model = User.objects.create(name="Copy"), session.pk
        session.pk, session.learner, session.classroom = None, learner, copy
        session.save()
        for statement in (_COPY_SESSION, _ANSWER_SESSION):
            run(statement, {"session": session.pk, "learner": learner.pk, "model": model})


def _tidy_database() -> None:
    if connection.vendor == "postgresql":  # as autovacuum would
        run("VACUUM ANALYZE", {})


def _servers() -> list[int]:
    if connection.vendor != "postgresql":
        return []
    return [psutil.Process(run("SELECT pg_backend_pid()", {})[0][0]).ppid()]


def _timed(work: Callable[[], object]) -> float:
    servers = _servers()
    theirs, own = processor_seconds(servers), time.process_time()
    work()
    return time.process_time() - own + processor_seconds(servers) - theirs
