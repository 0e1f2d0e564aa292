"""A class and a study with three weeks of simulated answers, given through the real code."""

import secrets
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db import transaction

from itembank.content import Kind
from itembank.starter import starter_bank
from tutor.accounts.models import User
from tutor.classes.assigning import Source, assign
from tutor.classes.classrooms import save_classroom
from tutor.classes.models import Assignment, Classroom, Enrolment
from tutor.practice.answering import answer
from tutor.practice.sessions import practise
from tutor.practice.tallying import recount_class
from tutor.studies.design.retention import parallel_sets
from tutor.studies.lifecycle import set_up
from tutor.studies.models import Study
from tutor.studies.simulating import SimulatedLearner, simulate
from tutor.studies.stock import rated_materials

_LEARNERS, _DAYS = 12, 21


class Demo(NamedTuple):
    teacher: str
    teachers_password: str
    code: str
    learner: str
    learners_password: str
    researcher: str
    researchers_password: str


@transaction.atomic
def set_up_demo(now: datetime) -> Demo:
    """The class is made once. The passwords are new each time, since none is kept."""
    simulated = User.objects.filter(origin=User.Origin.SIMULATED)
    teacher = simulated.filter(role=User.Role.TEACHER).order_by("pk").last()
    if not teacher or not Enrolment.objects.filter(learner__in=simulated).exists():
        teacher = _new_demo(now)
    # A visitor may have removed the first of them.
    enrolment = Enrolment.objects.filter(learner__in=simulated).earliest("learner_id")
    learner = enrolment.learner
    researcher = simulated.filter(role=User.Role.RESEARCHER).last()
    researcher = researcher or _new_researcher(enrolment.classroom, now)
    return Demo(
        teacher.username,
        _new_password(teacher),
        enrolment.classroom.code,
        learner.name,
        _new_password(learner),
        researcher.username,
        _new_password(researcher),
    )


def _new_password(user: User) -> str:
    user.set_password(password := secrets.token_hex(5))
    user.save()
    return password


def _new_staff(role: User.Role) -> User:
    return User.objects.create_user(
        f"demo-{secrets.token_hex(2)}", name=f"Demo {role}", role=role, origin=User.Origin.SIMULATED
    )


def _new_researcher(classroom: Classroom, now: datetime) -> User:
    researcher = _new_staff(User.Role.RESEARCHER)
    classroom.shares.create(researcher=researcher)
    study = Study(
        researcher=researcher,
        kind=Study.Kind.RETENTION,
        title="Demo study (simulated)",
        consent="This study is only a demonstration.",
        seed=0,
        gives_feedback=True,
        drawn_from=starter_bank().name,
        length=20,
        controls=5,
        delays=[1, 14],
    )
    materials = rated_materials(starter_bank().items.filter(kind=Kind.PREPOSITION), researcher)
    places = parallel_sets(materials, [], study.random(), length=20, groups=1, human_items=0)
    simulate(set_up(study, places), 6, now - timedelta(days=_DAYS), Random(0))
    return researcher


def _new_demo(now: datetime) -> User:
    random, teacher = Random(0), _new_staff(User.Role.TEACHER)
    classroom = save_classroom(Classroom(name="Demo class (simulated)"), teacher, uses_starter=True)
    source = Source("Everyday prepositions", starter_bank().pk)
    (homework,) = assign(source, [classroom], now.date() + timedelta(days=3), size=8)
    for number in range(1, _LEARNERS + 1):
        learner = SimulatedLearner.made(number, random)
        Enrolment.objects.create(classroom=classroom, learner=learner.user, is_home=True)
        for days_ago in range(_DAYS, 0, -1):
            if days_ago <= 2 or random.random() < 0.6:
                start = now - timedelta(days=days_ago, minutes=random.randrange(120))
                _sit(learner, classroom, start)
        if number % 3:
            _sit(learner, classroom, now - timedelta(hours=3), homework)
    recount_class(classroom)
    return teacher


def _sit(
    learner: SimulatedLearner,
    classroom: Classroom,
    now: datetime,
    assignment: Assignment | None = None,
) -> None:
    user, random = learner.user, learner.random
    _, question = practise(user, classroom, now, now.date(), random, assignment=assignment)
    while question:
        tap = learner.tap(question.id, now)
        now, question = tap.now, answer(user, tap, random).next
