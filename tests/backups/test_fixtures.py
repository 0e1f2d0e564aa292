"""Every release opens every earlier release's backup whole."""

import pytest
from celery import current_app
from django.conf import global_settings
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from jobs.control import LEASE, recover_jobs
from jobs.models import Job
from tests.backups.conftest import FIXTURES, record_of
from tests.backups.content import file_digests, retention_of, table_digests
from tests.cast import finish, make_learner
from tests.pages import url
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.models import Answer, Showing

pytestmark = pytest.mark.installation

# What later migrations change on purpose: by fixture, tables and "table.column"s.
MIGRATED: dict[str, set[str]] = {}


def flat(tables, without):
    counts = {name: table["rows"] for name, table in tables.items()}
    digests = {f"{t}.{c}": each for t in tables for c, each in tables[t]["columns"].items()}
    return {k: v for k, v in (counts | digests).items() if not {k, k.split(".")[0]} & without}


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_a_released_backup_opens_whole(fixture, move_to, restore, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    record, migrated = record_of(fixture), MIGRATED.get(fixture.stem, set())
    school, expected = record["school"], flat(record["tables"], migrated)
    move_to("école")

    restore(fixture)

    found = flat(table_digests(), migrated)
    assert {name: found.get(name) for name in expected} == expected
    assert file_digests() == record["files"]
    classroom = Classroom.objects.get(pk=school["classroom"])
    assert retention_of(classroom) == school["retention"]
    for check in (teacher_signs_in, card_works_and_practice_goes_on, jobs_carry_on):
        check(school, classroom)


def teacher_signs_in(school, classroom):
    desk, typed = Client(), {"username": school["teacher"], "password": school["password"]}
    desk.post(reverse("accounts:sign_in"), typed)

    assert "Ana" in desk.get(url("results", classroom)).text


def card_works_and_practice_goes_on(school, classroom):
    phone, answers, last = Client(), Answer.objects.count(), User.objects.latest("pk")
    phone.post(school["card"])
    phone.get(reverse("practice:class", args=[classroom.pk]))
    answer = reverse("practice:answer", args=[Showing.objects.latest("pk").pk])

    assert phone.post(answer, {"choice": "unknown"}).status_code == 200
    assert Answer.objects.count() == answers + 1
    assert make_learner(classroom, "Newcomer").pk > last.pk


def jobs_carry_on(school, classroom):
    running = Job.objects.get(status=Job.Status.RUNNING)
    recover_jobs(max(timezone.now(), running.lease_ends_at) + LEASE)
    assert finish(running).status == Job.Status.DONE

    upload = Job.objects.get(pk=school["upload"])
    current_app.tasks[upload.task](upload.pk, upload.turn)  # the turn that reads the file
    upload.refresh_from_db()
    assert (upload.status, upload.corpus.records > 0) == (Job.Status.WAITING, True)
