"""Fill an installation's database for a load test. It runs in that installation's environment."""

import json
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Max
from django.test import Client
from django.utils import timezone

from itembank.content import Content, Kind, Level, Option, Practises, Role, Words
from itembank.models import Item, Passage
from itembank.storing import create_items
from tutor.accounts.models import User
from tutor.classes.assigning import Source, assign
from tutor.classes.classrooms import save_classroom
from tutor.classes.models import Classroom, Enrolment
from tutor.practice.alerts import report
from tutor.practice.models import Report, Session, Showing
from tutor.practice.tallying import recount_class

_HISTORY = 1_000  # answers by each earlier learner
_STEM = "Sentence {} of the load test depends ___ nothing that matters."
_TEXT = 50  # items
_DAYS, _ASSIGNMENTS = 250, 40  # of a school year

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

# A sitting takes every third sentence of a run, so the next two check it by exact matches.
_SITTING = """
INSERT INTO practice_showing (session_id, learner_id, position, version_id, fingerprint, is_unseen,
    mode, option_ids, reason, condition, "match", displayed_at)
SELECT e.id, e.learner_id, i.id, i.current_id, i.fingerprint, true,
    'choice', '[1, 2, 3, 4]', 'new', '', '', e.started_at
FROM practice_session e, itembank_item i
WHERE e.id = {session} AND i.id BETWEEN {first} AND {last} AND i.id % 3 = {third};

INSERT INTO practice_answer (showing_id, responses, is_correct, answered_at, time_zone, local_day,
    ability, first_language, origin)
SELECT id, CASE id % 14 WHEN 0 THEN {at} WHEN 3 THEN {of} WHEN 7 THEN {at} ELSE {on} END,
    id % 14 NOT IN (0, 3, 7), displayed_at, 'UTC', '{day}', 0, 'es', 'simulated'
FROM practice_showing WHERE session_id = {session}
"""


def fill(learners: int, items: int = 0, answers: int = 0) -> None:
    """Make a class, and print its practice page and a session cookie for each learner."""
    with transaction.atomic():
        _, classroom, users = _new_class(max(learners, answers // _HISTORY))
        first = _add_items(classroom, items)
        for n, user in enumerate(users[: answers // _HISTORY]):
            _add_history(user, classroom, first + n * 97 % (items - _HISTORY))
    _analyse()
    print(json.dumps([f"/practice/classes/{classroom.pk}/", [*map(cookie_of, users[:learners])]]))


def empty_class() -> None:
    """Make a class with nothing in it, and print its id and its teacher's cookie."""
    teacher, classroom, _ = _new_class(0)
    Classroom.objects.update(level=Level.B1)
    print(json.dumps([classroom.pk, cookie_of(teacher)]))


def fill_for_teacher(
    learners: int, items: int, answers: int, stems: Sequence[str] = ()
) -> dict[str, Any]:
    """Make a class with a year's texts, assignments and answers. Returns its ids and cookies."""
    with transaction.atomic():
        teacher, classroom, users = _new_class(learners)
        first = _add_items(classroom, items, stems)
        texts = _add_texts(classroom, first, items)
        for n, user in enumerate(users):
            each = answers // learners
            # Half of the class work through the same texts, and the rest through the whole bank.
            _add_year(user, classroom, first + n % 2 * (n * 499 % (items - each)), each)
        for n, text in enumerate(texts[:_ASSIGNMENTS]):
            due_on = classroom.today + timedelta(days=7 - 5 * n)
            source = Source(text.title, text.bank_id, text.pk)
            assign(source, [classroom], due_on, size=(None, 10, 20)[n % 3])
        _leave_work_to_review(teacher, classroom, texts)
    _analyse()
    recount_class(classroom)
    _analyse()
    return {
        "teacher": cookie_of(teacher),
        "cookies": [*map(cookie_of, users[:15])],
        "page": f"/practice/classes/{classroom.pk}/",
        "classroom": classroom.pk,
        "learner": users[0].pk,
        "text": texts[0].pk,
        "item": first,
        "other": save_classroom(Classroom(name="Other"), teacher, uses_starter=False).pk,
        "bank": classroom.own_bank_id,
        "assignment": classroom.assignments.earliest("pk").pk,
    }


def _new_class(learners: int) -> tuple[User, Classroom, list[User]]:
    teacher = User.objects.create_superuser("load", name="Load")
    classroom = save_classroom(Classroom(name="Load"), teacher, uses_starter=True)
    users = User.objects.bulk_create(
        User(name=f"Learner {n}", first_language="es", origin=User.Origin.SIMULATED)
        for n in range(learners)
    )
    Enrolment.objects.bulk_create(
        Enrolment(classroom=classroom, learner=user, is_home=True) for user in users
    )
    return teacher, classroom, users


def _add_items(classroom: Classroom, items: int, stems: Sequence[str] = ()) -> int:
    """Returns the first one's id. Without `stems`, the sentences differ only by a number."""
    stems = stems or [_STEM.format(number) for number in range(items)]
    first: int = Item.objects.aggregate(last=Max("pk"))["last"] + 1
    for start in range(0, items, 5_000):
        numbers = range(start, min(items, start + 5_000))
        create_items([_item(classroom, n, stems[n]) for n in numbers])
    return first


def _add_texts(classroom: Classroom, first: int, items: int) -> list[Passage]:
    texts = Passage.objects.bulk_create(
        Passage(bank=classroom.own_bank, title=f"Text {n}", text="A sentence of it. " * 300)
        for n in range(items // _TEXT)
    )
    for n, text in enumerate(texts):
        start = first + n * _TEXT
        Item.objects.filter(pk__range=(start, start + _TEXT - 1)).update(passage=text)
    return texts


def _leave_work_to_review(teacher: User, classroom: Classroom, texts: list[Passage]) -> None:
    """The last texts are drafts, each with a family of three, and the inbox is full."""
    items = Item.objects.filter(bank=classroom.own_bank)
    items.update(quality=F("pk") % 997 / 997.0, reviewed_by=teacher, reviewed_at=timezone.now())
    drafts = items.filter(passage__in=texts[-min(20, len(texts) // 5) :])
    drafts.update(status=Item.Status.DRAFT, quality=F("quality") + 1, reviewed_by=None)
    links = Item.family.through
    links.objects.bulk_create(
        links(from_item_id=pk, to_item_id=pk - back)
        for pk in drafts.values_list("pk", flat=True)
        for back in (1, 2, 3)
    )
    for showing in Showing.objects.filter(session__classroom=classroom).order_by("pk")[:40]:
        report(showing, Report.Problem.TWO_RIGHT, timezone.now())


def _add_year(user: User, classroom: Classroom, first: int, answers: int) -> None:
    then, sittings = classroom.created_at, 3 * 20
    run = answers // (sittings // 3)
    responses = {text: _response(id_, text) for id_, text in ((1, "on"), (2, "at"), (4, "of"))}
    for n in range(sittings):
        at = then - timedelta(days=(sittings - n) * _DAYS // sittings)
        session = Session.objects.create(
            learner=user, classroom=classroom, banks=[], started_at=at, active_at=at, ended_at=at
        )
        start = first + n // 3 * run
        span = {"first": start, "last": start + run - 1, "third": n % 3, "day": at.date()}
        _execute(_SITTING.format(session=session.pk, **span, **responses))


def _response(option: int, text: str) -> str:
    literal = f"'{json.dumps([{'option': option, 'text': text}])}'"
    return f"{literal}::jsonb" if connection.vendor == "postgresql" else literal


def _analyse() -> None:
    if connection.vendor == "postgresql":  # as autovacuum would have done long since
        _execute("VACUUM ANALYZE")


def _execute(statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements.split(";"):
            cursor.execute(statement)


def _item(classroom: Classroom, number: int, stem: str) -> tuple[Item, Content]:
    """Three sentences to a usage and four usages to a pattern, with evidence of the usual size."""
    usage = Words(f"verb{number // 12}", "on", f"noun{number // 3}")
    evidence: dict[str, Any] = {
        name: {"level": "key", "count": 9} for name in ("one", "two", "three")
    }
    wrong = (
        Option(text, Role.DISTRACTOR, tuple(evidence), evidence) for text in ("at", "in", "of")
    )
    content = Content(
        stem,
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
    _execute(past)


def cookie_of(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.session.session_key or ""
