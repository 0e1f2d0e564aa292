"""A study's answers stay in the study, even on a class's own items and from its own learners."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from itembank.content import Level
from itembank.models import Bank, Item
from tests.cast import (
    DAY,
    MONDAY,
    accept_too,
    make_classroom,
    make_fillers,
    make_learner,
    make_researcher,
    show,
    tallies,
    tap,
)
from tests.tutor.exporting import make_study, sit, take_part
from tutor.classes.assigning import Source, assign
from tutor.desk.tasks import tally_answers
from tutor.practice.assignments import standings_of
from tutor.practice.models import Alert, Answer, Report, Skill, StoredMemory
from tutor.practice.rebuild import rebuild_learner
from tutor.practice.regrading import misgraded
from tutor.practice.state import read_progress
from tutor.practice.suspects import find_suspect_items, reconsider
from tutor.studies.lifecycle import end


@pytest.fixture
def study(classroom):
    return make_study(make_researcher(), classroom.own_bank)


def state_of(learner):
    tables = (each.objects.filter(learner=learner).order_by("pk") for each in (StoredMemory, Skill))
    return read_progress(learner.pk), [list(table.values()) for table in tables]


@pytest.mark.parametrize("was_open", [False, True])
def test_a_rebuild_starts_from_the_classs_level_when_a_study_came_first(was_open, teacher):
    classroom = make_classroom(teacher, level=Level.B2)
    make_fillers(classroom.own_bank, 6)
    learner, classmate = (make_learner(classroom, name) for name in ("Ana", "Bo"))
    question = was_open and show(learner, classroom, MONDAY)
    participant = take_part(make_study(make_researcher(), Bank.objects.create()), learner)
    sit(participant, 0, False, True)
    first = tap(question or show(learner, classroom, MONDAY), False, MONDAY + DAY)
    sit(participant, 1, False)
    tap(show(learner, classroom, MONDAY + 2 * DAY), True, MONDAY + 2 * DAY)
    theirs = tap(show(classmate, classroom), True)
    live = state_of(learner)
    classroom.level = Level.A1
    classroom.save()

    rebuild_learner(learner)

    assert state_of(learner) == live
    assert (live[0].answers, first.ability) == (2, theirs.ability)


def test_they_reach_no_tally_alert_difficulty_or_error_count(study, classroom, shelves):
    difficulties = dict(Item.objects.values_list("pk", "difficulty"))
    for n in range(13):
        sit(take_part(study, make_learner(classroom, f"L{n}")), 0, False, False)
    Answer.objects.update(responses=[{"option": 2, "text": "of"}])

    call_command("rebuild_progress")
    find_suspect_items()
    reconsider(study.items.values_list("version", flat=True))
    tally_answers()

    assert not any(tallies())
    assert not Alert.objects.exists()
    assert dict(Item.objects.values_list("pk", "difficulty")) == difficulties
    assert not shelves.counts().slips("error", "es", "s")


def test_a_teacher_cannot_regrade_them(study, classroom, teacher, learner):
    sit(take_part(study, learner), 0, False)
    answer = Answer.objects.get()

    item = accept_too(answer.showing.version.item, teacher, answer.text)

    assert misgraded(classroom, item) == []


def test_they_cannot_be_reported_to_the_items_class(study, learner, phone):
    sit(take_part(study, learner), 0, False)

    address = reverse("practice:report", args=[Answer.objects.get().pk])

    assert phone.post(address, {"problem": "unclear"}).status_code == 404
    assert not Report.objects.exists()


def test_an_assignment_does_not_count_them_and_asks_the_item_itself(study, classroom, learner):
    sit(take_part(study, learner), 0, True)
    item = Answer.objects.get().showing.version.item
    end(study, MONDAY)
    Item.objects.exclude(pk=item.pk).update(status="retired")
    (homework,) = assign(Source("Ours", item.bank_id), [classroom], classroom.today, size=1)

    def standing():
        return standings_of(learner.pk, [homework])[0][1:]

    assert standing() == (0, 1, 0)
    tap(show(learner, classroom, assignment=homework), rightly=False)
    assert standing() == (1, 1, 0)
