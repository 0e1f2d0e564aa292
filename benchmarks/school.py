"""Fill an installation's database for a load test. It runs in that installation's environment."""

import json
from typing import Any

from django.db import connection, transaction
from django.db.models import Max
from django.test import Client

from itembank.content import Content, Kind, Level, Option, Practises, Role, Words
from itembank.models import Item
from itembank.storing import create_items
from tutor.accounts.models import User
from tutor.classes.classrooms import save_classroom
from tutor.classes.models import Classroom, Enrolment
from tutor.practice.models import Session

_HISTORY = 1_000  # answers by each earlier learner

# Each learner has answered a different run of the class's items, a quarter of them wrongly.
_PAST = """
INSERT INTO practice_showing (session_id, learner_id, position, version_id, fingerprint, is_unseen,
    mode, option_ids, reason, condition, "match", displayed_at)
SELECT e.id, e.learner_id, i.id, i.current_id, i.fingerprint, true,
    'choice', '[1, 2, 3, 4]', 'new', '', '', e.started_at
FROM practice_session e, itembank_item i WHERE e.id = {session} AND i.id BETWEEN {first} AND {last};

INSERT INTO practice_answer (showing_id, responses, is_correct, answered_at, time_zone, local_day,
    ability, first_language, origin)
SELECT id, '[{{"option": 1, "text": "on"}}]', id % 4 != 0, displayed_at, 'UTC', '2026-01-05',
    0, 'es', 'simulated'
FROM practice_showing WHERE session_id = {session};

INSERT INTO practice_storedmemory (learner_id, usage_id, pattern_id, answer_id, wrong_choice,
    mistake_on, due_on, reviewed_on, stability, difficulty)
SELECT s.learner_id, i.usage_id, i.pattern_id, min(s.id), 'at', '2026-01-05',
    CASE WHEN min(s.id) % 4 = 0 THEN date('2026-01-06') END, '2026-01-05', 2, 5
FROM practice_showing s JOIN itembank_item i ON i.id = s.position
WHERE s.session_id = {session} GROUP BY 1, 2, 3;

INSERT INTO practice_skill (learner_id, pattern_id, mean, variance, practised_on)
SELECT learner_id, pattern_id, 0, 0.4, min(reviewed_on) FROM practice_storedmemory
WHERE learner_id = {learner} GROUP BY 1, 2
"""


def fill(learners: int, items: int = 0, answers: int = 0) -> None:
    """Make a class, and print its practice page and a session cookie for each learner."""
    with transaction.atomic():
        teacher = User.objects.create_user("load", name="Load", role=User.Role.TEACHER)
        classroom = save_classroom(Classroom(name="Load"), teacher, uses_starter=True)
        users = User.objects.bulk_create(
            User(name=f"Learner {n}", first_language="es", origin=User.Origin.SIMULATED)
            for n in range(max(learners, answers // _HISTORY))
        )
        Enrolment.objects.bulk_create(
            Enrolment(classroom=classroom, learner=user, is_home=True) for user in users
        )
        first = Item.objects.aggregate(last=Max("pk"))["last"] + 1
        for start in range(0, items, 5_000):
            create_items([_item(classroom, n) for n in range(start, min(items, start + 5_000))])
        for n, user in enumerate(users[: answers // _HISTORY]):
            _add_history(user, classroom, first + n * 97 % (items - _HISTORY))
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # as autovacuum would have done long since
            cursor.execute("VACUUM ANALYZE")
    print(json.dumps([f"/practice/classes/{classroom.pk}/", [*map(_cookie, users[:learners])]]))


def _item(classroom: Classroom, number: int) -> tuple[Item, Content]:
    """Three sentences to a usage and four usages to a pattern, with evidence of the usual size."""
    usage = Words(f"verb{number // 12}", "on", f"noun{number // 3}")
    evidence: dict[str, Any] = {
        name: {"level": "key", "count": 9} for name in ("one", "two", "three")
    }
    wrong = (
        Option(text, Role.DISTRACTOR, tuple(evidence), evidence) for text in ("at", "in", "of")
    )
    content = Content(
        f"Sentence {number} of the load test depends ___ nothing that matters.",
        (Option("on", Role.ACCEPTED), *wrong),
        Practises(usage, Words(usage.head, "on", "")),
        Level(1 + number // 3 % 5),
    )
    return Item(
        bank=classroom.own_bank, kind=Kind.PREPOSITION, status=Item.Status.APPROVED
    ), content


def _add_history(user: User, classroom: Classroom, first: int) -> None:
    then = classroom.created_at
    session = Session.objects.create(
        learner=user, classroom=classroom, banks=[], started_at=then, active_at=then, ended_at=then
    )
    past = _PAST.format(session=session.pk, learner=user.pk, first=first, last=first + _HISTORY - 1)
    with connection.cursor() as cursor:
        for statement in past.split(";"):
            cursor.execute(statement)


def _cookie(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.session.session_key or ""
