"""The fault benchmark's zeros mean something only if its audit notices each kind of fault."""

from types import SimpleNamespace

from django.db.models import F

from benchmarks.faults.audit import audit_answers, audit_jobs
from benchmarks.faults.people import Acknowledged
from itembank.models import Passage
from itembank.starter import starter_bank
from jobs.models import Job
from tests.cast import make_fillers, make_item, show, tap
from tutor.practice.models import LearnerTally
from tutor.practice.sql import run
from tutor.practice.tallying import catch_up

SITE = SimpleNamespace(query=lambda sql: run(sql, {}))


def faults(found):
    return found["lost"], found["duplicated"], found["stuck"]


def test_it_notices_an_answer_that_is_missing_changed_or_counted_twice(classroom, learner):
    make_fillers(starter_bank(), 3)
    answer = tap(show(learner, classroom), rightly=True)
    given = Acknowledged(answer.pk, answer.text, 1, 0)
    assert audit_answers(SITE, [given])["stuck"] == 1
    catch_up(classroom)

    assert faults(audit_answers(SITE, [given])) == (0, 0, 0)
    assert faults(audit_answers(SITE, [given, given._replace(showing=0)])) == (1, 0, 0)
    assert faults(audit_answers(SITE, [given._replace(choice="under")])) == (1, 1, 0)
    LearnerTally.objects.update(correct=F("correct") + 1)
    assert faults(audit_answers(SITE, [given])) == (0, 1, 0)


def test_it_notices_a_missing_text_a_repeated_draft_and_a_silent_failure(classroom):
    job = Job.objects.create(status="failed")
    text = Passage.objects.create(bank=classroom.own_bank, job=job)
    for _ in range(2):
        make_item(classroom.own_bank, passage=text)

    assert faults(audit_jobs(SITE, [text.pk, 0])) == (1, 1, 1)
