import errno
import logging
import threading
from datetime import timedelta

import pytest
from celery import current_app
from django.utils import timezone

from benchmarks.installation import wait_for
from jobs.control import cancel_job, recover_jobs, resume_job, start_job
from jobs.errors import ReadableError
from jobs.models import Job
from tests.cast import finish
from tests.jobs.cast import count, during_turn, fail_with, stored

pytestmark = pytest.mark.django_db(transaction=True)

LATER = timedelta(minutes=5)


def test_a_job_takes_turns_until_it_finishes():
    job = finish(start_job(count, to=3))

    assert (job.status, job.message, stored()) == ("done", "Counted.", ["1", "2", "3"])


def test_a_message_that_is_delivered_twice_takes_its_turn_once():
    job = start_job(count, to=5)

    count(job.pk, 0)
    count(job.pk, 0)

    assert stored() == ["1"]


def test_what_a_cancelled_turn_made_is_dropped_and_made_again_on_resuming():
    job = start_job(count, to=3)
    count(job.pk, 0)
    during_turn.append(lambda turn: cancel_job(job))

    assert (finish(job).status, stored()) == ("cancelled", ["1"])
    resume_job(job)
    assert (finish(job).status, stored()) == ("done", ["1", "2", "3"])


def test_a_worker_that_was_given_up_for_dead_cannot_store_its_turn():
    job = start_job(count, to=2)
    during_turn.append(lambda turn: recover_jobs(timezone.now() + LATER))

    count(job.pk, 0)

    assert stored() == []
    assert (finish(job).status, stored()) == ("done", ["1", "2"])


def test_a_job_that_kills_its_worker_three_times_fails_with_a_reason():
    job = start_job(count, to=1)
    for _ in range(3):
        Job.objects.update(status="running")
        recover_jobs(timezone.now() + LATER)

    job.refresh_from_db()
    assert job.status == "failed"
    assert "worker stopped 3 times" in job.message


def test_a_job_that_keeps_finding_the_disk_full_says_so():
    during_turn.extend([fail_with(OSError(errno.ENOSPC, "No space left on device"))] * 3)

    job = finish(start_job(count, to=1))

    assert job.status == "failed"
    assert "disk is full" in job.message


def test_a_job_outlasts_a_broker_that_is_down(monkeypatch):
    sent = []

    def refuse(*args, **options):
        raise ConnectionError

    monkeypatch.setattr(current_app._get_current_object(), "send_task", refuse)
    job = start_job(count, to=1)
    monkeypatch.setattr(
        current_app._get_current_object(), "send_task", lambda *args, **_: sent.append(args)
    )
    recover_jobs(timezone.now())
    assert sent == []
    recover_jobs(timezone.now() + LATER)

    assert sent == [("tests.count", (job.pk, 0))]


def test_progress_is_published_while_a_turn_runs():
    job, seen = start_job(count, to=1), threading.Event()

    def report(turn):
        turn.report("Halfway", 1, 2)
        wait_for(Job.objects.filter(message="Halfway", done=1, total=2).exists, 20)
        seen.set()

    during_turn.append(report)
    finish(job)

    assert seen.is_set()


def test_a_readable_error_is_shown_and_any_other_is_only_logged(monkeypatch, caplog):
    logger = logging.Logger("own")  # Celery's loader sets Django up again, and with it the others
    logger.addHandler(caplog.handler)
    monkeypatch.setattr("jobs.turns.logger", logger)
    during_turn.append(fail_with(ReadableError("The disk is full.")))
    assert finish(start_job(count, to=1)).message == "The disk is full."

    during_turn.append(fail_with(KeyError("secret detail")))
    job = finish(start_job(count, to=1))
    assert job.status == "failed"
    assert "secret detail" not in job.message
    assert "secret detail" in caplog.text
